package narrow_test

import (
	"testing"

	"assent/daemon/assistant/tools"

	. "assent/daemon/daemontest"
)

func TestASettingIsChangedOnlyToAValueThatTheOwnerCouldHaveMeant(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct{ message, setting, value, tool, want string }{
		{"Lower the temperature", "model.temperature", "0.2", tools.EditSettings, `{"model.temperature":0.2}`},
		{"Use the model Qwen3", "model.name", "qwen3", tools.EditSettings, `{"model.name":"qwen3"}`},
		{"Switch to the playbook trip", "playbook", "trip", tools.EditPlaybook, `"make_active":true`},
		{"Use a better model", "model.name", "invented", "", ""},
		{"Set the temperature", "model.temperature", "NaN", "", ""},
		{"Take more steps", "agent.max_steps", "25", "", ""},
		{"Listen on port 80", "listen", "80", "", ""},
	} {
		answers := []string{"set (setting)", JSON(map[string]string{"setting": tt.setting, "value": tt.value})}
		if tt.tool == "" {
			answers = append(answers, `{"kind":"chat"}`)
		}
		expectCall(t, newReader(t).read(tt.message, answers...), tt.tool, tt.want)
	}
}

func TestASettingThatHasTheValueAlreadyIsOnlyReported(t *testing.T) {
	t.Parallel()
	plan := newReader(t).read("Max steps 25", "set (steps)", `{"setting":"agent.max_steps","value":"25"}`)
	expectCall(t, plan, "")
	Mentions(t, plan.Notice, "agent.max_steps is 25 already")
}
