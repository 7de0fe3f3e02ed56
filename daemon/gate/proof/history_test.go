package proof_test

import (
	"testing"

	. "assent/daemon/daemontest"
	"assent/gitops"
	"assent/gitops/gittest"
)

func TestAKeyCountsForItsTimeAndCannotSignForItsOwnAddition(t *testing.T) {
	t.Parallel()
	m, next := newTeam(t), NewSSHKey(t, "next")
	m.Git("switch", "main")
	m.signed("Two", "2")
	swap := m.Commit("assent.yaml", Approvers(next))
	m.Git("config", "user.signingkey", next.File)
	m.signed("Six", "6")
	r := m.history()
	if len(r.Signed) != 2 || len(r.Gaps) != 1 || string(r.Gaps[0].Commit) != swap {
		t.Fatalf("%+v", r)
	}
	m.sign("main", false)
	if len(m.history().Gaps) != 1 {
		t.Errorf("%+v", m.history())
	}
	m.Git("config", "user.signingkey", m.key.File)
	m.sign("main", false)
	if len(m.history().Gaps) > 0 {
		t.Errorf("%+v", m.history())
	}
}

func TestNothingSlipsIntoHistoryWhileTheSettingsDoNotLoad(t *testing.T) {
	t.Parallel()
	m := newTeam(t)
	m.Git("switch", "main")
	m.Commit("assent.yaml", Approvers(m.key)+"critic: [\n")
	m.edit("Two", "2")
	m.Commit("assent.yaml", Approvers(m.key))
	if gaps := m.history().Gaps; len(gaps) != 3 || gaps[0].Path != "CLAUDE.md" {
		t.Errorf("%+v", gaps)
	}
}

func TestHistoryIsCheckedFromItsFirstApprovers(t *testing.T) {
	t.Parallel()
	m := team{gittest.New(t, "CLAUDE.md", rules, "assent.yaml", "# No approvers yet.\n"), NewSSHKey(t, "lead")}
	m.edit("Two", "2")
	if r := m.history(); r != nil {
		t.Errorf("with no approvers: %+v", r)
	}
	m.Commit("assent.yaml", Approvers(m.key))
	unsigned := m.Commit("AGENTS.md", rules)
	if gaps := m.history().Gaps; len(gaps) != 1 || string(gaps[0].Commit) != unsigned || !gaps[0].IsUnsigned() {
		t.Errorf("%+v", gaps)
	}
}

func TestARemovedApproverCanSignNothingNew(t *testing.T) {
	t.Parallel()
	m := newTeam(t)
	m.Git("switch", "main")
	before := m.signed("Two", "2")
	m.Commit("assent.yaml", Approvers(NewSSHKey(t, "next")))
	m.signLast("")
	m.edit("Six", "6")
	m.signLast("")
	m.Commit("assent.yaml", Approvers(m.key))
	m.signLast("")
	r := m.history()
	Mentions(t, r.SignersOf(gitops.Hash(before)), "lead")
	if len(r.Gaps) != 2 || !r.Gaps[0].IsInvalid() || !r.Gaps[1].IsInvalid() {
		t.Errorf("%+v", r.Gaps)
	}
}

func TestRemovingAllApproversNeedsASignature(t *testing.T) {
	t.Parallel()
	m := newTeam(t)
	m.Git("switch", "main")
	removal := m.Commit("assent.yaml", "")
	m.edit("Two", "2")
	if gaps := m.history().Gaps; len(gaps) != 1 || string(gaps[0].Commit) != removal {
		t.Errorf("%+v", gaps)
	}
}

func TestAnApprovalCountsOnceInHistory(t *testing.T) {
	t.Parallel()
	m := newTeam(t)
	m.Git("switch", "main")
	signed := m.signed("Two", "2")
	m.signed("2", "Two")
	m.Git("cherry-pick", signed)
	Mentions(t, m.history().Gaps, "used before", m.Tip("main"))
}

func TestSignaturesStayGoodAroundAMergeOfAnOlderHistory(t *testing.T) {
	t.Parallel()
	m := newTeam(t)
	m.Git("switch", "main")
	m.signed("Two", "2")
	m.mergeOlderHistory()
	m.signed("Six", "6")
	if r := m.history(); len(r.Gaps) > 0 || len(r.Signed) != 2 {
		t.Errorf("%+v", r)
	}
}
