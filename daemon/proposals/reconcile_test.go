package proposals_test

import (
	"fmt"
	"strings"
	"testing"

	"assent/daemon/proposals"
	"assent/gitops/gittest"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

var waysToMerge = map[string]func(r *Rig, branch string){
	"a merge":        func(r *Rig, branch string) { r.Git("merge", "--no-edit", branch) },
	"a merge commit": func(r *Rig, branch string) { r.Git("merge", "--no-ff", "--no-edit", branch) },
	"a squash":       func(r *Rig, branch string) { r.Git("merge", "--squash", branch); r.Git("commit", "-m", "Take it") },
	"a cherry-pick":  func(r *Rig, branch string) { r.Git("cherry-pick", "-x", branch) },
	"a merge and then a tidy-up": func(r *Rig, branch string) {
		r.Git("merge", "--no-edit", branch)
		r.Git("branch", "-d", branch)
		r.Commit(notes, "All new.\n")
	},
}

func TestEveryWayOfMergingByHandIsAnApproval(t *testing.T) {
	for way, merge := range waysToMerge {
		for kind, edit := range map[string]proposals.FileEdit{"an append": Append(notes, "8"), "an edit": Replace(notes, "7", "seven")} {
			for _, mainMoved := range []bool{false, true} {
				t.Run(fmt.Sprint(way, " of ", kind, " ", mainMoved), func(t *testing.T) {
					r := New(t)
					r.Commit(notes, sevenLines)
					p, other := r.Propose(ledger.Pending, edit), r.Propose(ledger.Pending, Append(memory, "x"))
					if mainMoved {
						r.Commit(notes, "one"+sevenLines[1:])
					}
					merge(r, p.Branch)
					applied := r.Reopen().Expect(1, ledger.Applied)
					if *applied.Approval != (ledger.Approval{By: gittest.Owner, Via: "merge"}) || r.Has(p.Branch) || r.Tip(other.Branch+"^") != r.Tip("main") {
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
	r := New(t)
	r.Model.Critic(Fail(500, "down"))
	r.Git("merge", r.Propose(ledger.Held, Append(active, "a")).Branch)
	Mentions(t, r.Expect(1, ledger.Applied).Approval.Override, "while it was held")
	r.ExpectStory(1, lowStory+" held overridden approved applied")
}

func TestACherryPickWithAConflictResolvedIsAnOverride(t *testing.T) {
	r := New(t)
	r.Commit(notes, "a\n")
	p := r.Propose(ledger.Pending, Write(notes, "b\n"))
	r.Commit(notes, "c\n")
	_, _ = r.Try("cherry-pick", p.Branch)
	r.Write(notes, "b and c\n")
	r.Git("commit", "-a", "--no-edit")
	Mentions(t, r.Expect(1, ledger.Applied).Approval.Override, "conflict")
	r.ExpectSound()
}

func TestOneSquashCanApplySeveralProposals(t *testing.T) {
	r := New(t)
	r.Git("cherry-pick", "--no-commit", r.Propose(ledger.Pending, Append(memory, "a")).Branch, r.Propose(ledger.Pending, Write(notes, "b\n")).Branch)
	r.Git("commit", "-m", "Both")
	r.Expect(1, ledger.Applied)
	r.Expect(2, ledger.Applied)
	Mentions(t, r.Git("log", "-1", "--format=%N"), "Proposal: 1\n", "Proposal: 2\n")
}

func TestDeletingABranchDeniesAndCheckingItOutApprovesNothing(t *testing.T) {
	r := New(t)
	p := r.Propose(ledger.Pending, Append(active, "Unapproved."))
	r.Git("switch", p.Branch)
	r.Expect(1, ledger.Pending)
	if v, err := r.Home.Current(t.Context()); err != nil || strings.Contains(v.Config.Active.Instructions, "Unapproved") {
		t.Errorf("it is in force, or %v", err)
	}
	r.Git("switch", "main")
	r.Git("branch", "-D", p.Branch)
	r.ExpectStory(r.Expect(1, ledger.Denied).ID, highStory+" denied")
}

func TestTheDaemonRecordsAMergeUnasked(t *testing.T) {
	r := New(t)
	r.StartWatching()
	r.Git("merge", r.Propose(ledger.Pending, Append(memory, "a")).Branch)
	Eventually(t, "the merge is recorded", func() bool { return r.Story(1) == lowStory+" approved applied" })
}
