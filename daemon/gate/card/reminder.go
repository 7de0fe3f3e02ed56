package card

import (
	"time"

	"assent/configs"
	"assent/critic"
	"assent/gitops/ledger"
)

// reminderOf returns what a proposal does to a plain reminder, if it does nothing else and a plain yes can apply it.
func reminderOf(p Proposal) *critic.Reminder {
	isSimple := p.State == ledger.Pending || p.State == ledger.Applied || p.State == ledger.Denied
	isSimple = isSimple && p.Conflict == "" && p.RevertedBy == 0 && !p.NeedsSignature && !p.IsFollower
	if !isSimple || len(p.Files) != 1 || len(p.Fields) != 1 || p.Stakes != string(critic.Low) {
		return nil
	}
	return p.Fields[0].Reminder
}

// addPassedTimes warns of each schedule whose one time has gone by while its proposal waits.
func (c *Card) addPassedTimes(p Proposal, now time.Time) {
	for _, f := range p.Fields {
		if !p.State.IsOpen() || f.OnceAt.IsZero() || f.OnceAt.After(now) {
			continue
		}
		text := "its time has passed, so it runs as soon as it is approved"
		if now.Sub(f.OnceAt) > configs.MaxCatchUp {
			text = "its time passed more than a week ago, so it will not run"
		}
		c.add(Warning, Row{Label: "late", Code: f.Path, Text: text, Tone: Warn})
	}
}
