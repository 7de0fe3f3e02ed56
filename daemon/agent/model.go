package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"assent/critic"
	"assent/daemon/llm"
	"assent/daemon/tools"
)

// modelSilence is long because a local model can take minutes to read a prompt.
const modelSilence = 10 * time.Minute

// askModel makes one call, and keeps its reply.
func (t *turn) askModel(ctx context.Context) (llm.Reply, error) {
	if err := cmp.Or(t.reload(ctx), t.version.Usable()); err != nil {
		return llm.Reply{}, err
	}
	t.shown = t.version.Tip.Commit
	settings := t.version.Config.Settings.Model
	model, err := t.models.Get(ctx, settings.Endpoint)
	if err != nil {
		return llm.Reply{}, err
	}
	var reply llm.Reply
	t.tokens = settings.ContextTokens
	for range 3 {
		t.tokens = min(t.tokens, cmp.Or(model.ContextTokens(ctx), t.tokens))
		var used int
		if reply, used, err = t.complete(ctx, model); !errors.Is(err, llm.ErrOverflow) {
			break
		}
		t.tokens = max(min(t.tokens, used)*2/3, 1024) // the server counts otherwise than was guessed
	}
	if err != nil {
		reply.Calls = nil // what arrived of a call is never run
	}
	if reply.Content != "" || len(reply.Calls) > 0 {
		err = errors.Join(err, t.add(Entry{Message: reply.Message}))
	}
	return reply, err
}

// complete also returns about how many tokens it asked for, the reply's included.
func (t *turn) complete(ctx context.Context, model *llm.Client) (reply llm.Reply, asked int, err error) {
	settings := t.version.Config.Settings.Model
	text := thinkingFilter{show: func(delta string) { t.emit(TextEvent{delta}) }}
	req := llm.Request{
		System:      BuildPrompt(t.version, t.tokens, time.Now()).String() + t.guidance,
		Temperature: settings.Temperature, Silence: modelSilence, Patient: true, OnText: text.add,
	}
	for _, tool := range tools.All {
		if t.withheld(tool) == "" {
			if spec := tool.Spec(); spec.Schema != nil {
				req.Tools = append(req.Tools, spec)
			}
		}
	}
	trimmed, err := t.conversation.fit(&req, t.tokens, settings.MaxTokens)
	if err != nil {
		return reply, 0, err
	}
	if trimmed && !t.trimmed {
		t.trimmed = true
		t.emit(NoticeEvent{fmt.Sprintf("the conversation has outgrown the model's context of %d tokens, so the model no longer sees all of it", t.tokens)})
	}

	reply, err = model.Complete(ctx, req)
	reply.Content = text.finish()
	t.usage.Add(critic.Usage{Prompt: reply.PromptTokens, Reply: reply.ReplyTokens})
	sent := []string{req.System}
	for _, m := range req.Messages {
		sent = append(sent, m.Content)
	}
	if critic.WasCut(strings.Join(sent, "\n"), reply.PromptTokens) {
		t.emit(NoticeEvent{fmt.Sprintf("the server read only %d tokens of the prompt, so the model has not seen all of it; "+
			"give the server a larger context, or set model.context_tokens to the size that it has", reply.PromptTokens)})
	}
	return reply, (len(req.System)+size(req.Messages...))/bytesPerToken + req.MaxTokens, err
}

// A thinkingFilter keeps out of a reply the <think> block that it opens with, as
// it does on a server that does not set reasoning apart.
type thinkingFilter struct {
	show    func(string)
	held    string // while it is not yet known where the reply proper begins
	thought bool
	shown   strings.Builder
}

func (f *thinkingFilter) add(delta string) {
	const opening, closing = "<think>", "</think>"
	if f.shown.Len() == 0 {
		f.held += delta
		if start := strings.TrimSpace(f.held); strings.HasPrefix(start, opening) {
			_, rest, ended := strings.Cut(f.held, closing)
			if f.thought = true; !ended {
				f.held = opening + f.held[max(len(opening), len(f.held)-len(closing)):]
				return
			}
			f.held = rest
		}
		if strings.HasPrefix(opening, strings.TrimSpace(f.held)) {
			return
		}
		if delta, f.held = f.held, ""; f.thought {
			delta = strings.TrimLeft(delta, " \r\n")
		}
	}
	f.shown.WriteString(delta)
	f.show(delta)
}

func (f *thinkingFilter) finish() string {
	if !f.thought && strings.TrimSpace(f.held) != "" { // it was only the likeness of an opening
		f.shown.WriteString(f.held)
		f.show(f.held)
	}
	return f.shown.String()
}
