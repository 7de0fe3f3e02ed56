package runner

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Scratch makes a temporary folder that no other user can enter. Call remove to delete it.
func Scratch() (dir string, remove func(), err error) {
	outer, err := os.MkdirTemp("", "assent-")
	if err != nil {
		return "", nil, fmt.Errorf("making a throwaway folder: %w", err)
	}
	remove = func() {
		if os.RemoveAll(outer) != nil { // the job may have made its folders unwritable
			_ = filepath.WalkDir(outer, makeWritable)
			_ = os.RemoveAll(outer)
		}
	}
	dir = filepath.Join(realPath(outer), "work")
	if err := os.Mkdir(dir, 0o755); err != nil {
		remove()
		return "", nil, err
	}
	return dir, remove, nil
}

func makeWritable(path string, d fs.DirEntry, err error) error {
	if err == nil && d.IsDir() {
		_ = os.Chmod(path, 0o700)
	}
	return nil
}

// realPath returns path with its symlinks resolved, or unchanged if that fails.
func realPath(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	return path
}

// Cache returns a folder under the user's cache folder that jobs may write, and that outlasts them. Code that
// runs uncontained must not trust its content.
func (c Containment) Cache(name string) (string, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	if c.AsNobody { // the user nobody cannot use root's cache
		name += "-nobody"
	}
	dir := filepath.Join(base, "assent", "contained", name)
	return dir, os.MkdirAll(dir, 0o700)
}
