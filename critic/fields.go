package critic

import (
	"time"

	"assent/configs"
	"assent/critic/precheck"
)

// A Field is a setting or a part of a playbook, before and after a change.
type Field struct {
	Name   string `json:"name"`
	Path   string `json:"path,omitempty"` // the playbook or the schedule that it is part of
	Before string `json:"before"`
	After  string `json:"after"`

	// OnceAt is the time of a schedule that runs once.
	OnceAt time.Time `json:"-"`
	// Reminder is set if the file is a plain reminder before and after the change, where it exists.
	Reminder *Reminder `json:"-"`
}

// A Reminder is all that there is to know of a change to a schedule that runs once and uses no tool.
type Reminder struct {
	When     string    `json:"when"`
	Message  string    `json:"message"`
	Cancels  bool      `json:"cancels,omitempty"` // the change deletes this reminder
	Replaces *Reminder `json:"replaces,omitempty"`
}

// Fields lists the settings, playbook parts and schedules that p changes, with their old and new values.
// A schedule is described in words, with its next runs after now.
func Fields(p *precheck.Proposal, now time.Time) []Field {
	fields := []Field{}
	if !p.After().Settings.Unread {
		for _, key := range p.ChangedSettings() {
			before, after := p.SettingsBefore().Value(key), p.After().Settings.Value(key)
			fields = append(fields, Field{Name: key, Before: before, After: after})
		}
	}
	for _, e := range p.Edits() {
		if _, isSchedule := configs.ScheduleName(e.Path); isSchedule && !p.Rules.IsSource(e.Path) {
			fields = append(fields, scheduleField(p, e, now))
		}
		if _, isPlaybook := configs.PlaybookName(e.Path); !isPlaybook {
			continue
		}
		// A playbook that does not parse has no fields. The diff still shows it.
		before, _ := configs.ParsePlaybook(e.Path, e.Before)
		after, _ := configs.ParsePlaybook(e.Path, e.After)
		for _, f := range []Field{
			{Name: "description", Path: e.Path, Before: before.Description, After: after.Description},
			{Name: "instructions", Path: e.Path, Before: before.Instructions, After: after.Instructions},
		} {
			if f.Before != f.After {
				fields = append(fields, f)
			}
		}
	}
	if active := newlyActive(p); active != nil {
		fields = append(fields, Field{
			Name: ActivePlaybook, Path: active.Path, Before: p.Before.Active.Instructions, After: active.Instructions,
		})
	}
	return fields
}

const (
	ActivePlaybook = "active_playbook" // the [Field] that has the whole text of the old and the new active playbook
	Schedule       = "schedule"        // the [Field] that says when a schedule runs, and with which tools
)

func scheduleField(p *precheck.Proposal, e *precheck.Edit, now time.Time) Field {
	f, settings := Field{Name: Schedule, Path: e.Path, After: "With this change, it no longer runs."}, p.Rules.Settings
	if p.Touches(configs.SettingsPath) {
		settings = p.After().Settings
	}
	if s, err := configs.ParseSchedule(e.Path, e.Before); err == nil {
		f.Before = s.When(p.Rules.Settings) + "."
	}
	if s, err := configs.ParseSchedule(e.Path, e.After); err == nil {
		f.After, f.OnceAt = s.Describe(now, settings), s.OnceAt(settings)
	} else if e.New.Exists {
		f.After = "It does not load, so it cannot run."
	}
	f.Reminder = reminderChange(e, settings)
	return f
}

// reminderChange returns what an edit does to a plain reminder, or nil if the file is anything else, before or after.
func reminderChange(e *precheck.Edit, settings configs.Settings) *Reminder {
	read := func(text string) *Reminder {
		if s, ok := configs.AsReminder(e.Path, text); ok {
			return &Reminder{When: s.OnceAt(settings).Format(configs.TimeLayout), Message: s.Message}
		}
		return nil
	}
	before, after := read(e.Before), read(e.After)
	switch {
	case e.Old.Exists && before == nil, e.New.Exists && after == nil:
		return nil
	case after == nil:
		before.Cancels = true
		return before
	}
	after.Replaces = before
	return after
}
