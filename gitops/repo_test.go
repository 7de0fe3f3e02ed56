package gitops

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"assent/gitops/gittest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, g gittest.Repo) *Repo {
	t.Helper()
	r := must(Open(t.Context(), g.Dir))
	t.Cleanup(func() { _ = r.Close() })
	return r
}

func lock(t *testing.T, r *Repo) *Lock {
	t.Helper()
	l := must(r.Lock(t.Context()))
	t.Cleanup(l.Unlock)
	return l
}

// storeCommit stores a commit on main's tip that writes files, or deletes those
// whose content is gittest.Missing.
func storeCommit(t *testing.T, l *Lock, files ...string) (Branch, []Change, Hash) {
	t.Helper()
	main := must(l.repo.Branches(t.Context(), "main"))["main"]
	var changes []Change
	for i := 0; i < len(files); i += 2 {
		c := Change{Path: files[i], Old: must(must(l.repo.Snapshot(main.Tip)).File(files[i]))}
		if files[i+1] != gittest.Missing {
			c.New = NewFile([]byte(files[i+1]), 0)
		}
		changes = append(changes, c)
	}
	batch := l.repo.NewBatch()
	commit := must(batch.NewCommit(main.Tip, changes, "Change\n", time.Now()))
	if err := l.Update(t.Context(), batch); err != nil {
		t.Fatal(err)
	}
	return main, changes, commit
}

func TestOpenRefusesByNameWhatItCannotUse(t *testing.T) {
	t.Parallel()
	for flag, want := range map[string]string{"--object-format=sha256": "sha256", "--bare": "bare repository"} {
		g := gittest.Repo{T: t, Dir: t.TempDir()}
		g.Git("init", flag)
		if _, err := Open(t.Context(), g.Dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", flag, err)
		}
	}
	if _, err := Open(t.Context(), t.TempDir()+"/none"); !errors.Is(err, ErrNotRepository) {
		t.Errorf("a missing folder: %v", err)
	}
}

func TestAnInheritedGitDirIsIgnored(t *testing.T) {
	g, other := gittest.New(t, "a", "1"), gittest.New(t, "b", "2")
	want := g.Tip("main")
	t.Setenv("GIT_DIR", other.Dir+"/.git")
	if got := must(open(t, g).Resolve("main")); string(got) != want {
		t.Errorf("main is %s, want %s", got, want)
	}
}

// Git always opens a repository that has no .git/assent, so adding that folder shows what the shortcut changes.
func TestOpeningWithoutGitGivesWhatGitWould(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		prepare    func(g gittest.Repo) (dir string)
		isOrdinary bool
	}{
		"as it is made": {func(g gittest.Repo) string { return g.Dir }, true},
		"through a link": {func(g gittest.Repo) string {
			link := filepath.Join(t.TempDir(), "link")
			must(0, os.Symlink(g.Dir, link))
			return link
		}, true},
		"with packed refs":    {func(g gittest.Repo) string { g.Git("gc", "--quiet"); return g.Dir }, true},
		"from a folder in it": {func(g gittest.Repo) string { return g.Dir + "/docs" }, false},
		"made bare": {func(g gittest.Repo) string {
			g.Git("config", "core.bare", "true")
			return g.Dir
		}, false},
		"with its work tree elsewhere": {func(g gittest.Repo) string {
			g.Git("config", "core.worktree", g.Dir+"/docs")
			return g.Dir
		}, false},
		"with a damaged .git, inside another": {func(g gittest.Repo) string {
			g.Write("docs/.git/config", g.Read(".git/config"))
			g.Write("docs/.git/assent/address", "")
			return g.Dir + "/docs"
		}, false},
	} {
		g := gittest.New(t, "docs/a.md", "A\n")
		dir := test.prepare(g)
		describe := func() string {
			r, err := Open(t.Context(), dir)
			if err != nil {
				return err.Error()
			}
			defer r.Close()
			return r.Dir() + " " + r.Private()
		}
		want := describe()
		g.Write(".git/assent/address", "")
		if got := describe(); got != want {
			t.Errorf("%s: got %s, and git says %s", name, got, want)
		}
		r := openOrdinary(t.Context(), dir)
		if r != nil {
			_ = r.Close()
		}
		if (r != nil) != test.isOrdinary {
			t.Errorf("%s: opened without git is not %v", name, test.isOrdinary)
		}
	}
}
