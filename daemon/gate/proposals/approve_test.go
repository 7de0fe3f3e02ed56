package proposals_test

import (
	"strings"
	"testing"

	"assent/daemon/gate/proposals"
	"assent/gitops/gittest"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func TestApprovalFastForwardsMainAndPlainGitLogTellsTheStory(t *testing.T) {
	t.Parallel()
	r := New(t)
	p := r.Propose(ledger.Pending, Append(active, "- Use bullets."))
	r.Approve(p)
	if r.Tip("main") != string(p.Commit) || r.Has(p.Branch) || r.Git("status", "--porcelain") != "" ||
		!strings.HasSuffix(r.Read(active), "- Use bullets.\n") {
		t.Error("main, the branch or the work tree is wrong")
	}
	Mentions(t, r.Git("log", "-1"),
		"Stakes: high", "Critic: approved (scripted)", "It does what it says.", "Approved-by: "+gittest.Owner)
	Mentions(t, r.Git("log", "-1", ledger.Branch),
		"Event: applied", "Actor: "+gittest.Owner, "Commit: "+string(p.Commit), "Via: cli")
	r.ExpectStory(1, highStory+" approved applied")
	_, err := r.TryApprove(p, "")
	refused(t, err, proposals.ErrConflict, "is applied")
	r.ExpectSound()
}

func TestApprovalIsBoundToTheDigest(t *testing.T) {
	t.Parallel()
	r := New(t)
	p := r.Propose(ledger.Pending, Append(memory, "a"))
	for _, digest := range []string{"", p.Digest[:8], r.Propose(ledger.Pending, Append(memory, "b")).Digest} {
		_, err := r.Gate.Approve(t.Context(), 1, proposals.Yes{Digest: digest})
		refused(t, err, proposals.ErrConflict, "digest")
	}
	r.ExpectStory(1, lowStory)
}

func TestApprovalThatWouldOverwriteTheOwnersWorkIsRefusedAndLosesNothing(t *testing.T) {
	t.Parallel()
	r := New(t)
	p := r.Propose(ledger.Pending, Append(memory, "a"))
	r.Write(memory, "Mine.\n")
	_, err := r.TryApprove(p, "")
	refused(t, err, proposals.ErrConflict, memory+" has uncommitted edits; commit or stash them")
	if r.Read(memory) != "Mine.\n" {
		t.Error("the edit was lost")
	}
	r.ExpectStory(1, lowStory)
	r.Git("stash")
	r.Approve(p)
}

func TestAnApprovalThatGitRefusesIsWithdrawn(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Model.Critic(Verdict(false, "No."))
	vetoed, pending := r.Propose(ledger.Vetoed, Append(active, "a")), r.Propose(ledger.Pending, Append(memory, "a"))
	r.Write(".git/refs/heads/main.lock", "")
	for _, p := range []*proposals.Proposal{vetoed, pending} {
		_, err := r.TryApprove(p, "I insist.")
		Mentions(t, err, "was not applied", "main.lock")
		if r.Expect(p.ID, p.State).Approval != nil || r.Has(vetoed.Branch) {
			t.Error("the approval, or the vetoed branch, is still there")
		}
	}
	if r.ExpectStory(2, lowStory+" approved aborted"); r.Git("status", "--porcelain") != "" {
		t.Errorf("the work tree is not as it was:\n%s", r.Git("status", "--porcelain"))
	}
}

func TestAHoldAndACriticsVetoCanBeOverriddenOnRecord(t *testing.T) {
	t.Parallel()
	replies := map[ledger.State]Reply{ledger.Held: Fail(500, "down"), ledger.Vetoed: Verdict(false, "No.")}
	for state, reply := range replies {
		r := New(t)
		r.Model.Critic(reply)
		p := r.Propose(state, Append(active, "Bold."), Write(notes, "New.\n"))
		r.Commit(active, r.Read(active)+"Later.\n")
		r.Git("gc", "-q", "--prune=now")
		if _, err := r.Reopen().TryApprove(p, "I know better."); err != nil {
			t.Fatal(err)
		}
		r.ExpectStory(1, lowStory+" "+string(state)+" overridden approved applied")
		Mentions(t, r.Read(active)+r.Read(notes), "Later.\nBold.\nNew.\n")
		Mentions(t, r.Git("log", "-1"), "Overridden:", "I know better.")
		r.ExpectSound()
	}
}

func TestAnOverrideNeverGetsPastThePrecheck(t *testing.T) {
	t.Parallel()
	r := New(t)
	_, err := r.TryApprove(r.Propose(ledger.Vetoed, Write(charter, " ")), "I insist.")
	refused(t, err, proposals.ErrConflict, "no override")

	r.Model.Critic(Verdict(false, "No."))
	p := r.Propose(ledger.Vetoed, Append(active, "a"))
	r.Commit("assent.yaml", r.Read("assent.yaml")+"locked: [playbooks]\n")
	_, err = r.TryApprove(p, "I insist.")
	refused(t, err, proposals.ErrConflict, "no longer passes the pre-check")
}

func TestDenialClosesAProposalWithItsReasonMasked(t *testing.T) {
	t.Parallel()
	r := New(t)
	p := r.Propose(ledger.Pending, Append(memory, "a"))
	if _, err := r.Gate.Deny(t.Context(), 1, "Not "+Key, "cli"); err != nil || r.Has(p.Branch) || r.Contains(Key) {
		t.Fatal(err)
	}
	Mentions(t, r.Expect(1, ledger.Denied).Reason, "Not [REDACTED]")
	_, err := r.TryApprove(p, "I insist.")
	refused(t, err, proposals.ErrConflict, "is denied")
}

func TestTheWholePrecheckRunsAgainOnARebaseAndOnAnApproval(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ committed, private, rule, want string }{
		{".gitattributes", ".git/info/attributes", "notes.md filter=git-crypt\n", "through a filter"},
		{".gitignore", ".git/info/exclude", "notes.md\n", "git ignores"},
	} {
		r := New(t)
		p, main := r.Propose(ledger.Pending, Write(notes, "Private.\n")), r.Tip("main")
		r.Write(c.private, c.rule)
		_, err := r.TryApprove(p, "I insist.")
		if refused(t, err, proposals.ErrConflict, c.want); r.Tip("main") != main {
			t.Error("main has moved")
		}
		r.Write(c.private, "")
		r.Commit(c.committed, c.rule)
		Mentions(t, r.Expect(p.ID, ledger.Vetoed).Reason, c.want)
	}
}
