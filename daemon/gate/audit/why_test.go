package audit_test

import (
	"errors"
	"testing"

	"assent/daemon/gate/proposals"
	"assent/gitops/gittest"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

const notes = "playbooks/notes.md"

func TestWhyFindsTheProposalOrTheOwnersCommitBehindALine(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(notes, "By hand.\nDoomed at 10:30\n")
	r.Land(Append(notes, "Approved."))
	r.Git("merge", "--squash", r.Propose(ledger.Pending, Append(notes, "Squashed.")).Branch)
	r.Git("commit", "-m", "Take it")
	r.Land(Replace(notes, "Doomed at 10:30\n", ""))
	for what, want := range map[string]int{notes + ":1": 0, notes + ":2": 1, "squashed.": 2, "Doomed at 10:30": 3} {
		origins, err := r.Audit.Why(t.Context(), what)
		if err != nil || len(origins) != 1 {
			t.Fatalf("%s: %+v, %v", what, origins, err)
		}
		switch o := origins[0]; {
		case want == 0 && (o.Proposal != nil || o.Author != gittest.Owner),
			want != 0 && (o.Proposal == nil || o.Proposal.ID != want || o.Proposal.Approval.By != gittest.Owner),
			want != 0 && o.Removed != (want == 3):
			t.Errorf("%s: %+v", what, o)
		}
	}
	for what, want := range map[string]string{notes + ":4": "has 3 lines", "never written": "never had"} {
		_, err := r.Audit.Why(t.Context(), what)
		if Mentions(t, err, want); !errors.Is(err, proposals.ErrNotFound) {
			t.Errorf("got %v", err)
		}
	}
}
