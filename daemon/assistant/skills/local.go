package skills

import (
	"context"
	"os"
	"slices"

	"assent/gitops"
	"assent/gitops/private"
)

// local is what the importer keeps outside git, where no proposal and no source can write: the places that
// the owner has named on this machine, which are the only ones that an update reads, and the texts that came from them.
type local struct {
	repo *gitops.Repo
	sources
}

type sources struct {
	Sources []given `json:"sources"`
}

// A given is a skill's place, which the owner has imported from.
type given struct {
	Source   string `json:"source"`
	Path     string `json:"path"`
	Proposal int    `json:"proposal,omitempty"` // the one that added the skill, if that has no record
}

func (l *local) file() private.File[sources] {
	return private.In[sources](l.repo.Private(), private.SkillSources)
}

func (l *local) read() (err error) {
	l.sources, err = l.file().Read()
	return err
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
func (l *local) note(ctx context.Context, g given, contents []string) error {
	for _, text := range contents {
		if err := private.Replace(l.repo.Private("skills", string(hashOf(text))), []byte(text), false); err != nil {
			return err
		}
	}
	return l.file().Update(ctx, func(stored *sources) {
		stored.Sources = append(slices.DeleteFunc(stored.Sources, func(other given) bool { return other == g }), g)
		l.sources = *stored
	})
}

// text returns the text that has a hash, from those that were kept or from git.
func (l *local) text(hash gitops.Hash) (string, bool) {
	if data, err := os.ReadFile(l.repo.Private("skills", string(hash))); err == nil && hashOf(string(data)) == hash {
		return string(data), true
	}
	f, err := l.repo.FileByID("100644:" + string(hash))
	return string(f.Data), err == nil
}
