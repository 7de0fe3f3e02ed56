// Package skills brings skills, and other assistants' workspaces, into a home, and keeps skills up to date.
//
// It has no way in of its own: it makes requests for the gate. Each is first put to the
// pre-check, so that a file which would be vetoed is left out and the rest go on.
// Nothing of the source is run.
package skills

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops/private"
	"assent/texts"
)

// An Importer makes one [Plan], against main as it was when the importer was made.
type Importer struct {
	Plan
	gate  *proposals.Service
	view  *proposals.View
	home  *configs.Config // main's tip
	owner string
	past  past
	local *local

	records map[string]recordOrError // by the skill's folder, as far as they have been read
}

// tool names the proposals that bring text from a source.
const tool = "import"

// New returns an importer with an empty plan.
func New(ctx context.Context, h *home.Home, gate *proposals.Service) (*Importer, error) {
	view, err := gate.View(ctx)
	if err != nil {
		return nil, err
	}
	i := &Importer{
		Plan: Plan{Files: []File{}, LeftOut: []Omission{}, Kept: []Omission{}, Failed: []Omission{}},
		gate: gate, view: view, home: view.Version.AtTip, owner: h.Owner(), local: &local{repo: h.Repo},
		records: map[string]recordOrError{},
	}
	if i.past, err = readPast(view); err != nil {
		return nil, err
	}
	return i, i.local.read()
}

func (i *Importer) mask(text string) string { return i.view.Version.Secrets.Mask(text) }

// Offers lists a source's skills, for the owner to choose from.
func (i *Importer) Offers(s *Source) []Offer {
	offers := []Offer{}
	for _, o := range s.offers {
		_, isInstalled := i.namesake(o.Name)
		offers = append(offers, Offer{
			Name: o.Name, Path: o.Path, Description: i.mask(texts.OneLine(s.description(o))),
			Files: len(o.names), Installed: isInstalled,
		})
	}
	return offers
}

// Import plans all of a source. It leaves out a skill that would take the place of another, or that the owner
// has removed, unless the source is that very skill.
func (i *Importer) Import(ctx context.Context, s *Source) error {
	if err := i.ImportWorkspace(ctx, s); err != nil {
		return err
	}
	for _, o := range s.offers {
		if err := i.importSkill(ctx, s, o, o.Path == "."); err != nil {
			return err
		}
	}
	for _, omission := range s.rest {
		i.leaveOut(omission.Path, omission.Reason)
	}
	return nil
}

// ImportSkills plans the skills that have these names, or these folders in the source.
func (i *Importer) ImportSkills(ctx context.Context, s *Source, names []string) error {
	var chosen []*Offer
	for _, name := range names {
		o := s.find(name)
		if o == nil {
			return fmt.Errorf("%s has no skill called %.80q; --list shows those that it has", s.Origin, name)
		}
		n := slices.IndexFunc(chosen, func(other *Offer) bool { return strings.EqualFold(other.Name, o.Name) })
		if n < 0 {
			chosen = append(chosen, o)
		} else if chosen[n] != o {
			return fmt.Errorf("%s and %s have the same name; choose one", chosen[n].Path, o.Path)
		}
	}
	for _, o := range chosen {
		if err := i.importSkill(ctx, s, o, true); err != nil {
			return err
		}
	}
	return nil
}

func (i *Importer) importSkill(ctx context.Context, s *Source, o *Offer, isNamed bool) error {
	skill, exists := i.counterpart(s, o)
	last, err := i.lastImport(skill)
	obstacle := ""
	switch {
	case errors.Is(err, private.ErrNewer):
		i.leaveOut(o.from(configs.SkillFile), err.Error())
		return nil
	case !exists && len(i.past[skill.Path(configs.SkillFile)]) > 0:
		obstacle = "it was imported before, and has been removed since"
	case exists && last.Files == nil:
		obstacle = "the home has a skill of this name that was not imported"
	case exists && last.Source != "" && last.Source != s.place:
		obstacle = "the home has a skill of this name from " + last.Source
	case exists && last.isLost && err == nil:
		obstacle = "its record has been deleted here, which makes it your own"
	case exists && last.Source != "" && last.Path != o.Path && !i.hasMoved(skill, last, s, o):
		obstacle = "the home has another skill of this name, from " + last.Path + " in the same source"
	}
	if obstacle != "" && !isNamed {
		advice := "; to import it all the same, give --skill " + texts.ShellWord(o.Name)
		i.leaveOut(o.from(configs.SkillFile), obstacle+advice)
		return nil
	}
	if !exists {
		last = origin{}
	}
	u := &update{Importer: i, source: s, offer: o, skill: skill, exists: exists, last: last}
	switch refusal, err := u.plan(ctx); {
	case err != nil:
		return err
	case refusal != "":
		i.leaveOut(o.from(configs.SkillFile), refusal+". The rest of its skill is left out with it")
	case len(u.files) == 0 && len(u.kept) == 0:
		i.leaveOut(o.from(configs.SkillFile), unchanged)
	}
	return nil
}

// counterpart returns the home's skill that came from an offer, whatever the owner has renamed it to, or else
// one of the same name. If there is none, it returns where the offer would go.
func (i *Importer) counterpart(s *Source, o *Offer) (_ configs.Skill, exists bool) {
	for _, skill := range i.home.Skills() {
		if r, _ := i.recordOf(skill); r != nil && r.Source == s.place && r.Path == o.Path {
			return skill, true
		}
	}
	return i.namesake(o.Name)
}

// hasMoved reports whether an offer is an imported skill in a new folder, and not another one of its name.
func (i *Importer) hasMoved(skill configs.Skill, last origin, s *Source, o *Offer) bool {
	if s.find("./"+last.Path) != nil {
		return false
	}
	ours, _ := configs.ReadPlaybook(i.home.FS, skill.Path(configs.SkillFile))
	return ours.Description == s.description(o) || slices.ContainsFunc(o.names, func(name string) bool {
		return matches(s.read(o.from(name)).text, last.Files[name])
	})
}

func (i *Importer) namesake(name string) (_ configs.Skill, exists bool) {
	for _, skill := range i.home.Skills() {
		if strings.EqualFold(skill.Name, name) {
			return skill, true
		}
	}
	return configs.Skill{Name: name, Dir: "skills/" + name}, false
}
