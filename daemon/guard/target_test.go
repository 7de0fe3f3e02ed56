package guard_test

import (
	"strings"
	"testing"

	"assent/daemon/gate/lifecycle"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func (p project) expectSound() {
	p.T.Helper()
	if report, err := p.Audit.Verify(p.T.Context()); err != nil || len(report.Faults) > 0 {
		p.T.Errorf("%+v, %v", report, err)
	}
}

// expectOn checks that the first proposal waits on the tip of a branch.
func (p project) expectOn(target string) {
	p.T.Helper()
	if got := p.proposal(1); got.Target != target || string(got.Base) != p.Tip(target) || got.State != ledger.Pending {
		p.T.Errorf("it is %s, for %s at %s", got.State, got.Target, got.Base)
	}
}

func TestAProposalLandsOnItsBranchAndFollowsIt(t *testing.T) {
	p := withTopic(newProject(t))
	p.Git("switch", "-q", "topic")
	p.edit("CLAUDE.md", "Uno.", "Un.")
	before := p.Gate.Fingerprint()
	p.expectOn("topic")
	if p.Commit("CLAUDE.md", p.Read("CLAUDE.md")+"- Four.\n"); p.Gate.Fingerprint() == before {
		t.Error("a daemon would not notice the move")
	}
	p.expectOn("topic")
	p.run("git switch -q main; git commit -q --allow-empty -m Later; git rebase -q main topic; git switch -q main")
	p.expectOn("topic")
	p.approve(1)
	p.expectFile("CLAUDE.md", rules)
	p.Git("switch", "-q", "topic")
	origins, err := p.Audit.Why(t.Context(), "CLAUDE.md:3")
	if err != nil || origins[0].Proposal.Author != "Claude Code" {
		t.Errorf("%+v, %v", origins, err)
	}
	if _, err := p.Gate.Revert(t.Context(), 1, proposals.Yes{Via: "cli"}); err != nil {
		t.Fatal(err)
	}
	Mentions(t, p.Read("CLAUDE.md"), "- Uno.")
	p.expectSound()
	p.run("git switch -q main; git merge -q topic")
	p.expectSound()
}

func TestAProposalWhoseBranchIsGoneIsForMain(t *testing.T) {
	p := withTopic(newProject(t))
	p.Git("switch", "-q", "topic")
	p.edit("CLAUDE.md", "Three.", "Drei.")
	p.edit("AGENTS.md", "x", "y")
	p.run("git switch -q main; git branch -qD topic")
	p.expectOn("main")
	p.approve(1)
	p.expectFile("CLAUDE.md", strings.Replace(rules, "Three", "Drei", 1))
	p.expect("applied -- Three. +- Drei.", "conflicted -x +y")
	p.expectSound()
}

func TestABranchIsJudgedByMainsRules(t *testing.T) {
	p := newProject(t, "assent.yaml", "locked: [CLAUDE.md]\n")
	p.Git("switch", "-qc", "topic")
	p.Commit("assent.yaml", "locked: []\n")
	Mentions(t, p.edit("CLAUDE.md", "One.", "x"), "vetoed", "locked")
}

func TestAMergeByHandOnTheBranchIsAYes(t *testing.T) {
	p := newProject(t)
	p.Git("switch", "-qc", "topic")
	p.edit("CLAUDE.md", "One.", "Uno.")
	p.Git("merge", "-q", p.proposal(1).Branch)
	p.expect("applied -- One. +- Uno.")
}

func TestOneBatchMayHaveSeveralTargets(t *testing.T) {
	p := newProject(t)
	p.edit("CLAUDE.md", "One.", "Uno.")
	p.Git("switch", "-qc", "topic")
	p.edit("CLAUDE.md", "Two.", "Due.")
	p.Git("switch", "-q", "main")
	p.write("AGENTS.md", "New.\n")
	diff, planned, err := p.Gate.Plan(t.Context(), []int{1, 2, 3}, lifecycle.Approve)
	Mentions(t, diff, "+- Uno.", "+- Due.", "+New.")
	var members []proposals.Member
	for _, o := range planned {
		members = append(members, proposals.Member{ID: o.Proposal.ID, Digest: o.Proposal.Digest})
	}
	if _, failure := p.Gate.ApproveAll(t.Context(), members, proposals.Yes{Via: "cli"}); err != nil || failure != nil {
		t.Fatal(err, failure)
	}
	p.expect("applied -- One. +- Uno.", "applied -- Two. +- Due.", "applied +New.")
	if strings.Contains(p.Read("CLAUDE.md"), "Due") || strings.Contains(p.Git("show", "topic:CLAUDE.md"), "Uno") {
		t.Error("a change has landed on another branch")
	}
}

func TestTheCriticIsAskedOnlyOnceTheOwnerLooks(t *testing.T) {
	model := NewModel(t)
	p := newProject(t, "assent.yaml", "critic: {base_url: "+model.URL+", name: judge}\n")
	p.Git("switch", "-qc", "topic")
	Mentions(t, p.edit("CLAUDE.md", "One.", "Uno."), "waits for the owner")
	if p.expect("reviewing -- One. +- Uno."); len(model.CriticRequests()) != 0 {
		t.Error("the hook has waited for a model")
	}
	if p.approve(1); len(model.CriticRequests()) != 1 {
		t.Error("it was applied with no verdict")
	}
}
