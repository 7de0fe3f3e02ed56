package gitops

import (
	"context"
	"os"
	"path/filepath"
)

// MergeFile is a three-way merge: it applies to current the change from base to changed. It reports false on a
// conflict, or if a merge is needed and a version is missing, binary or not a regular file.
func (r *Repo) MergeFile(ctx context.Context, base, current, changed File) (merged File, clean bool, err error) {
	switch {
	case current.Equal(base), current.Equal(changed):
		return changed, true, nil
	case !base.isMergeable() || !current.isMergeable() || !changed.isMergeable():
		return File{}, false, nil
	}
	dir, err := os.MkdirTemp("", "assent-merge-")
	if err != nil {
		return File{}, false, err
	}
	defer os.RemoveAll(dir)
	args := []string{"merge-file", "--stdout", "--quiet"}
	for i, f := range []File{current, base, changed} {
		name := filepath.Join(dir, string(rune('a'+i)))
		if err := os.WriteFile(name, f.Data, 0o600); err != nil {
			return File{}, false, err
		}
		args = append(args, name)
	}
	data, err := r.git().run(ctx, args...)
	if conflicts := exitCode(err); conflicts > 0 && conflicts < 128 {
		return File{}, false, nil
	} else if err != nil {
		return File{}, false, err
	}
	mode := current.Mode
	if changed.Mode != base.Mode {
		mode = changed.Mode
	}
	return NewFile(data, mode), true, nil
}

func (f File) isMergeable() bool { return f.Exists() && f.Mode.IsRegular() && !f.isBinary() }
