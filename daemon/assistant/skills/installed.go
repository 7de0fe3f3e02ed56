package skills

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"assent/configs"
	"assent/critic/precheck"
	"assent/daemon/assistant/tools"
	"assent/gitops"
	"assent/gitops/private"
	"assent/texts"
)

// Installed describes a skill of the home, for `assent skill list`.
type Installed struct {
	Name        string      `json:"name"`
	Path        string      `json:"path"` // of its folder
	Description string      `json:"description"`
	Scripts     []string    `json:"scripts"` // those that can be run here
	Source      string      `json:"source,omitempty"`
	Commit      gitops.Hash `json:"commit,omitempty"`
	Edited      bool        `json:"edited"`            // an imported file has been changed or deleted in the home
	Problem     string      `json:"problem,omitempty"` // why the skill does not load, or cannot be updated
}

// List returns the home's skills.
func (i *Importer) List() []Installed {
	list := []Installed{}
	for _, skill := range i.installed {
		p, err := configs.ReadPlaybook(i.config.FS, skill.Path(configs.SkillFile))
		s := Installed{
			Name: skill.Name, Path: skill.Dir, Description: i.mask(p.Description),
			Scripts: tools.Scripts(i.config, skill.Skill),
			Source:  i.mask(skill.record.Source), Commit: skill.record.Commit,
		}
		for name, hash := range skill.record.Files {
			text, err := configs.ReadText(i.config.FS, skill.Path(name))
			s.Edited = s.Edited || err != nil || !hasHash(text, hash)
		}
		if err != nil {
			s.Problem = i.mask(configs.AsProblem(p.Path, err).Error())
		} else if err := i.checkRecord(skill); err != nil {
			s.Problem = i.mask(err.Error())
		}
		list = append(list, s)
	}
	return list
}

// importAgain tells the owner how to give a record to the named skill.
func importAgain(name string) string {
	return "`assent import SOURCE --skill " + texts.ShellWord(name) + "` writes the record. It proposes the " +
		"source's files in place of yours, so look for your edits in the diff, and keep them with `assent edit`"
}

// checkRecord returns an error if a skill's record cannot be read, or names an origin that is not trusted.
func (i *Importer) checkRecord(skill homeSkill) error {
	switch r := skill.record; {
	case errors.Is(skill.recordErr, private.ErrNewer):
		return skill.recordErr
	case skill.recordErr != nil:
		return fmt.Errorf("%w; restore it with git, or %s", skill.recordErr, importAgain(skill.Name))
	case skill.hasRecord() && !slices.Contains(i.trusted.Sources, r.origin):
		return fmt.Errorf("its record names %.80q in %.200q, which you have not imported on this machine, "+
			"so nothing is fetched; to confirm the source, run `assent import SOURCE --skill %s`",
			r.Path, r.Source, texts.ShellWord(skill.Name))
	}
	return nil
}

// Update plans the changes that the source has made to the named skill or, for "", to every skill with a record.
// It returns the names of the skills that it compared with their source.
func (i *Importer) Update(ctx context.Context, name string) (compared []string, err error) {
	named, err := i.config.FindSkill(name)
	if name != "" && err != nil {
		return nil, err
	}
	sources, openErrs := map[string]*Source{}, map[string]error{} // by address, so that each is fetched once
	for _, skill := range i.installed {
		address, isUntracked := skill.record.Source, !skill.hasRecord() && skill.recordErr == nil
		switch {
		case name != "" && skill.Dir != named.Dir:
			continue
		case name != "" && isUntracked:
			return nil, fmt.Errorf("%s has no %s, the record of its source, so it cannot be updated; %s",
				skill.Dir, recordFile, importAgain(skill.Name))
		case isUntracked:
			i.NoRecord = append(i.NoRecord, i.mask(skill.Name))
			continue
		}
		err := cmp.Or(i.checkRecord(skill), openErrs[address])
		if err == nil && sources[address] == nil {
			sources[address], err = Open(ctx, address)
			openErrs[address] = err
			defer sources[address].Close()
		}
		if err == nil {
			err = i.updateSkill(ctx, sources[address], skill)
		}
		if err != nil {
			i.Failed = append(i.Failed, Omission{i.mask(skill.Dir), i.mask(err.Error())})
		} else {
			compared = append(compared, skill.Name)
		}
	}
	return compared, ctx.Err()
}

func (i *Importer) updateSkill(ctx context.Context, s *Source, to homeSkill) error {
	from := s.find("./" + to.record.Path)
	if moved := s.find(path.Base(to.record.Path)); moved != nil && !moved.isCopy() && i.hasMoved(s, moved, to) {
		from = moved
	}
	if from == nil {
		return fmt.Errorf("%s no longer has it. `assent skill remove %s` removes it, and deleting its %s "+
			"makes it your own", s.label, texts.ShellWord(to.Name), recordFile)
	}
	refusal, err := (&update{Importer: i, source: s, from: from, to: to, isUpdateCommand: true}).plan(ctx)
	if refusal != "" {
		return fmt.Errorf("the source's %s cannot be taken: %s", from.file(configs.SkillFile), refusal)
	}
	return err
}

// removalTool is the Tool of a proposal to remove a skill, as of any other change from the command line.
const removalTool = "cli"

// Remove plans the deletion of a skill. It takes several proposals if the files are too many for one.
func (i *Importer) Remove(name string) error {
	skill, err := i.config.FindSkill(name)
	if err != nil {
		return err
	} else if skill.Path(configs.SkillFile) == i.config.Active.Path {
		return fmt.Errorf("%s is the active playbook; make another one active first", skill.Name)
	}
	var files []File
	for _, name := range skill.Files {
		deletion := File{To: skill.Path(name), Deleted: true}
		switch f, err := i.view.Version.Tip.File(deletion.To); {
		case err != nil:
			return err
		case !texts.IsText(f.Data) || precheck.PathProblem(deletion.To) != "":
			i.leaveOut(deletion.To, "no proposal can change it, as it is not text or has an odd name; use `git rm`")
		case name == configs.SkillFile: // first, so that the skill is gone once the first proposal is applied
			files = slices.Insert(files, 0, deletion)
		default:
			files = append(files, deletion)
		}
	}
	title := "Remove the skill " + skill.Name
	for batch := range slices.Chunk(files, precheck.MaxFiles) {
		i.propose(removalTool, title, title+". The owner ran assent skill remove.", batch)
		title = "Remove more files of the skill " + skill.Name
	}
	return nil
}
