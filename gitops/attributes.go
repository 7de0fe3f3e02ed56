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

// Ignored returns the paths that match one of git's ignore rules, whether or not they are tracked.
func (r *Repo) Ignored(ctx context.Context, paths []string) ([]string, error) {
	return r.git().ignored(ctx, paths, "--no-index")
}

func (g git) ignored(ctx context.Context, paths []string, options ...string) ([]string, error) {
	found, err := g.runOnPaths(ctx, paths, append([]string{"check-ignore"}, options...)...)
	if exitCode(err) == 1 || failedWith(err, "beyond a symbolic link", "is in submodule") {
		err = nil // nothing is ignored, or a path is in a place that no proposal may change anyway
	}
	return found, err
}

// Filtered returns the paths that have a filter attribute, as files in Git LFS do. To save a process, it runs git
// only if info/attributes, or a .gitattributes in the snapshot, mentions a filter.
func (r *Repo) Filtered(ctx context.Context, files *Snapshot, paths []string) ([]string, error) {
	repoAttributes, _ := os.ReadFile(filepath.Join(r.common, "info", "attributes")) // usually missing
	mayFilter := bytes.Contains(repoAttributes, []byte("filter="))
	for _, p := range paths {
		for dir := p; fs.ValidPath(dir) && dir != "." && !mayFilter; {
			dir = path.Dir(dir)
			attributes, err := files.File(path.Join(dir, ".gitattributes"))
			mayFilter = err != nil || bytes.Contains(attributes.Data, []byte("filter="))
		}
	}
	if !mayFilter {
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

// runOnPaths runs a git command with paths on its standard input, and returns the NUL-separated fields of its
// output. It leaves out paths that are not inside the work tree.
func (g git) runOnPaths(ctx context.Context, paths []string, args ...string) ([]string, error) {
	var input []byte
	for _, p := range paths {
		if fs.ValidPath(p) && !strings.Contains(p, "\x00") {
			input = fmt.Appendf(input, "./%s\x00", p) // without "./", a leading colon is pathspec magic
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
