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

// ErrNotGuarded is [home.ErrNotHome] for a project, whose owner wants a guard and not an assistant.
func ErrNotGuarded(dir string) error {
	return fmt.Errorf("%s is %w, and its agents are not guarded; run `assent guard install` there",
		dir, home.ErrNotHome)
}

// CheckUnguarded returns [ErrNotGuarded] if dir, which is not in a home, is in a repository that agents work in.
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

// isAgentsProject reports whether a folder has other agents' files, and no playbook of an assistant's.
func isAgentsProject(dir string) bool {
	return slices.ContainsFunc(hooks.All, func(a *hooks.Adapter) bool { return a.ShowsIn(dir) }) &&
		configs.LoadFiles(os.DirFS(dir)).Active.Path == ""
}
