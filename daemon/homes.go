package daemon

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"assent/configs"
	"assent/daemon/guard"
	"assent/daemon/home"
	"assent/gitops"
)

// DefaultHome returns the home that the working directory is in, and else ~/.assent. In a clone of a home or
// of a guarded project it returns the clone, so that a command fails there and does not act on ~/.assent.
func DefaultHome(ctx context.Context) (string, error) {
	if dir := surroundingHome(ctx); dir != "" {
		return dir, nil
	}
	dir, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("finding the default home: %w; name one with --home", err)
	}
	return filepath.Join(dir, ".assent"), nil
}

func surroundingHome(ctx context.Context) string {
	here, _ := os.Getwd()
	here, _ = filepath.EvalSymlinks(here)
	if _, inRepository := gitops.Locate(here); !inRepository { // which is known without starting git
		return ""
	}
	repo, err := gitops.Open(ctx, ".")
	if err != nil {
		return ""
	}
	defer repo.Close()
	if home.IsHome(ctx, repo) || home.IsClone(ctx, repo) || guard.IsGuardedClone(ctx, repo) {
		return repo.Dir()
	}
	return ""
}

// Init makes dir a home, after cloning it from source if that is given. A clone of a guarded project gets no assistant.
func Init(ctx context.Context, dir, source string) (home.Setup, error) {
	repo, err := home.OpenOrCreate(ctx, dir, source)
	if err != nil {
		return home.Setup{}, err
	}
	defer repo.Close()
	if guard.IsGuardedClone(ctx, repo) {
		return home.SetUp(ctx, repo, configs.Project)
	}
	return home.SetUp(ctx, repo, "")
}
