package guard

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"assent/configs"
	"assent/daemon/guard/hooks"
	"assent/daemon/home"
	"assent/gitops"
)

// ErrNotGuarded wraps [home.ErrNotHome] with the advice to run `guard install`, which suits a software project.
func ErrNotGuarded(dir string) error {
	return fmt.Errorf("%s is %w, and its agents are not guarded; run `assent guard install` there",
		dir, home.ErrNotHome)
}

// CheckUnguarded returns [ErrNotGuarded] if dir is in a repository with agents' files. dir must not be in a home.
func CheckUnguarded(dir string) error {
	dir, _ = filepath.Abs(dir)
	if place, ok := gitops.Locate(realPath(dir)); ok && isAgentsProject(place.Dir) {
		return ErrNotGuarded(place.Dir)
	}
	return nil
}

// IsGuardedClone reports whether a repository is a copy of a guarded project: it has assent's hooks or a ledger.
func IsGuardedClone(ctx context.Context, repo *gitops.Repo) bool {
	isHooked := func(a *hooks.Adapter) bool { return a.IsHookedIn(repo.Dir()) }
	return isAgentsProject(repo.Dir()) && (slices.ContainsFunc(hooks.All, isHooked) || home.IsClone(ctx, repo))
}

// isAgentsProject reports whether dir has a third-party agent's files, and has no active playbook.
func isAgentsProject(dir string) bool {
	return slices.ContainsFunc(hooks.All, func(a *hooks.Adapter) bool { return a.HasFilesIn(dir) }) &&
		configs.LoadFiles(os.DirFS(dir)).Active.Path == ""
}
