package agent

import (
	"context"

	"assent/configs"
	"assent/daemon/assistant/tools"
)

// useScript has a constrained model choose a script of the skill that has just been read for it, if one has.
func (t *turn) useScript(ctx context.Context, message string) (called bool, err error) {
	read := t.history[len(t.history)-1].Read
	for _, skill := range t.version.Config.Skills() {
		if _, wasRead := read[skill.Path(configs.SkillFile)]; !wasRead {
			continue
		} else if tool, _ := t.find("run_script"); t.withheld(tool) != "" {
			break
		}
		plan, err := t.reader().Script(ctx, message, skill, tools.Scripts(t.version.Config, skill))
		if err == nil {
			err = t.carryOut(ctx, plan)
		}
		return plan.Call.Tool != "", err
	}
	return false, nil
}
