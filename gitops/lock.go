package gitops

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/lockedfile"
)

// A Lock lets one assent process at a time write to the repository. It does not stop the owner's git, so every
// branch move is also a compare-and-swap.
type Lock struct {
	repo *Repo
	file *lockedfile.File
}

// Lock waits for the write lock, and then recovers from any write that a crash interrupted.
func (r *Repo) Lock(ctx context.Context) (*Lock, error) {
	select {
	case r.writing <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	file, err := LockFile(ctx, r.Private("lock"))
	if err != nil {
		<-r.writing
		return nil, err
	}
	l := &Lock{r, file}
	err = l.recover(context.WithoutCancel(ctx))
	for _, dir := range r.gitDirs() {
		releaseIndex(dir)
	}
	if err != nil {
		l.Unlock()
		return nil, err
	}
	return l, nil
}

// Unlock releases the lock.
func (l *Lock) Unlock() {
	_ = l.file.Close() // closing releases the lock even if it fails
	<-l.repo.writing
}

func (l *Lock) git(dir string) git { return git{dir: dir, lock: l.file.File} }

// LockFile creates a file if it is missing, and waits for an exclusive lock on it. The lock is released when the
// file is closed or the process dies.
func LockFile(ctx context.Context, name string) (*lockedfile.File, error) {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return nil, notWritable(err)
	}
	type result struct {
		file *lockedfile.File
		err  error
	}
	locked := make(chan result)
	go func() {
		file, err := lockedfile.OpenFile(name, os.O_RDWR|os.O_CREATE, 0o600)
		select {
		case locked <- result{file, err}:
		case <-ctx.Done():
			if err == nil {
				_ = file.Close()
			}
		}
	}()
	select {
	case r := <-locked:
		return r.file, notWritable(r.err)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// ErrNotWritable reports a write that the disk refused.
var ErrNotWritable = errors.New("cannot write to the repository")

func notWritable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w; check its free space and permissions: %w", ErrNotWritable, err)
}

// ErrLocked is the error of [TryLock] when another holds the lock.
var ErrLocked = errors.New("locked")

// TryLock locks a file for one piece of work, such as a turn, among all processes. It makes the file if need be.
// The lock ends with the process at the latest.
func TryLock(name string) (*flock.Flock, error) {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(name)
	for range 10 { // IsLocked holds the lock for a moment too, so try more than once
		if locked, err := lock.TryLock(); locked || err != nil {
			return lock, err
		}
		time.Sleep(10 * time.Millisecond)
	}
	return nil, ErrLocked
}

// IsLocked reports whether anyone holds the lock on a file, in this process or another.
func IsLocked(name string) bool {
	probe := flock.New(name, flock.SetFlag(os.O_RDONLY))
	defer probe.Close()
	free, err := probe.TryRLock()
	return !free && err == nil
}
