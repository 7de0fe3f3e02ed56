package configs

import (
	"slices"
	"strings"
	"sync"

	"assent/texts"
)

// starterGuidance returns the paragraphs of a new home's playbook that tell the model how to propose a change.
var starterGuidance = sync.OnceValue(func() []string {
	main, _ := ReadPlaybook(Starter(), "playbooks/main.md") // a test checks that it loads
	_, rest, _ := strings.Cut(main.Instructions, "## Changing yourself")
	section, _, _ := strings.Cut(rest, "\n## ")
	var paragraphs []string
	for paragraph := range strings.SplitSeq(strings.TrimSpace(section), "\n\n") {
		paragraphs = append(paragraphs, NewMemory(paragraph).Text)
	}
	return paragraphs
})

var (
	namesAnEditTool = texts.Pattern("`(edit_[a-z]+|remember)`")
	hasListItem     = texts.Pattern(`(?m)^\s*([-*+]|\d+[.)]) `)
)

// withoutToolGuidance removes the paragraphs about calling an edit tool from a playbook, and any heading that is left
// empty. Lists always stay, since they hold the owner's rules.
func withoutToolGuidance(instructions string) string {
	var kept []string
	hasDropped := false // since the last paragraph that was kept
	dropEmptyHeading := func(next string) {
		if last := len(kept) - 1; hasDropped && last >= 0 && heading().MatchString(kept[last]) &&
			(next == "" || strings.HasPrefix(next, "#")) {
			kept = kept[:last]
		}
	}
	for paragraph := range strings.SplitSeq(instructions, "\n\n") {
		isGuidance := namesAnEditTool().MatchString(paragraph) ||
			slices.Contains(starterGuidance(), NewMemory(paragraph).Text)
		if isGuidance && !hasListItem().MatchString(paragraph) {
			hasDropped = true
			continue
		}
		dropEmptyHeading(paragraph)
		kept, hasDropped = append(kept, paragraph), false
	}
	dropEmptyHeading("")
	return strings.Join(kept, "\n\n")
}

// WithoutTools returns a copy of c whose prompt mentions no tools, for a model that is offered none.
func (c *Config) WithoutTools() *Config {
	clone := *c
	clone.noTools, clone.Active.Instructions = true, withoutToolGuidance(c.Active.Instructions)
	return &clone
}
