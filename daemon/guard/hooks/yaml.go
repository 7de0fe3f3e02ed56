package hooks

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"assent/configs/agents"
	"assent/texts"

	"go.yaml.in/yaml/v3"
)

// yamlFormat is a YAML file whose key "hooks" has a list of hooks for each event. Its value is the events'
// names. The file is edited line by line, which keeps the owner's comments and layout.
type yamlFormat []string

// parseYAML returns the top node of a file's first document. It is empty if there is none.
func parseYAML(text string) (*yaml.Node, error) {
	var root yaml.Node
	err := yaml.Unmarshal([]byte(text), &root)
	if len(root.Content) == 0 {
		return &yaml.Node{}, err
	}
	return root.Content[0], err
}

func linesOf(text string) []string { return slices.Collect(strings.Lines(texts.Terminated(text))) }

func child(mapping *yaml.Node, name string) (key, value *yaml.Node) {
	for i := 0; mapping != nil && mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == name {
			return mapping.Content[i], mapping.Content[i+1]
		}
	}
	return nil, nil
}

func entryThatRuns(list *yaml.Node, matches func(command string) bool) *yaml.Node {
	for i := 0; list != nil && i < len(list.Content); i++ {
		if _, runs := child(list.Content[i], "command"); runs != nil && matches(runs.Value) {
			return list.Content[i]
		}
	}
	return nil
}

var errOnOneLine = errors.New("its hooks are written on one line; give each key a line of its own")

// insert returns text with line added as the first child of key, whose current value is value.
func insert(text string, key, value *yaml.Node, line string) (string, error) {
	lines, indent := linesOf(text), key.Column+1
	switch {
	case len(value.Content) == 0: // it is {}, [] or null
		lines[key.Line-1] = strings.Repeat(" ", key.Column-1) + key.Value + ":\n"
	case value.Style == yaml.FlowStyle:
		return "", errOnOneLine
	default:
		indent = value.Column - 1
	}
	return strings.Join(slices.Insert(lines, key.Line, strings.Repeat(" ", indent)+line+"\n"), ""), nil
}

func (events yamlFormat) add(text string, h Hook) (string, error) {
	line := h.agent().ShellessHookLine(runtime.GOOS)
	text, err := events.without(text, h.wasRunBy)
	if err != nil {
		return "", err
	}
	for left := len(events); left > 0; { // parse again after each new line, since it shifts the line numbers
		top, err := parseYAML(text)
		hooksKey, hooks := child(top, "hooks")
		eventKey, list := child(hooks, events[left-1])
		switch {
		case err != nil:
		case top.Style == yaml.FlowStyle, len(top.Content) > 0 && top.Kind != yaml.MappingNode:
			err = errOnOneLine
		case hooks == nil && strings.HasSuffix(text, "hooks:\n"):
			err = errors.New("it has more than one document")
		case hooks == nil:
			text = texts.Append(text, "hooks:")
		case list == nil && len(hooks.Content) > 0 && hooks.Kind != yaml.MappingNode:
			err = errors.New("its hooks are not a mapping of events")
		case list == nil:
			text, err = insert(text, hooksKey, hooks, events[left-1]+":")
		case entryThatRuns(list, h.isRunBy) == nil:
			entry := fmt.Sprintf("- {command: %s, timeout: %d}", strconv.Quote(line), agents.HookTimeout)
			text, err = insert(text, eventKey, list, entry)
		default:
			left--
		}
		if err != nil {
			return "", err
		}
	}
	return text, nil
}

func (events yamlFormat) remove(text string, h Hook) (string, error) {
	return events.without(text, func(line string) bool { return h.isRunBy(line) || h.wasRunBy(line) })
}

// without returns text without the entries whose command is unwanted.
func (events yamlFormat) without(text string, isUnwanted func(command string) bool) (string, error) {
	for len(events) > 0 {
		top, err := parseYAML(text)
		if err != nil {
			return "", err
		}
		hooksKey, hooks := child(top, "hooks")
		eventKey, list := child(hooks, events[0])
		entry := entryThatRuns(list, isUnwanted)
		if entry == nil {
			events = events[1:]
			continue
		}
		first := entry.Line
		if len(list.Content) == 1 && len(hooks.Content) == 2 {
			first = hooksKey.Line
		} else if len(list.Content) == 1 {
			first = eventKey.Line
		}
		text = strings.Join(slices.Delete(linesOf(text), first-1, entry.Content[len(entry.Content)-1].Line), "")
	}
	return text, nil
}
