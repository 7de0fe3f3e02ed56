package narrow

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/assistant/tools"
)

var scriptQuestion = question{
	system: "An assistant follows a guide that has scripts. Say which script it must run to do what its owner's " +
		"message asks, or none if the guide calls for none here.",
	field: "script",
	examples: [][2]string{
		{"Guide: To add days to a date, run add.py DATE DAYS.\n\nMessage: What is 40 days after 2030-05-01?", "add.py"},
		{"Guide: To add days to a date, run add.py DATE DAYS.\n\nMessage: Why are there leap years?", "none"},
	},
}

var scriptArgumentsQuestion = question{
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

// Script returns the plan that runs the skill's script that a message needs, or the zero plan. It considers only
// scripts that the skill's instructions name, because nothing says how to call the others.
func (r Reader) Script(ctx context.Context, message string, skill configs.Skill) (Plan, error) {
	guide, _ := configs.ReadPlaybook(r.Config.FS, skill.Path(configs.SkillFile)) // a broken skill names no script
	isUnnamed := func(script string) bool { return !strings.Contains(guide.Instructions, path.Base(script)) }
	scripts := slices.DeleteFunc(tools.Scripts(r.Config, skill), isUnnamed)
	if len(scripts) == 0 {
		return Plan{}, nil
	}
	input := fmt.Sprintf("Guide: %.2000s\n\nMessage: %s", r.Mask(guide.Instructions), shorten(message, r.Mask))
	script, err := r.choose(ctx, scriptQuestion, input, append(scripts[:min(len(scripts), maxToolChoices)], "none")...)
	if err != nil || script == "none" {
		return chatIfNoAnswer(Plan{}, err)
	}
	var args tools.RunScriptArgs
	schema := object("args", `{"type":"array","maxItems":12,"items":`+anyText+`}`, "stdin", anyText)
	req := scriptArgumentsQuestion.request(input+"\n\nScript: "+script, schema)
	req.MaxTokens = min(r.Config.Settings.Model.MaxTokens, 512) // room for the message itself
	if err := r.ask(ctx, req, &args); err != nil {
		return chatIfNoAnswer(Plan{}, err)
	}
	args.Skill, args.Script = skill.Dir, script
	return callPlan(args), nil
}
