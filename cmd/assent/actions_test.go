package main

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestWorkflowCommandsAreEscapedHoweverTheyAreSplit(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"::error::a":               `:\:error::a`,
		"a\n \t::add-mask::b\r::c": "a\n \t:\\:add-mask::b\r:\\:c",
		"a ###[error]b":            `a ###\u005berror]b`,
		"std::x ## [a] #[b] é":     "std::x ## [a] #[b] é",
	} {
		var whole, pieces strings.Builder
		_, _ = (&actionsEscaper{to: &whole}).Write([]byte(text))
		guard := &actionsEscaper{to: &pieces}
		for _, r := range text {
			_, _ = guard.Write([]byte(string(r)))
		}
		if whole.String() != want || pieces.String() != want {
			t.Errorf("%q became %q, and in pieces %q", text, &whole, &pieces)
		}
	}
}

func TestJSONKeepsItsMeaningUnderGitHubActions(t *testing.T) {
	t.Parallel()
	const text = "::a\n::b \\##[error]c"
	var out strings.Builder
	var got string
	_ = (&console{out: &actionsEscaper{to: &out}}).printJSON(text)
	err := json.Unmarshal([]byte(out.String()), &got)
	if err != nil || got != text || strings.Contains(out.String(), "##[") {
		t.Errorf("%s is %q, %v", &out, got, err)
	}
}
