package home_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"assent/daemon/home"
	"assent/gitops"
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
	t.Parallel()
	for _, amend := range []string{"--amend", "--no-amend"} {
		r := New(t, "agent: {max_steps: 3}")
		good, settings := r.Tip("main"), r.Read("assent.yaml")
		r.Write("assent.yaml", strings.Replace(settings, "steps: 3", "steps: many", 1))
		r.Git("commit", "-a", amend, "-m", "Break it")
		r.Commit("other", "x")

		r = r.Reopen()
		v := current(r)
		Mentions(t, v.Fault, "assent.yaml:4: agent.max_steps")
		if string(v.Commit) != good || v.Config.Settings.Agent.MaxSteps != 3 {
			t.Errorf("%s is in force, want %s", v.Commit, good)
		}
		r.Approve(r.Propose(ledger.Pending, Write("assent.yaml", settings)))
		if v := current(r); v.Fault != nil || string(v.Commit) != r.Tip("main") {
			t.Errorf("after the fix: %v", v.Fault)
		}
	}
}

func TestABadVariableLeavesNothingInForceAndSaysSo(t *testing.T) {
	t.Setenv("ASSENT_AGENT_MAX_STEPS", "many")
	_, err := New(t).Submit("Why", Append("memory/USER.md", "a"))
	Mentions(t, err, "ASSENT_AGENT_MAX_STEPS")
}

func TestNoticesNameWhatIsNotInForce(t *testing.T) {
	t.Parallel()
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

func TestTheLastGoodCommitStaysInForceHoweverManyFollow(t *testing.T) {
	t.Parallel()
	r := New(t)
	good := current(r).Commit
	r.Commit("assent.yaml", "agent: {max_steps: many}\n")
	history := "reset refs/heads/main\nfrom " + r.Tip("main") + "\n" +
		strings.Repeat("commit refs/heads/main\ncommitter A <a@example.com> 1 +0000\ndata 0\n", 300)
	importer := exec.CommandContext(t.Context(), "git", "-C", r.Dir, "fast-import", "--quiet")
	importer.Stdin = strings.NewReader(history)
	if out, err := importer.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	r.Git("reflog", "expire", "--expire=all", "--all") // as in a clone
	expect := func(when string, want gitops.Hash) {
		t.Helper()
		if v := current(r.Reopen()); v.Commit != want || v.Fault == nil {
			t.Errorf("%s, %q is in force and the fault is %v; want %s", when, v.Commit, v.Fault, want)
		}
	}
	expect("at first", good)
	r.Write(".git/assent/fallback", r.Read(".git/assent/fallback")[:110])
	expect("with half a hint", good)
	last := gitops.Hash(r.Commit("other", "x"))
	expect("after one more commit", good)
	Mentions(t, r.Home.CheckInForce(t.Context(), last), good.Short()+" stays in force")
	if err := r.Home.CheckInForce(t.Context(), good); err != nil {
		t.Error(err)
	}

	fixed := gitops.Hash(r.Commit("assent.yaml", ""))
	r.Commit("assent.yaml", "agent: {max_steps: many}\n")
	expect("after a fix and the same mistake", fixed)
	if err := r.Home.CheckInForce(t.Context(), last); err != nil {
		t.Error(err)
	}

	// A command that searched again would miss this commit, which lies between the tip and the one in force.
	between := r.Commit("other", "y")
	r.Commit("other", "z")
	expect("after two more commits", fixed)
	if err := os.Remove(r.Dir + "/.git/objects/" + between[:2] + "/" + between[2:]); err != nil {
		t.Fatal(err)
	}
	expect("without reading the history", fixed)
}

func TestAKeyIsMaskedAlsoAsItStandsInAURL(t *testing.T) {
	t.Setenv("ASSENT_TEST_KEY", "zq8/Kp+77ab=Cd91")
	r := New(t, "telegram: {token_env: ASSENT_TEST_KEY}")
	if got := current(r).Secrets.Mask("GET /?q=zq8%2FKp%2B77ab%3DCd91"); strings.Contains(got, "Cd91") {
		t.Error(got)
	}
}
