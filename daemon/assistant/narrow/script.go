package narrow

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"assent/configs"
)

var choosingScript = question{
	system: "An assistant follows a guide that has scripts. Say which script it must run to do what its owner's " +
		"message asks, or none if the guide calls for none here.",
	field: "script",
	examples: [][2]string{
		{"Guide: To add days to a date, run add.py DATE DAYS.\n\nMessage: What is 40 days after 2030-05-01?", "add.py"},
		{"Guide: To add days to a date, run add.py DATE DAYS.\n\nMessage: Why are there leap years?", "none"},
	},
}

var scriptArguments = question{
	system: "An assistant runs a script for its owner's message, as a guide says. Write the arguments that follow " +
		"the script's name, one item each, and its standard input, which is empty unless the guide asks for it.",
	examples: [][2]string{
		{
			"Guide: To add days to a date, run add.py DATE DAYS.\n\nMessage: What is 40 days after 2030-05-01?" +
				"\n\nScript: add.py",
			`{"args":["2030-05-01","40"],"stdin":""}`,
		},
		{
			"Guide: Pipe a list to sort.sh, with -r to reverse it.\n\nMessage: Sort pear and fig backwards" +
				"\n\nScript: sort.sh",
			`{"args":["-r"],"stdin":"pear\nfig"}`,
		},
	},
}

// Script returns the call of one of a skill's scripts that a message needs, or the zero plan.
// Only those that the skill's instructions name are considered, since nothing says how to call the rest.
func (r Reader) Script(ctx context.Context, message string, skill configs.Skill, scripts []string) (Plan, error) {
	guide, _ := configs.ReadPlaybook(r.Config.FS, skill.Path(configs.SkillFile)) // one that does not load names none
	isUnnamed := func(script string) bool { return !strings.Contains(guide.Instructions, path.Base(script)) }
	if scripts = slices.DeleteFunc(slices.Clone(scripts), isUnnamed); len(scripts) == 0 {
		return Plan{}, nil
	}
	about := fmt.Sprintf("Guide: %.2000s\n\nMessage: %s", r.Mask(guide.Instructions), shorten(message, r.Mask))
	script, err := r.choose(ctx, choosingScript, about, append(scripts[:min(len(scripts), shortlisted)], "none")...)
	if err != nil || script == "none" {
		return orOnlyChat(Plan{}, err)
	}
	var answer struct {
		Args  []string
		Stdin string
	}
	schema := object("args", `{"type":"array","maxItems":12,"items":`+anyText+`}`, "stdin", anyText)
	req := scriptArguments.request(about+"\n\nScript: "+script, schema)
	req.MaxTokens = min(r.Config.Settings.Model.MaxTokens, 512) // room for the message itself
	if err := r.ask(ctx, req, &answer); err != nil {
		return orOnlyChat(Plan{}, err)
	}
	arguments := map[string]any{"skill": skill.Dir, "script": script, "args": answer.Args, "stdin": answer.Stdin}
	return Plan{Call: call("run_script", arguments)}, nil
}
