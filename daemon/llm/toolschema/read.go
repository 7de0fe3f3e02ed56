package toolschema

import (
	"encoding/json"
	"maps"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"assent/texts"
)

// An object is a JSON object.
type object = map[string]any

// These limit a schema whose references multiply, or that nests deeper than servers accept.
const (
	maxNodes = 2000
	maxDepth = 24
	maxBytes = 32 << 10 // of any part below the top
)

// A reader turns a decoded JSON schema into nodes.
type reader struct {
	root      any
	mask      func(string) string
	expanding []string // the references that lead to the current part
	nodes     int
	depth     int
	isPartial bool
}

// read returns the node for one part of the schema. A part such as true, which is no object, allows any value.
func (r *reader) read(part any) *node {
	schema, _ := part.(object)
	if r.nodes >= maxNodes || r.depth >= maxDepth {
		r.isPartial = true
		return outline(schema)
	}
	r.nodes++
	r.depth++
	defer func() { r.depth-- }()

	n := r.readOwnKeywords(schema)
	if reference, ok := schema["$ref"].(string); ok {
		n = both(n, r.follow(reference))
	}
	for _, each := range r.readAll(schema["allOf"]) {
		n = both(n, each)
	}
	for _, keyword := range []string{"anyOf", "oneOf"} {
		if choices := r.readAll(schema[keyword]); len(choices) > 0 {
			n = both(n, either(choices))
		}
	}
	if r.depth > 1 && len(texts.JSON(n.wire())) > maxBytes {
		r.isPartial = true
		return outline(schema)
	}
	return n
}

// readAll returns the nodes for a list of schemas, without those that are false and so allow nothing.
func (r *reader) readAll(list any) (nodes []*node) {
	parts, _ := list.([]any)
	for _, part := range parts {
		if part != false {
			nodes = append(nodes, r.read(part))
		}
	}
	return nodes
}

// readOwnKeywords reads everything in a schema except the other schemas that it combines or refers to.
func (r *reader) readOwnKeywords(schema object) *node {
	n := &node{notes: r.notes(schema), enum: stringsOnly(allowedValues(schema))}
	n.required = stringsOnly(schema["required"])
	properties, _ := schema["properties"].(object)
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if properties[name] != false {
			n.setProperty(name, r.read(properties[name]))
		}
	}
	items := append(r.readAll(schema["prefixItems"]), r.readAll(schema["items"])...)
	if len(items) > 0 {
		n.notes = append(n.notes, "items in this order: "+texts.JSON(wireAll(items)))
	}
	if item, ok := schema["items"].(object); ok {
		items = append(items, r.read(item))
	}
	if len(items) > 0 {
		n.items = either(items)
	}

	var choices []*node
	for _, kind := range kindsOf(schema) {
		choices = append(choices, &node{kind: kind})
	}
	if len(choices) == 0 {
		return n
	}
	return both(n, either(choices))
}

// follow returns the node for the part that a reference points to.
func (r *reader) follow(reference string) *node {
	target, isFound := r.lookUp(reference)
	if !isFound {
		r.isPartial = true
		return &node{notes: []string{"as defined at " + reference}}
	}
	if slices.Contains(r.expanding, reference) {
		schema, _ := target.(object)
		n := outline(schema)
		n.notes = []string{"has the same form as the enclosing " + strings.TrimPrefix(path.Base(reference), "#")}
		return n
	}
	r.expanding = append(r.expanding, reference)
	defer func() { r.expanding = r.expanding[:len(r.expanding)-1] }()
	return r.read(target)
}

// lookUp returns the part of the schema at a JSON pointer, such as #/$defs/Note. It fetches no other document.
func (r *reader) lookUp(reference string) (target any, isFound bool) {
	pointer, _ := url.PathUnescape(reference) // a malformed one gives ""
	steps := strings.Split(pointer, "/")
	if steps[0] != "#" {
		return nil, false
	}
	target = r.root
	for _, step := range steps[1:] {
		switch parent := target.(type) {
		case object:
			target = parent[strings.NewReplacer("~1", "/", "~0", "~").Replace(step)]
		case []any:
			index, err := strconv.Atoi(step)
			if err != nil || index < 0 || index >= len(parent) {
				return nil, false
			}
			target = parent[index]
		default:
			return nil, false
		}
	}
	return target, target != nil
}

// outline returns a node with only the type of a schema.
func outline(schema object) *node {
	if kinds := kindsOf(schema); len(kinds) == 1 {
		return &node{kind: kinds[0]}
	}
	return &node{}
}

// unnoted are the keywords that a node holds in its own fields, or that tell a model nothing.
var unnoted = []string{
	"type", "description", "title", "properties", "items", "prefixItems", "allOf", "anyOf", "oneOf", "definitions",
}

// notes returns a schema's description, and then each keyword that a node has no field for.
func (r *reader) notes(schema object) (notes []string) {
	if description, _ := schema["description"].(string); description != "" {
		notes = append(notes, r.mask(description))
	}
	for _, keyword := range slices.Sorted(maps.Keys(schema)) {
		value := schema[keyword]
		_, isSchema := value.(object)
		switch {
		case slices.Contains(unnoted, keyword), strings.HasPrefix(keyword, "$"), value == nil:
		case keyword == "required" && value != true: // older drafts put true on the property itself
		case keyword == "additionalProperties" && value == false:
		case (keyword == "enum" || keyword == "const") && stringsOnly(allowedValues(schema)) != nil:
		case keyword == "additionalProperties" && isSchema:
			notes = append(notes, "the value of any other key: "+texts.JSON(r.read(value).wire()))
		default:
			notes = append(notes, keyword+": "+r.mask(texts.JSON(value)))
		}
	}
	return notes
}

func allowedValues(schema object) []any {
	if value, ok := schema["const"]; ok {
		return []any{value}
	}
	values, _ := schema["enum"].([]any)
	return values
}

// stringsOnly returns a list's items if all are strings and none is empty, which is all that Gemini takes in an enum.
func stringsOnly(list any) (words []string) {
	items, _ := list.([]any)
	for _, item := range items {
		word, _ := item.(string)
		if word == "" {
			return nil
		}
		words = append(words, word)
	}
	return union(nil, words)
}

// kindNames maps the names that servers give types to JSON's own. Some servers use Python's.
var kindNames = map[string]string{
	"string": "string", "number": "number", "integer": "integer", "boolean": "boolean", "object": "object",
	"array": "array", "null": "null",
	"str": "string", "float": "number", "int": "integer", "bool": "boolean", "dict": "object", "list": "array",
}

// kindsOf returns the types that a schema names, or else those that its other keywords imply.
func kindsOf(schema object) (kinds []string) {
	for _, name := range append(stringsOnly(schema["type"]), stringsOnly([]any{schema["type"]})...) {
		if kind := kindNames[strings.ToLower(name)]; kind != "" {
			kinds = append(kinds, kind)
		}
	}
	switch {
	case len(kinds) > 0:
		return kinds
	case schema["properties"] != nil:
		return []string{"object"}
	case schema["items"] != nil, schema["prefixItems"] != nil:
		return []string{"array"}
	}
	for _, value := range allowedValues(schema) {
		kinds = union(kinds, []string{kindOfValue(value)})
	}
	return kinds
}

func kindOfValue(value any) string {
	switch value.(type) {
	case string:
		return "string"
	case json.Number:
		return "number"
	case bool:
		return "boolean"
	case object:
		return "object"
	case []any:
		return "array"
	}
	return "null"
}
