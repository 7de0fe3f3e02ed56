package gitops

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// A Folder is the absolute path of a folder, whose files are read and written as git would see them. It need not be a
// work tree.
type Folder string

// DraftName names the temporary file that [Folder.Replace] writes, beside the file that it replaces.
const DraftName = ".assent-draft"

// Inside converts an absolute path to one from the top of the folder, or to "" if it is outside.
func (f Folder) Inside(name string) string {
	rel, err := filepath.Rel(string(f), name)
	if err != nil || !filepath.IsLocal(rel) {
		return ""
	}
	return filepath.ToSlash(rel)
}

// Has reports whether the absolute path name is the folder itself, or is inside it.
func (f Folder) Has(name string) bool { return f.Inside(name) != "" }

// Read returns a file as it is on disk, without following a symbolic link. A folder or a pipe counts as no file.
func (f Folder) Read(name string) (File, error) {
	name = filepath.Join(string(f), name)
	info, err := os.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return File{}, nil
	case err != nil:
		return File{}, err
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := os.Readlink(name)
		return NewFile([]byte(target), info.Mode()), err
	case !info.Mode().IsRegular():
		return File{}, nil
	}
	data, err := os.ReadFile(name)
	return NewFile(data, info.Mode()), err
}

// Replace applies a change atomically, if the file still has the change's old content, and reports whether it did. The
// caller must not run two at once.
func (f Folder) Replace(c Change) (bool, error) {
	if now, err := f.Read(c.Path); err != nil || !now.Equal(c.Old) {
		return false, err
	} else if err := os.MkdirAll(string(f), 0o777); err != nil {
		return false, err
	}
	root, err := os.OpenRoot(string(f)) // so that no symbolic link leads out of the folder
	if err != nil {
		return false, err
	}
	defer root.Close()
	if !c.New.Exists() {
		return true, root.Remove(c.Path)
	}
	draft := filepath.Join(filepath.Dir(c.Path), DraftName)
	_ = root.Remove(draft) // in case a crash left one
	if err = writeDraft(root, draft, c); err == nil {
		err = root.Rename(draft, c.Path)
	}
	if err != nil {
		_ = root.Remove(draft)
	}
	return err == nil, err
}

// writeDraft writes the new version of c to draft. It keeps the file's permissions, unless c changes them.
func writeDraft(root *os.Root, draft string, c Change) error {
	if err := root.MkdirAll(filepath.Dir(draft), 0o777); err != nil {
		return err
	} else if c.New.Mode&fs.ModeSymlink != 0 {
		return root.Symlink(string(c.New.Data), draft)
	}
	mode := c.New.Mode.Perm()
	if info, err := root.Lstat(c.Path); err == nil && c.Old.Mode == c.New.Mode {
		mode = info.Mode().Perm()
	}
	file, err := root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	return fill(file, c.New.Data)
}
