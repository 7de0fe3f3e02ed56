package precheck

import (
	"slices"

	"assent/configs"
)

func checkLoad(p *Proposal) *Veto {
	if problem := newProblem(p); problem != nil {
		return veto(problem.Path, problem.Line, "the home would not load: %s", problem.Message)
	}
	for _, e := range p.Edits() {
		if _, isSchedule := configs.ScheduleName(e.Path); isSchedule && e.New.Exists && !p.Rules.IsSource(e.Path) {
			if _, err := configs.ParseSchedule(e.Path, e.After); err != nil {
				problem := configs.AsProblem(e.Path, err)
				return veto(e.Path, problem.Line, "the schedule would not load: %s", problem.Message)
			}
		}
		if _, isPlaybook := configs.PlaybookName(e.Path); !isPlaybook || !e.New.Exists {
			continue
		}
		if _, err := configs.ParsePlaybook(e.Path, e.After); err != nil {
			if _, before := configs.ParsePlaybook(e.Path, e.Before); before == nil {
				problem := configs.AsProblem(e.Path, err)
				return veto(e.Path, problem.Line, "the playbook would not load: %s", problem.Message)
			}
		}
	}
	return nil
}

// newProblem returns a load error that the home has after the change and did not have before, or nil.
func newProblem(p *Proposal) *configs.Problem {
	for _, problem := range p.After().Problems {
		if !slices.ContainsFunc(p.Before.Problems, func(old configs.Problem) bool {
			return old.Path == problem.Path && old.Message == problem.Message
		}) {
			return &problem
		}
	}
	return nil
}
