package main

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"
)

// What a release does not promise, by the name of the field. A name may follow that of the field
// around it, and * is any name.
var (
	proseFields = strings.Fields(`stdout stderr detail message content text reason description summary instructions
		info.title error.type prompt permissionDecisionReason additionalContext systemMessage
		when refusal steps last.error run.error advice card.question card.yes card.always fields.label`)
	volatileFields = strings.Fields(`token call_id calls.id body.id data.id proof build go platform version created
		ledger seconds median_seconds bytes total.* tokens.* usage.*`)
	growingLists = strings.Fields(`tools prompts checks parts metrics enum parameters flags.* results kinds`)
	// These depend on the machine, or are the parts of the OpenAPI document that the scripts try out.
	unrecordedFields = strings.Fields(`layers caution components responses requestBody`)
)

// An answerMarker puts marks in the place of all that a later release is free to change.
type answerMarker struct {
	work    string
	started time.Time
	step    string
	// given is the stored home and the script. What comes from there has to come back as it is.
	given string
}

func (m answerMarker) mark(parent, name string, value any) any {
	isIn := func(names []string) bool { return isFieldIn(names, parent, name) }
	switch value := value.(type) {
	case map[string]any:
		return m.markObject(name, value)
	case []any:
		return m.markList(parent, name, value)
	case float64:
		if isIn(volatileFields) && name != "id" {
			return markNumber
		}
	case string:
		text := m.markText(value)
		isFromAssent := name != "stdout" || !strings.HasPrefix(m.step, "git ") && !strings.HasPrefix(m.step, "cat ")
		switch {
		case parent == "flags": // where name is a command, such as token, and not a field
		case name == "build" || name == "version": // a commit, or "unknown"
			return markAny
		case name == "updated": // a file's time, which the restore sets
			return "<time>"
		case volatileMarks[text] != "" || value == "":
		case isIn(volatileFields) && !m.isGiven(value) && !m.isOld(value):
			return markAny
		case isIn(proseFields) && isFromAssent && !m.isGiven(value):
			return markProse + startOfProse(text)
		}
		return text
	}
	return value
}

func isFieldIn(names []string, parent, name string) bool {
	return slices.ContainsFunc(names, func(n string) bool {
		return n == name || n == parent+"."+name || n == parent+".*"
	})
}

func (m answerMarker) markObject(name string, object map[string]any) map[string]any {
	marked := map[string]any{}
	for field, value := range object {
		if !isFieldIn(unrecordedFields, name, field) {
			marked[field] = m.mark(name, field, value)
		}
	}
	if marked["event"] != nil && (marked["time"] == "<time>" || name == "stream" && marked["id"] != nil) {
		marked["id"] = markNumber // new kinds of event take up numbers in the ledger and in a stream
	}
	if diff, _ := marked["diff"].(string); marked["digest"] != nil && strings.Contains(diff, "<noted>") {
		marked["digest"] = markAny // it changes with the day
	}
	if name == "checks" && (object["name"] == "toolchains" || object["name"] == "isolation") {
		marked["status"] = markAny // it depends on the machine
	}
	return marked
}

func (m answerMarker) markList(parent, name string, list []any) []any {
	marked := []any{}
	for _, item := range list {
		if isBuiltInCase := valueAt(item, "kind") != "mine"; isBuiltInCase && (name == "results" || name == "kinds") {
			continue
		}
		marked = append(marked, m.mark(parent, name, item))
	}
	hasNewItems := strings.Contains(compactJSON(marked), "<time>")
	switch {
	case name == "stream" || hasNewItems && (name == "events" || name == "messages"):
		return append(marked, markMoreInOrder)
	case isFieldIn(growingLists, parent, name):
		return append(marked, markMore)
	case name == "required":
		return append(marked, markFewer)
	}
	return marked
}

func (m answerMarker) markText(text string) string {
	text = strings.ReplaceAll(text, m.work, markAny)
	for mark, shape := range volatileMarks {
		text = regexp.MustCompile(shape).ReplaceAllStringFunc(text, func(found string) string {
			if m.isGiven(found) || m.isOld(found) {
				return found
			}
			return mark
		})
	}
	return text
}

// isGiven looks for a text as it is, and in both of the ways in which Go writes it in JSON.
func (m answerMarker) isGiven(text string) bool {
	escaped, _ := json.Marshal(text)
	spellings := []string{`"` + text + `"`, compactJSON(text), string(escaped)}
	return slices.ContainsFunc(spellings, func(quoted string) bool {
		return strings.Contains(m.given, quoted[1:len(quoted)-1])
	})
}

// isOld reports whether a text is a time from before the script began.
func (m answerMarker) isOld(text string) bool {
	when, err := time.Parse(time.RFC3339, text)
	return err == nil && when.Before(m.started)
}

// startOfProse keeps enough for a reader to see what was said.
func startOfProse(text string) string {
	const length = 70
	if letters := []rune(text); len(letters) > length {
		return string(letters[:length]) + "..."
	}
	return text
}
