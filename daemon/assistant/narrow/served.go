package narrow

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/llm"
	"assent/texts"
	"assent/texts/rank"
)

// A Step is a call that has been made for the message, and what came of it.
type Step struct {
	Call   llm.Call
	Result string
}

// namesAServer reports whether a message is about one of the owner's servers, and so not about the home's files.
func (r Reader) namesAServer(message string) bool {
	return slices.ContainsFunc(r.Served, func(s llm.ToolSpec) bool {
		server, _, _ := strings.Cut(s.Name, configs.ToolSeparator)
		return rank.Echoes(server, message)
	})
}

// shortlisted bounds the tools that a small model chooses among.
const shortlisted = 10

// NextServed returns the next call of an MCP server's tool that a message needs, or the zero plan.
// Unlike the other questions, these hold what earlier calls have returned.
func (r Reader) NextServed(ctx context.Context, message string, steps []Step) (Plan, error) {
	return orOnlyChat(r.nextServed(ctx, shorten(message, r.Mask), steps))
}

func (r Reader) nextServed(ctx context.Context, message string, steps []Step) (Plan, error) {
	words := func(s llm.ToolSpec) (string, string) { return s.Name, s.Description }
	specs, files := rank.Tools(r.Served, message, words), fileNames(message, steps)
	if len(files) == 0 { // it would have to invent one
		specs = slices.DeleteFunc(specs, func(s llm.ToolSpec) bool { return readsAFile().MatchString(s.Name) })
	}
	if specs = specs[:min(len(specs), shortlisted)]; len(specs) == 0 {
		return Plan{}, nil
	}
	slices.SortFunc(specs, func(a, b llm.ToolSpec) int { return strings.Compare(a.Name, b.Name) }) // for the cache
	q, about, names := question{system: choosingServed, field: "tool"}, "Message: "+message, []string{}
	for _, spec := range specs {
		gist, _, _ := strings.Cut(texts.OneLine(spec.Description), ". ")
		q.system += fmt.Sprintf("\n%s: %.120s", spec.Name, gist)
		isSpent := func(s Step) bool { return s.Call.Tool == spec.Name && s.Call.Arguments == "{}" }
		if !slices.ContainsFunc(steps, isSpent) {
			names = append(names, spec.Name)
		}
	}
	for _, s := range steps {
		about += fmt.Sprintf("\n\nAlready called: %s %s\nResult: %.600s", s.Call.Tool, s.Call.Arguments, s.Result)
	}
	readers := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !readsAFile().MatchString(name) })
	if len(steps) == 0 {
		names = append(names, "none")
	} else if lists().MatchString(steps[len(steps)-1].Call.Tool) && len(readers) > 0 {
		names = readers // it would take the names for what is in the files
	} else if enough, err := r.choose(ctx, sufficing, about, "yes", "no"); enough != "no" || len(names) == 0 {
		return Plan{}, err
	}
	tool, err := r.choose(ctx, q, about, names...)
	if err != nil || tool == "none" {
		return Plan{}, err
	}
	isChosen := func(spec llm.ToolSpec) bool { return spec.Name == tool }
	spec := specs[slices.IndexFunc(specs, isChosen)]
	plan, err := r.withArguments(ctx, spec, about, func(field string, schema json.RawMessage) string {
		return enforceable(tool, field, schema, files)
	})
	isRepeat := func(s Step) bool { return s.Call.Tool == tool && s.Call.Arguments == plan.Call.Arguments }
	if slices.ContainsFunc(steps, isRepeat) {
		return Plan{}, err
	}
	return plan, err
}

// A small model invents paths. So a tool that reads a file is given one that has been named,
// and one that lists a folder is given the top.
var (
	readsAFile = pattern(`__(read|get)_\w*file`)
	lists      = pattern(`__(list_dir|directory_|search_files)`)
	fileName   = pattern(`[\pL\pN_./~-]*[\pL\pN]\.[a-z]{2,4}\b`)
)

func fileNames(message string, steps []Step) []string {
	const most = 30
	for _, s := range steps {
		message += "\n" + s.Result
	}
	return slices.Compact(slices.Sorted(slices.Values(fileName().FindAllString(message, most))))
}

// A property is as much of a field's schema as every local server can enforce.
type property struct {
	Type  string    `json:"type"`
	Enum  []any     `json:"enum,omitempty"`
	Items *property `json:"items,omitempty"`
}

func enforceable(tool, field string, schema json.RawMessage, files []string) string {
	var p property
	switch {
	case json.Unmarshal(schema, &p) != nil || p.Type == "" || p.Items != nil && p.Items.Type == "":
		return "{}"
	case field == "path" && readsAFile().MatchString(tool):
		return oneOf(files...)
	case field == "paths" && readsAFile().MatchString(tool):
		return `{"type":"array","minItems":1,"maxItems":10,"items":` + oneOf(files...) + `}`
	case field == "path" && lists().MatchString(tool):
		return oneOf(".")
	}
	return texts.JSON(p)
}

// withArguments asks for the arguments that a tool requires, each under the schema that limit makes of its own.
func (r Reader) withArguments(
	ctx context.Context, spec llm.ToolSpec, about string, limit func(field string, schema json.RawMessage) string,
) (Plan, error) {
	var full struct {
		Properties map[string]json.RawMessage
		Required   []string
	}
	if err := json.Unmarshal(spec.Schema, &full); err != nil {
		return Plan{}, err
	}
	var fields []string
	for _, name := range full.Required {
		fields = append(fields, name, limit(name, full.Properties[name]))
	}
	arguments := map[string]any{}
	if len(fields) > 0 {
		q := question{system: fmt.Sprintf("Write the arguments of this tool for the owner's message, "+
			"as JSON with %s.\n%s: %.600s", strings.Join(full.Required, " and "), spec.Name, spec.Description)}
		req := q.request(about, object(fields...))
		req.MaxTokens = min(r.Config.Settings.Model.MaxTokens, 1024) // room for a short program
		if err := r.ask(ctx, req, &arguments); err != nil {
			return Plan{}, err
		}
	}
	return Plan{Call: call(spec.Name, arguments)}, nil
}
