package tools

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"assent/configs"
	"assent/daemon/assistant/consent"
	"assent/runner/snippet"
)

// RunSnippet is the name of the tool that compiles and runs one source file.
const RunSnippet = configs.RunSnippetTool

type runSnippetArgs struct {
	Lang  string `json:"lang"`
	Code  string `json:"code"`
	Stdin string `json:"stdin,omitempty"`
}

var runSnippet = define(RunSnippet, prepareSnippet, Tool{
	Description: "Compile and run one source file, with its standard library, " +
		"no network and none of the owner's files. Returns what it prints.",
	schema: func() string {
		present := snippet.Present()
		if len(present) == 0 {
			return ""
		}
		return `{"type":"object","properties":{
			"lang":{"type":"string","enum":["` + strings.Join(present, `","`) + `"]},
			"code":{"type":"string","description":"A whole program"},
			"stdin":{"type":"string"}
		},"required":["lang","code"]}`
	},
	Kind:  consent.Acts,
	Fence: RunFence,
})

func prepareSnippet(_ context.Context, c *Call, a runSnippetArgs) (Result, error) {
	if strings.TrimSpace(a.Code) == "" {
		return Result{}, errors.New("give the code to run")
	}
	p, err := snippet.Prepare(snippet.Snippet{Lang: a.Lang, Code: a.Code, Conditions: c.conditions(a.Stdin)})
	if err != nil {
		return Result{}, err
	}
	a.Lang = p.Lang
	card := &Card{Question: "Run this code?", Yes: "Run", Fields: []Field{{Label: "Code", Text: a.Code, Lang: a.Lang}}}
	return c.pendingRun(p, "snippet", &Action{Arguments: a, Card: card}, Run{Lang: p.Lang, Code: p.Code}), nil
}

func (c *Call) conditions(stdin string) snippet.Conditions {
	return snippet.Conditions{
		Stdin: stdin, Timeout: c.Version.Config.Settings.Snippets.Timeout,
		Output: min(c.MaxBytes/2, 32<<10), Hide: c.Hide,
	}
}

// pendingRun returns a pending result whose action runs p once the owner agrees. The result shows p's output beside
// the language and the code in run. Noun is "snippet" or "script".
func (c *Call) pendingRun(p *snippet.Program, noun string, action *Action, run Run) Result {
	containment := c.Containment()
	if p.Stdin != "" {
		action.Card.Fields = append(action.Card.Fields, Field{Label: "Input", Text: p.Stdin})
	}
	if !containment.Isolates() {
		action.Caution = "This code cannot be isolated here, and may reach your files: " + containment.Refused + "."
	}
	action.Do = func(ctx context.Context) (Result, error) {
		r, err := p.Run(ctx, containment)
		if err != nil {
			return Result{}, err
		}
		summary := "The " + noun + " " + describeExit(p, r)
		if missing := r.Missing(); len(missing) > 0 {
			summary += fmt.Sprintf(" These layers of containment were not in force: %s.", missing)
		}
		if !containment.Isolates() {
			summary += " It was not isolated: " + containment.Refused + "."
		}
		mask := c.Version.Secrets.Mask // mask first: JSON escapes could hide a secret from the mask
		r.Stdout, r.Stderr = mask(r.Stdout), mask(r.Stderr)
		block := fence(RunFence, Run{run.Lang, mask(run.Code), r.Result})
		return Result{Status: OK, Content: summary + "\n\n" + block}, nil
	}
	return Result{Status: Pending, Action: action}
}

func describeExit(p *snippet.Program, r snippet.Result) string {
	switch {
	case r.CompileFailed:
		return "did not compile."
	case r.TimedOut:
		return fmt.Sprintf("was stopped after %s.", p.Timeout)
	case r.Flooded:
		return "was stopped for printing too much."
	}
	return fmt.Sprintf("ended with exit code %d.", r.ExitCode)
}
