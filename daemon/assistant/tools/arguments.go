package tools

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"assent/daemon/llm"
	"assent/texts"
)

// Args are the arguments of a call that assent builds itself, for a command or for a model that cannot call tools.
type Args interface{ tool() string }

// NewCall returns a call of the tool that args belongs to. Its JSON has the keys sorted, so the text that a model
// is later shown does not depend on the order of a struct's fields.
func NewCall(args Args) llm.Call {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal([]byte(texts.JSON(args)), &fields) // every Args is a struct
	return llm.Call{Tool: args.tool(), Arguments: texts.JSON(fields)}
}

// A schemaNode is the part of a JSON Schema that normalizeArguments uses.
type schemaNode struct {
	Type       string
	Properties map[string]*schemaNode
	Items      *schemaNode
}

// aliases maps our argument names to the names that other agents use, which models often send instead.
var aliases = map[string][]string{
	"find":          {"old", "old_string", "old_str", "old_text", "search", "from"},
	"with":          {"new", "new_string", "new_str", "new_text", "replace", "replacement", "to"},
	"path":          {"file", "file_path"},
	"justification": {"reason"},
}

// normalizeArguments converts a call's arguments to the names and types in its schema, where the meaning is clear. An
// unknown field is an error, because ignoring it would let the model believe that it had an effect.
func normalizeArguments(arguments, schema string) (string, error) {
	if !strings.HasPrefix(arguments, "{") {
		return "", fmt.Errorf(`the arguments must be a JSON object, as in /%s {"path": "playbooks/main.md"}`, ReadFile)
	}
	var given json.RawMessage
	if err := json.Unmarshal([]byte(arguments), &given); err != nil {
		return "", fmt.Errorf("the arguments are not a JSON object: %w", err)
	}
	var s schemaNode
	_ = json.Unmarshal([]byte(schema), &s) // an empty schema converts nothing
	converted, err := s.convert(given)
	if err != nil {
		return "", err
	}
	data, err := json.Marshal(converted)
	return string(data), err
}

// convert returns value, which must be valid JSON, as the schema's type. A value that cannot be converted is returned
// unchanged, and decode then rejects it.
func (s *schemaNode) convert(value json.RawMessage) (any, error) {
	var text string
	first := value[0]
	switch {
	case first == '"' && s.Type != "string" && json.Unmarshal(value, &text) == nil:
		text = strings.TrimSpace(text)
		if text == "" {
			return nil, nil
		} else if b, err := strconv.ParseBool(text); err == nil && s.Type == "boolean" {
			return b, nil
		} else if json.Valid([]byte(text)) {
			return s.convert(json.RawMessage(text))
		}
	case s.Type == "string" && strings.IndexByte("-0123456789", first) >= 0:
		return string(value), nil
	case s.Type == "string" && first == '[':
		return joinLines(value), nil
	case s.Items != nil && first == '{':
		return s.convertList(slices.Concat([]byte("["), value, []byte("]")))
	case s.Items != nil && first == '[':
		return s.convertList(value)
	case s.Properties != nil && first == '{':
		return s.convertObject(value)
	}
	return value, nil
}

func joinLines(list json.RawMessage) any {
	var lines []string
	if json.Unmarshal(list, &lines) != nil {
		return list
	} else if len(lines) == 0 {
		return nil // null leaves the field out, whereas "" could empty a file
	}
	for i, line := range lines {
		lines[i] = strings.TrimSuffix(line, "\n")
	}
	return strings.Join(lines, "\n")
}

func (s *schemaNode) convertList(list json.RawMessage) (any, error) {
	var items []json.RawMessage
	err := json.Unmarshal(list, &items)
	converted := make([]any, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		converted[i], err = s.Items.convert(items[i])
	}
	return converted, err
}

// convertObject converts the fields in the order given, so that the later value wins if a key is repeated.
func (s *schemaNode) convertObject(object json.RawMessage) (any, error) {
	fields := slices.Sorted(maps.Keys(s.Properties))
	converted, givenAs := map[string]any{}, map[string]string{}
	decoder := json.NewDecoder(bytes.NewReader(object))
	for _, _ = decoder.Token(); decoder.More(); {
		token, err := decoder.Token()
		var value json.RawMessage
		if err = cmp.Or(err, decoder.Decode(&value)); err != nil {
			return nil, err
		}
		key, _ := token.(string)
		i := slices.IndexFunc(fields, func(field string) bool {
			return strings.EqualFold(field, key) || slices.Contains(aliases[field], key)
		})
		if i < 0 {
			return nil, fmt.Errorf("unknown field %.80q; the fields are %s",
				key, cmp.Or(strings.Join(fields, ", "), "none"))
		}
		field := fields[i]
		if earlier := givenAs[field]; earlier != "" && !strings.EqualFold(earlier, key) {
			return nil, fmt.Errorf("%s is given twice, as %q and as %q", field, earlier, key)
		}
		givenAs[field] = key
		if converted[field], err = s.Properties[field].convert(value); err != nil {
			return nil, err
		}
	}
	return converted, nil
}

// decode unmarshals the call's normalized arguments into the value that arguments points to.
func (c *Call) decode(arguments any) error {
	decoder := json.NewDecoder(strings.NewReader(c.Arguments))
	decoder.UseNumber()
	err := decoder.Decode(arguments)
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && e.Field != "" {
		field := e.Field[strings.LastIndex(e.Field, ".")+1:]
		return fmt.Errorf("the argument %s cannot be a JSON %s; see the tool's schema", field, e.Value)
	}
	return err
}
