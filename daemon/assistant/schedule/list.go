package schedule

import (
	"context"
	"strings"
	"time"

	"assent/configs"
	"assent/daemon/gate/proposals"
)

// An Entry is a schedule as a list shows it.
type Entry struct {
	Name    string    `json:"name"`
	When    string    `json:"when"`
	Message string    `json:"message"`
	Next    time.Time `json:"next,omitzero"` // it may be past, if no daemon is running
	Paused  bool      `json:"paused"`
	Last    *Run      `json:"last,omitempty"`
}

// List returns the schedules with their next and last runs. The times are in each schedule's own zone.
func (r *Runner) List(ctx context.Context) ([]Entry, error) {
	version, err := r.Home.Current(ctx)
	if err != nil {
		return nil, err
	}
	all, _ := version.Config.Schedules()
	list, settings := []Entry{}, version.Config.Settings
	if len(all) == 0 {
		return list, nil
	}
	err = r.update(ctx, func(states map[string]*state) {
		for _, s := range all {
			st := r.stateOf(ctx, states, s, version)
			e := Entry{s.Name, s.When(settings), r.Home.Mask(s.Message), st.next(s, settings), st.isPaused(), nil}
			if st.Last != nil {
				e.Last = new(*st.Last)
				e.Last.Started = e.Last.Started.In(s.Zone(settings))
			}
			list = append(list, e)
		}
	})
	return list, err
}

func find(c *configs.Config, name string) (configs.Schedule, error) {
	name = strings.TrimSuffix(strings.TrimPrefix(name, "schedules/"), ".md")
	all, skipped := c.Schedules()
	for _, s := range all {
		if s.Name == name {
			return s, nil
		}
	}
	for _, problem := range skipped {
		if problem.Path == configs.SchedulePath(name) {
			return configs.Schedule{}, problem
		}
	}
	return configs.Schedule{}, proposals.Refuse(proposals.ErrNotFound,
		"main has no schedule %.80q; `assent schedule list` shows those that it has", name)
}
