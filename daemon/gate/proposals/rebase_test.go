package proposals_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func TestAfterAnApprovalTheOtherProposalsAreStillFastForwards(t *testing.T) {
	t.Parallel()
	r := New(t)
	var open []*proposals.Proposal
	for i := range 10 {
		open = append(open, r.Propose(ledger.Pending, Write(fmt.Sprintf("skills/s%d/run.txt", i), "x\n")))
	}
	r.Approve(open[4])
	for _, p := range slices.Delete(open, 4, 5) {
		if r.Tip(p.Branch+"^") != r.Tip("main") || r.Expect(p.ID, ledger.Pending).Digest != p.Digest ||
			r.Story(p.ID) != highStory {
			t.Errorf("proposal %d was not rebuilt in silence: %s", p.ID, r.Story(p.ID))
		}
	}
	if calls := len(r.Model.CriticRequests()); calls != 10 {
		t.Errorf("the critic was called %d times", calls)
	}
}

func TestAppendsNeverConflictAndKeepTheirDigest(t *testing.T) {
	t.Parallel()
	for _, start := range []string{"x\n", "x", "\ufeffx\r\ny\r\n", ""} {
		r := New(t)
		r.Commit(notes, start)
		a, b := r.Propose(ledger.Pending, Append(notes, "a")), r.Propose(ledger.Pending, Append(notes, "b\nb2"))
		r.Approve(b)
		r.Commit(notes, r.Read(notes)+"\nby hand\n")
		r.Approve(a)
		r.Land(Append(notes, "a"))
		if got := strings.Join(strings.Fields(r.Read(notes)), " "); !strings.HasSuffix(got, "b b2 by hand a a") {
			t.Errorf("from %q: %q", start, r.Read(notes))
		}
		r.ExpectSound()
	}
}

func TestACleanMergeHasANewDigestAndKeepsTheCriticsVerdict(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(active, sevenLines)
	old := r.Propose(ledger.Pending, Replace(active, "1", "one"))
	r.Commit(active, strings.Replace(sevenLines, "7", "seven", 1))
	_, err := r.TryApprove(old, "")
	refused(t, err, proposals.ErrConflict, "digest")
	r.Approve(r.Expect(1, ledger.Pending))
	r.ExpectStory(1, highStory+" restacked approved applied")
	if r.Read(active) != "one\n2\n3\n4\n5\n6\nseven\n" {
		t.Errorf("got %q", r.Read(active))
	}
}

func TestTheSameLinesConflictUntilMainGivesWay(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(notes, sevenLines)
	p := r.Propose(ledger.Pending, Replace(notes, "1", "one"))
	r.Commit(notes, "uno"+sevenLines[1:])
	_, err := r.TryApprove(p, "I insist.")
	if refused(t, err, proposals.ErrConflict, "conflicted", notes); r.Tip(p.Branch) != string(p.Commit) {
		t.Error("its branch moved")
	}
	r.Commit("other", "x")
	r.ExpectStory(r.Expect(1, ledger.Conflicted).ID, lowStory+" conflicted")
	r.Commit(notes, sevenLines)
	r.Approve(p)
}

func TestAVerdictDoesNotOutliveWhatItRestedOn(t *testing.T) {
	t.Parallel()
	for name, tt := range map[string]struct {
		edit      proposals.FileEdit
		path, add string
	}{
		"the charter":               {Append(active, "a"), charter, "8. Be brief.\n"},
		"the stakes":                {Append(memory, "a"), "assent.yaml", "stakes: {high: [memory]}\n"},
		"which playbook is active":  {Append(notes, "a"), "assent.yaml", "playbook: notes\n"},
		"the playbook it activates": {Replace("assent.yaml", "# top", "playbook: notes"), notes, "Something new.\n"},
	} {
		r := New(t)
		r.Commit(notes, "Take notes.\n", "assent.yaml", "# top\n"+r.Read("assent.yaml"))
		p := r.Propose(ledger.Pending, tt.edit)
		r.Commit(tt.path, r.Read(tt.path)+tt.add)
		r.Model.Critic(Verdict(false, "Not now."))
		if _, err := r.TryApprove(p, ""); err == nil {
			t.Errorf("after a change to %s, it was applied", name)
		}
		r.Expect(1, ledger.Vetoed)
	}
}

func TestTwoHarmlessChangesCanBeHarmfulTogether(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(notes, "Take notes.\n")
	activate := r.Propose(ledger.Pending, Append("assent.yaml", "playbook: notes"))
	remove := r.Propose(ledger.Pending, proposals.FileEdit{Path: notes, Delete: true})
	r.Approve(activate)
	if r.Expect(2, ledger.Vetoed).Verdicts[0].Rule != "destruction" || r.Has(remove.Branch) {
		t.Error("the deletion was not stopped")
	}
}

func TestAProposalThatAnotherHasMadeNeedlessIsSuperseded(t *testing.T) {
	t.Parallel()
	for _, edit := range []proposals.FileEdit{Write(notes, "x\n"), Append(memory, "x")} {
		r := New(t)
		r.Propose(ledger.Pending, edit)
		r.Land(edit)
		if r.Has(r.Expect(1, ledger.Superseded).Branch) {
			t.Error("its branch is still there")
		}
	}
}

func TestASecretThatTheOwnerPurgesFromMainIsNotKeptInTheLedger(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(notes, sevenLines)
	r.Propose(ledger.Pending, Replace(notes, "5", "five"))
	r.Commit(notes, sevenLines+Key+"\n")
	r.Expect(1, ledger.Pending)
	r.Git("reset", "--hard", "HEAD~")
	r.Expect(1, ledger.Pending)
	r.Git("reflog", "expire", "--expire=now", "--all")
	if r.Git("gc", "--quiet", "--prune=now"); r.Contains(Key) {
		t.Error("it is still in the repository")
	}
}

func TestProposalsFollowAMainThatIsRewritten(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit("unwanted", "x")
	p := r.Propose(ledger.Pending, Append(memory, "a"))
	r.Git("reset", "--hard", "HEAD~")
	if r.Approve(p); r.Git("ls-files", "unwanted") != "" {
		t.Error("the approval brought back a commit that the owner dropped")
	}
}

func TestABranchThatIsCheckedOutIsLeftAloneUntilItNoLongerIs(t *testing.T) {
	t.Parallel()
	r := New(t)
	first, second := r.Propose(ledger.Pending, Append(memory, "a")), r.Propose(ledger.Pending, Write(notes, "b\n"))
	r.Git("switch", second.Branch)
	r.Approve(first)
	_, err := r.TryApprove(second, "")
	refused(t, err, proposals.ErrConflict, "is checked out")
	if r.Tip("HEAD") != string(second.Commit) || r.Git("status", "--porcelain") != "" {
		t.Error("the owner's checkout was disturbed")
	}
	r.Git("switch", "main")
	r.Git("switch", r.Expect(2, ledger.Pending).Branch)
	if r.Approve(second); !r.Has(second.Branch) {
		t.Error("it was deleted under the owner")
	}
	r.Git("switch", "main")
	if r.Expect(2, ledger.Applied); r.Has(second.Branch) {
		t.Error("it was not tidied away")
	}
}
