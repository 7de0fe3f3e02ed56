package turns

import (
	"crypto/rand"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Changed returns a channel that is closed when this process next changes a conversation, or a turn has an event.
// Get the channel before you read the state that you wait on.
func (s *Store) Changed() <-chan struct{} { return s.changed.Next() }

// Version returns a text that is different after any process has changed a conversation.
func (s *Store) Version() string {
	version, _ := os.ReadFile(s.versionFile()) // there is no file before the first change
	return string(version)
}

func (s *Store) versionFile() string { return filepath.Join(s.locks, "version") }

// announce tells this process and the others that a conversation has changed.
func (s *Store) announce() {
	_ = os.WriteFile(s.versionFile(), []byte(rand.Text()), 0o600) // if this fails, an open page is only out of date
	s.changed.Send()
}

// LastEvents returns the ID of the latest event of each conversation that has a running or a recent turn.
func (m *Manager) LastEvents() map[string]int {
	m.mu.Lock()
	all := slices.AppendSeq(slices.Clone(m.ended), maps.Values(m.running))
	m.mu.Unlock()
	last := map[string]int{}
	for _, t := range all {
		last[t.Conversation] = t.lastID()
	}
	return last
}
