package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"assent/configs"
	"assent/daemon/assistant/consent"
	"assent/daemon/gate/proposals"
)

// EditSchedule is the name of the tool that proposes to add, change or delete a schedule.
const EditSchedule = "edit_schedule"

// EditScheduleArgs are the arguments of [EditSchedule].
type EditScheduleArgs struct {
	Name          string   `json:"name"`
	At            string   `json:"at,omitempty"`
	Cron          string   `json:"cron,omitempty"`
	Message       string   `json:"message,omitempty"`
	Timezone      string   `json:"timezone,omitempty"`
	Tools         []string `json:"tools,omitzero"` // nil keeps the schedule's list, and an empty list allows no tool
	Delete        bool     `json:"delete,omitempty"`
	Justification string   `json:"justification"`
}

func (EditScheduleArgs) tool() string { return EditSchedule }

var editSchedule = define(EditSchedule, runEditSchedule, Tool{
	Description: "Propose a reminder or a regular task: a message that you will get at set times. " +
		"The owner must approve it. They are in schedules/.",
	schema: fixed(`{"type":"object","properties":{
		"name":{"type":"string","description":"Such as call-the-bank"},
		"at":{"type":"string","description":"One local time: YYYY-MM-DD HH:MM"},
		"cron":{"type":"string","description":"In place of at, such as 0 7 * * 1-5"},
		"message":{"type":"string","description":"What to do then, such as: Remind me to call the bank."},
		"timezone":{"type":"string"},
		"tools":{"type":"array","items":{"type":"string"},"description":"Limits it to these; [] for a plain reminder"},
		"delete":{"type":"boolean"},
		"justification":{"type":"string"}
	},"required":["name","justification"]}`),
	Kind: consent.Edits,
})

func runEditSchedule(ctx context.Context, c *Call, a EditScheduleArgs) (Result, error) {
	name := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(a.Name), "schedules/"), ".md")
	path, err := configs.NewSchedulePath(strings.Join(strings.Fields(name), "-"))
	if err != nil {
		return Result{}, err
	}
	apply := func(text string) (string, error) { return a.apply(path, text, c.Version.Config.Settings) }
	edits := []proposals.Edit{{Path: path, Delete: a.Delete, Creates: !a.Delete, Apply: apply}}
	return c.propose(ctx, proposals.Request{Tool: EditSchedule, Justification: a.Justification, Edits: edits})
}

// apply returns the schedule file's text after the edit. A field that the arguments leave out keeps its value.
func (a EditScheduleArgs) apply(path, text string, settings configs.Settings) (string, error) {
	s, _ := configs.ParseSchedule(path, text) // a new or broken file has no values to keep
	if a.At+a.Cron != "" {
		s.At, s.Cron = a.At, a.Cron
	}
	s.Message, s.Timezone = cmp.Or(unescapeMarkdown(a.Message), s.Message), cmp.Or(a.Timezone, s.Timezone)
	if a.Tools != nil {
		s.Tools = a.Tools
	}
	// A model seldom says that a reminder needs no tools. While it could use none that acts, that is what it means.
	isNewAndOnce := text == "" && s.At != "" && !strings.HasPrefix(s.Message, "/")
	if isNewAndOnce && s.Tools == nil && !s.MayAct(settings) {
		s.Tools = []string{}
	}
	s, err := configs.ParseSchedule(path, s.Text())
	if problem, ok := errors.AsType[configs.Problem](err); ok {
		return "", errors.New(problem.Message) // without the line number: the model has not seen the file
	}
	now := time.Now().In(s.Zone(settings))
	if err == nil && s.Next(now, settings).IsZero() {
		return "", fmt.Errorf("that time has passed; it is now %s", now.Format(configs.TimeLayout))
	}
	return s.Text(), err
}
