package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"assent/configs"
	"assent/daemon/home"
)

// A Prompt is a system prompt, as a list of parts.
type Prompt []configs.PromptPart

func (p Prompt) String() string {
	texts := make([]string, len(p))
	for i, part := range p {
		texts[i] = part.Text
	}
	return strings.Join(texts, "\n\n")
}

// Prompt returns the system prompt of a version, for the context size in its settings. If no model can be found
// before ctx ends, that is the prompt for a model that calls tools.
func (a *Agent) Prompt(ctx context.Context, version *home.Version) Prompt {
	t := a.newTurn(version, Request{})
	_ = t.findModel(ctx)
	t.contextTokens = version.Config.Settings.Model.ContextTokens
	_, prompt := t.request()
	return prompt
}

func (t *turn) buildPrompt(config *configs.Config) Prompt {
	settings := config.Settings
	now := time.Now().In(settings.Location())
	date := fmt.Sprintf("Today is %s. The owner's time zone is %s (UTC%s).",
		now.Format("Monday, 2 January 2006"), cmp.Or(settings.Timezone, now.Format("MST")), now.Format("-07:00"))
	parts := config.Prompt(t.contextTokens, t.version.Secrets.Mask)
	return append(parts, configs.PromptPart{Name: "date", Text: date, Bytes: len(date)})
}

// stableParts returns how many parts at the start of the prompt stay the same when a rule or a memory changes.
func (p Prompt) stableParts() int {
	return slices.IndexFunc(p, func(part configs.PromptPart) bool {
		return part.Name != "charter" && part.Name != "system_prompt"
	})
}
