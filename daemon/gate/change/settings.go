package change

import (
	"maps"
	"reflect"

	"assent/configs"
)

// mergeSettings merges assent.yaml by key, and keeps current's layout and comments. ok is false unless all three parse.
func mergeSettings(baseText, currentText, proposedText string) (merged string, clean, ok bool) {
	base, baseErr := configs.ValuesIn(baseText)
	want, currentErr := configs.ValuesIn(currentText)
	proposed, proposedErr := configs.ValuesIn(proposedText)
	if baseErr != nil || currentErr != nil || proposedErr != nil {
		return "", false, false
	}
	edits := map[string]any{} // nil removes a key
	for _, values := range []map[string]any{base, proposed} {
		for key := range values {
			if reflect.DeepEqual(base[key], proposed[key]) {
				continue
			} else if !reflect.DeepEqual(want[key], base[key]) && !reflect.DeepEqual(want[key], proposed[key]) {
				return "", false, true
			}
			edits[key] = proposed[key]
		}
	}
	maps.Copy(want, edits)
	maps.DeleteFunc(want, func(_ string, value any) bool { return value == nil })
	isWanted := func(text string) bool {
		values, err := configs.ValuesIn(text)
		return err == nil && reflect.DeepEqual(values, want)
	}

	// Prefer the merge by line if it gives the same values, since it keeps the proposal's own comments.
	if merged, clean := mergeByLine(baseText, currentText, proposedText); clean && isWanted(merged) {
		return merged, true, true
	}
	merged, err := configs.EditSettings(currentText, edits)
	return merged, err == nil && len(edits) > 0 && isWanted(merged), true
}
