package critic

import (
	"time"

	"assent/configs"
	"assent/critic/precheck"
	"assent/texts"
)

// A Field is a setting or a part of a playbook, before and after a change.
type Field struct {
	Name   string `json:"name"`
	Path   string `json:"path,omitempty"` // the playbook or the schedule that it is part of
	Before string `json:"before"`
	After  string `json:"after"`
}

// Fields lists the settings and playbook parts that a change alters. When a playbook
// becomes active, the field active_playbook has the old and the new one whole.
// A schedule's field says in words when it runs from now on.
func Fields(p *precheck.Proposal, now time.Time) []Field {
	fields := []Field{}
	if !p.After().Settings.Unread {
		for _, key := range p.ChangedSettings() {
			before, after := p.SettingsBefore().Value(key), p.After().Settings.Value(key)
			fields = append(fields, Field{Name: key, Before: before, After: after})
		}
	}
	for _, c := range p.Changes {
		if _, isSchedule := configs.ScheduleName(c.Path); isSchedule && !p.Rules.IsSource(c.Path) {
			fields = append(fields, scheduleField(p, c, now))
		}
		if _, isPlaybook := configs.PlaybookName(c.Path); !isPlaybook {
			continue
		}
		// What does not parse has no fields, and the diff shows it.
		before, _ := configs.ParsePlaybook(c.Path, texts.Plain(c.Old.Data))
		after, _ := configs.ParsePlaybook(c.Path, texts.Plain(c.New.Data))
		for _, f := range []Field{
			{"description", c.Path, before.Description, after.Description},
			{"instructions", c.Path, before.Instructions, after.Instructions},
		} {
			if f.Before != f.After {
				fields = append(fields, f)
			}
		}
	}
	if active := activated(p); active != nil {
		fields = append(fields, Field{ActivePlaybook, active.Path, p.Before.Active.Instructions, active.Instructions})
	}
	return fields
}

// ActivePlaybook names the field that shows a newly active playbook whole.
const ActivePlaybook = "active_playbook"

// Schedule names the field that says when a schedule runs, and with what.
const Schedule = "schedule"

func scheduleField(p *precheck.Proposal, c precheck.Change, now time.Time) Field {
	f, settings := Field{Name: Schedule, Path: c.Path, After: "It no longer runs."}, p.Rules.Settings
	if p.Touches(configs.SettingsPath) {
		settings = p.After().Settings
	}
	if s, err := configs.ParseSchedule(c.Path, texts.Plain(c.Old.Data)); err == nil {
		f.Before = s.When(p.Rules.Settings) + "."
	}
	if s, err := configs.ParseSchedule(c.Path, texts.Plain(c.New.Data)); err == nil {
		f.After = s.Describe(now, settings)
	}
	return f
}
