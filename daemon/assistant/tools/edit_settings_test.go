package tools_test

import (
	"slices"
	"testing"

	"assent/configs"
	"assent/daemon/assistant/tools"

	. "assent/daemon/daemontest"
)

func set(r *Rig, changes string, want tools.Status, passages ...string) tools.Result {
	r.T.Helper()
	return call(r, "edit_settings", `{"justification": "Why", "changes": `+changes+`}`, want, passages...)
}

func TestEditSettingsChangesOneLineAndShowsItsFields(t *testing.T) {
	r := New(t, "", "# Tools.", "action_tool_policy: ask # for now")
	p := set(r, `{"action_tool_policy": "allow"}`, tools.Pending).Proposal
	Mentions(t, JSON(p), `"banners":["policy"]`, `"added":1,"removed":1`,
		`"fields":[{"name":"action_tool_policy","before":"ask","after":"allow"}]`, "allow # for now")
	set(r, `{"model": {"max_tokens": 1000000}}`, tools.Pending)
}

func TestEditSettingsStopsAtTheAllowlist(t *testing.T) {
	r := New(t)
	values := []string{
		`"true"`, `"off"`, `"open"`, `"anthropic"`, `"http://localhost:1"`,
		`"localhost:1"`, `"1h"`, `"2048"`, `"a/b"`, `"native"`, `"all"`,
	}
	for _, key := range configs.Keys() {
		if slices.Contains(configs.Allowlist(), key) || key == "mcp" { // this tool cannot write a server
			continue
		}
		if !slices.ContainsFunc(values, func(value string) bool {
			switch key {
			case "critic.enabled":
				value = "false"
			case "approvers":
				value = JSON(NewSSHKey(t, "model").Public)
			}
			return set(r, `{"`+key+`": `+value+`}`, tools.Vetoed).Proposal.Verdicts[0].Rule == "protected"
		}) {
			t.Errorf("%s is not protected", key)
		}
	}
	set(r, `{"agent.max_steps": "many"}`, tools.Vetoed, "load")
	set(r, `{"temperature": 1}`, tools.Failed, "did you mean model.temperature")
	set(r, `{}`, tools.Failed, "empty")
}

func TestASettingThatTheEnvironmentOverridesIsNotProposed(t *testing.T) {
	t.Setenv("ASSENT_MODEL_TEMPERATURE", "1")
	set(New(t), `{"model.temperature": 0}`, tools.Refused, "ASSENT_MODEL_TEMPERATURE")
}
