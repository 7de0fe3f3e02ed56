package home

import (
	"context"
	"fmt"
	"hash/maphash"
	"io/fs"
	"os"
	"slices"
	"sync"

	"assent/configs"
	"assent/gitops"
)

// ownFiles are the paths at which the owner is warned that an uncommitted edit has no effect.
var ownFiles = []string{configs.SettingsPath, "playbooks", "skills", "memory", "schedules"}

// A statusCache holds the last result of [Home.uncommitted]. Every turn asks for it, and git status takes longer
// than all the rest of a turn.
type statusCache struct {
	mu    sync.Mutex
	hash  maphash.Hash
	key   uint64 // a hash of main's tip, and of the files' sizes and times
	files []string
}

// uncommitted lists the ownFiles that have uncommitted edits. It only feeds a warning, so it ignores errors.
func (h *Home) uncommitted(ctx context.Context) []string {
	branches, _ := h.Repo.Branches(ctx, h.Branch)
	main, cache := branches[h.Branch], &h.status
	if main.Worktree == "" {
		return nil
	}
	cache.mu.Lock()
	defer cache.mu.Unlock()
	cache.hash.Reset()
	fmt.Fprint(&cache.hash, main)
	onDisk := os.DirFS(main.Worktree)
	names := filesUnder(onDisk, ownFiles)
	for _, name := range slices.Concat(names, []string{".git/index", ".gitignore"}) {
		if info, err := fs.Lstat(onDisk, name); err == nil {
			fmt.Fprint(&cache.hash, name, info.Size(), info.Mode(), info.ModTime().UnixNano())
		}
	}
	if key := cache.hash.Sum64(); key != cache.key {
		var files []string
		if !h.isPlainlyUnedited(main, names) {
			var err error
			if files, err = h.Repo.Uncommitted(ctx, main, ownFiles...); err != nil {
				return nil
			}
		}
		cache.key, cache.files = key, files
	}
	return slices.Clone(cache.files)
}

// isPlainlyUnedited reports whether the ownFiles are few and small, and the same on disk as in main, byte for byte.
// Reading those is quicker than starting git. Names lists the ones on disk.
func (h *Home) isPlainlyUnedited(main gitops.Branch, names []string) bool {
	const maxFiles, maxSize = 50, 64 << 10
	onDisk := os.DirFS(main.Worktree)
	committed, err := h.Repo.Snapshot(main.Tip)
	if err != nil || len(names) > maxFiles || !slices.Equal(names, filesUnder(committed, ownFiles)) {
		return false
	}
	for _, name := range names {
		info, err := fs.Lstat(onDisk, name)
		if err != nil || !info.Mode().IsRegular() || info.Size() > maxSize {
			return false
		}
		data, err := fs.ReadFile(onDisk, name)
		if err != nil || gitops.NewFile(data, info.Mode()).Hash != committed.Hash(name) {
			return false
		}
	}
	return true
}

// filesUnder lists the files at or below each of the paths. It skips what cannot be read.
func filesUnder(fsys fs.FS, paths []string) (names []string) {
	for _, path := range paths {
		_ = fs.WalkDir(fsys, path, func(name string, d fs.DirEntry, err error) error {
			if err == nil && !d.IsDir() {
				names = append(names, name)
			}
			return nil
		})
	}
	return names
}
