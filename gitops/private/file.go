// Package private keeps the JSON files that belong to a home and stay out of git, in .git/assent.
//
// Each is one object, with its version in the field "format". Only its owner can read it. A write
// replaces the whole file, so a reader needs no lock and a crash leaves the old content or the new.
// Nothing is cached, since any number of processes share a home.
package private

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"assent/gitops"
)

// A File is a private file that holds a T, which must be a struct. The zero File keeps nothing.
type File[T any] struct {
	kind Kind
	path string
}

// In returns the file of a kind in a private folder. A key takes the place of the * in the kind's name.
func In[T any](folder string, kind Kind, key ...string) File[T] {
	return File[T]{kind, filepath.Join(folder, strings.Replace(kind.Name, "*", filepath.Join(key...), 1))}
}

// Keys returns the keys of a kind's files in order. Where a key has several parts, it returns the last part of those
// that begin with the given ones.
func Keys(folder string, kind Kind, within ...string) (keys []string) {
	dir, suffix, _ := strings.Cut(kind.Name, "*")
	entries, _ := os.ReadDir(filepath.Join(folder, dir, filepath.Join(within...))) // no folder means no file
	for _, e := range entries {
		if key, ok := strings.CutSuffix(e.Name(), suffix); ok {
			keys = append(keys, key)
		}
	}
	return keys
}

// Path returns where the file is.
func (f File[T]) Path() string { return f.path }

// Exists reports whether the file has been written.
func (f File[T]) Exists() bool {
	_, err := os.Stat(f.path)
	return err == nil
}

// Read returns the file's content, or the zero T if there is no file or there is an error.
func (f File[T]) Read() (T, error) {
	var value, zero T
	data, err := os.ReadFile(f.path)
	if err == nil {
		err = Decode(data, f.kind.Format, &value)
	}
	if errors.Is(err, errOlder) && f.kind.care != hint {
		err = json.Unmarshal(data, &value)
	}
	switch {
	case err == nil:
		return value, nil
	case errors.Is(err, fs.ErrNotExist), f.kind.care == hint, f.path == "":
		return zero, nil
	case errors.Is(err, ErrNewer):
		return zero, fmt.Errorf("%s is %w", f.path, err)
	}
	return zero, fmt.Errorf("%s cannot be read: %w; delete it, %s", f.path, err, f.kind.remedy)
}

// Write replaces the file's content. Use [File.Update] where another process may be changing it.
func (f File[T]) Write(value T) error {
	if f.path == "" {
		return nil
	}
	data, err := f.encode(value)
	if err == nil {
		err = Replace(f.path, data, f.kind.care == synced)
	}
	return f.unlessHint(err)
}

// WriteIfChanged is [File.Write], unless the file already has that content.
func (f File[T]) WriteIfChanged(value T) error {
	stored, _ := os.ReadFile(f.path) // a file that cannot be read is written
	if data, err := f.encode(value); err == nil && bytes.Equal(data, stored) {
		return nil
	}
	return f.Write(value)
}

// Remove deletes the file, if there is one.
func (f File[T]) Remove() error {
	if err := os.Remove(f.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if f.kind.care == synced {
		gitops.SyncDir(filepath.Dir(f.path))
	}
	return nil
}

// Update reads the file, changes its content and writes it, under a lock that all processes share.
// It writes nothing if nothing has changed.
func (f File[T]) Update(ctx context.Context, change func(*T)) error {
	if f.path == "" {
		return nil
	}
	lock, err := gitops.LockFile(ctx, f.LockPath())
	if err != nil {
		return f.unlessHint(err)
	}
	defer lock.Close()
	value, err := f.Read()
	if err != nil {
		return err
	}
	before, _ := f.encode(value) // it was just decoded
	change(&value)
	if after, err := f.encode(value); err == nil && bytes.Equal(before, after) {
		return nil
	}
	return f.Write(value)
}

// LockPath returns the file that [File.Update] locks.
func (f File[T]) LockPath() string { return f.path + ".lock" }

func (f File[T]) unlessHint(err error) error {
	if f.kind.care == hint {
		return nil
	}
	return err
}

// encode puts the format before the value's own fields.
func (f File[T]) encode(value T) ([]byte, error) {
	object, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	fields := bytes.TrimPrefix(object, []byte("{"))
	if string(fields) == "}" {
		return fmt.Appendf(nil, `{"format":%d}`, f.kind.Format), nil
	}
	return fmt.Appendf(nil, `{"format":%d,%s`, f.kind.Format, fields), nil
}

// ErrNewer reports a format that a later assent has written.
var ErrNewer = errors.New("upgrade assent")

var errOlder = errors.New("it is in an older format")

// Decode reads a JSON object whose field "format" must be the given one. It looks at that
// field first, since another format may give the other fields other types.
func Decode(data []byte, format int, into any) error {
	var head struct{ Format int }
	switch err := json.Unmarshal(data, &head); {
	case err != nil:
		return err
	case head.Format > format:
		return fmt.Errorf("in format %d, and this assent reads format %d; %w", head.Format, format, ErrNewer)
	case head.Format < 1:
		return errors.New("it lacks its format")
	case head.Format < format:
		return errOlder
	}
	return json.Unmarshal(data, into)
}

// Replace writes a private file of any content in one step, and makes its folder if need be.
// With sync, it waits for the disk.
func Replace(path string, data []byte, sync bool) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, "draft-")
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	if err == nil && sync {
		err = draft.Sync()
		defer gitops.SyncDir(dir)
	}
	if err = errors.Join(err, draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return err
}
