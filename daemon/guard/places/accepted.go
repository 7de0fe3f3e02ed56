package places

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"assent/gitops"
	"assent/gitops/private"
)

// A State is a place's accepted copy: its steering files as the owner has them, without any change that an agent made
// and the owner has not approved. It is the only thing that is ever put back.
type State struct {
	Dir     string             `json:"dir"`
	Files   map[string]Version `json:"files"`
	Git     gitops.Position    `json:"git"`     // git's state when the files were last compared
	Time    time.Time          `json:"time"`    // when Git was recorded
	Tracked []string           `json:"tracked"` // the steering files below the top that git tracks
	// Reached has the globs of the files that those at the top import or run, so that a hook need not read them all.
	Reached []string `json:"reached"`

	// Permissions has those of each file that not everyone could read, also once it is gone, to write it as it was.
	Permissions map[string]fs.FileMode `json:"permissions,omitempty"`
	MovedTo     string                 `json:"moved_to,omitempty"` // where the place is now, if it is gone

	// Pending has the files that differ from the copy, and whose author is not known while a command still runs.
	Pending map[string]Evidence `json:"pending,omitempty"`
	// HasNews is set if the place's [History] has something that the owner has not been told.
	HasNews bool `json:"news,omitempty"`
}

// NotePermissions accepts the permissions of a file that a scan has found.
func (s *State) NotePermissions(name string, f Found) {
	if f.Private != 0 {
		s.Permissions[name] = f.Private
	} else if f.Exists() {
		delete(s.Permissions, name)
	}
}

// A Version identifies the content of a file, which is in a private copy. The zero Version is a missing file.
type Version struct {
	Mode fs.FileMode `json:"mode,omitempty"`
	Hash gitops.Hash `json:"hash,omitempty"`
	// Stat is the file's size and time of change. It is set only if a file that still has them need not be read.
	Stat [2]int64 `json:"stat,omitzero"`
}

// VersionOf returns the version that identifies f.
func VersionOf(f gitops.File) Version { return Version{Mode: f.Mode, Hash: f.Hash} }

// Is reports whether two versions have the same content and mode.
func (v Version) Is(other Version) bool { return v.Mode == other.Mode && v.Hash == other.Hash }

// Evidence is what is known about a file's change from the commands that have ended since it was made.
type Evidence struct {
	Git      gitops.Position `json:"git"` // git's state when the file last agreed with the accepted copy
	MayWrite bool            `json:"may_write,omitempty"`
	Ended    []string        `json:"ended,omitempty"` // those commands' IDs
	// Author is the command that plainly made the change, if any. Left is the file as the last such command left it.
	Author  *Author `json:"author,omitempty"`
	IsNamed bool    `json:"named,omitempty"` // the author's command line names the file
	Left    Version `json:"left,omitzero"`
	// Suspects counts the commands that may have made it. Question is the ID of a question about one of them.
	Suspects int    `json:"suspects,omitempty"`
	Question string `json:"question,omitempty"`
}

// An Author is the use of a tool by which an agent changed a file.
type Author struct {
	Agent        string `json:"agent"` // its short name, such as claude
	Tool         string `json:"tool"`
	Conversation string `json:"conversation,omitempty"`
	Dir          string `json:"dir"` // where it works
}

func (p *Place) stateFile() private.File[State] {
	return private.In[State](p.registry.private, private.GuardAccepted, p.key)
}

// State returns the place's accepted copy. Its Dir is "" if the place has none yet. A damaged one counts as none, since
// nothing could be put back from it.
func (p *Place) State() (State, error) {
	s, err := p.stateFile().Read()
	if !errors.Is(err, private.ErrNewer) {
		err = nil
	}
	if s.Files == nil {
		s.Files = map[string]Version{}
	}
	if s.Permissions == nil {
		s.Permissions = map[string]fs.FileMode{}
	}
	if s.Pending == nil {
		s.Pending = map[string]Evidence{}
	}
	return s, err
}

// SetState stores the place's accepted copy. The caller holds the place's lock.
func (p *Place) SetState(s State) error {
	s.Dir = p.Dir
	return p.stateFile().Write(s)
}

// Lock waits until no other process changes the place's steering files or its accepted copy.
func (p *Place) Lock(ctx context.Context) (io.Closer, error) {
	return gitops.LockFile(ctx, p.Private("lock"))
}

// failedTime is the time of the lock file of a place in which a hook has failed.
var failedTime = time.Unix(86400, 0)

// SetFailed notes whether a hook has failed in the place since its files were last compared. It works on a full disk.
func (p *Place) SetFailed(hasFailed bool) {
	when := time.Now()
	if hasFailed {
		when = failedTime
	}
	_ = os.Chtimes(p.Private("lock"), when, when) // a place without that file has no copy to compare with
}

// HasFailed returns what [Place.SetFailed] has noted.
func (p *Place) HasFailed() bool {
	info, err := os.Stat(p.Private("lock"))
	return err == nil && info.ModTime().Equal(failedTime)
}

func (p *Place) copyPath(h gitops.Hash) string { return p.Private("copies", string(h)) }

// Save makes a private copy of f, and returns its version.
func (p *Place) Save(f gitops.File) (Version, error) {
	if info, err := os.Stat(p.copyPath(f.Hash)); !f.Exists() || err == nil && info.Size() == int64(len(f.Data)) {
		return VersionOf(f), nil
	}
	return VersionOf(f), private.Replace(p.copyPath(f.Hash), f.Data, false)
}

// Load reads a version of a file from its private copy.
func (p *Place) Load(v Version) (gitops.File, error) {
	if v.Hash == "" {
		return gitops.File{}, nil
	}
	data, err := os.ReadFile(p.copyPath(v.Hash))
	f := gitops.NewFile(data, v.Mode)
	if err == nil && f.Hash != v.Hash {
		return gitops.File{}, fmt.Errorf("%s is damaged", p.copyPath(v.Hash))
	}
	return f, err
}

// DropCopies deletes the private copies that neither the state nor the history needs. The caller holds the lock.
func (p *Place) DropCopies(s State, h History) {
	needed := map[string]bool{}
	for _, v := range s.Files {
		needed[string(v.Hash)] = true
	}
	for _, c := range h.Changes {
		needed[string(c.Old.Hash)], needed[string(c.New.Hash)] = true, true
	}
	copies, _ := os.ReadDir(p.copyPath(""))
	for _, e := range copies {
		if !needed[e.Name()] {
			_ = os.Remove(filepath.Join(p.copyPath(""), e.Name())) // it only takes room
		}
	}
}

// Forget deletes all that the guard's home holds about the place, other than its proposals.
func (p *Place) Forget() error { return os.RemoveAll(p.Private()) }
