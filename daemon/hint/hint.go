// Package hint keeps what assent has worked out and can work out again, such as a model's habits.
//
// A hint is a private JSON file that every process of a home shares. One that is missing, damaged
// or in another format counts as empty, and a write that fails is no error.
package hint

import (
	"encoding/json"
	"maps"
	"os"
	"sync"
)

// A Map is a hint that holds values by name. A nil one keeps nothing. It is safe for concurrent use.
type Map[V any] struct {
	path, field string
	mu          sync.Mutex
}

const format = 1

// NewMap returns the hint in the file at path, whose values are under one field.
func NewMap[V any](path, field string) *Map[V] { return &Map[V]{path: path, field: field} }

// Read returns all of the values.
func (m *Map[V]) Read() map[string]V {
	if m == nil {
		return map[string]V{}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.read()
}

func (m *Map[V]) read() map[string]V {
	var file map[string]json.RawMessage
	var version int
	var stored map[string]V
	values := map[string]V{}
	data, _ := os.ReadFile(m.path)
	if json.Unmarshal(data, &file) == nil && json.Unmarshal(file["format"], &version) == nil && version == format &&
		json.Unmarshal(file[m.field], &stored) == nil {
		maps.Copy(values, stored)
	}
	return values
}

// Update changes the values, and stores them.
func (m *Map[V]) Update(change func(values map[string]V)) {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	values := m.read()
	change(values)
	data, _ := json.Marshal(map[string]any{"format": format, m.field: values}) // they are plain data
	_ = os.WriteFile(m.path, data, 0o600)
}
