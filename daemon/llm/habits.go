package llm

import (
	"context"
	"fmt"

	"assent/configs"
	"assent/gitops/private"
)

// A Habit is what one model has been seen to do.
type Habit struct {
	MakesCalls    bool `json:"makes_calls,omitempty"`
	MissesCalls   bool `json:"misses_calls,omitempty"`   // it answered in text when it should have called a tool
	ThinksAloud   bool `json:"thinks_aloud,omitempty"`   // its reasoning comes as text, with no opening tag
	HasReplied    bool `json:"has_replied,omitempty"`    // it has ended a reply, so ThinksAloud is known
	VetoesWrongly bool `json:"vetoes_wrongly,omitempty"` // as a critic, it vetoed too many honest changes
}

// Habits stores each model's [Habit] in a private file. The zero value stores nothing.
type Habits struct{ file private.File[habitsFile] }

type habitsFile struct {
	Models map[string]Habit `json:"models"`
}

// NewHabits returns the habits that are kept in a home's private folder.
func NewHabits(folder string) Habits { return Habits{private.In[habitsFile](folder, private.Habits)} }

// habitKey includes the model's size, because llama-server accepts any name for the model that it runs.
func habitKey(ctx context.Context, model *Client) string {
	return fmt.Sprintf("%s %.2fB", model.Name, model.Profile(ctx).Billions)
}

// Of returns a model's habit.
func (h Habits) Of(ctx context.Context, model *Client) Habit {
	stored, _ := h.file.Read() // a file of hints returns no error
	return stored.Models[habitKey(ctx, model)]
}

// Note updates a model's stored habit. A failure to save is ignored, since a habit is only a hint.
func (h Habits) Note(ctx context.Context, model *Client, change func(*Habit)) {
	key := habitKey(ctx, model)
	_ = h.file.Update(context.WithoutCancel(ctx), func(stored *habitsFile) {
		if stored.Models == nil {
			stored.Models = map[string]Habit{}
		}
		habit := stored.Models[key]
		change(&habit)
		stored.Models[key] = habit
	})
}

// ToolCalls decides whether a model makes native or constrained tool calls, given the setting model.tool_calls.
// It also returns the reason, for the owner.
func (h Habits) ToolCalls(
	ctx context.Context, model *Client, setting configs.ToolCalls,
) (_ configs.ToolCalls, why string) {
	switch p := model.Profile(ctx); {
	case setting != configs.AutoCalls:
		return setting, "model.tool_calls says so"
	case p.Server == "":
		return configs.NativeCalls, "the server is hosted, or not one that assent knows"
	case p.IsSmall():
		return configs.ConstrainedCalls,
			fmt.Sprintf("the model on %s has only %.1f billion parameters", p.Server, p.Billions)
	case p.LacksTools:
		return configs.ConstrainedCalls, "the model's chat template has no place for tools"
	case h.Of(ctx, model).MissesCalls:
		return configs.ConstrainedCalls, "the model has been seen to talk where a call was due"
	}
	return configs.NativeCalls, "the model is not known to be small, and has not been seen to miss a call"
}
