package proposals

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"assent/critic/findings"
	"assent/daemon/gate/change"
	"assent/daemon/gate/lifecycle"
	"assent/gitops"
	"assent/texts"
)

// A Member is a proposal in a batch, with the digest that the owner was shown. A batch is approved all at once.
type Member struct {
	ID     int    `json:"id"`
	Digest string `json:"digest"`
}

// IDs returns the numbers of members.
func IDs(members []Member) (ids []int) {
	for _, m := range members {
		ids = append(ids, m.ID)
	}
	return ids
}

// An Outcome is the result of approving one member of a batch.
type Outcome struct {
	Proposal *Proposal
	Refusal  error // why it is left out, or nil
}

// Plan returns the diff and the outcomes that approving these proposals in order would give. It writes nothing.
func (s *Service) Plan(ctx context.Context, ids []int, r lifecycle.Request) (diff string, _ []Outcome, err error) {
	v, err := s.Refresh(ctx, ids...)
	if err == nil {
		err = v.checkBatch(ids)
	}
	if err != nil {
		return "", nil, err
	}
	batch, outcomes := &stack{main: v, top: v}, make([]Outcome, len(ids))
	for i, id := range ids {
		p, err := v.load(id)
		if err == nil {
			outcomes[i].Proposal, err = v.present(ctx, p)
		}
		if err != nil {
			return "", nil, err
		}
		err = batch.preview(ctx, v, p, r)
		if err != nil && !errors.Is(err, ErrConflict) {
			return "", nil, err
		}
		outcomes[i].Refusal = err
	}
	changes, err := v.Batch.Changes(v.Main.Tip, batch.top.Main.Tip)
	return gitops.Patch(withPaths(changes, batch.shownPath)), outcomes, err
}

// shownPath returns a path on main as the owner knows it. It names the place only if the batch has several.
func (s *stack) shownPath(path string) string {
	at := slices.IndexFunc(s.members, func(p *proposal) bool { return slices.Contains(gitops.Paths(p.changes), path) })
	if at < 0 {
		return path
	}
	p := s.members[at]
	if slices.ContainsFunc(s.members, func(other *proposal) bool { return other.Place != p.Place }) {
		return filepath.ToSlash(texts.HomePath(filepath.Join(p.Place, p.localPath(path))))
	}
	return p.localPath(path)
}

// preview puts p on the stack as approving it would, in a commit that is never stored.
func (s *stack) preview(ctx context.Context, v *View, p *proposal, r lifecycle.Request) (err error) {
	if err := Check(&p.Summary, r); err != nil {
		return err
	} else if err := v.bringUpToDate(ctx, p); err != nil {
		return err
	} else if _, err := s.rebaseOnTop(ctx, p); err != nil {
		return err
	}
	if p.Commit, err = v.Batch.NewCommit(p.Base, p.changes, p.Message(), p.Created); err != nil {
		return err
	}
	return s.push(p)
}

// checkBatch checks that all the proposals exist and differ, so that a mistyped number changes nothing.
func (v *View) checkBatch(ids []int) error {
	if len(ids) == 0 || len(ids) > maxOpen {
		return Refuse(ErrInvalid, "a batch needs from 1 to %d proposals", maxOpen)
	}
	for i, id := range ids {
		if r, err := v.Ledger.Record(id); err != nil {
			return err
		} else if slices.Contains(ids[:i], id) {
			return Refuse(ErrInvalid, "proposal %s is given twice", r.Number())
		}
	}
	return nil
}

// A stack is the commits of a batch, each on the one before, on top of main. Main takes it in one fast-forward.
type stack struct {
	main, top *View
	members   []*proposal
}

// rebaseOnTop rebases p from main's tip onto the top of the stack, and runs the pre-check there. It reports whether the
// verdicts of the critic and of verify are still valid.
func (s *stack) rebaseOnTop(ctx context.Context, p *proposal) (verdictsStand bool, err error) {
	judged := p.changes
	if len(s.members) > 0 {
		changes, conflict, err := change.Rebase(ctx, s.top.Repo, p.changes, s.top.Version.Tip)
		isTwin := func(earlier *proposal) bool { return earlier.Digest == p.Digest }
		switch {
		case err != nil:
			return false, err
		case conflict != "":
			return false, Refuse(ErrConflict, "proposal %s is left out: "+
				"an earlier one of the batch changes the same lines of %s", p.Number(), p.localPath(conflict))
		case len(changes) == 0, slices.ContainsFunc(s.members, isTwin):
			return false, Refuse(ErrConflict, "proposal %s is left out: the batch has the same change already",
				p.Number())
		}
		p.setChanges(s.top.Main.Tip, changes)
	}
	report, err := s.top.evaluate(ctx, p)
	switch {
	case err != nil:
		return false, err
	case report.Veto != nil && len(s.members) > 0:
		return false, Refuse(ErrConflict, "proposal %s is left out: together with the earlier ones of the batch, "+
			"it does not pass the pre-check: %s: %s", p.Number(), report.Veto.Rule, report.Veto)
	case report.Veto != nil:
		return false, Refuse(ErrConflict, "proposal %s no longer passes the pre-check, which has no override: %s: %s",
			p.Number(), report.Veto.Rule, report.Veto)
	case len(s.members) == 0:
		return true, nil
	}
	if unseen := findings.NotIn(report.Findings, p.findings()); len(unseen) > 0 {
		return false, Refuse(ErrConflict, "proposal %s is left out: together with the earlier ones of the batch, "+
			"it has a finding that it has not alone: %s", p.Number(), unseen[0].Message)
	}
	mustVerify := s.top.needsVerify(p.changes) && s.top.sourceDiffers(s.main.Main.Tip, p.Base)
	return report.Basis == p.Basis && !mustVerify && change.SameLines(judged, p.changes), nil
}

// push makes p's commit the top of the stack.
func (s *stack) push(p *proposal) (err error) {
	s.members = append(s.members, p)
	s.top, err = s.top.at(p.Commit)
	return err
}

// digestHolds reports whether an approval of the given digest is valid for p. A digest from before a rebase is valid
// only if main has gained nothing since then but members of the same batch.
func (t *tx) digestHolds(ctx context.Context, p *proposal, given string, batch []int) (bool, error) {
	if change.IsDigest(given, p.Digest) {
		return true, nil
	}
	base, ok := p.earlierBase(given)
	if !ok {
		return false, nil
	}
	commits, err := t.since(ctx, base)
	isOther := func(c gitops.Commit) bool {
		r, _ := t.Ledger.AppliedBy(c.Hash)
		return r == nil || !slices.Contains(batch, r.ID) || c.Committer != gitops.Assent || t.Ledger.Claim(c) != r.ID
	}
	return grewFrom(commits, base) && !slices.ContainsFunc(commits, isOther), err
}
