package proposals_test

import (
	"net/http"
	"slices"
	"sync"
	"testing"

	. "assent/daemon/daemontest"
	"assent/daemon/gate/proposals"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/runner"
)

// project is a home whose source passes as long as no two of its files say the same.
func project(t *testing.T) *Rig {
	if !runner.Best().Isolates() {
		Skip(t, runner.Best().Refused)
	}
	r := New(t, "source: {enabled: true, verify: [sh check.sh]}")
	const check = `twice=$(cat src/* | sort | uniq -d); [ -z "$twice" ] || { echo "$twice is declared twice"; exit 1; }`
	r.Commit("check.sh", check+"\n", "src/a", "one\n")
	return r
}

func TestSourceIsVerifiedAfterTheCriticAndAFailureIsAVetoInItsOwnWords(t *testing.T) {
	t.Parallel()
	r := project(t)
	var steps []string
	edits, _ := proposals.Edits([]proposals.FileEdit{{Path: "src/a", Delete: true}, Write("src/b", "one\n")}, "")
	ctx := proposals.WithProgress(t.Context(), func(step string) { steps = append(steps, step) })
	p, err := r.Gate.Submit(ctx, proposals.Request{Tool: "test", Justification: "Move it", Edits: edits})
	if err != nil || !slices.Equal(steps, []string{"sh check.sh"}) {
		t.Fatal(steps, err)
	}
	r.Approve(p)
	r.ExpectStory(1, "proposed classified passed passed passed approved applied")
	Mentions(t, r.Git("log", "-1"), "Verify: passed")

	p = r.Propose(ledger.Vetoed, Write("src/c", "one\n"))
	Mentions(t, p.Reason, "one is declared twice")
	_, err = r.TryApprove(p, "I insist")
	Mentions(t, err, "has no override")

	r.Model.Critic(Verdict(false, "No."))
	if _, ran := r.Propose(ledger.Vetoed, Write("src/d", "two\n")).Verdict(ledger.Verify); ran {
		t.Error("source that the critic vetoed was run")
	}
}

func TestOverridingTheCriticDoesNotSkipVerify(t *testing.T) {
	t.Parallel()
	for state, reply := range map[ledger.State]Reply{
		ledger.Vetoed: Verdict(false, "No."), ledger.Held: Fail(http.StatusBadRequest, "down"),
	} {
		r := project(t)
		r.Model.Critic(reply)
		bad, good := r.Propose(state, Write("src/b", "one\n")), r.Propose(state, Write("src/b", "two\n"))
		r.Commit("src/z", "last\n")
		_, err := r.TryApprove(bad, "I read it")
		Mentions(t, err, "declared twice")
		if p, err := r.TryApprove(good, "I read it"); err != nil || !p.Verdicts[len(p.Verdicts)-1].Approve {
			t.Errorf("%s: %+v, %v", state, p, err)
		}
		r.ExpectSound()
	}
}

func TestAnOverrideIsVerifiedAgainIfMainMovesWhileVerifyRuns(t *testing.T) {
	t.Parallel()
	for state, reply := range map[ledger.State]Reply{
		ledger.Vetoed: Verdict(false, "No."), ledger.Held: Fail(http.StatusBadRequest, "down"),
	} {
		r := project(t)
		r.Model.Critic(reply)
		p := r.Propose(state, Write("src/b", "two\n"))
		move := sync.OnceFunc(func() { r.Commit("src/z", "two\n") })
		ctx := proposals.WithProgress(t.Context(), func(string) { move() })
		_, err := r.Gate.Approve(ctx, p.ID, proposals.Yes{Digest: p.Digest, Override: "I read it"})
		Mentions(t, err, "declared twice")
	}
}

func TestTwoChangesThatPassAloneAreVerifiedTogether(t *testing.T) {
	t.Parallel()
	r := project(t)
	first := r.Propose(ledger.Pending, Write("src/b", "two\n"))
	second := r.Propose(ledger.Pending, Write("src/c", "two\n"))
	r.Land(Append("memory/MEMORY.md", "- Not source."))
	r.Expect(2, ledger.Pending)
	r.Approve(first)
	_, err := r.TryApprove(second, "")
	if Mentions(t, err, "two is declared twice"); len(r.Model.CriticRequests()) != 2 {
		t.Error("the critic was asked again")
	}
}

func TestWhatCannotBeVerifiedIsHeld(t *testing.T) {
	t.Parallel()
	r := project(t)
	r.Commit("check.sh", "no-such-linter\n")
	p := r.Propose(ledger.Held, Write("src/b", "two\n"))
	Mentions(t, p.Reason, "no-such-linter")
	if _, err := r.TryApprove(p, "I ran it myself"); err != nil {
		t.Error(err)
	}
	r.Containment = func() runner.Containment { return runner.Containment{Refused: "the kernel says no"} }
	Mentions(t, r.Propose(ledger.Held, Write("src/c", "three\n")).Reason, "cannot be isolated here: the kernel says no")
}

func TestProposedCodeCannotReachTheHome(t *testing.T) {
	t.Parallel()
	r := project(t)
	script := "echo x > " + r.Dir + "/planted; cat " + r.Dir + "/.git/assent/owner.token\n"
	p := r.Propose(ledger.Vetoed, Write("check.sh", script))
	if Mentions(t, p.Reason, "No such file"); r.Git("status", "--short") != "" {
		t.Error("it wrote to the home")
	}
}

func TestABootFailureIsRecordedAndItsRevertWaits(t *testing.T) {
	t.Parallel()
	r := New(t, "source.enabled: true")
	r.Commit("a.txt", "good\n")
	good := gitops.Hash(r.Tip("main"))
	fail := func() {
		if err := r.Gate.BootFailed(t.Context(), good, gitops.Hash(r.Tip("main")), "it panics"); err != nil {
			t.Fatal(err)
		}
	}
	r.Land(Write("a.txt", "bad\n"))
	r.Land(Append("memory/MEMORY.md", "- Kept."))
	fail()
	r.Approve(r.Expect(3, ledger.Pending))
	r.ExpectStory(1, "proposed classified passed passed approved applied boot_failed reverted")

	r.Commit("a.txt", "bad by hand\n", "b.txt", "new\n", "README.md", "Kept.\n")
	fail()
	r.ExpectStory(4, "proposed classified passed boot_failed")
	r.Approve(r.Expect(4, ledger.Pending))
	if r.Git("diff", "--name-only", string(good)) != "README.md\nmemory/MEMORY.md" {
		t.Error(r.Git("diff", string(good)))
	}
	r.ExpectSound()
}
