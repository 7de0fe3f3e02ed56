package proposals_test

import (
	"testing"

	. "assent/daemon/daemontest"
	"assent/daemon/gate/proposals"
	"assent/gitops"
	"assent/gitops/ledger"
)

func TestAnAgentCannotWithdrawAProposalThatMayHaveTheOwnersEdit(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(notes, "One.\n")
	capture := func(from, to string, mayHaveOwnerEdit bool) error {
		_, err := r.Gate.Capture(t.Context(), proposals.Attempt{
			Request: proposals.Request{Tool: ledger.GuardTool, Actor: "Agent", Justification: "It wanted to."},
			Changes: []gitops.Change{
				{Path: notes, Old: gitops.NewFile([]byte(from), 0), New: gitops.NewFile([]byte(to), 0)},
			},
			MayHaveOwnerEdit: mayHaveOwnerEdit,
		})
		return err
	}
	if err := capture("One.\n", "One.\nMine.\n", true); err != nil {
		t.Fatal(err)
	}
	if err := capture("One.\nMine.\n", "One.\nMine.\nIts.\n", false); err != nil {
		t.Fatal(err)
	}
	r.Expect(1, ledger.Superseded)
	Mentions(t, r.Git("show", ledger.Branch+":proposals/00/00/02.json"), `"may_have_owner_edit": true`)
	Mentions(t, capture("One.\nMine.\nIts.\n", "One.\n", false), "only they can deny that")
	if r.Git("branch", "--list", "proposal/2-*") == "" {
		t.Error("proposal 2 has lost its branch")
	}
}
