package proposals_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"assent/daemon/gate/proposals"
	"assent/gitops/gittest"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

var waysToMerge = map[string]func(r *Rig, branch string){
	"a merge":        func(r *Rig, branch string) { r.Git("merge", "--no-edit", branch) },
	"a merge commit": func(r *Rig, branch string) { r.Git("merge", "--no-ff", "--no-edit", branch) },
	"a squash": func(r *Rig, branch string) {
		r.Git("merge", "--squash", branch)
		r.Git("commit", "-m", "Take it")
	},
	"a cherry-pick": func(r *Rig, branch string) { r.Git("cherry-pick", "-x", branch) },
	"a merge and then a tidy-up": func(r *Rig, branch string) {
		r.Git("merge", "--no-edit", branch)
		r.Git("branch", "-d", branch)
		r.Commit(notes, "All new.\n")
	},
}

func TestEveryWayOfMergingByHandIsAnApproval(t *testing.T) {
	t.Parallel()
	for way, merge := range waysToMerge {
		for kind, edit := range map[string]proposals.FileEdit{
			"an append": Append(notes, "8"), "an edit": Replace(notes, "7", "seven"),
		} {
			for _, mainMoved := range []bool{false, true} {
				t.Run(fmt.Sprint(way, " of ", kind, " ", mainMoved), func(t *testing.T) {
					t.Parallel()
					r := New(t)
					r.Commit(notes, sevenLines)
					p, other := r.Propose(ledger.Pending, edit), r.Propose(ledger.Pending, Append(memory, "x"))
					if mainMoved {
						r.Commit(notes, "one"+sevenLines[1:])
					}
					merge(r, p.Branch)
					applied := r.Reopen().Expect(1, ledger.Applied)
					if *applied.Approval != (ledger.Approval{By: gittest.Owner, Via: "merge"}) ||
						r.Has(p.Branch) || r.Tip(other.Branch+"^") != r.Tip("main") {
						t.Errorf("%+v, with the branches\n%s", applied.Approval, r.Git("branch"))
					}
					r.ExpectStory(1, lowStory+" approved applied")
					Mentions(t, r.Git("log"), "Via: merge")
					r.ExpectSound()
				})
			}
		}
	}
}

func TestMergingWhatHadNotPassedIsAnOverride(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Model.Critic(Fail(500, "down"))
	r.Git("merge", r.Propose(ledger.Held, Append(active, "a")).Branch)
	Mentions(t, r.Expect(1, ledger.Applied).Approval.Override, "while it was held")
	r.ExpectStory(1, lowStory+" held overridden approved applied")
}

func TestAMergeThatAltersTheChangeIsAnOverride(t *testing.T) {
	t.Parallel()
	resolve := func(verb, content string) func(r *Rig, branch string) {
		return func(r *Rig, branch string) {
			r.Commit(notes, "c\n")
			_, _ = r.Try(verb, branch)
			r.Write(notes, content)
			r.Git("commit", "-a", "--no-edit")
		}
	}
	for name, merge := range map[string]func(r *Rig, branch string){
		"a cherry-pick with a conflict": resolve("cherry-pick", "b and c\n"),
		"a merge that keeps our side":   resolve("merge", "c\n"),
		"a merge that is then amended": func(r *Rig, branch string) {
			r.Git("merge", branch)
			r.Git("branch", "-d", branch)
			r.Write(notes, "b, but better\n")
			r.Git("commit", "-a", "--amend", "--no-edit")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := New(t)
			r.Commit(notes, "a\n")
			merge(r, r.Propose(ledger.Pending, Write(notes, "b\n")).Branch)
			Mentions(t, r.Expect(1, ledger.Applied).Approval.Override, "not as it was judged")
			r.ExpectSound()
		})
	}
}

func TestMergingAClosedProposalAfterAllIsAnOverride(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Git("branch", "-m", r.Propose(ledger.Pending, Append(memory, "a")).Branch, "later")
	commitOn(r, "proposal/mine", notes, "<<<<<<< HEAD\n")
	r.Expect(1, ledger.Denied)
	r.Expect(2, ledger.Vetoed)
	r.Git("merge", "later")
	r.Git("merge", "--no-edit", "proposal/mine")
	r.Commit("other", "x")
	Mentions(t, r.Expect(1, ledger.Applied).Approval.Override+r.Expect(2, ledger.Applied).Approval.Override,
		"while it was denied", "while it was vetoed")
	r.ExpectSound()
}

func TestAnOldCommitInARewrittenMainIsNoApproval(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(memory, r.Read(memory)+"a\n")
	r.Git("revert", "--no-edit", "HEAD")
	r.Propose(ledger.Pending, Append(memory, "a"))
	r.Git("rebase", "--signoff", "HEAD~2")
	r.ExpectStory(r.Expect(1, ledger.Pending).ID, lowStory)
}

func TestWhatCannotBeReadDoesNotStopTheHome(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit("memory/huge.md", strings.Repeat("abcdefg\n", 2_000_000))
	r.Git("branch", "-D", r.Propose(ledger.Pending, proposals.FileEdit{Path: "memory/huge.md", Delete: true}).Branch)
	commitOn(r, "proposal/damaged", notes, "Lost.\n")
	blob := r.Tip("proposal/damaged:" + notes)
	if err := os.Remove(r.Dir + "/.git/objects/" + blob[:2] + "/" + blob[2:]); err != nil {
		t.Fatal(err)
	}
	r.Expect(1, ledger.Denied)
	r.Land(Append(memory, "a"))
	Mentions(t, r.Logs, "proposal/damaged is passed over")
}

func TestOneSquashCanApplySeveralProposals(t *testing.T) {
	t.Parallel()
	r := New(t)
	first, second := r.Propose(ledger.Pending, Append(memory, "a")), r.Propose(ledger.Pending, Write(notes, "b\n"))
	r.Git("cherry-pick", "--no-commit", first.Branch, second.Branch)
	r.Git("commit", "-m", "Both")
	r.Expect(1, ledger.Applied)
	r.Expect(2, ledger.Applied)
	Mentions(t, r.Git("log", "-1", "--format=%N"), "Proposal: 1\n", "Proposal: 2\n")
}

func TestASquashAppliesAProposalThatCouldNotFollowMain(t *testing.T) {
	t.Parallel()
	r := New(t)
	p := r.Propose(ledger.Pending, Write(notes, "a\n"))
	r.Git("worktree", "add", t.TempDir(), p.Branch)
	r.Commit("other", "x")
	r.Expect(1, ledger.Pending)
	r.Git("merge", "--squash", p.Branch)
	r.Git("commit", "-m", "Squashed")
	r.Expect(1, ledger.Applied)
}

func TestDeletingABranchDeniesAndCheckingItOutApprovesNothing(t *testing.T) {
	t.Parallel()
	r := New(t)
	p := r.Propose(ledger.Pending, Append(active, "Unapproved."))
	r.Git("switch", p.Branch)
	r.Expect(1, ledger.Pending)
	v, err := r.Home.Current(t.Context())
	if err != nil || strings.Contains(v.Config.Active.Instructions, "Unapproved") {
		t.Errorf("it is in force, or %v", err)
	}
	r.Git("switch", "main")
	r.Git("branch", "-D", p.Branch)
	r.ExpectStory(r.Expect(1, ledger.Denied).ID, highStory+" denied")
}

func TestTheDaemonRecordsAMergeUnasked(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.StartWatching()
	r.Git("merge", r.Propose(ledger.Pending, Append(memory, "a")).Branch)
	Eventually(t, "the merge is recorded", func() bool { return r.Story(1) == lowStory+" approved applied" })
}
