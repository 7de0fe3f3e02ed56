package narrow

import (
	"context"
	"encoding/json"
	"maps"
	"regexp"
	"slices"

	"assent/daemon/llm"
	"assent/texts/rank"
)

// usable are the tools that the question "choosing" describes.
var usable = []string{
	"fetch_url", "run_snippet", "render_preview", "read_file", "list_files", "search_files", "list_proposals",
}

var (
	link = regexp.MustCompile(`https?://[^\s<>"]*[^\s<>".,;:!?)']`)
	// toolCue has words that are the same in any language, and English ones that a glance gives as a topic.
	toolCue = regexp.MustCompile(`(?i)https?://|\b(svg|html|jsx|python|javascript|rust|bash|shell|erlang|` +
		`proposals?|files?|run|execut\w+|script|draw|drawing)\b|\w\.(md|yaml)\b`)
)

// looksBack finds, in English, a message about an earlier conversation.
var looksBack = regexp.MustCompile(`(?i)\b(we (discussed|talked|spoke|said|decided|agreed)|` +
	`did (i|you|we) (say|tell|ask|discuss|talk|decide|suggest|recommend)|` +
	`you (told|gave|suggested|recommended)\b.*\b(last|yesterday|ago|earlier|other day)|` +
	`(earlier|previous|past|old|last|another) (chat|conversation))`)

// Recall returns the call that searches all that the assistant knows.
func Recall(query string) llm.Call { return call("recall", map[string]any{"query": query}) }

// useTool asks which tool a message needs, and then for that tool's arguments.
func (r Reader) useTool(ctx context.Context, message string) (Plan, error) {
	specs, url := map[string]llm.ToolSpec{}, link.FindString(message)
	for _, spec := range r.Tools {
		if slices.Contains(usable, spec.Name) && (spec.Name != "fetch_url" || url != "") {
			specs[spec.Name] = spec
		}
	}
	tool, err := r.choose(ctx, choosing, "Message: "+message, keysOrNone(specs)...)
	switch {
	case err != nil || tool == "none":
		return Plan{}, err
	case tool == "fetch_url":
		return Plan{Call: call(tool, map[string]any{"url": url})}, nil
	}
	asItIs := func(_ string, schema json.RawMessage) string { return string(schema) }
	return r.withArguments(ctx, specs[tool], message, asItIs)
}

// findPlaybook reads the playbook that fits a task, as a larger model would by itself.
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
	fits, err := r.choose(ctx, fitting, "Guide: "+r.excerpt(alike[0])+"\nMessage: "+message, "yes", "no")
	if err != nil || fits == "no" {
		return Plan{}, err
	}
	return Plan{Call: call("read_file", map[string]any{"path": paths[alike[0]]})}, nil
}
