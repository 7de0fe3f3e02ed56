package critic

import (
	"path"
	"slices"
	"strings"

	"assent/configs"
	"assent/critic/precheck"
)

// Stakes says whether a change must go to the critic (High) or may skip it (Low).
type Stakes string

const (
	Low  Stakes = "low"
	High Stakes = "high"
)

// newlyActive returns the playbook that p makes the active one, or nil. Callers show all of its text, since it
// may have been written at low stakes, and the diff that activates it is only one line.
func newlyActive(p *precheck.Proposal) *configs.Playbook {
	if after := p.After().Active; after.Path != "" && after.Path != p.Before.Active.Path {
		return &after
	}
	return nil
}

// isLow reports whether the change to one file has low stakes. An unknown kind of file is high. So are the
// settings, the charter, the active playbook and any schedule but a plain reminder, whatever stakes.low says.
func isLow(p *precheck.Proposal, e *precheck.Edit) bool {
	stakes, file := p.Rules.Settings.Stakes, e.Path
	if file == configs.SettingsPath || file == configs.CharterPath || p.IsActive(file) ||
		configs.Match(stakes.High, file) {
		return false
	}
	if _, isSchedule := configs.ScheduleName(file); isSchedule {
		return p.Rules.Guards == "" && reminderChange(e, p.Rules.Settings) != nil
	}
	top, _, nested := strings.Cut(file, "/")
	isNotes := nested && slices.Contains([]string{"playbooks", "skills", "memory", "docs"}, top)
	// A third-party agent obeys its instruction file at once, even if the file is in one of those folders.
	isInert := (isNotes && path.Ext(file) == ".md" || file == "README.md") &&
		!p.Rules.IsInstruction(file) && !p.Reaches(file) && !isNewSkill(e)
	return isInert || configs.Match(stakes.Low, file)
}

// isNewSkill reports whether e adds a skill, changes its description, or rewrites most of it. The
// description matters because it is in every prompt, and decides when the skill is used.
func isNewSkill(e *precheck.Edit) bool {
	if _, isPlaybook := configs.PlaybookName(e.Path); !isPlaybook || path.Base(e.Path) != "SKILL.md" || !e.New.Exists {
		return false
	}
	before, _ := configs.ParsePlaybook(e.Path, e.Before)
	after, _ := configs.ParsePlaybook(e.Path, e.After)
	lost := 0
	for _, l := range e.Removed() {
		lost += len(l.Text)
	}
	return !e.Old.Exists || before.Description != after.Description || 2*lost > len(before.Instructions)
}

// Status returns "added", "modified" or "deleted" for the file of c.
func Status(c precheck.Change) string {
	switch {
	case !c.Old.Exists:
		return "added"
	case !c.New.Exists:
		return "deleted"
	}
	return "modified"
}
