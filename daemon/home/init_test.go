package home_test

import (
	"errors"
	"os"
	"slices"
	"testing"

	"assent/daemon/home"
	"assent/gitops/gittest"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

func initHome(t *testing.T, dir string) home.Setup {
	t.Helper()
	setup, err := home.Init(t.Context(), dir, "")
	if err != nil {
		t.Fatal(err)
	}
	return setup
}

func TestInitAddsOnlyWhatARepositoryLacks(t *testing.T) {
	t.Parallel()
	g := gittest.New(t, "playbooks/charter.md", "Mine.\n", "skills/work/SKILL.md", "Work.\n", ".gitignore", "memory/\n")
	g.Git("branch", "-m", "trunk")
	g.Git("config", "commit.gpgsign", "true")
	g.Write("assent.yaml", "playbook: work\n")
	g.Write("staged", "x")
	g.Git("add", "staged")
	setup := initHome(t, g.Dir)
	if setup.Branch != "trunk" || !slices.Equal(setup.Committed, []string{"assent.yaml"}) ||
		g.Git("status", "--porcelain") != "A  staged" {
		t.Errorf("%+v, with the status\n%s", setup, g.Git("status", "--porcelain"))
	}
	refs := g.Git("for-each-ref")
	again := initHome(t, g.Dir)
	if !again.WasHome || g.Git("for-each-ref") != refs || g.Read("assent.yaml") != "playbook: work\n" {
		t.Errorf("a second init changed something: %+v", again)
	}
	if info, err := os.Stat(g.Dir + "/.git/assent"); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the private folder is %v, %v", info.Mode(), err)
	}
}

func TestInitNeedsNoGitIdentityAndLeavesAnOuterRepositoryAlone(t *testing.T) {
	outer := gittest.New(t)
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	initHome(t, outer.Dir+"/inner")
	if _, err := home.Open(t.Context(), outer.Dir); !errors.Is(err, home.ErrNotHome) {
		t.Errorf("the outer repository opens with %v", err)
	}
}

func TestInitRefusesWhatItWouldGetWrong(t *testing.T) {
	t.Parallel()
	for want, setUp := range map[string]func(g gittest.Repo){
		"a detached HEAD":      func(g gittest.Repo) { g.Git("switch", "--detach") },
		"is on proposal/1-x":   func(g gittest.Repo) { g.Git("switch", "-c", "proposal/1-x") },
		"holds a GitHub token": func(g gittest.Repo) { g.Write("memory/USER.md", Key) },
	} {
		g := gittest.New(t)
		setUp(g)
		_, err := home.Init(t.Context(), g.Dir, "")
		if Mentions(t, err, want); g.Contains(Key) || g.Has(ledger.Branch) {
			t.Errorf("%s: it went ahead", want)
		}
	}
}

func TestACloneAndInitHaveTheWholeLedgerAndTheOpenProposals(t *testing.T) {
	t.Parallel()
	old := New(t)
	pushed := old.Propose(ledger.Pending, Append("playbooks/main.md", "a"))
	unpushed := old.Propose(ledger.Pending, Append("playbooks/main.md", "b"))
	old.Land(Append("memory/USER.md", "c"))
	memory := old.Propose(ledger.Pending, Append("memory/USER.md", "d"))
	moved := *old
	moved.Dir = t.TempDir()
	moved.Git("clone", old.Dir, ".")
	moved.Git("branch", "-r", "-d", "origin/"+unpushed.Branch)
	if _, err := home.Open(t.Context(), moved.Dir); !errors.Is(err, home.ErrNotHome) {
		t.Errorf("a clone is a home before init: %v", err)
	}
	if setup := initHome(t, moved.Dir); !setup.Restored || setup.Open != 3 || len(setup.Committed) != 0 {
		t.Errorf("%+v", setup)
	}
	r := moved.Reopen()
	r.Expect(2, ledger.Pending)
	if r.Tip(ledger.Branch) != old.Tip(ledger.Branch) || r.Home.Tokens() == old.Home.Tokens() {
		t.Error("the ledger differs, or the tokens came along")
	}
	r.Approve(pushed)
	r.Approve(unpushed)
	r.Approve(memory)
	Mentions(t, r.Git("log"), "Proposal: 3\n    Stakes: low")
	r.ExpectSound()
}

func TestInitNamesAMemoryWhoseBranchWasNotPushed(t *testing.T) {
	t.Parallel()
	old := New(t)
	p := old.Propose(ledger.Pending, Append("memory/USER.md", "a"))
	moved := *old
	moved.Dir = t.TempDir()
	moved.Git("clone", old.Dir, ".")
	moved.Git("branch", "-r", "-d", "origin/"+p.Branch)
	if setup := initHome(t, moved.Dir); setup.Open != 0 || len(setup.Lost) != 1 {
		t.Errorf("%+v", setup)
	}
	moved.Reopen().Expect(p.ID, ledger.Denied)
}

func TestInitRefusesALedgerThatIsOlderThanMain(t *testing.T) {
	t.Parallel()
	old, clone := New(t), gittest.Repo{T: t, Dir: t.TempDir()}
	clone.Git("clone", old.Dir, ".")
	old.Land(Append("memory/USER.md", "a"))
	clone.Git("pull", "--ff-only", "origin", "main")
	_, err := home.Init(t.Context(), clone.Dir, "")
	Mentions(t, err, "main has proposal 1 and this copy of the ledger ends at 0")
	clone.Git("fetch")
	initHome(t, clone.Dir)
}
