package toolschema

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"assent/texts"
)

// A node describes one value. It has a kind, or choices, or neither if any value will do. Nodes share their parts, so
// none is changed once it is built.
type node struct {
	kind       string
	choices    []*node // none of them has choices itself
	notes      []string
	enum       []string
	items      *node
	properties map[string]*node
	required   []string
}

func (n *node) description() string { return strings.Join(n.notes, "; ") }

func (n *node) setProperty(name string, property *node) {
	if n.properties == nil {
		n.properties = map[string]*node{}
	}
	n.properties[name] = property
}

// union returns the items of a and then those of b, each once.
func union(a, b []string) (all []string) {
	seen := map[string]bool{}
	for _, item := range slices.Concat(a, b) {
		if !seen[item] {
			seen[item] = true
			all = append(all, item)
		}
	}
	return all
}

// both returns the node for a value that fits a and b. Either may be nil. Where they disagree, a wins.
func both(a, b *node) *node {
	switch {
	case a == nil || b == nil:
		return cmp.Or(a, b)
	case a.choices != nil && b.choices != nil: // every pair of choices would be too many
		return &node{choices: a.choices, notes: union(a.notes, []string{"also: " + texts.JSON(b.wire())})}
	case a.choices != nil:
		return withChoices(b, a)
	case b.choices != nil:
		return withChoices(a, b)
	}
	n := &node{
		kind: cmp.Or(a.kind, b.kind), notes: union(a.notes, b.notes), enum: a.enum, items: both(a.items, b.items),
		properties: maps.Clone(a.properties), required: union(a.required, b.required),
	}
	if n.enum == nil {
		n.enum = b.enum
	}
	for name, property := range b.properties {
		n.setProperty(name, both(a.properties[name], property))
	}
	return n
}

// withChoices returns the node for a value that fits base, and one of the choices of other.
func withChoices(base, other *node) *node {
	if base.kind == "object" {
		return both(base, other.asObject())
	}
	shared := *base
	shared.notes = nil
	n := &node{notes: union(base.notes, other.notes)}
	for _, choice := range other.choices {
		n.choices = append(n.choices, both(choice, &shared))
	}
	return n
}

// either returns the node for a value that fits one of nodes, which must not be empty.
func either(nodes []*node) *node {
	n := &node{}
	for _, each := range nodes {
		if each.choices == nil {
			n.addChoice(each)
			continue
		}
		n.notes = union(n.notes, each.notes)
		for _, choice := range each.choices {
			n.addChoice(choice)
		}
	}
	if len(n.choices) == 1 {
		return both(&node{notes: n.notes}, n.choices[0])
	}
	return n
}

// addChoice adds a choice unless n has it already. Two enums with the same notes become one.
func (n *node) addChoice(choice *node) {
	for i, known := range n.choices {
		if known.enum != nil && choice.enum != nil && slices.Equal(known.notes, choice.notes) {
			n.choices[i] = &node{kind: known.kind, notes: known.notes, enum: union(known.enum, choice.enum)}
			return
		}
		if reflect.DeepEqual(known, choice) {
			return
		}
	}
	n.choices = append(n.choices, choice)
}

// asObject returns one object that has the properties of all of n's choices, with a note on which go together.
func (n *node) asObject() *node {
	if n.choices == nil {
		return n
	}
	isNoObject := func(choice *node) bool { return choice.kind != "" && choice.kind != "object" }
	choices := slices.DeleteFunc(slices.Clone(n.choices), isNoObject)
	merged := &node{kind: "object", notes: n.notes}
	variants := map[string][]*node{}
	var forms []string
	for i, choice := range choices {
		for name, property := range choice.properties {
			variants[name] = append(variants[name], property)
		}
		if i == 0 {
			merged.required = slices.Clone(choice.required)
		}
		merged.required = slices.DeleteFunc(merged.required, func(name string) bool {
			return !slices.Contains(choice.required, name)
		})
		forms = append(forms, choice.form())
	}
	for name, properties := range variants {
		merged.setProperty(name, either(properties))
	}
	for _, choice := range choices {
		for _, name := range choice.required {
			merged.setProperty(name, cmp.Or(merged.properties[name], &node{}))
		}
	}
	if len(forms) > 0 {
		merged.notes = union(n.notes, []string{"Give one of these sets of fields: " + strings.Join(forms, " or ")})
	}
	return merged
}

// form describes an object's fields in a line, as in (action="move", path, optional force).
func (n *node) form() string {
	var fields []string
	for _, name := range union(n.required, slices.Sorted(maps.Keys(n.properties))) {
		field := name
		if property := n.properties[name]; property != nil && len(property.enum) == 1 {
			field += "=" + texts.JSON(property.enum[0])
		}
		if !slices.Contains(n.required, name) {
			field = "optional " + field
		}
		fields = append(fields, field)
	}
	return strings.TrimSpace("(" + strings.Join(fields, ", ") + ") " + n.description())
}

// wire returns the node as a JSON schema.
func (n *node) wire() object {
	schema := object{"type": n.kind}
	switch {
	case n.choices != nil:
		schema = object{"anyOf": wireAll(n.choices)}
	case n.kind == "":
		schema = anyValue()
	case n.kind == "string" && n.enum != nil:
		schema["enum"] = n.enum
	case n.kind == "array":
		schema["items"] = cmp.Or(n.items, &node{}).wire()
	case n.kind == "object":
		n.wireProperties(schema)
	}
	if len(n.notes) > 0 {
		schema["description"] = n.description()
	}
	return schema
}

// wireProperties adds an object's properties to its schema. Gemini refuses a required name that is not among them.
func (n *node) wireProperties(schema object) {
	properties := object{}
	for _, name := range n.required {
		properties[name] = anyValue()
	}
	for name, property := range n.properties {
		properties[name] = property.wire()
	}
	if len(properties) > 0 { // to llama.cpp, an empty list would mean that the object must be empty
		schema["properties"] = properties
	}
	if len(n.required) > 0 {
		schema["required"] = n.required
	}
}

func wireAll(nodes []*node) (schemas []object) {
	for _, n := range nodes {
		schemas = append(schemas, n.wire())
	}
	return schemas
}

// anyValue returns the schema that allows anything. It lists the types, because some servers refuse a schema with none.
func anyValue() object {
	single := []object{{"type": "string"}, {"type": "number"}, {"type": "boolean"}, {"type": "object"}}
	list := object{"type": "array", "items": object{"anyOf": single}}
	return object{"anyOf": append(slices.Clone(single), list, object{"type": "null"})}
}
