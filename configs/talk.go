package configs

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// starterGuidance are the paragraphs of the starter's playbook on how to propose a change.
var starterGuidance = sync.OnceValue(func() []string {
	main, _ := ReadPlaybook(Starter(), "playbooks/main.md") // a test holds the starter to loading
	_, rest, _ := strings.Cut(main.Instructions, "## Changing yourself")
	section, _, _ := strings.Cut(rest, "\n## ")
	var paragraphs []string
	for paragraph := range strings.SplitSeq(strings.TrimSpace(section), "\n\n") {
		paragraphs = append(paragraphs, NewMemory(paragraph).Text)
	}
	return paragraphs
})

var (
	namesAnEditTool = regexp.MustCompile("`(edit_[a-z]+|remember)`")
	hasListItem     = regexp.MustCompile(`(?m)^\s*([-*+]|\d+[.)]) `)
)

// withoutToolGuidance returns a playbook for a model that is offered no tools: without the paragraphs on
// calling an edit tool, and without a heading that had only those. A list always stays, since it holds rules.
func withoutToolGuidance(instructions string) string {
	var kept []string
	hasDropped := false // since the last paragraph that was kept
	dropEmptyHeading := func(next string) {
		if last := len(kept) - 1; hasDropped && last >= 0 && heading.MatchString(kept[last]) &&
			(next == "" || strings.HasPrefix(next, "#")) {
			kept = kept[:last]
		}
	}
	for paragraph := range strings.SplitSeq(instructions, "\n\n") {
		isGuidance := namesAnEditTool.MatchString(paragraph) ||
			slices.Contains(starterGuidance(), NewMemory(paragraph).Text)
		if isGuidance && !hasListItem.MatchString(paragraph) {
			hasDropped = true
			continue
		}
		dropEmptyHeading(paragraph)
		kept, hasDropped = append(kept, paragraph), false
	}
	dropEmptyHeading("")
	return strings.Join(kept, "\n\n")
}

// WithoutTools returns the home as it is put to a model that is offered no tools. Its prompt names none.
func (c *Config) WithoutTools() *Config {
	talk := *c
	talk.onlyTalks, talk.Active.Instructions = true, withoutToolGuidance(c.Active.Instructions)
	return &talk
}
