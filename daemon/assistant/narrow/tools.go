package narrow

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"assent/daemon/assistant/tools"
	"assent/daemon/llm"
	"assent/texts"
	"assent/texts/rank"
)

var (
	link = texts.Pattern(`https?://[^\s<>"]*[^\s<>".,;:!?)']`)
	// toolCue matches a message that may need a tool. It has words that are the same in any language, and English
	// words that a quick label gives as the topic.
	toolCue = texts.Pattern(`(?i)https?://|\b(svg|html|jsx|python|javascript|rust|bash|shell|erlang|` +
		`proposals?|files?|run|execut\w+|script|draw|drawing)\b|\w\.(md|yaml)\b`)
)

// asksAboutPast matches an English message about an earlier conversation.
var asksAboutPast = texts.Pattern(`(?i)\b(we (discussed|talked|spoke|said|decided|agreed)|` +
	`did (i|you|we) (say|tell|ask|discuss|talk|decide|suggest|recommend)|` +
	`you (told|gave|suggested|recommended)\b.*\b(last|yesterday|ago|earlier|other day)|` +
	`(earlier|previous|past|old|last|another) (chat|conversation))`)

// useTool asks which tool a message needs, and then for that tool's arguments.
func (r Reader) useTool(ctx context.Context, message string) (Plan, error) {
	specs, url := map[string]llm.ToolSpec{}, link().FindString(message)
	for _, spec := range r.Tools {
		if slices.Contains(simpleTools, spec.Name) && (spec.Name != tools.FetchURL || url != "") {
			specs[spec.Name] = spec
		}
	}
	tool, err := r.choose(ctx, toolQuestion, "Message: "+message, keysAndNone(specs)...)
	switch {
	case err != nil || tool == "none":
		return Plan{}, err
	case tool == tools.FetchURL:
		return callPlan(tools.FetchURLArgs{URL: url}), nil
	}
	asItIs := func(_ string, schema json.RawMessage) string { return string(schema) }
	return r.askArguments(ctx, specs[tool], message, asItIs)
}

// findPlaybook returns the plan that reads the playbook which fits the message, as a larger model would do by itself.
func (r Reader) findPlaybook(ctx context.Context, message string) (Plan, error) {
	others, _ := r.Config.Others()
	paths := map[string]string{}
	for _, p := range others {
		paths[p.Name+": "+p.Description] = p.Path
	}
	alike := rank.Lines(slices.Sorted(maps.Keys(paths)), message)
	if len(alike) == 0 {
		return Plan{}, nil
	}
	fits, err := r.choose(ctx, playbookQuestion, "Guide: "+r.excerpt(alike[0])+"\nMessage: "+message, "yes", "no")
	if err != nil || fits == "no" {
		return Plan{}, err
	}
	return callPlan(tools.ReadFileArgs{Path: paths[alike[0]]}), nil
}

// simpleTools are the built-in tools that toolQuestion describes, and so the only ones that it can choose.
var simpleTools = []string{
	tools.FetchURL, tools.RunSnippet, tools.RenderPreview, tools.ReadFile, tools.ListFiles, tools.SearchFiles,
	tools.ListProposals,
}

var toolQuestion = question{
	system: "Say which tool an assistant needs for its owner's message:\n" +
		tools.FetchURL + ": read a link\n" +
		tools.RunSnippet + ": run a program, when asked to run it\n" +
		tools.RenderPreview + ": show a drawing or a web page\n" +
		tools.ReadFile + ", " + tools.ListFiles + ", " + tools.SearchFiles + ": look in the assistant's own files\n" +
		tools.ListProposals + ": see the changes that it has proposed\n" +
		"none: it can simply reply",
	field: "tool",
	examples: [][2]string{
		{"Message: Write a Python class for a queue", "none"},
		{"Message: Exécute ce script bash : echo 1", tools.RunSnippet},
		{"Message: Translate good night into Dutch", "none"},
		{"Message: Busca impuestos en tus archivos", tools.SearchFiles},
		{"Message: How much is 12 percent of 80?", "none"},
	},
}

var playbookQuestion = question{
	system: "An assistant has a guide for one kind of task. Say whether its owner's message is such a task.",
	field:  "fits",
	examples: [][2]string{
		{"Guide: travel: Planning trips.\nMessage: Plan three days in Oslo", "yes"},
		{"Guide: travel: Planning trips.\nMessage: What is a tripod?", "no"},
	},
}
