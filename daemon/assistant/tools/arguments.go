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
)

// A shape is the part of a JSON Schema that readArguments uses.
type shape struct {
	Type       string
	Properties map[string]*shape
	Items      *shape
}

// aliases are other agents' names for our fields, which models have learned.
var aliases = map[string][]string{
	"find":          {"old", "old_string", "old_str", "old_text", "search", "from"},
	"with":          {"new", "new_string", "new_str", "new_text", "replace", "replacement", "to"},
	"path":          {"file", "file_path"},
	"justification": {"reason"},
}

// readArguments returns a call's arguments in the types of its schema, wherever
// they can mean only one thing. An unknown field is an error, since ignoring it
// would leave the model sure of something that did not happen.
func readArguments(arguments, schema string) (string, error) {
	if !strings.HasPrefix(arguments, "{") {
		return "", errors.New(`the arguments must be a JSON object, as in /read_file {"path": "playbooks/main.md"}`)
	}
	var given json.RawMessage
	if err := json.Unmarshal([]byte(arguments), &given); err != nil {
		return "", fmt.Errorf("the arguments are not a JSON object: %w", err)
	}
	var s shape
	_ = json.Unmarshal([]byte(schema), &s) // a tool that cannot run here has none, and says so itself
	read, err := s.read(given)
	if err != nil {
		return "", err
	}
	data, err := json.Marshal(read)
	return string(data), err
}

// read takes valid JSON. What it cannot convert it leaves as it is, for decode to refuse.
func (s *shape) read(value json.RawMessage) (any, error) {
	var text string
	switch first := value[0]; {
	case first == '"' && s.Type != "string" && json.Unmarshal(value, &text) == nil:
		if text = strings.TrimSpace(text); text == "" {
			return nil, nil
		} else if b, err := strconv.ParseBool(text); err == nil && s.Type == "boolean" {
			return b, nil
		} else if json.Valid([]byte(text)) {
			return s.read(json.RawMessage(text))
		}
	case s.Type == "string" && strings.IndexByte("-0123456789", first) >= 0:
		return string(value), nil
	case s.Type == "string" && first == '[':
		return joinLines(value), nil
	case s.Items != nil && first == '{':
		return s.readList(slices.Concat([]byte("["), value, []byte("]")))
	case s.Items != nil && first == '[':
		return s.readList(value)
	case s.Properties != nil && first == '{':
		return s.readObject(value)
	}
	return value, nil
}

func joinLines(list json.RawMessage) any {
	var lines []string
	if json.Unmarshal(list, &lines) != nil {
		return list
	} else if len(lines) == 0 {
		return nil // and not "", which could empty a file
	}
	for i, line := range lines {
		lines[i] = strings.TrimSuffix(line, "\n")
	}
	return strings.Join(lines, "\n")
}

func (s *shape) readList(list json.RawMessage) (any, error) {
	var items []json.RawMessage
	err := json.Unmarshal(list, &items)
	read := make([]any, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		read[i], err = s.Items.read(items[i])
	}
	return read, err
}

// readObject goes key by key, so that of two spellings of one key the later counts.
func (s *shape) readObject(object json.RawMessage) (any, error) {
	fields := slices.Sorted(maps.Keys(s.Properties))
	read, givenAs := map[string]any{}, map[string]string{}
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
		if read[field], err = s.Properties[field].read(value); err != nil {
			return nil, err
		}
	}
	return read, nil
}

// decode fills a tool's own struct from the arguments as they were read.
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
