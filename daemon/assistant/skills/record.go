package skills

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"assent/configs"
	"assent/critic/precheck"
	"assent/gitops"
	"assent/gitops/private"
)

// recordFile lies in an imported skill's folder.
const recordFile = ".assent-source.json"

// format is the version of a record, and of the file of sources.
const format = 1

// A record says where a skill came from. Any proposal can change one, so it is never
// the reason to fetch from a place: see [local].
type record struct {
	Format int         `json:"format"`
	Source string      `json:"source"`
	Path   string      `json:"path"` // of the skill's folder, in the source
	Commit gitops.Hash `json:"commit,omitempty"`
	// Files has the hash of each file's text as the source had it, and so without the owner's edits.
	Files map[string]gitops.Hash `json:"files"`
}

var wholeHash = regexp.MustCompile(`^[0-9a-f]{40}$`)

// readRecord returns nil if there is none.
func readRecord(files fs.FS, skill configs.Skill) (*record, error) {
	file, r := skill.Path(recordFile), &record{}
	text, err := configs.ReadText(files, file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, configs.AsProblem(file, err)
	}
	switch err := private.Decode([]byte(text), format, r); {
	case errors.Is(err, private.ErrNewer):
		return nil, fmt.Errorf("%s is %w", file, err)
	case err != nil:
		return nil, fmt.Errorf("%s cannot be read: %w", file, err)
	case r.Source == "" || !fs.ValidPath(r.Path) || r.Files == nil:
		return nil, fmt.Errorf("%s lacks its source, its path or its files", file)
	case r.Commit != "" && !wholeHash.MatchString(string(r.Commit)):
		return nil, fmt.Errorf("%s has %.50q for its commit, which is no hash", file, r.Commit)
	}
	for name, hash := range r.Files {
		if precheck.PathProblem(skill.Path(name)) != "" || name == recordFile || !wholeHash.MatchString(string(hash)) {
			return nil, fmt.Errorf("%s has %.80q among its files, with a path or a hash that cannot be", file, name)
		}
	}
	return r, nil
}

type recordOrError struct {
	*record
	err error
}

// recordOf returns a skill's record on main, or nil.
func (i *Importer) recordOf(skill configs.Skill) (*record, error) {
	r, wasRead := i.records[skill.Dir]
	if !wasRead {
		r.record, r.err = readRecord(i.home.FS, skill)
		i.records[skill.Dir] = r
	}
	return r.record, r.err
}

// An origin is what is known of a skill's last import. It has no Files if there was none.
type origin struct {
	record
	isLost   bool // the skill's record has been deleted or cannot be read, and this is the last one that was imported
	proposal int  // the one that added the skill, if it has never had a record
}

// lastImport goes by a skill's record, and failing that by the ledger. The error is that of the record.
func (i *Importer) lastImport(skill configs.Skill) (origin, error) {
	r, fault := i.recordOf(skill)
	if r != nil {
		return origin{record: *r}, nil
	}
	added := i.past.added(skill.Path(configs.SkillFile))
	if added == 0 {
		return origin{isLost: fault != nil}, fault
	}
	if files := i.past.latest(skill.Path(recordFile), added); files != nil {
		if r, _ := readRecord(files, skill); r != nil {
			return origin{record: *r, isLost: true}, fault
		}
	}
	source := i.local.of(added)
	o := origin{record{Source: source.Source, Path: source.Path, Files: map[string]gitops.Hash{}}, fault != nil, added}
	for file := range i.past {
		name, isIts := strings.CutPrefix(file, skill.Dir+"/")
		if files := i.past.latest(file, added); isIts && name != recordFile && files != nil {
			if text, err := configs.ReadText(files, file); err == nil {
				o.Files[name] = hashOf(text)
			}
		}
	}
	return o, fault
}
