package check_test

import (
	"io"
	"testing"

	"assent/configs"
	. "assent/daemon/daemontest"
	"assent/daemon/gate/check"
	"assent/daemon/gate/proof"
	"assent/gitops"
	"assent/gitops/gittest"
)

// A team is a project that needs signed approvals. Its topic branch is checked out.
type team struct {
	gittest.Repo
	key  SSHKey
	repo *gitops.Repo
}

func newTeam(t *testing.T) team {
	m := team{key: NewSSHKey(t, "lead")}
	m.Repo = gittest.New(t, "CLAUDE.md", rules, "assent.yaml", Approvers(m.key))
	m.Git("config", "user.signingkey", m.key.File)
	m.Git("switch", "-c", "topic")
	var err error
	m.repo, err = gitops.Open(t.Context(), m.Dir)
	m.must(err)
	t.Cleanup(func() { _ = m.repo.Close() })
	return m
}

func (m team) must(err error) {
	m.T.Helper()
	if err != nil {
		m.T.Fatal(err)
	}
}

// sign does what `assent sign` does.
func (m team) sign(amend bool) error {
	s, err := check.PlanSignOff(m.T.Context(), m.repo, "main", configs.Project)
	if err == nil {
		_, err = s.Sign(m.T.Context(), proof.Signer{Err: io.Discard}, amend)
	}
	return err
}

// commitOnMain commits files there, and comes back.
func (m team) commitOnMain(files ...string) {
	m.Git("switch", "main")
	m.Commit(files...)
	m.Git("switch", "-")
}

// check does what `assent check --require-approval` does.
func (m team) check() *check.Report {
	m.T.Helper()
	target, err := check.Range(m.T.Context(), m.repo, "main..HEAD")
	m.must(err)
	report, err := check.Run(m.T.Context(), m.repo, target, true, nil)
	m.must(err)
	return report
}
