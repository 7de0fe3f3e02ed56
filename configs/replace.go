package configs

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assent/texts"
	"assent/texts/rank"
)

// A Replacement swaps one passage of a file for another.
type Replacement struct {
	Find string `json:"find"`
	With string `json:"with"`
}

// UnmarshalJSON requires "with", since leaving it out would delete the passage.
func (r *Replacement) UnmarshalJSON(data []byte) error {
	var given map[string]*string
	if json.Unmarshal(data, &given) != nil || len(given) != 2 || given["find"] == nil || given["with"] == nil {
		return errors.New(`each entry of replace is {"find": "...", "with": "..."}; ` +
			`to delete a passage, give "" as with`)
	}
	r.Find, r.With = *given["find"], *given["with"]
	return nil
}

// Replace applies each replacement in turn. A passage must occur exactly once:
// guessing which occurrence was meant would edit the wrong line unnoticed.
func Replace(text string, replacements []Replacement) (string, error) {
	for i, r := range replacements {
		find := texts.Plain([]byte(r.Find))
		at := strings.Index(text, find)
		switch {
		case find == "":
			return "", fmt.Errorf("replace[%d]: find is empty; give the exact text to replace", i)
		case at < 0:
			return "", fmt.Errorf("replace[%d]: %.80q does not occur; %s", i, find, suggestLines(text, find))
		case at != strings.LastIndex(text, find):
			return "", fmt.Errorf("replace[%d]: %.80q occurs more than once; "+
				"include enough around it to make it unique", i, find)
		}
		text = text[:at] + texts.Plain([]byte(r.With)) + text[at+len(find):]
	}
	return text, nil
}

// suggestLines returns advice for a passage that is not in text, with the lines that are most like the passage.
func suggestLines(text, passage string) string {
	// A line is quoted whole or not at all, so that a secret in it can still be masked.
	isLong := func(line string) bool { return len(line) > 500 }
	lines := slices.DeleteFunc(rank.Lines(strings.Split(text, "\n"), passage), isLong)
	if len(lines) == 0 {
		return "read the file and copy the text exactly"
	}
	return fmt.Sprintf("copy the text exactly. The nearest lines are %q", lines[:min(len(lines), 3)])
}
