package daemontest

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing/fstest"
	"time"

	"assent/configs"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/ledger"
)

// starter holds the files of a new home, which is made only once. It lacks the tokens, the reflogs and the ledger,
// which each copy gets for itself.
var starter = sync.OnceValues(func() (fs.FS, error) {
	dir, err := os.MkdirTemp("", "assent-starter-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if _, err := home.Init(context.Background(), dir, ""); err != nil {
		return nil, err
	}
	own := []string{".git/assent", ".git/logs", ".git/" + gitops.Ref(ledger.Branch)}
	files := fstest.MapFS{}
	return files, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		isOwn := slices.Contains(own, path)
		switch {
		case err != nil:
		case isOwn && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir():
			files[path] = &fstest.MapFile{Mode: fs.ModeDir}
		case !isOwn && filepath.Ext(path) != ".sample":
			files[path] = &fstest.MapFile{}
			files[path].Data, err = os.ReadFile(filepath.Join(dir, path))
		}
		return err
	})
})

// copyStarter makes the same home as [home.Init] would with these settings, but runs git far less often. It amends the
// first commit, since the ledger records that commit's hash.
func copyStarter(ctx context.Context, dir, settings string) error {
	files, err := starter()
	if err != nil {
		return err
	}
	if err := os.CopyFS(dir, files); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, configs.SettingsPath), []byte(settings), 0o666); err != nil {
		return err
	}
	amend := exec.CommandContext(ctx, "git", "-C", dir, "-c", "maintenance.auto=false",
		"-c", "user.name="+gitops.Assent.Name, "-c", "user.email="+gitops.Assent.Email,
		"commit", "--all", "--amend", "--no-edit", "--no-gpg-sign", "--no-verify")
	if out, err := amend.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	repo, err := gitops.Open(ctx, dir)
	if err != nil {
		return err
	}
	defer repo.Close()
	return startLedger(ctx, repo)
}

func startLedger(ctx context.Context, repo *gitops.Repo) error {
	root, err := repo.Resolve(gitops.Ref("main"))
	if err != nil {
		return err
	}
	batch := repo.NewBatch()
	l, err := ledger.Create(batch, root, time.Now(), 0, 0)
	if err != nil {
		return err
	}
	lock, err := repo.Lock(ctx)
	if err != nil {
		return err
	}
	defer lock.Unlock()
	return lock.Update(ctx, batch, gitops.Move{Branch: ledger.Branch, New: l.Tip()})
}
