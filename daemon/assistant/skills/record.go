package skills

import (
	"errors"
	"fmt"
	"io/fs"

	"assent/configs"
	"assent/critic/precheck"
	"assent/gitops"
	"assent/gitops/private"
	"assent/texts"
)

const (
	// recordFile is the file, in an imported skill's folder, that says where the skill came from.
	recordFile   = ".assent-source.json"
	recordFormat = 1
)

// An origin is where a skill was imported from.
type origin struct {
	Source string `json:"source"` // a URL without credentials, or an absolute path
	Path   string `json:"path"`   // of the skill's folder, in the source
}

// A record is the content of a [recordFile]. Any proposal can change it, so an update
// fetches from its origin only if [trustedSources] has that too.
type record struct {
	Format int `json:"format"`
	origin
	Commit gitops.Hash `json:"commit,omitempty"`
	// Files has the hash of each file's text as the source had it, without the owner's edits.
	Files map[string]gitops.Hash `json:"files"`
}

// trustedSources lists the origins that the owner has given to `assent import` on this machine.
// It is kept outside git, where no proposal and no source can write.
type trustedSources struct {
	Sources []origin `json:"sources"`
}

func (i *Importer) trustedFile() private.File[trustedSources] {
	return private.In[trustedSources](i.view.Repo.Private(), private.SkillSources)
}

// A homeSkill is a skill of the home, with its record. The record is zero if it is missing or cannot be read.
type homeSkill struct {
	configs.Skill
	record    record
	recordErr error
}

func (h homeSkill) hasRecord() bool { return h.record.Source != "" }

var fullHash = texts.Pattern(`^[0-9a-f]{40}$`)

// readRecord reads and checks a skill's record. A missing record is no error.
func readRecord(files fs.FS, skill configs.Skill) (record, error) {
	file := skill.Path(recordFile)
	text, err := configs.ReadText(files, file)
	if errors.Is(err, fs.ErrNotExist) {
		return record{}, nil
	} else if err != nil {
		return record{}, configs.AsProblem(file, err)
	}
	var r record
	switch err := private.Decode([]byte(text), recordFormat, &r); {
	case errors.Is(err, private.ErrNewer):
		return record{}, fmt.Errorf("%s is %w", file, err)
	case err != nil:
		return record{}, fmt.Errorf("%s cannot be read: %w", file, err)
	case r.Source == "" || !fs.ValidPath(r.Path) || r.Files == nil:
		return record{}, fmt.Errorf("%s lacks its source, its path or its files", file)
	case r.Commit != "" && !fullHash().MatchString(string(r.Commit)):
		return record{}, fmt.Errorf("%s has %.50q for its commit, which is no hash", file, r.Commit)
	}
	for name, hash := range r.Files {
		if precheck.PathProblem(skill.Path(name)) != "" || name == recordFile || !fullHash().MatchString(string(hash)) {
			return record{}, fmt.Errorf("%s has %.80q among its files, with an invalid path or hash", file, name)
		}
	}
	return r, nil
}
