package turns

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"assent/daemon/assistant/agent"
	"assent/gitops/private"
	"assent/texts"
)

// A Note is a warning or an error that a conversation shows to the owner, but not to the model.
type Note struct {
	After  int       `json:"after"` // how many messages came before it
	Kind   NoteKind  `json:"kind"`
	Detail string    `json:"detail"`
	Time   time.Time `json:"time"`
}

// A NoteKind says what a note is about.
type NoteKind string

const (
	Notice  NoteKind = "notice"  // a warning; the turn went on
	Failed  NoteKind = "error"   // why the turn ended early
	Stopped NoteKind = "stopped" // the owner ended the turn
	renamed NoteKind = "title"   // the conversation's new title, which is not listed as a note
)

func (n Note) event() agent.Event {
	if n.Kind == Notice {
		return agent.NoticeEvent{Detail: n.Detail}
	}
	return agent.ErrorEvent{Detail: n.Detail, Stopped: n.Kind == Stopped}
}

// A noteLine is a stored note. Each line has the format version, since the file has no header.
type noteLine struct {
	Format int `json:"format"`
	Note
}

func (s *Store) notesFile(id string) string { return filepath.Join(s.dir, id+".notes") }

// appendNote adds a note to a conversation's notes file. It takes no lock, so Rename works while a turn runs.
func (s *Store) appendNote(id string, n Note) error {
	f, err := os.OpenFile(s.notesFile(id), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err == nil {
		_, err = f.WriteString("\n" + texts.JSON(noteLine{format, n})) // \n ends any line that a crash cut short
		err = errors.Join(err, f.Close())
	}
	return err
}

func (s *Store) readNotes(c *Conversation) error {
	data, err := os.ReadFile(s.notesFile(c.ID))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	c.Notes = []Note{}
	for text := range bytes.Lines(data) {
		var line noteLine
		err := private.Decode(text, format, &line)
		switch {
		case errors.Is(err, private.ErrNewer):
			return fmt.Errorf("%s is %w", s.notesFile(c.ID), err)
		case err != nil: // the line is empty, or a crash left it unfinished
		case line.Kind == renamed:
			c.Title = line.Detail
		default:
			c.Notes = append(c.Notes, line.Note)
		}
	}
	return nil
}

// ErrTitle is returned by Rename for an empty title.
var ErrTitle = errors.New("the title is empty")

// Rename gives a conversation a title, which is cut to one line of 80 characters.
func (s *Store) Rename(id, title string) (Heading, error) {
	if err := s.checkExists(id); err != nil {
		return Heading{}, err
	}
	title = s.title(title)
	if title == "" {
		return Heading{}, ErrTitle
	}
	if err := s.appendNote(id, Note{Kind: renamed, Detail: title, Time: time.Now().UTC()}); err != nil {
		return Heading{}, fmt.Errorf("saving the title: %w", err)
	}
	s.announce()
	s.sync(id)
	return s.Heading(id), nil
}
