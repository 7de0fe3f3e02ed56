package agent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"assent/configs"
	"assent/daemon/assistant/narrow"
	"assent/daemon/home"
)

// A Prompt is the system prompt, in its parts.
type Prompt []configs.PromptPart

func (p Prompt) String() string {
	texts := make([]string, len(p))
	for i, part := range p {
		texts[i] = part.Text
	}
	return strings.Join(texts, "\n\n")
}

// BuildPrompt returns the system prompt of a home, for a context of so many tokens.
func BuildPrompt(version *home.Version, contextTokens int, now time.Time) Prompt {
	return buildPrompt(version.Config, version.Secrets.Mask, contextTokens, now)
}

// onlyTalks opens the part of its prompt that only a constrained model gets.
const onlyTalks = "In your replies you can only talk. Never say that you have changed or saved anything.\n\n"

// BuildTalkPrompt is [BuildPrompt] for a constrained model, which is offered no tools.
func BuildTalkPrompt(version *home.Version, contextTokens int, now time.Time) Prompt {
	prompt := buildPrompt(version.Config.WithoutTools(), version.Secrets.Mask, contextTokens, now)
	guide := onlyTalks + narrow.ReminderGuide
	part := configs.PromptPart{Name: "constrained", Text: guide, Bytes: len(guide)}
	return slices.Insert(prompt, prompt.steadyParts(), part) // ahead of the rules, for a server's cache
}

func buildPrompt(config *configs.Config, mask func(string) string, contextTokens int, now time.Time) Prompt {
	settings := config.Settings
	now = now.In(settings.Location())
	date := fmt.Sprintf("Today is %s. The owner's time zone is %s (UTC%s).",
		now.Format("Monday, 2 January 2006"), cmp.Or(settings.Timezone, now.Format("MST")), now.Format("-07:00"))
	parts := config.Prompt(contextTokens, mask)
	return append(parts, configs.PromptPart{Name: "date", Text: date, Bytes: len(date)})
}

// steadyParts counts the parts of the prompt's opening, which no new rule or memory changes.
func (p Prompt) steadyParts() int {
	return slices.IndexFunc(p, func(part configs.PromptPart) bool {
		return part.Name != "charter" && part.Name != "system_prompt"
	})
}
