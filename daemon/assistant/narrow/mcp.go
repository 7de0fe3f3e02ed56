package narrow

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/llm"
	"assent/texts"
	"assent/texts/rank"
)

// A Step is a call that was already made for the message, with its result.
type Step struct {
	Call   llm.Call
	Result string
}

// namesAServer reports whether a message names one of the owner's MCP servers, and so is not about the home's files.
func (r Reader) namesAServer(message string) bool {
	return slices.ContainsFunc(r.MCPTools, func(s llm.ToolSpec) bool {
		server, _, _ := strings.Cut(s.Name, configs.ToolSeparator)
		return rank.Echoes(server, message)
	})
}

// maxToolChoices limits how many tools or scripts a small model chooses among.
const maxToolChoices = 10

// NextMCPCall returns the plan for the next MCP tool call that a message needs, or the zero plan. Unlike other
// questions, the ones that it asks contain the results of earlier calls.
func (r Reader) NextMCPCall(ctx context.Context, message string, steps []Step) (Plan, error) {
	return chatIfNoAnswer(r.nextMCPCall(ctx, shorten(message, r.Mask), steps))
}

func (r Reader) nextMCPCall(ctx context.Context, message string, steps []Step) (Plan, error) {
	words := func(s llm.ToolSpec) (string, string) { return s.Name, s.Description }
	specs, files := rank.Tools(r.MCPTools, message, words), fileNames(message, steps)
	if len(files) == 0 { // the model would have to invent a path
		specs = slices.DeleteFunc(specs, func(s llm.ToolSpec) bool { return readsAFile().MatchString(s.Name) })
	}
	specs = specs[:min(len(specs), maxToolChoices)]
	if len(specs) == 0 {
		return Plan{}, nil
	}
	// A fixed order lets the server reuse its cached prompt.
	slices.SortFunc(specs, func(a, b llm.ToolSpec) int { return strings.Compare(a.Name, b.Name) })
	q, input, names := question{system: mcpToolPrompt, field: "tool"}, "Message: "+message, []string{}
	for _, spec := range specs {
		summary, _, _ := strings.Cut(texts.OneLine(spec.Description), ". ")
		q.system += fmt.Sprintf("\n%s: %.120s", spec.Name, summary)
		if !wasCalled(steps, spec.Name, "{}") { // a tool with no arguments would only give the same result
			names = append(names, spec.Name)
		}
	}
	q.system += r.instructionsFor(specs...)
	for _, s := range steps {
		result := texts.Cut(s.Result, 600)
		input += fmt.Sprintf("\n\nAlready called: %s %s\nResult: %s", s.Call.Tool, s.Call.Arguments, result)
	}
	readers := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !readsAFile().MatchString(name) })
	switch {
	case len(steps) == 0:
		names = append(names, "none")
	case listsFiles().MatchString(steps[len(steps)-1].Call.Tool) && len(readers) > 0:
		names = readers // given the choice, the model would answer from the file names alone
	default:
		enough, err := r.choose(ctx, enoughQuestion, input, "yes", "no")
		if enough != "no" || len(names) == 0 {
			return Plan{}, err
		}
	}
	tool, err := r.choose(ctx, q, input, names...)
	if err != nil || tool == "none" {
		return Plan{}, err
	}
	spec := specs[slices.IndexFunc(specs, func(s llm.ToolSpec) bool { return s.Name == tool })]
	plan, err := r.askArguments(ctx, spec, input, func(field string, schema json.RawMessage) string {
		return simpleSchema(tool, field, schema, files)
	})
	if wasCalled(steps, tool, plan.Call.Arguments) {
		return Plan{}, err
	}
	return plan, err
}

// instructionsFor returns the instructions of the servers that the tools belong to, to end a question's prompt.
func (r Reader) instructionsFor(specs ...llm.ToolSpec) (text string) {
	if r.MCPInstructions == nil {
		return ""
	}
	byServer := r.MCPInstructions()
	for _, server := range slices.Sorted(maps.Keys(byServer)) {
		isItsTool := func(s llm.ToolSpec) bool { return strings.HasPrefix(s.Name, server+configs.ToolSeparator) }
		if slices.ContainsFunc(specs, isItsTool) {
			text += "\n\n" + byServer[server]
		}
	}
	return text
}

func wasCalled(steps []Step, tool, arguments string) bool {
	return slices.ContainsFunc(steps, func(s Step) bool { return s.Call.Tool == tool && s.Call.Arguments == arguments })
}

// A small model invents paths. So a tool that reads a file may only get a path from the message or from an earlier
// result, and a tool that lists a folder always gets the top folder.
var (
	readsAFile = texts.Pattern(`__(read|get)_\w*file`)
	listsFiles = texts.Pattern(`__(list_dir|directory_|search_files)`)
	fileName   = texts.Pattern(`[\pL\pN_./~-]*[\pL\pN]\.[a-z]{2,4}\b`)
)

func fileNames(message string, steps []Step) []string {
	const limit = 30
	for _, s := range steps {
		message += "\n" + s.Result
	}
	return slices.Compact(slices.Sorted(slices.Values(fileName().FindAllString(message, limit))))
}

// A property is the part of a field's JSON schema that every local server can enforce.
type property struct {
	Type  string    `json:"type"`
	Enum  []any     `json:"enum,omitempty"`
	Items *property `json:"items,omitempty"`
}

// simpleSchema returns the schema to enforce for one field of an MCP tool. Files are the paths that may be read.
func simpleSchema(tool, field string, schema json.RawMessage, files []string) string {
	var p property
	switch {
	case json.Unmarshal(schema, &p) != nil || p.Type == "" || p.Items != nil && p.Items.Type == "":
		return "{}"
	case field == "path" && readsAFile().MatchString(tool):
		return oneOf(files...)
	case field == "paths" && readsAFile().MatchString(tool):
		return `{"type":"array","minItems":1,"maxItems":10,"items":` + oneOf(files...) + `}`
	case field == "path" && listsFiles().MatchString(tool):
		return oneOf(".")
	}
	return texts.JSON(p)
}

// askArguments asks the model for a tool's required arguments, and returns the plan that calls the tool. Limit
// returns the schema to enforce for a field, given the tool's own schema for it.
func (r Reader) askArguments(
	ctx context.Context, spec llm.ToolSpec, input string, limit func(field string, schema json.RawMessage) string,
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
	arguments := map[string]json.RawMessage{} // a float would round a big number
	if len(fields) > 0 {
		q := question{system: fmt.Sprintf("Write the arguments of this tool for the owner's message, "+
			"as JSON with %s.\n%s: %.600s", strings.Join(full.Required, " and "), spec.Name, spec.Description)}
		q.system += r.instructionsFor(spec)
		req := q.request(input, object(fields...))
		req.MaxTokens = min(r.Config.Settings.Model.MaxTokens, 1024) // room for a short program
		if err := r.ask(ctx, req, &arguments); err != nil {
			return Plan{}, err
		}
	}
	return Plan{Call: llm.Call{Tool: spec.Name, Arguments: texts.JSON(arguments)}}, nil
}

const mcpToolPrompt = "An assistant has the tools below. Say which one it must call next to do what its owner's " +
	"message asks, or none if it needs no tool.\n"

var enoughQuestion = question{
	system: "An assistant has called tools for its owner's message. Say whether the results have all that it needs " +
		"to reply. Names of files or folders are not their content.",
	field: "enough",
	examples: [][2]string{
		{"Message: What did I write about Rome?\n\nAlready called: list {}\nResult: rome.md, tax.md", "no"},
		{"Message: Will it rain?\n\nAlready called: forecast {}\nResult: Showers from noon.", "yes"},
		{"Message: Sum up my diary\n\nAlready called: folders {}\nResult: /home/me/diary", "no"},
		{"Message: Which lists do I have?\n\nAlready called: list {}\nResult: books.md, films.md", "yes"},
		{"Message: Read my plan\n\nAlready called: read {\"path\":\"plan\"}\nResult: Error: no such file", "no"},
		{"Message: When is the party?\n\nAlready called: read {\"path\":\"a.md\"}\nResult: Party on 4 May", "yes"},
	},
}
