package skills

import (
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

// An Installed is a skill of the home.
type Installed struct {
	Name        string      `json:"name"`
	Path        string      `json:"path"` // of its folder
	Description string      `json:"description"`
	Scripts     []string    `json:"scripts"` // those that can be run here
	Source      string      `json:"source,omitempty"`
	Commit      gitops.Hash `json:"commit,omitempty"`
	Edited      bool        `json:"edited"`            // a file of the source's is changed or deleted here
	Problem     string      `json:"problem,omitempty"` // why it does not load, or cannot be updated
}

// List returns the home's skills.
func (i *Importer) List() []Installed {
	list := []Installed{}
	for _, skill := range i.home.Skills() {
		p, err := configs.ReadPlaybook(i.home.FS, skill.Path(configs.SkillFile))
		last, fault := i.updatable(skill)
		s := Installed{
			Name: skill.Name, Path: skill.Dir, Description: i.mask(p.Description),
			Scripts: tools.Scripts(i.home, skill), Source: i.mask(last.Source), Commit: last.Commit,
		}
		for name, hash := range last.Files {
			text, err := configs.ReadText(i.home.FS, skill.Path(name))
			s.Edited = s.Edited || err != nil || !matches(text, hash)
		}
		if err != nil {
			s.Problem = i.mask(configs.AsProblem(p.Path, err).Error())
		} else if fault != nil {
			s.Problem = i.mask(fault.Error())
		}
		list = append(list, s)
	}
	return list
}

// updatable returns where a skill came from, and an error if an update must not go there.
// It has no Files if the skill is the home's own, which it becomes when its record is deleted.
func (i *Importer) updatable(skill configs.Skill) (origin, error) {
	last, err := i.lastImport(skill)
	again := "`assent import SOURCE --skill " + texts.ShellWord(skill.Name) + "`"
	switch {
	case errors.Is(err, private.ErrNewer):
		return origin{}, err
	case err != nil:
		return origin{}, fmt.Errorf("%w; %s writes it anew", err, again)
	case last.isLost || last.Files == nil:
		return origin{}, nil
	case last.Source == "":
		return last, fmt.Errorf("its source is not known on this machine; name it once, with %s", again)
	case !i.local.trusts(last.Source, last.Path):
		return last, fmt.Errorf("its record names %.80q in %.200q, which you have not imported on this machine, "+
			"so nothing is fetched; to confirm the source, run %s", last.Path, last.Source, again)
	}
	return last, nil
}

// Update plans what the sources have changed, in one skill or, for "", in all that were imported.
// It returns the names of those that it has compared with their source.
func (i *Importer) Update(ctx context.Context, name string) (compared []string, err error) {
	skills := i.home.Skills()
	if name != "" {
		skill, err := i.home.FindSkill(name)
		if err != nil {
			return nil, err
		}
		skills = []configs.Skill{skill}
	}
	sources, faults := map[string]*Source{}, map[string]error{}
	for _, skill := range skills {
		last, fault := i.updatable(skill)
		if fault == nil && last.Files == nil && name != "" {
			return nil, fmt.Errorf("%s was not imported, so it has no source to be updated from", skill.Dir)
		} else if fault == nil && last.Files == nil {
			continue
		}
		if _, wasOpened := faults[last.Source]; fault == nil && !wasOpened {
			if sources[last.Source], faults[last.Source] = Open(ctx, last.Source); faults[last.Source] == nil {
				defer sources[last.Source].Close()
			}
		}
		if fault == nil {
			fault = faults[last.Source]
		}
		if fault == nil {
			fault = i.updateSkill(ctx, sources[last.Source], skill, last)
		}
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case fault != nil:
			i.Failed = append(i.Failed, Omission{i.mask(skill.Dir), i.mask(fault.Error())})
		default:
			compared = append(compared, skill.Name)
		}
	}
	return compared, nil
}

func (i *Importer) updateSkill(ctx context.Context, s *Source, skill configs.Skill, last origin) error {
	offer := s.find("./" + last.Path)
	if moved := s.find(path.Base(last.Path)); moved != nil && !moved.isSpare() && i.hasMoved(skill, last, s, moved) {
		offer = moved
	}
	if offer == nil {
		return fmt.Errorf("%s no longer has it. `assent skill remove %s` removes it, and deleting its %s "+
			"makes it your own", s.Origin, texts.ShellWord(skill.Name), recordFile)
	}
	u := &update{Importer: i, source: s, offer: offer, skill: skill, exists: true, last: last, isAgain: true}
	refusal, err := u.plan(ctx)
	if refusal != "" {
		return fmt.Errorf("the source's %s cannot be taken: %s", offer.from(configs.SkillFile), refusal)
	}
	return err
}

// removalTool is that of any other change from the command line.
const removalTool = "cli"

// Remove plans the deletion of a skill. It takes several proposals if the files are too many for one.
func (i *Importer) Remove(name string) error {
	skill, err := i.home.FindSkill(name)
	if err != nil {
		return err
	} else if skill.Path(configs.SkillFile) == i.home.Active.Path {
		return fmt.Errorf("%s is the active playbook; make another one active first", skill.Name)
	}
	var files []File
	for _, name := range skill.Files {
		f, err := i.view.Version.Tip.File(skill.Path(name))
		switch file := (File{To: skill.Path(name), Deleted: true}); {
		case err != nil:
			return err
		case !texts.IsText(f.Data) || precheck.PathProblem(file.To) != "":
			i.leaveOut(file.To, "no proposal can change it, as it is not text or has an odd name; use `git rm`")
		case name == configs.SkillFile: // the first proposal ends the skill
			files = slices.Insert(files, 0, file)
		default:
			files = append(files, file)
		}
	}
	title := "Remove the skill " + skill.Name
	for batch := range slices.Chunk(files, precheck.MaxFiles) {
		req := i.request(title, title+". The owner ran assent skill remove.", batch)
		req.Tool, title = removalTool, "Remove more files of the skill "+skill.Name
		i.steps = append(i.steps, step{request: req})
	}
	return nil
}
