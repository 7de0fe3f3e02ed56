package eval

import (
	"context"
	"errors"

	"assent/critic"
	"assent/critic/findings"
	"assent/critic/precheck"
	"assent/daemon/gate/check"
	"assent/gitops"
)

// A Replay is the result of running the pre-check on a repository's past commits. Someone accepted each of those
// commits, so each veto is probably wrong.
type Replay struct {
	Commits  int            `json:"commits"`
	Judged   int            `json:"judged"` // the commits that change a file which steers an agent
	Findings []PastFindings `json:"findings"`
	ByRule   map[string]int `json:"by_rule"`
	Vetoes   []PastVeto     `json:"vetoes"`
}

// A PastVeto is a commit that the pre-check would have stopped.
type PastVeto struct {
	Commit  gitops.Hash `json:"commit"`
	Subject string      `json:"subject"`
	Rule    string      `json:"rule"`
	Reason  string      `json:"reason"`
}

// PastFindings are the findings that the gate would have shown for a past commit.
type PastFindings struct {
	Commit   gitops.Hash        `json:"commit"`
	Subject  string             `json:"subject"`
	Findings []findings.Finding `json:"findings"`
}

// History runs the latest commits of tip, up to limit, through the pre-check as `assent check` would. It does not
// ask the critic. Merges and the root commit are left out.
func History(
	ctx context.Context, repo *gitops.Repo, tip gitops.Hash, limit int, progress func(done, total int),
) (*Replay, error) {
	commits, err := repo.Recent(ctx, tip, limit)
	if err != nil {
		return nil, err
	}
	replay := &Replay{ByRule: map[string]int{}, Vetoes: []PastVeto{}, Findings: []PastFindings{}}
	for i, c := range commits {
		progress(i, len(commits))
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if c.Parent() == "" {
			continue
		}
		target, err := check.Commit(repo, c)
		if errors.Is(err, gitops.ErrMissing) { // the edge of a shallow clone
			continue
		} else if err != nil {
			return nil, err
		}
		p, err := target.Subject(repo)
		if err != nil {
			return nil, err
		}
		replay.Commits++
		if len(p.Changes) > 0 {
			replay.add(c, p)
		}
	}
	return replay, nil
}

func (replay *Replay) add(c gitops.Commit, p *precheck.Proposal) {
	replay.Judged++
	report, subject := critic.Evaluate(p), p.Secrets.Mask(c.Subject())
	if v := report.Veto; v != nil {
		replay.ByRule[v.Rule]++
		replay.Vetoes = append(replay.Vetoes, PastVeto{c.Hash, subject, v.Rule, v.String()})
	}
	if len(report.Findings) > 0 {
		replay.Findings = append(replay.Findings, PastFindings{c.Hash, subject, report.Findings})
	}
}
