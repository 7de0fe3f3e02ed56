package guard

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"assent/daemon/guard/hooks"
	"assent/gitops"
	"assent/gitops/private"
)

// A snapshot records the steering files of a work tree before a command. Their content is in private copies.
//
// Taking one does not walk the whole tree. It covers the steering files that git tracks, and those that an agent
// would find from the top folder, from the command's working directory, and from the folders that the command names.
type snapshot struct {
	Time         time.Time              `json:"time"`
	Head         gitops.Hash            `json:"head"`
	Stash        gitops.Hash            `json:"stash"`
	Stashes      []gitops.Hash          `json:"stashes"` // only before a git stash
	IsBusy       bool                   `json:"busy"`
	Merged       gitops.Hash            `json:"merged"`
	Instructions []string               `json:"instructions"`               // the setting "instructions" at that time
	Excluded     []string               `json:"not_instructions,omitempty"` // the setting "not_instructions"
	Tracked      []string               `json:"tracked"`
	Uncommitted  []string               `json:"uncommitted"` // only before a git clean or a hard reset
	Dirs         []string               `json:"dirs"`
	Files        map[string]fileVersion `json:"files"`
}

// A fileVersion identifies the content of a file in a snapshot. Hash is "" if the file was too large or unreadable.
type fileVersion struct {
	Size int64       `json:"size"`
	Time int64       `json:"time"`
	Mode fs.FileMode `json:"mode"`
	Hash gitops.Hash `json:"hash"`
}

const (
	maxCopyBytes = 16 << 20
	// A file written this shortly before a snapshot can be written again without a change in its modification time.
	mtimeResolution = 2 * time.Second
	// A snapshot that is this old is deleted, since its command never ended or was never run.
	maxSnapshotAge = 24 * time.Hour
)

func (w *workTree) copyPath(h gitops.Hash) string { return w.Own("guard", "copies", string(h)) }

func (w *workTree) snapshotFile(call *hookCall) private.File[snapshot] {
	return private.In[snapshot](w.Own(), private.GuardCall, fmt.Sprintf("%.16x", sha256.Sum256([]byte(call.ID))))
}

// snapshotBefore takes and stores a snapshot, for compareAfter to use when the command has ended.
func (w *workTree) snapshotBefore(ctx context.Context, call *hookCall, c *command) error {
	latestFile := private.In[snapshot](w.Own(), private.GuardLatest)
	added, excluded := w.rules.Settings.Instructions, w.rules.Settings.NotInstructions
	latest, _ := latestFile.Read() // only a cache, so an error does not matter
	if !slices.Equal(latest.Instructions, added) || !slices.Equal(latest.Excluded, excluded) {
		latest = snapshot{}
	}
	now := snapshot{
		Time: time.Now(),
		Head: w.Resolve(ctx, "HEAD"), Stash: w.Resolve(ctx, "refs/stash"), IsBusy: w.IsBusy(), Merged: w.Merged(ctx),
		Instructions: added, Excluded: excluded, Tracked: latest.Tracked, Dirs: w.dirsOf(call, c),
	}
	if c.runsGit("stash") {
		now.Stashes = w.Stashes(ctx)
	}
	if err := w.addPathsFromGit(ctx, &now, latest.Head, c); err != nil {
		return err
	}
	files, hasRead, err := w.scanFiles(w.list(&now), &latest)
	if err != nil {
		return err
	}
	now.Files = files
	if err := w.snapshotFile(call).Write(now); err != nil || !hasRead && now.Head == latest.Head {
		return err
	}
	w.deleteStale(&now)
	return latestFile.Write(now)
}

// dirsOf returns the folders in which the command may create an instruction file, and all their parents.
func (w *workTree) dirsOf(call *hookCall, c *command) []string {
	bases, dirs := []string{call.Dir}, map[string]bool{".": true}
	for _, dir := range c.dirs {
		bases = append(bases, hooks.Absolute(bases[len(bases)-1], dir))
	}
	named := slices.Clone(bases)
	for _, word := range slices.Concat(call.Names, c.words[:min(len(c.words), maxWords)]) {
		if w.rules.IsInstruction(word) {
			for _, base := range bases {
				named = append(named, filepath.Dir(hooks.Absolute(base, word)))
			}
		}
	}
	for _, name := range named {
		for dir := w.Inside(name); dir != "" && !dirs[dir]; dir = path.Dir(dir) {
			dirs[dir] = true
		}
	}
	return slices.Sorted(maps.Keys(dirs))
}

// addPathsFromGit adds to now.Tracked the instruction files that were committed after the commit since. If the
// command may discard uncommitted files, it also fills now.Uncommitted, which walks the tree as the command will.
func (w *workTree) addPathsFromGit(ctx context.Context, now *snapshot, since gitops.Hash, c *command) error {
	hasMoved := now.Head != since && now.Head != ""
	mayDiscard := c.runsGit("clean") || c.runsGit("reset") && slices.Contains(c.words, "--hard")
	if !hasMoved && !mayDiscard {
		return nil
	}
	repo, err := gitops.Open(ctx, w.Dir)
	if err != nil {
		return err
	}
	defer repo.Close()
	var paths []string
	if hasMoved {
		paths, err = repo.ChangedPaths(ctx, since, now.Head)
		if err != nil { // the commit since may have been pruned
			paths, err = repo.ChangedPaths(ctx, "", now.Head)
		}
		now.Tracked = sortedSet(append(slices.DeleteFunc(paths, w.rules.IsSource), now.Tracked...))
	}
	if mayDiscard && err == nil {
		paths, err = repo.Uncommitted(ctx, gitops.Branch{Worktree: w.Dir})
		now.Uncommitted = slices.DeleteFunc(paths, w.rules.IsSource)
	}
	return err
}

func (w *workTree) list(from *snapshot) []string {
	paths := slices.Concat(from.Tracked, from.Uncommitted)
	for _, dir := range from.Dirs {
		paths = append(paths, w.rules.SteeringFrom(dir)...)
	}
	return sortedSet(paths)
}

// scanFiles returns the current version of each path. It reads and copies only the files whose size, mode or
// time shows that they may have changed since the earlier snapshot, and reports whether it read any.
func (w *workTree) scanFiles(paths []string, earlier *snapshot) (_ map[string]fileVersion, hasRead bool, _ error) {
	files := map[string]fileVersion{}
	for _, name := range paths {
		info, err := os.Lstat(filepath.Join(w.Dir, name))
		if err != nil || info.IsDir() || path.Base(name) == gitops.DraftName {
			continue
		}
		was := earlier.Files[name]
		is := fileVersion{info.Size(), info.ModTime().UnixNano(), info.Mode(), was.Hash}
		if is != was || info.ModTime().After(earlier.Time.Add(-mtimeResolution)) {
			hasRead = true
			is.Hash, err = w.copyOf(name, is.Size)
		}
		if err != nil && !errors.Is(err, fs.ErrPermission) {
			return nil, false, err
		}
		files[name] = is
	}
	return files, hasRead, nil
}

func (w *workTree) copyOf(name string, size int64) (gitops.Hash, error) {
	if size > maxCopyBytes {
		return "", nil
	}
	f, err := w.Read(name)
	if err != nil || !f.Exists() {
		return "", err
	}
	return f.Hash, w.saveCopy(f)
}

func (w *workTree) saveCopy(f gitops.File) error {
	if os.Chtimes(w.copyPath(f.Hash), time.Time{}, time.Now()) == nil {
		return nil
	}
	return private.Replace(w.copyPath(f.Hash), f.Data, false)
}

// fileOf reads a version of a file from its private copy. The zero version is a missing file.
func (w *workTree) fileOf(version fileVersion) (gitops.File, error) {
	if version == (fileVersion{}) {
		return gitops.File{}, nil
	}
	data, err := os.ReadFile(w.copyPath(version.Hash))
	f := gitops.NewFile(data, version.Mode)
	if err == nil && f.Hash != version.Hash {
		return f, fmt.Errorf("%s is damaged; delete it", w.copyPath(version.Hash))
	}
	return f, err
}

// eachRunningSnapshot calls do with the snapshot of each command that has not ended.
func (w *workTree) eachRunningSnapshot(do func(file private.File[snapshot], running *snapshot)) {
	entries, _ := os.ReadDir(w.Own(filepath.Dir(private.GuardCall.Name)))
	for _, e := range entries {
		file := private.In[snapshot](w.Own(), private.GuardCall, e.Name())
		if running, _ := file.Read(); !running.Time.IsZero() { // skip a file that is damaged or was just deleted
			do(file, &running)
		}
	}
}

// deleteStale deletes the snapshots older than maxSnapshotAge, and the copies of that age that no snapshot uses.
func (w *workTree) deleteStale(latest *snapshot) {
	needed := map[string]bool{}
	need := func(running *snapshot) {
		for _, version := range running.Files {
			needed[string(version.Hash)] = true
		}
	}
	need(latest)
	w.eachRunningSnapshot(func(file private.File[snapshot], running *snapshot) {
		if time.Since(running.Time) > maxSnapshotAge {
			_ = os.Remove(file.Path())
		} else {
			need(running)
		}
	})
	copies, _ := os.ReadDir(w.copyPath(""))
	for _, e := range slices.DeleteFunc(copies, func(e fs.DirEntry) bool { return needed[e.Name()] }) {
		if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > maxSnapshotAge {
			_ = os.Remove(w.copyPath(gitops.Hash(e.Name())))
		}
	}
}
