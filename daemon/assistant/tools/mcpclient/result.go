package mcpclient

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"assent/texts"
)

// A Result is a tool's answer, as text.
type Result struct {
	Text    string
	IsError bool     // the tool says that it failed
	LeftOut []string // describes each picture, sound or file, which Text only names
}

// resultOf turns every part of a server's answer into text, or names it in LeftOut.
func (s *session) resultOf(tool Tool, answer json.RawMessage) (Result, error) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(answer, &fields) != nil {
		fields = map[string]json.RawMessage{"content": answer}
	}
	if textOf(fields["resultType"]) == "input_required" {
		return Result{}, s.explain(serverErrorf("asked for more input, which assent does not give"))
	}
	r := Result{IsError: textOf(fields["isError"]) == "true"}
	var parts, plainTexts []string
	for _, item := range itemsOf(fields["content"]) {
		var b block
		readLeniently(item, &b)
		text := r.blockText(b, item)
		plainTexts = append(plainTexts, text)
		parts = append(parts, b.label()+text)
	}
	if structured := fields["structuredContent"]; !isAbsent(structured) {
		if !repeats(structured, plainTexts, fields["content"]) {
			parts = append(parts, texts.JSON(structured))
		}
		if bytes.Contains(tool.ResultSchema, []byte(`"description":"`)) { // such as the unit of a number
			parts = append(parts, "[the schema of this result] "+string(tool.ResultSchema))
		}
	}
	known := []string{"content", "structuredContent", "isError", "resultType", "_meta"}
	maps.DeleteFunc(fields, func(name string, value json.RawMessage) bool {
		return slices.Contains(known, name) || isAbsent(value)
	})
	if len(fields) > 0 {
		parts = append(parts, texts.JSON(fields))
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	r.Text = r.withoutBase64(strings.Join(parts, "\n"))
	if r.IsError {
		r.Text = hideSecrets(s.settings, r.Text)
	}
	return r, nil
}

// repeats reports whether a result's structured content says only what its blocks do. Servers' libraries often wrap the
// same value in an object with one field.
func repeats(structured json.RawMessage, blockTexts []string, content json.RawMessage) bool {
	var values []any
	for _, text := range blockTexts {
		values = append(values, texts.DecodeJSON(text))
	}
	whole := texts.DecodeJSON(string(structured))
	isAmong := func(value any, others ...any) bool {
		return slices.ContainsFunc(others, func(other any) bool { return reflect.DeepEqual(value, other) })
	}
	if isAmong(whole, values...) {
		return true
	}
	wrapper, _ := whole.(object)
	inner := cmp.Or(wrapper["result"], wrapper["content"])
	if len(wrapper) != 1 || inner == nil {
		return false
	}
	allText, blocks := strings.Join(blockTexts, "\n"), texts.DecodeJSON(string(content))
	return isAmong(inner, values...) || isAmong(inner, values, allText, blocks)
}

// A block is one item of a result's content, or the resource inside one.
type block struct {
	Type, MIMEType                string
	Text                          json.RawMessage
	Data, Blob                    string // in base64
	URI, Name, Title, Description string
	Size                          json.Number
	Resource                      *block
	Annotations                   struct {
		Audience     []string
		LastModified string
	}
}

// label returns what a block's annotations say, to go before its text.
func (b block) label() (label string) {
	if slices.Equal(b.Annotations.Audience, []string{"user"}) {
		label = "[meant for the owner to read] "
	}
	if b.Annotations.LastModified != "" {
		label += "[last modified " + b.Annotations.LastModified + "] "
	}
	if b.Resource != nil {
		label = cmp.Or(label, b.Resource.label())
	}
	return label
}

// blockText returns the text of a block, which the server sent as given. A block of an unknown kind stays JSON.
func (r *Result) blockText(b block, given json.RawMessage) string {
	switch {
	case b.Type == "text" && b.Text != nil:
		return textOf(b.Text)
	case b.Type == "resource_link":
		size := ""
		if b.Size != "" {
			size = b.Size.String() + " bytes"
		}
		return strings.TrimSpace(fmt.Sprintf("[link: %s] %s", listed(b.Name, b.Title, b.URI, b.MIMEType, size),
			b.Description))
	case b.Resource != nil && b.Resource.Blob != "":
		return r.fileText(*b.Resource, b.Resource.Blob)
	case b.Resource != nil && b.Resource.Text != nil:
		return fmt.Sprintf("[%s]\n%s", listed(b.Resource.URI, b.Resource.MIMEType), textOf(b.Resource.Text))
	case b.Data != "" && (b.Type == "image" || b.Type == "audio" || b.MIMEType != ""):
		return r.fileText(b, b.Data)
	}
	return textOf(given)
}

// fileText returns the content of a block's file if that is text. Otherwise it leaves the file out.
func (r *Result) fileText(b block, encoded string) string {
	data := decodeBase64(encoded)
	if len(data) > 0 && texts.IsText(data) && b.Type != "image" && b.Type != "audio" {
		return fmt.Sprintf("[%s]\n%s", listed(b.URI, b.MIMEType), data)
	}
	return r.leaveOut(cmp.Or(b.URI, b.Name), b.MIMEType, data)
}

// listed joins the details that are not empty.
func listed(details ...string) string {
	return strings.Join(slices.DeleteFunc(details, func(detail string) bool { return detail == "" }), ", ")
}
