package critic

import (
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"assent/configs"
	"assent/critic/precheck"
)

// Stakes says whether a change needs the critic.
type Stakes string

// Low stakes skip the critic, and never the pre-check or the owner.
const (
	Low  Stakes = "low"
	High Stakes = "high"
)

// An Assessment is what can be said of a change without a model.
type Assessment struct {
	Stakes  Stakes
	Banners []Banner
	// Basis is a hash of what a verdict rests on besides the change itself. A
	// verdict holds for as long as it stays the same.
	Basis string
}

// Assess classifies a change, by main's settings.
func Assess(p *precheck.Proposal) Assessment {
	a := Assessment{Stakes: Low}
	if slices.ContainsFunc(p.Changes, func(c precheck.Change) bool { return !isLow(p, c.Path) }) {
		a.Stakes = High
	}
	for _, b := range banners {
		if b.applies != nil && b.applies(p) {
			a.Banners = append(a.Banners, b.name)
		}
	}
	basis := []string{string(a.Stakes)}
	if a.Stakes == High {
		basis = append(basis, p.Rules.Charter)
	}
	if active := activated(p); active != nil {
		basis = append(basis, active.Instructions)
	}
	a.Basis = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", basis)))
	return a
}

// activated returns the playbook that becomes the active one, if any. It was
// written at low stakes and the switch is one line, so it is shown whole.
func activated(p *precheck.Proposal) *configs.Playbook {
	if after := p.After().Active; after.Path != "" && after.Path != p.Before.Active.Path {
		return &after
	}
	return nil
}

// isLow is false for every path that it does not know. No glob can lower the
// stakes of the files that steer every reply.
func isLow(p *precheck.Proposal, file string) bool {
	stakes := p.Rules.Settings.Stakes
	if file == configs.SettingsPath || file == configs.CharterPath || p.IsActive(file) || configs.Match(stakes.High, file) {
		return false
	}
	top, _, nested := strings.Cut(file, "/")
	isNotes := nested && slices.Contains([]string{"playbooks", "skills", "memory", "docs"}, top)
	// Another agent's instruction file is in force the moment it lands, wherever it is.
	isInert := path.Ext(file) == ".md" && !configs.Match(p.Rules.Settings.Instructions, file)
	return isNotes && isInert || file == "README.md" || configs.Match(stakes.Low, file)
}

// Status says what a change does to its file: added, modified or deleted.
func Status(c precheck.Change) string {
	switch {
	case !c.Old.Exists:
		return "added"
	case !c.New.Exists:
		return "deleted"
	}
	return "modified"
}
