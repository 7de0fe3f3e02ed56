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

var editSchedule = Tool{
	Name: "edit_schedule",
	Description: "Propose a reminder or a regular task: a message that you will get at set times. " +
		"The owner must approve it. They are in schedules/.",
	schema: fixed(`{"type":"object","properties":{
		"name":{"type":"string","description":"Such as call-the-bank"},
		"at":{"type":"string","description":"One local time: YYYY-MM-DD HH:MM"},
		"cron":{"type":"string","description":"In place of at, such as 0 7 * * 1-5"},
		"message":{"type":"string","description":"What to do then, such as: Remind me to call the bank."},
		"timezone":{"type":"string"},
		"tools":{"type":"array","items":{"type":"string"},"description":"Limits it to these"},
		"delete":{"type":"boolean"},
		"justification":{"type":"string"}
	},"required":["name","justification"]}`),
	Kind: consent.Edits,
	run:  runEditSchedule,
}

type scheduleArguments struct {
	Name          string   `json:"name"`
	At            string   `json:"at"`
	Cron          string   `json:"cron"`
	Message       string   `json:"message"`
	Timezone      string   `json:"timezone"`
	Tools         []string `json:"tools"`
	Delete        bool     `json:"delete"`
	Justification string   `json:"justification"`
}

func runEditSchedule(ctx context.Context, c *Call) (Result, error) {
	var a scheduleArguments
	if err := c.decode(&a); err != nil {
		return Result{}, err
	}
	name := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(a.Name), "schedules/"), ".md")
	path, err := configs.NewSchedulePath(strings.Join(strings.Fields(name), "-"))
	if err != nil {
		return Result{}, err
	}
	apply := func(text string) (string, error) { return a.apply(path, text, c.Version.Config.Settings) }
	edit := proposals.Edit{Path: path, Delete: a.Delete, Creates: !a.Delete, Apply: apply}
	return c.propose(ctx, "edit_schedule", a.Justification, edit)
}

// apply keeps what the call leaves out.
func (a scheduleArguments) apply(path, text string, owner configs.Settings) (string, error) {
	s, _ := configs.ParseSchedule(path, text) // a new or broken one keeps nothing
	if a.At+a.Cron != "" {
		s.At, s.Cron = a.At, a.Cron
	}
	s.Message, s.Timezone = cmp.Or(asMeant(a.Message), s.Message), cmp.Or(a.Timezone, s.Timezone)
	if a.Tools != nil {
		s.Tools = a.Tools
	}
	s, err := configs.ParseSchedule(path, s.Text())
	if problem, ok := errors.AsType[configs.Problem](err); ok {
		return "", errors.New(problem.Message) // its line is in a file that the model has not seen
	} else if now := time.Now().In(s.Zone(owner)); err == nil && s.Next(now, owner).IsZero() {
		return "", fmt.Errorf("that time has passed; it is now %s", now.Format(configs.TimeLayout))
	}
	return s.Text(), err
}
