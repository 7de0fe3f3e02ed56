package turns

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"assent/daemon/assistant/agent"
	"assent/gitops"

	"github.com/gofrs/flock"
)

// A writer adds to a conversation. There is one at a time among all processes, since it
// locks a file of that conversation's. It also marks that file, by making it one byte
// long. So a file that is marked and not locked was left by a process that died in a turn.
type writer struct {
	*Conversation
	store *Store
	lock  *flock.Flock
}

// ErrBusy reports a conversation that has a turn running.
var ErrBusy = errors.New("this conversation is busy")

var errElsewhere = fmt.Errorf("%w in another assent process, such as a chat in a terminal; wait for its answer there",
	ErrBusy)

func (s *Store) lockFile(id string) string { return filepath.Join(s.locks, id) }

func (s *Store) isMarked(id string) bool {
	info, err := os.Stat(s.lockFile(id))
	return err == nil && info.Size() > 0
}

func (s *Store) isBusy(id string) bool { return s.isMarked(id) && gitops.IsLocked(s.lockFile(id)) }

func (s *Store) takeLock(id string) (*flock.Flock, error) {
	if err := errors.Join(s.check(id), os.MkdirAll(s.locks, 0o700)); err != nil {
		return nil, err
	}
	lock := flock.New(s.lockFile(id))
	for range 10 { // whoever only asks whether it is locked holds it for a moment too
		if locked, err := lock.TryLock(); locked || err != nil {
			return lock, err
		}
		time.Sleep(10 * time.Millisecond)
	}
	return nil, fmt.Errorf("%w: it is still answering an earlier message; wait for that, or stop it", ErrBusy)
}

func (s *Store) openWriter(id string) (*writer, error) {
	lock, err := s.takeLock(id)
	if err != nil {
		return nil, err
	}
	w := &writer{store: s, lock: lock}
	if w.Conversation, err = s.read(id); err != nil {
		_ = lock.Unlock() // the read's error is the one to report
		return nil, err
	}
	if s.isMarked(id) {
		w.note(Failed, errShutDown.Error())
	}
	if err := os.Truncate(lock.Path(), 1); err != nil {
		w.close()
		return nil, fmt.Errorf("saving the conversation: %w", err)
	}
	return w, nil
}

// close frees the conversation. If that fails, the worst is a needless note of a cut-off turn.
func (w *writer) close() {
	_ = os.Truncate(w.lock.Path(), 0)
	_ = w.lock.Unlock()
}

// add stores an entry, without its secrets.
func (w *writer) add(e agent.Entry) error {
	mask := w.store.mask
	e.Content, e.Reasoning, e.Topic = mask(e.Content), mask(e.Reasoning), mask(e.Topic)
	e.Calls, e.URLs = slices.Clone(e.Calls), slices.Clone(e.URLs)
	for i := range e.Calls {
		e.Calls[i].Arguments = mask(e.Calls[i].Arguments)
	}
	for i := range e.URLs {
		e.URLs[i] = mask(e.URLs[i])
	}
	read := map[string]gitops.Hash{}
	for path, commit := range e.Read {
		read[mask(path)] = commit
	}
	e.Read = read
	w.Messages = append(w.Messages, e)
	return w.store.writeLine(w.Conversation, e)
}

// note stores a note, without its secrets, and returns it.
func (w *writer) note(kind NoteKind, detail string) Note {
	n := Note{len(w.Messages), kind, w.store.mask(detail), time.Now().UTC().Truncate(time.Second)}
	w.Notes = append(w.Notes, n)
	_ = w.store.appendNote(w.ID, n) // the owner is still shown it, and a full disk fails the next message
	return n
}

// remove deletes a conversation's files.
func (s *Store) remove(id string) error {
	lock, err := s.takeLock(id)
	if err != nil {
		return err
	}
	if err = os.Remove(s.notesFile(id)); err == nil || errors.Is(err, fs.ErrNotExist) {
		err = os.Remove(s.file(id))
	}
	if err = errors.Join(err, lock.Unlock()); err == nil {
		_ = os.Remove(lock.Path()) // an empty file that stays does no harm
	}
	return err
}
