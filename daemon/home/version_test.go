package home_test

import (
	"strings"
	"testing"

	"assent/daemon/home"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func current(r *Rig) *home.Version {
	v, err := r.Home.Current(r.T.Context())
	if err != nil {
		r.T.Fatal(err)
	}
	return v
}

func TestATipThatDoesNotLoadLeavesTheLastOneThatDidInForce(t *testing.T) {
	for _, amend := range []string{"--amend", "--no-amend"} {
		r := New(t, "agent: {max_steps: 3}")
		good, settings := r.Tip("main"), r.Read("assent.yaml")
		r.Write("assent.yaml", strings.Replace(settings, "steps: 3", "steps: many", 1))
		r.Git("commit", "-a", amend, "-m", "Break it")
		r.Commit("other", "x")

		r = r.Reopen()
		v := current(r)
		if Mentions(t, v.Fault, "assent.yaml:4: agent.max_steps"); string(v.Commit) != good || v.Config.Settings.Agent.MaxSteps != 3 {
			t.Errorf("%s is in force, want %s", v.Commit, good)
		}
		r.Approve(r.Propose(ledger.Pending, Write("assent.yaml", settings)))
		if v := current(r); v.Fault != nil || string(v.Commit) != r.Tip("main") {
			t.Errorf("after the mend: %v", v.Fault)
		}
	}
}

func TestABadVariableLeavesNothingInForceAndSaysSo(t *testing.T) {
	t.Setenv("ASSENT_AGENT_MAX_STEPS", "many")
	_, err := New(t).Submit("Why", Append("memory/USER.md", "a"))
	Mentions(t, err, "ASSENT_AGENT_MAX_STEPS")
}

func TestNoticesNameWhatIsNotInForce(t *testing.T) {
	r := New(t)
	if notices := r.Home.Notices(t.Context(), current(r)); len(notices) > 0 {
		t.Errorf("a new home has %q", notices)
	}
	r.Commit("playbooks/bad.md", "---\na: [\n---\n")
	r.Write("playbooks/main.md", "Uncommitted.\n")
	v := current(r)
	Mentions(t, r.Home.Notices(t.Context(), v), "playbooks/bad.md:", "until you commit them: playbooks/main.md")
	if v.Config.Active.Instructions == "Uncommitted." {
		t.Error("the work tree is in force")
	}
}
