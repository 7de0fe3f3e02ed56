// Package skills imports skills and other assistants' workspaces into a home, and updates and removes skills.
//
// It never writes to the home: it plans proposals and submits them to the gate. It runs the pre-check
// first, so that a file which would be vetoed is left out and the rest go on. Nothing in a source is ever run.
package skills

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/gitops/private"
	"assent/texts"
)

// An Importer builds one [Plan], against main as it was when [New] was called.
type Importer struct {
	Plan
	gate      *proposals.Service
	view      *proposals.View
	config    *configs.Config // at main's tip
	owner     string
	installed []homeSkill
	trusted   trustedSources
	// imported has, for each path in the home, the commits of the imports that wrote it, as they were proposed.
	// It tells what the owner has deleted from what was never imported.
	imported map[string][]*gitops.Snapshot
}

// tool is the Tool of the proposals that bring text from a source.
const tool = "import"

// New returns an importer with an empty plan.
func New(ctx context.Context, gate *proposals.Service) (*Importer, error) {
	view, err := gate.View(ctx)
	if err != nil {
		return nil, err
	}
	i := &Importer{
		Plan: Plan{Files: []File{}, LeftOut: []Omission{}, Kept: []Omission{}, Failed: []Omission{}},
		gate: gate, view: view, config: view.Version.AtTip(), owner: gate.Home().Owner(),
		imported: map[string][]*gitops.Snapshot{},
	}
	for _, skill := range i.config.Skills() {
		r, err := readRecord(i.config.FS, skill)
		i.installed = append(i.installed, homeSkill{skill, r, err})
	}
	if i.trusted, err = i.trustedFile().Read(); err != nil {
		return nil, err
	}
	return i, i.readEarlierImports()
}

// readEarlierImports fills i.imported from the ledger, with the imports that are applied and not reverted.
func (i *Importer) readEarlierImports() error {
	for _, id := range i.view.Ledger.IDs() {
		r, err := i.view.Ledger.Record(id)
		final := r // the owner's last version of the proposal
		for err == nil && r.Tool == tool && final.RevisedBy > final.ID {
			final, err = i.view.Ledger.Record(final.RevisedBy)
		}
		if err != nil {
			return err
		} else if r.Tool != tool || final.State != ledger.Applied || final.RevertedBy != 0 {
			continue
		}
		commit, err := i.view.Repo.Snapshot(r.Commit)
		if err != nil { // git gc removes the commit of a proposal that the owner edited
			commit, err = i.view.Repo.Snapshot(final.Commit)
		}
		if err != nil {
			continue // history has been rewritten
		}
		for _, f := range r.Files {
			i.imported[f.Path] = append(i.imported[f.Path], commit)
		}
	}
	return nil
}

func (i *Importer) mask(text string) string { return i.view.Version.Secrets.Mask(text) }

// Available lists a source's skills, for the owner to choose from.
func (i *Importer) Available(s *Source) []SourceSkill {
	list := []SourceSkill{}
	for _, skill := range s.skills {
		entry := *skill
		entry.Description = i.mask(texts.OneLine(s.description(skill)))
		entry.Files, entry.Installed = len(skill.names), i.installedAs(skill.Name) >= 0
		list = append(list, entry)
	}
	return list
}

// Import plans the import of a whole source. It leaves out a skill that would replace another, or that the
// owner has removed, unless the source is that one skill's folder.
func (i *Importer) Import(ctx context.Context, s *Source) error {
	if err := i.ImportWorkspace(ctx, s); err != nil {
		return err
	}
	for _, skill := range s.skills {
		if err := i.importSkill(ctx, s, skill, skill.Path == "."); err != nil {
			return err
		}
	}
	i.leaveOutAll(s.leftOut)
	return nil
}

// ImportSkills plans the import of some of a source's skills, each given by its name or its folder.
func (i *Importer) ImportSkills(ctx context.Context, s *Source, names []string) error {
	chosen := map[string]*SourceSkill{} // by name, in lower case
	for _, name := range names {
		skill := s.find(name)
		if skill == nil {
			return fmt.Errorf("%s has no skill called %.80q; --list shows those that it has", s.label, name)
		}
		if other := chosen[strings.ToLower(skill.Name)]; other == skill {
			continue
		} else if other != nil {
			return fmt.Errorf("%s and %s have the same name; choose one", other.Path, skill.Path)
		}
		chosen[strings.ToLower(skill.Name)] = skill
		if err := i.importSkill(ctx, s, skill, true); err != nil {
			return err
		}
	}
	return nil
}

// importSkill plans the import of one skill. isNamed says that the owner asked for this very skill, so it may
// replace another or bring back one that was removed.
func (i *Importer) importSkill(ctx context.Context, s *Source, from *SourceSkill, isNamed bool) error {
	to, skillFile := i.destination(s, from), from.file(configs.SkillFile)
	if errors.Is(to.recordErr, private.ErrNewer) {
		i.leaveOut(skillFile, to.recordErr.Error())
		return nil
	}
	if clash := i.clash(s, from, to); clash != "" && !isNamed {
		i.leaveOut(skillFile, clash+"; to import it all the same, give --skill "+texts.ShellWord(from.Name))
		return nil
	}
	u := &update{Importer: i, source: s, from: from, to: to}
	refusal, err := u.plan(ctx)
	if refusal != "" {
		i.leaveOut(skillFile, refusal+". The rest of its skill is left out with it")
	} else if len(u.files)+len(u.kept) == 0 {
		i.leaveOut(skillFile, alreadyThere)
	}
	return err
}

// clash returns why a source's skill must not go to its destination unless the owner names it, or "".
func (i *Importer) clash(s *Source, from *SourceSkill, to homeSkill) string {
	switch exists := len(to.Files) > 0; {
	case !exists && len(i.imported[to.Path(configs.SkillFile)]) > 0:
		return "it was imported before, and has been removed since"
	case !exists:
		return ""
	case !to.hasRecord():
		return "the home has a skill of this name with no record of a source, and its files would be replaced"
	case to.record.Source != s.address:
		return "the home has a skill of this name from " + to.record.Source
	case to.record.Path != from.Path && !i.hasMoved(s, from, to):
		return "the home has another skill of this name, from " + to.record.Path + " in the same source"
	}
	return ""
}

// destination returns the home's skill whose record names a source's skill, even if the owner has renamed it, or
// else the home's skill of the same name. If there is neither, it returns a new skill with no files.
func (i *Importer) destination(s *Source, from *SourceSkill) homeSkill {
	n := slices.IndexFunc(i.installed, func(h homeSkill) bool { return h.record.origin == s.originOf(from) })
	if n < 0 {
		n = i.installedAs(from.Name)
	}
	if n < 0 {
		return homeSkill{Skill: configs.Skill{Name: from.Name, Dir: "skills/" + from.Name}}
	}
	return i.installed[n]
}

// installedAs returns the index in i.installed of the skill with a name, or -1.
func (i *Importer) installedAs(name string) int {
	return slices.IndexFunc(i.installed, func(h homeSkill) bool { return strings.EqualFold(h.Name, name) })
}

// hasMoved reports whether a source's skill is the home's skill in a new folder, and not another of the same name:
// the old folder is gone, and the description or one of the files is the same.
func (i *Importer) hasMoved(s *Source, from *SourceSkill, to homeSkill) bool {
	if s.find("./"+to.record.Path) != nil {
		return false
	}
	ours, _ := configs.ReadPlaybook(i.config.FS, to.Path(configs.SkillFile))
	return ours.Description == s.description(from) || slices.ContainsFunc(from.names, func(name string) bool {
		return hasHash(s.read(from.file(name)).text, to.record.Files[name])
	})
}
