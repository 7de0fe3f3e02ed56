package turns

import (
	"bufio"
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"assent/daemon/llm"
	"assent/texts"
)

// A Query selects conversations.
type Query struct {
	Limit  int
	Before string // an ID, for paging: the list starts after that conversation
	Text   string // a [texts.Search] of the title and the messages, without tool results
	Unread bool   // selects only the unread ones
}

// List returns the conversations that match q, the most recently used first.
func (s *Store) List(q Query) ([]Heading, error) {
	ids, err := s.byLastUse()
	if at := slices.Index(ids, q.Before); at >= 0 {
		ids = ids[at+1:]
	} else if q.Before != "" { // that conversation was deleted, but IDs sort by age
		ids = slices.DeleteFunc(ids, func(id string) bool { return id > q.Before })
	}
	list, search := []Heading{}, texts.NewSearch(q.Text)
	for _, id := range ids {
		if len(list) == q.Limit {
			break
		}
		if q.Unread && !s.isUnread(id) {
			continue
		}
		if len(search) == 0 || s.mentions(id, search) {
			list = append(list, s.Heading(id))
		}
	}
	return list, err
}

func (s *Store) byLastUse() ([]string, error) {
	files, err := os.ReadDir(s.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	used := map[string]time.Time{}
	for _, file := range files {
		if id, ok := strings.CutSuffix(file.Name(), ".jsonl"); ok && validID().MatchString(id) {
			if info, err := file.Info(); err == nil && info.Size() > 0 {
				used[id] = info.ModTime()
			}
		}
	}
	latestFirst := func(a, b string) int { return cmp.Or(used[b].Compare(used[a]), cmp.Compare(b, a)) }
	return slices.SortedFunc(maps.Keys(used), latestFirst), nil
}

func (s *Store) mentions(id string, search texts.Search) bool {
	c, err := s.read(id)
	if err != nil {
		return false
	}
	search = search.Missing(c.Title)
	for _, e := range c.Messages {
		if e.Role != llm.Tool {
			search = search.Missing(e.Content)
		}
	}
	return len(search) == 0
}

// Heading summarises one conversation. If the file is damaged, only the ID is set, and Get reports the error.
func (s *Store) Heading(id string) Heading {
	if f, err := os.Open(s.file(id)); err == nil {
		defer f.Close()
		line, _ := bufio.NewReader(f).ReadBytes('\n')
		if c, err := s.readHeading(id, line); err == nil {
			s.setStatus(&c.Heading, s.isBusy(id))
			return c.Heading
		}
	}
	return Heading{ID: id}
}
