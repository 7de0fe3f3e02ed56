package gitops

import (
	"errors"
	"os"
	"testing"
	"time"

	"assent/gitops/gittest"
)

func TestFastForwardWorksHoweverTheOwnerKeepsGit(t *testing.T) {
	config := func(pairs ...string) func(g gittest.Repo) gittest.Repo {
		return func(g gittest.Repo) gittest.Repo {
			for i := 0; i < len(pairs); i += 2 {
				g.Git("config", pairs[i], pairs[i+1])
			}
			return g
		}
	}
	for name, setUp := range map[string]func(g gittest.Repo) gittest.Repo{
		"plainly":               config(),
		"squashing by default":  config("branch.main.mergeOptions", "--squash"),
		"never fast-forwarding": config("merge.ff", "false", "merge.autoStash", "true"),
		"with signatures":       config("commit.gpgsign", "true", "merge.verifySignatures", "true"),
		"with a config a tree":  config("extensions.worktreeConfig", "true"),
		"with autocrlf": func(g gittest.Repo) gittest.Repo {
			g.Write("d/a", "1\r\n")
			g.Git("-c", "core.autocrlf=true", "add", "d/a")
			return config("core.autocrlf", "true")(g)
		},
		"sparsely":           func(g gittest.Repo) gittest.Repo { g.Git("sparse-checkout", "set", "other"); return g },
		"on another branch":  func(g gittest.Repo) gittest.Repo { g.Git("switch", "-c", "other"); return g },
		"on a detached HEAD": func(g gittest.Repo) gittest.Repo { g.Git("switch", "--detach"); return g },
		"in a linked work tree": func(g gittest.Repo) gittest.Repo {
			linked := gittest.Repo{T: t, Dir: t.TempDir() + "/linked"}
			g.Git("switch", "-c", "other")
			g.Git("worktree", "add", linked.Dir, "main")
			return linked
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := gittest.New(t, "d/a", "1\n", "b", "1\n", "c", "1\n")
			work := setUp(g)
			work.Write("b", "unstaged\n")
			work.Write("c", "staged\n")
			work.Git("add", "c")
			r := open(t, g)
			l := lock(t, r)
			main, changes, commit := storeCommit(t, l, "d/a", "2\n")
			if err := errors.Join(r.CheckClear(t.Context(), main, changes), l.FastForward(t.Context(), main, commit)); err != nil {
				t.Fatal(err)
			}
			if status := work.Git("status", "--porcelain"); g.Tip("main") != string(commit) || status != " M b\nM  c" || work.Read("b") != "unstaged\n" {
				t.Errorf("main is at %s, want %s, with the status\n%s", g.Tip("main"), commit, status)
			}
		})
	}
}

func TestFastForwardYieldsToTheOwnersCommit(t *testing.T) {
	g := gittest.New(t, "a", "1\n")
	l := lock(t, open(t, g))
	main, _, commit := storeCommit(t, l, "a", "2\n")
	theirs := g.Commit("b", "mine\n")
	if err := l.FastForward(t.Context(), main, commit); !errors.Is(err, ErrMoved) || g.Tip("main") != theirs || g.Git("status", "--porcelain") != "" {
		t.Errorf("got %v, with the status %q", err, g.Git("status", "--porcelain"))
	}
}

func TestFastForwardWaitsForTheIndex(t *testing.T) {
	g := gittest.New(t, "a", "1\n")
	l := lock(t, open(t, g))
	main, _, commit := storeCommit(t, l, "a", "2\n")
	g.Write(".git/index.lock", "")
	time.AfterFunc(50*time.Millisecond, func() { _ = os.Remove(g.Dir + "/.git/index.lock") })
	if err := l.FastForward(t.Context(), main, commit); err != nil || g.Read("a") != "2\n" {
		t.Errorf("got %v and %q", err, g.Read("a"))
	}
}
