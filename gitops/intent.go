package gitops

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// An intent is a write-ahead record of the branch moves that are about to be made. Its file is on disk before git
// starts, and is emptied once git is done. So if the next holder of the lock finds an intent, it names all that a
// crash can have left half done.
type intent struct {
	Format   int       `json:"format"`
	Time     time.Time `json:"time"`
	Moves    []Move    `json:"moves"`
	Worktree string    `json:"worktree,omitempty"` // set for a fast-forward in a work tree
}

const intentFormat = 1

func (l *Lock) writeIntent(ctx context.Context, plan *intent) error {
	if err := l.recover(ctx); err != nil { // never overwrite an intent that still needs recovery
		return err
	}
	plan.Format, plan.Time = intentFormat, time.Now()
	data, err := json.Marshal(plan)
	if err != nil {
		return err
	}
	return notWritable(WriteSynced(l.repo.Private("intent"), data))
}

// WriteSynced writes a file with mode 0600, and syncs it to disk.
func WriteSynced(name string, data []byte) error {
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	return fill(f, data)
}

func fill(f *os.File, data []byte) error {
	_, err := f.Write(data)
	return errors.Join(err, f.Sync(), f.Close())
}

func (l *Lock) clearIntent() error { return os.Truncate(l.repo.Private("intent"), 0) }

// recover finishes or undoes the write that a crash interrupted, if there is one.
func (l *Lock) recover(ctx context.Context) error {
	data, err := os.ReadFile(l.repo.Private("intent"))
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(data) == 0 {
		return nil
	} else if err != nil {
		return err
	}
	var plan intent
	if json.Unmarshal(data, &plan) != nil {
		return l.clearIntent() // the file was not fully written, so git was never started
	}
	if plan.Format != intentFormat {
		return fmt.Errorf("%s was left by a newer assent; run that one", l.repo.Private("intent"))
	}
	if _, err := l.finishOrUndo(ctx, plan, true); err != nil {
		return fmt.Errorf("%w until an interrupted write is tidied up: %w; fix that, or delete %s and see git status",
			ErrNotWritable, err, l.repo.Private("intent"))
	}
	return nil
}

// finishOrUndo completes an interrupted write if any of its branches has moved, and otherwise undoes it. It
// reports whether the write was completed. If git was killed, it first removes git's lock files.
func (l *Lock) finishOrUndo(ctx context.Context, plan intent, killed bool) (done bool, err error) {
	done = slices.ContainsFunc(plan.Moves, func(m Move) bool {
		return m.New != "" && l.repo.tip(m.Branch) == m.New
	})
	if killed {
		if err := l.removeLockFiles(ctx, plan); err != nil {
			return false, err
		}
	}
	switch {
	case plan.Worktree != "" && !done:
		err = l.restoreFiles(ctx, plan)
	case done: // git moves the refs of a transaction one by one, so some may be left
		rest := slices.DeleteFunc(slices.Clone(plan.Moves), func(m Move) bool { return l.repo.tip(m.Branch) != m.Old })
		_, err = l.updateRefs(ctx, l.git(l.repo.dir), rest, nil)
	}
	if err != nil {
		return false, err
	}
	return done, l.clearIntent()
}

// A ref's lock file counts as left by a killed git only if it was made within lockWindow after the intent, and
// has then not changed for lockGrace.
const (
	lockWindow = 15 * time.Second
	lockGrace  = 500 * time.Millisecond
)

func (l *Lock) removeLockFiles(ctx context.Context, plan intent) error {
	var files []string
	for _, m := range plan.Moves {
		files = append(files, filepath.Join(l.repo.common, Ref(m.Branch)+".lock"))
		if m.New == "" {
			packed := filepath.Join(l.repo.common, "packed-refs")
			files = append(files, packed+".new", packed+".lock")
		}
	}
	if _, err := os.Stat(plan.Worktree); err == nil {
		dir, err := l.repo.gitDir(ctx, plan.Worktree)
		if err != nil {
			return err
		}
		files = append(files, filepath.Join(dir, "HEAD.lock"))
	}
	for _, file := range files {
		found, err := os.Stat(file)
		if err != nil || found.ModTime().Before(plan.Time.Add(-2*time.Second)) ||
			found.ModTime().After(plan.Time.Add(lockWindow)) {
			continue
		}
		time.Sleep(min(lockGrace, time.Until(found.ModTime().Add(lockGrace))))
		still, err := os.Stat(file)
		if err == nil && os.SameFile(found, still) && found.ModTime().Equal(still.ModTime()) {
			if err := os.Remove(file); err != nil {
				return err
			}
		}
	}
	return nil
}
