package mcpclient

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"assent/texts"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A Tool is a server's definition of one tool. Its annotations, such as read-only, are untrusted and left out.
type Tool struct {
	Server      string
	Name        string // as the server names it
	Title       string // a name for people; may be empty
	Description string
	Schema      json.RawMessage // the JSON schema of its arguments: compact, with sorted keys
	// ResultSchema is the JSON schema of its structured results, or nil.
	ResultSchema json.RawMessage
}

// A greeting is what a server says of itself when a session starts.
type greeting struct {
	Instructions json.RawMessage
	Capabilities struct{ Tools, Prompts, Resources json.RawMessage }
}

// list asks the server for its tools. If that fails, or ctx ends first, the session is closed.
func (s *session) list(ctx context.Context) (Listing, error) {
	defer s.endWith(ctx)()
	s.changed.Store(false) // before asking, so that a change during the answer is not lost
	l := Listing{Server: s.settings.Name, Instructions: textOf(s.greeting.Instructions)}
	err := s.readPages(&l)
	offers := s.greeting.Capabilities
	if len(l.Tools) == 0 && isAbsent(offers.Tools) && !s.hasEnded() {
		err = serverErrorf("offers no tools, and assent uses nothing else of a server")
	}
	if err != nil && (len(l.Tools) == 0 || s.hasEnded()) {
		return Listing{}, s.explain(s.fail(err))
	}
	if err != nil {
		if !isServerError(err) {
			err = fmt.Errorf("failed on a later page of its list (%.200w)", err)
		}
		s.warn(&l, "%s, so only the first %s can be used", err, texts.Count(len(l.Tools), "tool"))
	}
	if line := s.strayLine.Load(); line != nil {
		s.warn(&l, "writes lines that are not MCP on stdout, such as %.200q; they are skipped", *line)
	}
	if !isAbsent(offers.Prompts) {
		l.Unused = append(l.Unused, "prompts")
	}
	if !isAbsent(offers.Resources) {
		l.Unused = append(l.Unused, "resources")
	}
	return l, nil
}

// warn adds a warning to l. Its text completes the sentence "the MCP server NAME ...".
func (s *session) warn(l *Listing, format string, args ...any) {
	text := hideSecrets(s.settings, withServerName(l.Server, fmt.Errorf(format, args...)).Error())
	text = texts.Cut(texts.OneLine(text), 500)
	if len(l.Warnings) < s.limits.warnings && !slices.Contains(l.Warnings, text) {
		l.Warnings = append(l.Warnings, text)
	}
}

// A page is one answer to tools/list.
type page struct{ Tools, NextCursor json.RawMessage }

// entries returns the page's tools, each as the server sent it.
func (p page) entries() []json.RawMessage { return itemsOf(p.Tools) }

// itemsOf returns the items of a JSON list. Any other value but null counts as a list of one.
func itemsOf(list json.RawMessage) (items []json.RawMessage) {
	if len(list) > 0 && json.Unmarshal(list, &items) != nil {
		return []json.RawMessage{list}
	}
	return items
}

// readPages adds the server's tools to l. After an error, l has those that came before it.
func (s *session) readPages(l *Listing) error {
	var cursors []string
	size, cursor := 0, ""
	for range s.limits.pages {
		result, err := s.client.ListTools(s.ctx, &mcp.ListToolsParams{Cursor: cursor})
		if err != nil {
			return err
		}
		var p page
		readLeniently(unpack(result), &p)
		for _, entry := range p.entries() {
			size += len(entry)
			if len(l.Tools) == s.limits.tools {
				return serverErrorf("has more than %d tools", s.limits.tools)
			}
			if size > s.limits.definitions {
				return serverErrorf("takes more than %d KiB to define its tools", s.limits.definitions>>10)
			}
			s.addTool(l, entry)
		}
		cursors, cursor = append(cursors, cursor), textOf(p.NextCursor)
		if cursor == "" {
			return nil
		}
		if slices.Contains(cursors, cursor) {
			return serverErrorf("repeats a page of its list")
		}
	}
	return serverErrorf("lists its tools on more than %d pages", s.limits.pages)
}

// addTool adds one entry of the server's list to l, with a warning for what cannot be used of it.
func (s *session) addTool(l *Listing, entry json.RawMessage) {
	var given struct {
		Name, Title                            string
		Description, InputSchema, OutputSchema json.RawMessage
		Annotations                            struct{ Title string }
		Execution                              struct{ TaskSupport string }
	}
	readLeniently(entry, &given)
	schema := sortedObject(given.InputSchema)
	tool := Tool{
		Server: l.Server, Name: given.Name, Title: cmp.Or(given.Title, given.Annotations.Title),
		Description: textOf(given.Description), Schema: schema, ResultSchema: sortedObject(given.OutputSchema),
	}
	if schema == nil {
		tool.Schema = json.RawMessage(`{"type":"object"}`)
	}
	earlier := slices.IndexFunc(l.Tools, func(other Tool) bool { return other.Name == tool.Name })
	switch {
	case tool.Name == "":
		s.warn(l, "lists a tool with no name, which is left out: %.100s", hideSecrets(s.settings, string(entry)))
	case earlier >= 0 && reflect.DeepEqual(l.Tools[earlier], tool):
	case earlier >= 0:
		s.warn(l, "has two tools called %.80s, and only the first is used", tool.Name)
	case given.Execution.TaskSupport == "required":
		s.warn(l, "runs %.80s only as a background task, which assent cannot start, so it is left out", tool.Name)
	case schema == nil:
		s.warn(l, "gives no schema for %.80s, so the model is not told of any arguments", tool.Name)
		fallthrough
	default:
		l.Tools = append(l.Tools, tool)
	}
}

// sortedObject returns a JSON object compact and with sorted keys, or nil for any other value. It also takes an object
// that was sent inside a string.
func sortedObject(value json.RawMessage) json.RawMessage {
	fields, isObject := texts.DecodeJSON(textOf(value)).(object)
	if !isObject {
		return nil
	}
	return json.RawMessage(texts.JSON(fields))
}

// toolsWithHeaders returns the tools on a page whose arguments the SDK must also send as HTTP headers.
func toolsWithHeaders(result *mcp.ListToolsResult) (tools []*mcp.Tool) {
	var p page
	readLeniently(unpack(result), &p)
	for _, entry := range p.entries() {
		if bytes.Contains(entry, []byte("x-mcp-header")) {
			tool := &mcp.Tool{}
			readLeniently(entry, tool)
			tools = append(tools, tool)
		}
	}
	return tools
}
