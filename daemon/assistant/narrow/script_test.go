package narrow_test

import (
	"context"
	"slices"
	"testing"

	"assent/daemon/assistant/narrow"
	"assent/daemon/assistant/tools"
	"assent/runner/snippet"

	. "assent/daemon/daemontest"
)

func TestOnlyAScriptThatTheSkillNamesCanBeChosen(t *testing.T) {
	t.Parallel()
	if !slices.Contains(snippet.Present(), "shell") {
		Skip(t, "there is no shell")
	}
	r := newReader(t, "skills/count/SKILL.md", "---\ndescription: Counting.\n---\nRun count.sh WORDS.\n",
		"skills/count/count.sh", "echo $#\n", "skills/count/other.sh", "echo other\n")
	script := func(ctx context.Context) (narrow.Plan, error) { return r.Script(ctx, "Count a", r.Config.Skills()[0]) }
	expectCall(t, r.plan(script, `{"script":"none"}`), "")
	Mentions(t, r.lastSchema(), `["count.sh","none"]`)

	plan := r.plan(script, `{"script":"count.sh"}`, `{"args":["a"],"stdin":"","script":"other.sh"}`)
	expectCall(t, plan, tools.RunScript, `{"args":["a"],"script":"count.sh","skill":"skills/count","stdin":""}`)
}
