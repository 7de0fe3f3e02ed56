package importer

import (
	"context"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"assent/gitops"
)

// A Source is a folder to import from.
type Source struct {
	Origin string // where it is, in words that can go on record
	Close  func()

	name  string
	files fs.FS
}

var gitURL = regexp.MustCompile(`^([a-z+]+://|[\w.-]+@[\w.-]+:)`)

// Open opens a folder, or the one that a SKILL.md is in, or clones a git URL.
func Open(ctx context.Context, place string) (*Source, error) {
	if !gitURL.MatchString(place) {
		dir, err := filepath.Abs(strings.TrimSuffix(place, "SKILL.md"))
		if err != nil {
			return nil, err
		}
		return open(dir, filepath.Base(dir), filepath.Base(dir), func() {})
	}
	origin := place
	if u, err := url.Parse(place); err == nil {
		u.User, u.RawQuery = nil, ""
		origin = u.String()
	}
	dir, err := os.MkdirTemp("", "assent-import-")
	if err != nil {
		return nil, err
	}
	remove := func() { _ = os.RemoveAll(dir) }
	if err := gitops.CloneTip(ctx, place, dir); err != nil {
		remove()
		return nil, fmt.Errorf("cloning %s: %s", origin, strings.ReplaceAll(err.Error(), place, origin))
	}
	return open(dir, strings.TrimSuffix(path.Base(strings.ReplaceAll(origin, ":", "/")), ".git"), origin, remove)
}

func open(dir, name, origin string, remove func()) (*Source, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		remove()
		return nil, fmt.Errorf("%w; give a folder, or a git URL such as https://HOST/OWNER/REPO.git", err)
	}
	return &Source{Origin: origin, name: name, files: root.FS(), Close: func() { _ = root.Close(); remove() }}, nil
}
