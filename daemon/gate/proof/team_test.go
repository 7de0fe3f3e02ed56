package proof_test

import (
	"io"
	"os"
	"strings"
	"testing"

	"assent/configs"
	. "assent/daemon/daemontest"
	"assent/daemon/gate/proof"
	"assent/gitops"
	"assent/gitops/gittest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

const rules = "- One.\n- Two.\n- Three.\n- Four.\n- Five.\n- Six.\n- Seven.\n- Eight.\n- Nine.\n"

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

func (m team) reword(path, old, with string) {
	m.Write(path, strings.Replace(m.Read(path), old, with, 1))
}

// edit commits a rewording of CLAUDE.md.
func (m team) edit(old, with string) {
	m.reword("CLAUDE.md", old, with)
	m.Git("commit", "-am", "Say "+with)
}

// signed commits a rewording with its approval.
func (m team) signed(old, with string) string {
	m.edit(old, with)
	return m.sign("HEAD~", true)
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

func (m team) history() *proof.Result {
	m.T.Helper()
	clone := m.fresh()
	result, err := proof.History(m.T.Context(), clone.open(), gitops.Hash(clone.Tip("origin/main")), configs.Project)
	if err != nil {
		m.T.Fatal(err)
	}
	return result
}

// mergeWith merges main in, and changes the result before it commits.
func (m team) mergeWith(change func()) {
	_, _ = m.Try("merge", "--no-commit", "--no-ff", "main") // it may conflict
	change()
	m.Git("add", ".")
	m.Git("commit", "-m", "Merge main")
}

// squash joins the commits since a base, with the message that git offers.
func (m team) squash(base string) {
	tip := m.Tip("HEAD")
	m.Git("reset", "--hard", base)
	m.Git("merge", "--squash", tip)
	m.Git("commit", "--no-edit")
}

func (m team) amendMessage(old, with string) {
	message := strings.ReplaceAll(m.Git("log", "-1", "--format=%B"), old, with)
	m.Git("commit", "--amend", "--cleanup=verbatim", "-m", message)
}

func (m team) makeExecutable(path string) {
	m.Git("config", "core.fileMode", "false")
	m.Git("update-index", "--chmod=+x", path)
	m.Git("commit", "--amend", "--no-edit")
}

func (m team) must(err error) {
	m.T.Helper()
	if err != nil {
		m.T.Fatal(err)
	}
}

func (m team) hash(revision string) gitops.Hash { return gitops.Hash(m.Tip(revision)) }

// checkSince checks what HEAD adds to a base. Only a.c and its like steer nothing.
func (m team) checkSince(base string) (proof.Result, error) {
	repo := m.open()
	commits, err := repo.Since(m.T.Context(), m.hash(base), m.hash("HEAD"))
	m.must(err)
	steers := func(path string) bool { return !strings.HasSuffix(path, ".c") }
	return proof.Check(m.T.Context(), repo, m.hash(base), commits, steers)
}

// check checks the branch against main, in a fresh clone.
func (m team) check() proof.Result {
	m.T.Helper()
	result, err := m.fresh().checkSince("origin/main")
	m.must(err)
	return result
}

// trySign signs with git's key, which need not be listed on main, as long as it is among approvers.
func (m team) trySign(base string, approvers proof.Approvers, all ...proof.Statement) ([]proof.Signature, error) {
	return proof.Signer{Err: io.Discard}.Sign(m.T.Context(), proof.Request{
		Repo: m.open(), Approvers: approvers, Statements: all, Base: m.hash(base),
		After: []gitops.Hash{m.hash("HEAD"), m.hash(base), m.hash("main")},
	})
}

// addApproval signs a statement with git's key, whoever's that is, and commits the approval.
func (m team) addApproval(base string, s proof.Statement, amend bool) string {
	m.T.Helper()
	public, err := os.ReadFile(m.Git("config", "user.signingkey") + ".pub")
	m.must(err)
	signatures, err := m.trySign(base, proof.Approvers{string(public)}, s)
	m.must(err)
	m.must(m.open().AddTrailers(m.T.Context(), m.hash("HEAD"), "Approve", signatures[0].Trailers, amend))
	return m.Tip("HEAD")
}

// sign approves all that is unsigned since a base, or in main's history if the base is HEAD.
func (m team) sign(base string, amend bool) string {
	m.T.Helper()
	result, err := m.checkSince(base)
	m.must(err)
	if m.Tip(base) == m.Tip("HEAD") {
		result = *m.history()
	}
	statement, _, err := proof.StatementFor(m.open(), m.hash("HEAD"), result.Gaps)
	m.must(err)
	return m.addApproval(base, statement, amend)
}

// lastChange returns the statement of all that the latest commit changes.
func (m team) lastChange(override string) proof.Statement {
	changes, err := m.open().Changes(m.hash("HEAD~"), m.hash("HEAD"))
	m.must(err)
	return proof.Statement{Changes: changes, Override: override}
}

// signLast approves the latest commit as a whole, as a yes to a proposal does.
func (m team) signLast(override string) { m.addApproval("HEAD~", m.lastChange(override), true) }

// mergeOlderHistory merges a first commit that is older than the repository's own, as git subtree may.
func (m team) mergeOlderHistory() {
	const who = "Owner <owner@example.com> 1000000000 +0000\n"
	empty := m.Git("hash-object", "-w", "-t", "tree", os.DevNull)
	m.Write(".git/old-commit", "tree "+empty+"\nauthor "+who+"committer "+who+"\nOld\n")
	m.Git("merge", "--allow-unrelated-histories", m.Git("hash-object", "-w", "-t", "commit", ".git/old-commit"))
}
