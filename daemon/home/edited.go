package home

import (
	"context"
	"fmt"
	"hash/maphash"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	"assent/configs"
)

// ownFiles are the paths at which the owner is warned that an uncommitted edit has no effect.
var ownFiles = []string{configs.SettingsPath, "playbooks", "skills", "memory", "schedules"}

// edited remembers what git status last said, since every turn asks and git
// takes longer than all the rest of one.
type edited struct {
	mu    sync.Mutex
	hash  maphash.Hash
	state uint64
	files []string
}

// Uncommitted lists the settings, playbooks, skills, memory and schedules that have uncommitted edits.
// It only feeds a warning, so it ignores errors.
func (h *Home) Uncommitted(ctx context.Context) []string {
	branches, _ := h.Repo.Branches(ctx, h.Branch)
	main, e := branches[h.Branch], &h.edited
	if main.Worktree == "" {
		return nil
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.hash.Reset()
	fmt.Fprint(&e.hash, main)
	for _, top := range append(ownFiles, ".git/index", ".gitignore") {
		_ = filepath.WalkDir(filepath.Join(main.Worktree, top), func(path string, d fs.DirEntry, err error) error {
			if err != nil {
				return nil
			}
			if info, err := d.Info(); err == nil {
				fmt.Fprint(&e.hash, path, info.Size(), info.Mode(), info.ModTime().UnixNano())
			}
			return nil
		})
	}
	if state := e.hash.Sum64(); state != e.state {
		files, err := h.Repo.Uncommitted(ctx, main, ownFiles...)
		if err != nil {
			return nil
		}
		e.state, e.files = state, files
	}
	return slices.Clone(e.files)
}
