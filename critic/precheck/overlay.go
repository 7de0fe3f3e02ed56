package precheck

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing/fstest"
)

// Overlay returns a read-only view of base with the changes applied.
func Overlay(base fs.FS, changes []Change) fs.FS { return overlay{base, changes} }

type overlay struct {
	base    fs.FS
	changes []Change
}

// written returns a file system of just the files that the changes add or modify.
func (o overlay) written() fstest.MapFS {
	files := fstest.MapFS{}
	for _, c := range o.changes {
		if c.New.Exists && fs.ValidPath(c.Path) {
			files[c.Path] = &fstest.MapFile{Data: c.New.Data, Mode: c.New.Mode}
		}
	}
	return files
}

// fsFor returns the file system that has the current version of name: the changed files, or the base.
func (o overlay) fsFor(name string) fs.FS {
	for _, c := range o.changes {
		if c.Path == name || c.New.Exists && strings.HasPrefix(c.Path, name+"/") {
			return o.written()
		}
	}
	return o.base
}

func (o overlay) Open(name string) (fs.File, error)      { return o.fsFor(name).Open(name) }
func (o overlay) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(o.fsFor(name), name) }
func (o overlay) ReadLink(name string) (string, error)   { return fs.ReadLink(o.fsFor(name), name) }

func (o overlay) ReadDir(name string) ([]fs.DirEntry, error) {
	kept, err := fs.ReadDir(o.base, name)
	added, _ := o.written().ReadDir(name) // the changes may have nothing in this folder
	if err != nil && len(added) == 0 {
		return nil, err
	}
	byName := map[string]fs.DirEntry{}
	for _, e := range kept {
		byName[e.Name()] = e
	}
	for _, c := range o.changes {
		if path.Dir(c.Path) == name {
			delete(byName, path.Base(c.Path))
		}
	}
	for _, e := range added {
		byName[e.Name()] = e
	}
	inOrder := func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }
	return slices.SortedFunc(maps.Values(byName), inOrder), nil
}
