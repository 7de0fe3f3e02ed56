package gitops

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Ignored returns those of the paths that git ignores.
func (r *Repo) Ignored(ctx context.Context, paths []string) ([]string, error) {
	return r.git().ignored(ctx, paths, "--no-index")
}

func (g git) ignored(ctx context.Context, paths []string, options ...string) ([]string, error) {
	found, err := g.runOnPaths(ctx, paths, append([]string{"check-ignore"}, options...)...)
	if exitCode(err) == 1 || failedWith(err, "beyond a symbolic link", "is in submodule") {
		err = nil // none is ignored, or one leads where a proposal cannot go anyway
	}
	return found, err
}

// Filtered returns those of the paths that have a filter attribute. Git is asked
// only if files, or the repository's own attributes, mention one.
func (r *Repo) Filtered(ctx context.Context, files *Snapshot, paths []string) ([]string, error) {
	own, _ := os.ReadFile(filepath.Join(r.common, "info", "attributes")) // there is seldom one
	mayBe := bytes.Contains(own, []byte("filter="))
	for _, p := range paths {
		for dir := p; fs.ValidPath(dir) && dir != "." && !mayBe; {
			dir = path.Dir(dir)
			attributes, err := files.File(path.Join(dir, ".gitattributes"))
			mayBe = err != nil || bytes.Contains(attributes.Data, []byte("filter="))
		}
	}
	if !mayBe {
		return nil, nil
	}
	fields, err := r.git().runOnPaths(ctx, paths, "check-attr", "filter")
	var filtered []string
	for row := range slices.Chunk(fields, 3) { // PATH filter VALUE
		if value := row[len(row)-1]; value != "unspecified" && value != "unset" {
			filtered = append(filtered, row[0])
		}
	}
	return filtered, err
}

// runOnPaths hands a command those of the paths that are inside the work tree.
func (g git) runOnPaths(ctx context.Context, paths []string, args ...string) ([]string, error) {
	var input []byte
	for _, p := range paths {
		if fs.ValidPath(p) && !strings.Contains(p, "\x00") {
			input = fmt.Appendf(input, "./%s\x00", p) // "./" keeps a leading colon from being magic
		}
	}
	if input == nil {
		return nil, nil
	}
	out, err := g.with(input).run(ctx, append(args, "--stdin", "-z")...)
	fields := splitNull(out)
	for i, field := range fields {
		fields[i] = strings.TrimPrefix(field, "./")
	}
	return fields, err
}
