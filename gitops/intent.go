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

// An intent is the note that says what is about to be written. It is on disk
// before git starts and emptied once git is done, so one that is found by the
// next holder of the lock names all that a crash can have left half done.
type intent struct {
	Format   int       `json:"format"`
	Time     time.Time `json:"time"`
	Moves    []Move    `json:"moves"`
	Worktree string    `json:"worktree,omitempty"` // set for a fast-forward in a work tree
}

const intentFormat = 1

func (l *Lock) writeIntent(ctx context.Context, note *intent) error {
	if err := l.recover(ctx); err != nil { // a note that could not be settled must not be lost
		return err
	}
	note.Format, note.Time = intentFormat, time.Now()
	data, err := json.Marshal(note)
	if err != nil {
		return err
	}
	return notWritable(WriteSynced(l.repo.Private("intent"), data))
}

// WriteSynced writes a file that only its owner can read, and waits for the disk.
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

func (l *Lock) recover(ctx context.Context) error {
	data, err := os.ReadFile(l.repo.Private("intent"))
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(data) == 0 {
		return nil
	} else if err != nil {
		return err
	}
	var note intent
	if json.Unmarshal(data, &note) != nil {
		return l.clearIntent() // it was cut short, so git was never started
	}
	if note.Format != intentFormat {
		return fmt.Errorf("%s was left by a newer assent; run that one", l.repo.Private("intent"))
	}
	if _, err := l.settle(ctx, note, true); err != nil {
		return fmt.Errorf("%w until an interrupted write is tidied up: %w; fix that, or delete %s and see git status",
			ErrNotWritable, err, l.repo.Private("intent"))
	}
	return nil
}

// settle finishes or undoes the write that a note describes, and reports whether it is done.
func (l *Lock) settle(ctx context.Context, note intent, killed bool) (done bool, err error) {
	done = slices.ContainsFunc(note.Moves, func(m Move) bool {
		return m.New != "" && l.repo.tip(m.Branch) == m.New
	})
	if killed {
		if err := l.removeLockFiles(ctx, note); err != nil {
			return false, err
		}
	}
	switch {
	case note.Worktree != "" && !done:
		err = l.restoreFiles(ctx, note)
	case done: // git renames the refs of a transaction one by one
		rest := slices.DeleteFunc(slices.Clone(note.Moves), func(m Move) bool { return l.repo.tip(m.Branch) != m.Old })
		_, err = l.updateRefs(ctx, l.git(l.repo.dir), rest, nil)
	}
	if err != nil {
		return false, err
	}
	return done, l.clearIntent()
}

// A ref's lock file is taken for a dead git's only if it was made within lockWindow
// of the note, and has then stood for lockGrace.
const (
	lockWindow = 15 * time.Second
	lockGrace  = 500 * time.Millisecond
)

func (l *Lock) removeLockFiles(ctx context.Context, note intent) error {
	var files []string
	for _, m := range note.Moves {
		files = append(files, filepath.Join(l.repo.common, Ref(m.Branch)+".lock"))
		if m.New == "" {
			packed := filepath.Join(l.repo.common, "packed-refs")
			files = append(files, packed+".new", packed+".lock")
		}
	}
	if _, err := os.Stat(note.Worktree); err == nil {
		dir, err := l.repo.gitDir(ctx, note.Worktree)
		if err != nil {
			return err
		}
		files = append(files, filepath.Join(dir, "HEAD.lock"))
	}
	for _, file := range files {
		found, err := os.Stat(file)
		if err != nil || found.ModTime().Before(note.Time.Add(-2*time.Second)) ||
			found.ModTime().After(note.Time.Add(lockWindow)) {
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
