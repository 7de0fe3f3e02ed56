package gitops

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// A lockedIndex is a work tree's index while assent holds its index.lock. The owner's git cannot change the index
// until it is released. assent's git commands work on a draft copy.
type lockedIndex struct {
	git    // runs in the work tree, with the draft as its index
	gitDir string
}

// indexMark is the content of an index.lock that assent made. It tells a lock left by a crash of assent from the
// lock of a git that is still running.
const indexMark = "assent holds the index. If it was killed, run assent list to tidy up.\n"

const (
	draftIndex   = "index.assent"
	indexTimeout = 4 * time.Second // an editor or a prompt may hold the index for a moment
)

// holdIndex locks a work tree's index and makes the draft. It takes over a lock that a crashed assent left.
func (l *Lock) holdIndex(ctx context.Context, worktree string) (*lockedIndex, error) {
	dir, err := l.repo.gitDir(ctx, worktree)
	if err != nil {
		return nil, err
	}
	if err := l.lockIndex(filepath.Join(dir, "index.lock")); err != nil {
		return nil, err
	}
	removeDraft(dir)
	h := &lockedIndex{l.git(worktree), dir}
	h.env = []string{"GIT_INDEX_FILE=" + filepath.Join(dir, draftIndex)}
	err = linkOrCopy(filepath.Join(dir, "index"), filepath.Join(dir, draftIndex))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		h.release()
		return nil, notWritable(err)
	}
	return h, nil
}

func (l *Lock) lockIndex(lock string) error {
	mark := l.repo.Private("index-mark")
	if !hasIndexMark(mark) {
		if err := WriteSynced(mark, []byte(indexMark)); err != nil {
			return notWritable(err)
		}
	}
	for start := time.Now(); !hasIndexMark(lock); time.Sleep(10 * time.Millisecond) {
		if err := linkOrCopy(mark, lock); !errors.Is(err, fs.ErrExist) {
			return notWritable(err)
		}
		if time.Since(start) > indexTimeout {
			return &Obstacle{
				"another git is at work, since " + lock + " exists",
				"let it finish, or remove that file if none is running",
			}
		}
	}
	return nil
}

// publish replaces the index with the draft. The index stays locked.
func (h *lockedIndex) publish() error {
	return notWritable(os.Rename(filepath.Join(h.gitDir, draftIndex), filepath.Join(h.gitDir, "index")))
}

func (h *lockedIndex) release() { releaseIndex(h.gitDir) }

// releaseIndex removes index.lock, but only if assent made it. If that fails, the next holder of the [Lock] tries
// again.
func releaseIndex(gitDir string) {
	if lock := filepath.Join(gitDir, "index.lock"); hasIndexMark(lock) {
		removeDraft(gitDir)
		_ = os.Remove(lock)
	}
}

func removeDraft(gitDir string) {
	_ = os.Remove(filepath.Join(gitDir, draftIndex+".lock"))
	_ = os.Remove(filepath.Join(gitDir, draftIndex))
}

func hasIndexMark(name string) bool {
	if info, err := os.Stat(name); err != nil || info.Size() != int64(len(indexMark)) {
		return false
	}
	data, _ := os.ReadFile(name)
	return string(data) == indexMark
}

// linkOrCopy creates a file with the content and modification time of another, atomically where there are hard
// links. The time matters because git uses it to decide whether an index's stat data can be trusted.
func linkOrCopy(from, to string) error {
	if err := os.Link(from, to); err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	return copyWithTime(from, to)
}

func copyWithTime(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	f, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode())
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Close(), os.Chtimes(to, time.Time{}, info.ModTime())); err != nil {
		_ = os.Remove(to)
	}
	return err
}
