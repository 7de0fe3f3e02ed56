package gitops

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"

	"github.com/go-git/go-git/v5/plumbing"
)

// Export writes the snapshot's files into an empty folder, without git's filters and without submodules. A
// symlink in the snapshot cannot make it write outside the folder.
func (s *Snapshot) Export(dir string) error {
	return withRoot(dir, func(root *os.Root) error {
		return fs.WalkDir(s, ".", func(name string, d fs.DirEntry, err error) error {
			if err != nil || d.IsDir() || d.Type()&fs.ModeIrregular != 0 {
				return err
			}
			n, err := s.lookup("export", name)
			if err != nil {
				return err
			}
			blob, err := s.store.object(n.hash, plumbing.BlobObject)
			if err != nil {
				return err
			}
			return writeEntry(root, name, n.Mode(), blob.data)
		})
	})
}

// Apply makes changes to the files in a folder that [Snapshot.Export] has filled.
func Apply(dir string, changes []Change) error {
	return withRoot(dir, func(root *os.Root) (err error) {
		for _, c := range changes {
			if c.Old.Exists() {
				err = errors.Join(err, root.Remove(c.Path))
				// Remove the folders that this leaves empty, as git does.
				for parent := path.Dir(c.Path); parent != "." && root.Remove(parent) == nil; {
					parent = path.Dir(parent)
				}
			}
		}
		for _, c := range changes {
			if c.New.Exists() {
				err = errors.Join(err, writeEntry(root, c.Path, c.New.Mode, c.New.Data))
			}
		}
		return err
	})
}

func withRoot(dir string, work func(*os.Root) error) error {
	root, err := os.OpenRoot(dir)
	if err == nil {
		err = errors.Join(work(root), root.Close())
	}
	if err != nil {
		return fmt.Errorf("writing out a commit's files: %w", err)
	}
	return nil
}

func writeEntry(root *os.Root, name string, mode fs.FileMode, data []byte) error {
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	if mode&fs.ModeSymlink != 0 {
		return root.Symlink(string(data), name)
	}
	return root.WriteFile(name, data, mode.Perm()|0o644)
}
