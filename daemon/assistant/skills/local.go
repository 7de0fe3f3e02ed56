package skills

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"assent/gitops"
)

// local is what the importer keeps outside git, where no proposal and no source can write: the places that
// the owner has named on this machine, which are the only ones that an update reads, and the texts that came from them.
type local struct {
	repo *gitops.Repo
	sources
}

type sources struct {
	Format  int     `json:"format"`
	Sources []given `json:"sources"`
}

// A given is a skill's place, which the owner has imported from.
type given struct {
	Source   string `json:"source"`
	Path     string `json:"path"`
	Proposal int    `json:"proposal,omitempty"` // the one that added the skill, if that has no record
}

func (l *local) file() string { return l.repo.Private("skills", "sources.json") }

func (l *local) read() error {
	l.sources = sources{Format: format}
	data, err := os.ReadFile(l.file())
	if err == nil {
		err = decode(l.file(), string(data), &l.sources)
	}
	switch {
	case err == nil || errors.Is(err, fs.ErrNotExist):
		return nil
	case isNewerFormat(err):
		return err
	}
	return fmt.Errorf("%w; delete it, and `assent skill update` says which sources to import from again", err)
}

func (l *local) trusts(source, path string) bool {
	return slices.ContainsFunc(l.Sources, func(g given) bool { return g.Source == source && g.Path == path })
}

// of returns the source of the skill that a proposal added, if that was noted.
func (l *local) of(proposal int) given {
	for _, g := range slices.Backward(l.Sources) {
		if g.Proposal == proposal {
			return g
		}
	}
	return given{}
}

// note adds a source, and keeps its texts. Main never has one that was merged with the owner's edits.
func (l *local) note(ctx context.Context, g given, texts []string) error {
	lock, err := gitops.LockFile(ctx, l.file()+".lock")
	if err != nil {
		return err
	}
	defer lock.Close()
	for _, text := range texts {
		if err := os.WriteFile(l.repo.Private("skills", string(hashOf(text))), []byte(text), 0o600); err != nil {
			return err
		}
	}
	if err := l.read(); err != nil {
		return err
	}
	l.Sources = append(slices.DeleteFunc(l.Sources, func(other given) bool { return other == g }), g)
	return gitops.ReplaceSynced(l.file(), []byte(encode(l.sources)))
}

// text returns the text that has a hash, from those that were kept or from git.
func (l *local) text(hash gitops.Hash) (string, bool) {
	if data, err := os.ReadFile(l.repo.Private("skills", string(hash))); err == nil && hashOf(string(data)) == hash {
		return string(data), true
	}
	f, err := l.repo.FileByID("100644:" + string(hash))
	return string(f.Data), err == nil
}
