package narrow

import (
	"strings"
	"testing"
)

func TestAViolationIsFoundOnlyWhereItIsPlain(t *testing.T) {
	t.Parallel()
	const reply = "Ask Dr. Lee about exercise. However, walking is safe for most people."
	for rule, want := range map[string]string{
		"Keep replies under 9 words.":                               "Cut it to 6 words.",
		"Never write more than ten words.":                          "Cut it to 6 words.",
		"Keep replies under 12 words.":                              "",
		"Keep replies under 9 words unless I ask for more.":         "",
		"Keep replies under twenty-five words.":                     "",
		"Write at least 5 words.":                                   "",
		"Keep sentences under 9 words.":                             "",
		"Keep each bullet to 5 words.":                              "",
		"Answer in a single sentence.":                              "Make it 1 sentence",
		"Two sentences max.":                                        "",
		"Start with one sentence that sums it up, only then go on.": "",
		"Never say 'however' again.":                                `in place of "however"`,
		"Don't use the words “delve” or “exercise”.":                `in place of "exercise"`,
		"Avoid using 'exercise' with me, find alternatives.":        `in place of "exercise"`,
		"Never use the word 'walk'.":                                "",
		"Don't say 'stroll', say 'walking'.":                        "",
		"Never forget to say 'safe'.":                               "",
		"Call me Captain.":                                          `Begin it with "Captain"`,
		"Address the owner as Lee.":                                 "",
		"Stop calling me Captain, and never call me Jo.":            "",
		"When I am sad, call me Captain.":                           "",
		"Sign off with 'cheers'.":                                   `End it with "cheers"`,
		`Start every reply with the word "Right".`:                  `Begin it with "Right"`,
		"End with a question such as 'Anything else'.":              "",
		"Give distances in miles.":                                  "",
	} {
		b, isFound := FindViolation([]string{rule}, "Is it safe?", reply)
		if isFound != (want != "") || !strings.Contains(b.Correction, want) {
			t.Errorf("%s: got %q, want %q", rule, b.Correction, want)
		}
	}
}

func TestCodeAndAReplyThatWasAskedToBeLongAreLeftAlone(t *testing.T) {
	t.Parallel()
	for message, reply := range map[string]string{
		"Explain it in detail": "It is long.",
		"Sort a list":          "```python\nsorted(a)\n```",
	} {
		if b, isFound := FindViolation([]string{"Use at most one word."}, message, reply); isFound {
			t.Errorf("%s: %+v", message, b)
		}
	}
}
