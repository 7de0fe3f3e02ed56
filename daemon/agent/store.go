package agent

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"assent/gitops"
	"assent/gitops/ledger"
)

// A Store keeps conversations outside git, a file of JSON lines to each: a
// header, and then the entries. Files only grow, so a crash can cost at most
// the line that was being written, and a loss of power the latest turn.
type Store struct {
	dir string
	// last spares a long conversation from being parsed whole at every turn.
	last atomic.Pointer[parsed]
}

type parsed struct {
	lines   []byte
	entries []Entry
}

// storeFormat is the version of a conversation's file.
const storeFormat = 1

type header struct {
	Format int `json:"format"`
	Heading
}

// ErrNoConversation reports an ID that no conversation has.
var ErrNoConversation = errors.New("no such conversation")

// An ID starts with the time, so that names sort by age.
var validID = regexp.MustCompile(`^[0-9a-f]{14}-[a-z2-7]{8}$`)

func (s *Store) file(id string) string { return filepath.Join(s.dir, id+".jsonl") }

func (s *Store) create(firstMessage string) (id string, err error) {
	now := time.Now()
	c := &Conversation{Heading: Heading{
		ID:      fmt.Sprintf("%014x-%s", now.UnixMicro(), strings.ToLower(rand.Text()[:8])),
		Title:   fmt.Sprintf("%.80s", ledger.OneLine(firstMessage)),
		Created: now.UTC().Truncate(time.Second),
	}}
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return "", fmt.Errorf("saving the conversation: %w", err)
	}
	return c.ID, s.writeLine(c, header{storeFormat, c.Heading})
}

// append adds live to the conversation, and stored to its file.
func (s *Store) append(c *Conversation, live, stored Entry) error {
	c.Messages = append(c.Messages, live)
	return s.writeLine(c, stored)
}

func (s *Store) writeLine(c *Conversation, value any) error {
	line, err := json.Marshal(value)
	if err != nil {
		return err
	}
	f, err := os.OpenFile(s.file(c.ID), os.O_WRONLY|os.O_CREATE, 0o600)
	if err == nil {
		_, err = f.WriteAt(append(line, '\n'), c.size) // over a line that a crash left unfinished
		err = errors.Join(err, f.Close())
	}
	if err != nil {
		return fmt.Errorf("saving the conversation: %w", err)
	}
	c.size += int64(len(line)) + 1
	return nil
}

// sync makes what a turn wrote outlast a loss of power.
func (s *Store) sync(id string) {
	if f, err := os.OpenFile(s.file(id), os.O_WRONLY, 0); err == nil {
		_, _ = f.Sync(), f.Close() // the writes have reported what there is to report
	}
	gitops.SyncDir(s.dir)
}

// Get reads a conversation.
func (s *Store) Get(id string) (*Conversation, error) {
	missing := fmt.Errorf("%w: %.64q", ErrNoConversation, id)
	if !validID.MatchString(id) {
		return nil, missing
	}
	data, err := os.ReadFile(s.file(id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, missing
	} else if err != nil {
		return nil, err
	}
	data = data[:bytes.LastIndexByte(data, '\n')+1]
	first, rest, _ := bytes.Cut(data, []byte("\n"))
	c := &Conversation{Messages: []Entry{}, size: int64(len(data))}
	if c.Heading, err = s.readHeader(id, first); err != nil {
		return nil, err
	}
	unread := rest
	if last := s.last.Load(); last != nil && bytes.HasPrefix(rest, last.lines) {
		c.Messages, unread = append(c.Messages, last.entries...), rest[len(last.lines):]
	}
	for line := range bytes.Lines(unread) {
		var e Entry
		if err := json.Unmarshal(line, &e); err != nil {
			return nil, fmt.Errorf("line %d of %s is damaged; mend or remove it: %w", len(c.Messages)+2, s.file(id), err)
		}
		c.Messages = append(c.Messages, e)
	}
	if len(c.Messages) > 0 {
		s.last.Store(&parsed{rest, slices.Clone(c.Messages)})
	}
	return c, nil
}

func (s *Store) readHeader(id string, line []byte) (Heading, error) {
	var h header
	if err := json.Unmarshal(line, &h); err != nil {
		return Heading{}, fmt.Errorf("the first line of %s is damaged: %w", s.file(id), err)
	}
	if h.Format != storeFormat {
		return Heading{}, fmt.Errorf("%s is in format %d and this assent reads format %d; upgrade assent", s.file(id), h.Format, storeFormat)
	}
	h.ID = id
	return h.Heading, nil
}

// List returns up to limit conversations, newest first, that are older than the
// one called before, if that is set. One that cannot be read is listed by its ID.
func (s *Store) List(limit int, before string) ([]Heading, error) {
	files, err := os.ReadDir(s.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	list := []Heading{}
	for _, file := range slices.Backward(files) {
		id := strings.TrimSuffix(file.Name(), ".jsonl")
		if len(list) < limit && validID.MatchString(id) && (before == "" || id < before) {
			list = append(list, s.heading(id))
		}
	}
	return list, nil
}

func (s *Store) heading(id string) Heading {
	if f, err := os.Open(s.file(id)); err == nil {
		defer f.Close()
		line, _ := bufio.NewReader(f).ReadBytes('\n')
		if h, err := s.readHeader(id, line); err == nil {
			return h
		}
	}
	return Heading{ID: id} // Get says what is wrong with it
}
