package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The marks in a recorded answer.
const (
	markProse  = "<prose> " // starts words for people, which may be reworded but not left out
	markNumber = "<number>"

	// One of these may end a list. Without one, a list has to keep its length and its order.
	markMore        = "<and more>"
	markMoreInOrder = "<and more, in this order>"
	markFewer       = "<or fewer>"
)

// volatileMarks stand for the parts of a text that are new in every run, and give the shape of each.
var volatileMarks = map[string]string{
	"<hash>":         `\b[0-9a-f]{40}\b`,
	"<time>":         `\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)`,
	"<noted>":        ` \(noted \d{4}-\d\d-\d\d\)`,
	"<token>":        `assent_(?:owner|agent)_[A-Z0-9]+`,
	"<conversation>": `\b[0-9a-f]{14}-[a-z2-7]{8}\b`,
	"<url>":          `http://127\.0\.0\.1:\d+`,
}

// markAny stands for a text, or a part of one, that has no promised shape.
const markAny = "<any>"

// departures lists where got takes away from a recorded value or changes it. Both are decoded JSON.
func departures(path string, want, got any) (faults []string) {
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			for _, name := range slices.Sorted(maps.Keys(want)) {
				if value, ok := got[name]; ok {
					faults = append(faults, departures(path+"."+name, want[name], value)...)
				} else {
					faults = append(faults, path+"."+name+" is gone")
				}
			}
			return faults
		}
	case []any:
		if got, ok := got.([]any); ok {
			return listDepartures(path, want, got)
		}
	case string:
		if fitsRecordedText(want, got) {
			return nil
		}
	default:
		if want == got {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s was %.300s, and is %.300s", path, compactJSON(want), compactJSON(got))}
}

func fitsRecordedText(want string, got any) bool {
	if _, isNumber := got.(float64); want == markNumber {
		return isNumber
	}
	text, isText := got.(string)
	if !isText || strings.HasPrefix(want, markProse) {
		return text != ""
	}
	if !strings.Contains(want, "<") {
		return text == want
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta(want), markAny, "(?s:.+)")
	for mark, shape := range volatileMarks {
		pattern = strings.ReplaceAll(pattern, mark, shape)
	}
	return regexp.MustCompile("^" + pattern + "$").MatchString(text)
}

func listDepartures(path string, want, got []any) (faults []string) {
	mark := ""
	if len(want) > 0 {
		mark, _ = want[len(want)-1].(string)
	}
	switch {
	case mark == markMore || mark == markMoreInOrder:
		return missingItems(path, want[:len(want)-1], got, mark == markMoreInOrder)
	case mark == markFewer:
		for _, item := range got {
			if !slices.Contains(want, item) {
				faults = append(faults, fmt.Sprintf("%s has gained %v", path, item))
			}
		}
	case len(want) != len(got):
		faults = append(faults, fmt.Sprintf("%s had %d items, and has %d", path, len(want), len(got)))
	default:
		for i := range want {
			faults = append(faults, departures(fmt.Sprint(path, ".", i), want[i], got[i])...)
		}
	}
	return faults
}

// missingItems looks for each recorded item among others, and says how the nearest falls short.
func missingItems(path string, want, got []any, inOrder bool) (faults []string) {
	for i, item := range want {
		var nearest []string
		found := slices.IndexFunc(got, func(candidate any) bool {
			differences := departures(fmt.Sprint(path, ".", i), item, candidate)
			if nearest == nil || len(differences) < len(nearest) {
				nearest = differences
			}
			return len(differences) == 0
		})
		if found < 0 {
			faults = append(faults, fmt.Sprintf("%s lacks %.200s", path, compactJSON(item)))
			faults = append(faults, nearest...)
		} else if inOrder {
			got = got[found+1:]
		}
	}
	return faults
}

func compactJSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return strings.TrimSpace(text.String())
}

func TestAnAnswerMayOnlyAddToThatOfARelease(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		recorded, today string
		keeps           bool
	}{
		{`{"a": 1}`, `{"a": 1, "b": 2}`, true},
		{`{"a": 1}`, `{"b": 1}`, false},
		{`{"a": 1}`, `{"a": "1"}`, false},
		{`{"a": null}`, `{}`, false},
		{`[]`, `null`, false},
		{`""`, `null`, false},
		{`[1]`, `[1, 2]`, false},
		{`[1, 2, "<and more>"]`, `[2, 3, 1]`, true},
		{`[1, 2, "<and more>"]`, `[1, 3]`, false},
		{`[1, 2, "<and more, in this order>"]`, `[1, 3, 2]`, true},
		{`[1, 2, "<and more, in this order>"]`, `[2, 1]`, false},
		{`["a", "b", "<or fewer>"]`, `["b"]`, true},
		{`["a", "<or fewer>"]`, `["a", "b"]`, false},
		{`"<prose> No."`, `"Sorry, no."`, true},
		{`"<prose> No."`, `""`, false},
		{`"at <time>"`, `"at 2026-01-02T03:04:05Z"`, true},
		{`"at <time>"`, `"at noon"`, false},
		{`"<number>"`, `"7"`, false},
	} {
		faults := departures("answer", jsonOrText(tt.recorded), jsonOrText(tt.today))
		if tt.keeps != (len(faults) == 0) {
			t.Errorf("%s against %s: %q", tt.today, tt.recorded, faults)
		}
	}
}
