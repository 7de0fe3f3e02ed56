// Package toolschema rewrites the JSON schema of a tool's arguments into a form that every model server accepts.
//
// That form has only type, description, properties, required, items, an enum of strings, and anyOf below the top.
// Whatever else a schema says, such as a pattern or a limit, moves into a description. The model still reads it there,
// and the tool checks its own arguments.
package toolschema

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"assent/texts"
)

// A Portable is a rewritten schema.
type Portable struct {
	Schema json.RawMessage
	// Note is what the schema says of the arguments as a whole. It belongs in the tool's description, because some
	// servers drop a description at the top of a schema.
	Note string
	// IsPartial is set if a part was too large to write out, or refers to a definition that is not in the schema.
	IsPartial bool

	originalNames map[string]string // of the arguments, by portable name
	arguments     map[string]*node  // by portable name
}

// Rewrite returns the portable form of a schema. Anything but a JSON object counts as a schema with no arguments.
// Mask hides secrets in its descriptions, where a default value may hold one.
func Rewrite(schema json.RawMessage, mask func(string) string) Portable {
	root := texts.DecodeJSON(string(schema))
	r := &reader{root: root, mask: mask, expanding: []string{"#"}}
	top := r.read(root).asObject()

	p := Portable{Note: top.description(), IsPartial: r.isPartial, originalNames: map[string]string{}}
	arguments := &node{kind: "object", properties: map[string]*node{}}
	for name, property := range top.properties {
		arguments.properties[portableName(name)] = property
		p.originalNames[portableName(name)] = name
	}
	for _, name := range top.required {
		arguments.required = append(arguments.required, portableName(name))
		p.originalNames[portableName(name)] = name
	}
	for _, portable := range slices.Sorted(maps.Keys(p.originalNames)) {
		if original := p.originalNames[portable]; original != portable { // descriptions still use the original
			p.Note = strings.TrimSpace(fmt.Sprintf("%s\nGive %s as %s.", p.Note, original, portable))
		}
	}
	p.arguments = arguments.properties
	wire := arguments.wire()
	if wire["properties"] == nil {
		wire["properties"] = object{} // OpenAI needs it at the top
	}
	p.Schema = json.RawMessage(texts.JSON(wire))
	return p
}

// Restore returns a model's arguments under the names that the original schema gives them. A string that holds
// a value of the argument's type becomes that value, because a call that a model writes as text has only strings.
func (p Portable) Restore(arguments map[string]any) map[string]any {
	restored := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		original, isKnown := p.originalNames[name]
		if !isKnown {
			original = name
		}
		restored[original] = arguments[name]
		if text, isText := arguments[name].(string); isText && p.arguments[name] != nil {
			restored[original] = p.arguments[name].parse(text)
		}
	}
	return restored
}

// parse returns the value that text spells in JSON, if n allows its type and no string. Otherwise it returns text.
func (n *node) parse(text string) any {
	var kinds []string
	for _, choice := range append([]*node{n}, n.choices...) {
		kinds = append(kinds, strings.Replace(choice.kind, "integer", "number", 1))
	}
	value := texts.DecodeJSON(text)
	if slices.Contains(kinds, "string") || !slices.Contains(kinds, kindOfValue(value)) {
		return text
	}
	return value
}

var notInNames = texts.Pattern(`[^\w.-]`)

// portableName returns an argument's name as Anthropic accepts it: up to 64 letters, digits, _, . and -.
func portableName(name string) string {
	plain := notInNames().ReplaceAllString(name, "_")
	if plain == name && name != "" && len(name) <= 64 {
		return name
	}
	return fmt.Sprintf("%.55s_%.4x", strings.Trim(plain, "_"), sha256.Sum256([]byte(name)))
}
