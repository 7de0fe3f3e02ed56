package precheck

import (
	"slices"
	"strings"

	"assent/configs"
)

func checkProtected(p *Proposal) *Veto {
	for _, e := range p.Edits() {
		if slices.Contains(p.Signed, e.Path) {
			continue
		} else if configs.Match(p.Rules.Settings.Locked, e.Path) {
			return veto(e.Path, 0, "the owner has locked this file; ask them to change it by hand")
		}
		if e.Path == configs.SettingsPath && (p.IsRevert || !isEmptied(e)) { // emptying has its own rule
			if v := checkSettings(p); v != nil {
				return v
			}
		}
	}
	return nil
}

func checkSettings(p *Proposal) *Veto {
	after := p.After().Settings
	if after.Unread {
		if newProblem(p) != nil {
			return nil // the load rule vetoes it
		}
		return veto(configs.SettingsPath, 0, "the file could not be read before this change and cannot after it, "+
			"so nobody can tell what the change sets; fix it first")
	}
	allowed := configs.Allowlist()
	for _, key := range p.ChangedSettings() {
		// While main does not load, a setting may go back to the value in force.
		if slices.Contains(allowed, key) ||
			len(p.Before.Problems) > 0 && configs.LoadFiles(p.Rules.FS).Settings.Value(key) == after.Value(key) {
			continue
		}
		return veto(configs.SettingsPath, after.Line(key),
			"%s is the owner's alone; ask them to change it by hand. A proposal may change %s",
			key, strings.Join(allowed, ", "))
	}
	return nil
}
