package check_test

import (
	"io"
	"strings"
	"testing"

	"assent/configs"
	. "assent/daemon/daemontest"
	"assent/daemon/gate/check"
	"assent/daemon/gate/proof"
	"assent/gitops"
	"assent/gitops/gittest"
)

// A team is a project whose main lists one approver, with the branch topic checked out.
type team struct {
	gittest.Repo
	key SSHKey
}

func newTeam(t *testing.T) team {
	t.Helper()
	key := NewSSHKey(t, "lead")
	g := gittest.New(t, "CLAUDE.md", rules, "AGENTS.md", rules, "assent.yaml", Approvers(key), "id", t.TempDir())
	g.Git("config", "user.signingkey", key.File)
	g.Git("switch", "-c", "topic")
	return team{g, key}
}

func (m team) open() *gitops.Repo {
	repo, err := gitops.Open(m.T.Context(), m.Dir)
	if err != nil {
		m.T.Fatal(err)
	}
	m.T.Cleanup(func() { _ = repo.Close() })
	return repo
}

func (m team) trySign(base string, amend bool) error {
	s, err := check.PlanSignOff(m.T.Context(), m.open(), base, configs.Project)
	if err == nil {
		_, err = s.Sign(m.T.Context(), proof.Signer{Err: io.Discard}, amend)
	}
	return err
}

func (m team) sign(base string, amend bool) {
	m.T.Helper()
	if err := m.trySign(base, amend); err != nil {
		m.T.Fatal(err)
	}
}

func (m team) reword(path, old, with string) {
	m.Write(path, strings.Replace(m.Read(path), old, with, 1))
}

// edit commits a rewording of CLAUDE.md.
func (m team) edit(old, with string) {
	m.reword("CLAUDE.md", old, with)
	m.Git("commit", "-am", "Say "+with)
}

// signed commits a rewording with its approval.
func (m team) signed(old, with string) {
	m.edit(old, with)
	m.sign("HEAD~", true)
}

// onMain does something there, and comes back.
func (m team) onMain(do func()) {
	m.Git("switch", "main")
	do()
	m.Git("switch", "-")
}

// fresh returns a clone, which lacks every object that a rebase has left behind.
func (m team) fresh() team {
	clone := team{gittest.Repo{T: m.T, Dir: m.T.TempDir()}, m.key}
	clone.Git("clone", "--no-local", m.Dir, ".")
	return clone
}

func (m team) check() *check.Report {
	m.T.Helper()
	repo := m.fresh().open()
	target, err := check.Range(m.T.Context(), repo, "origin/main..HEAD")
	if err != nil {
		m.T.Fatal(err)
	}
	report, err := check.Run(m.T.Context(), repo, target, true, nil)
	if err != nil {
		m.T.Fatal(err)
	}
	return report
}

// mergeWith merges main in, and changes the result before it commits.
func (m team) mergeWith(change func()) {
	_, _ = m.Try("merge", "--no-commit", "--no-ff", "main") // it may conflict
	change()
	m.Git("add", ".")
	m.Git("commit", "-m", "Merge main")
}
