package proposals

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"assent/configs"
	"assent/critic"
	"assent/daemon/gate/card"
	"assent/daemon/gate/change"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/ledger"
)

// A View is the home at one moment.
type View struct {
	Repo     *gitops.Repo
	Batch    *gitops.Batch
	Branches map[string]gitops.Branch // main, the ledger, and all under proposal/
	Main     gitops.Branch
	Version  *home.Version
	Ledger   *ledger.Ledger

	targets map[string]gitops.Branch // as far as they have been needed
	trunk   *View                    // set if Main is a target; see [View.Onto]
}

// View returns the home as it is now, for reading. It takes the lock only if someone
// has used plain git and the ledger has yet to record that, or after a crash.
func (s *Service) View(ctx context.Context) (*View, error) {
	for range 2 { // a write may begin or end in the middle of the first try
		isWriting := gitops.IsLocked(s.settledFile())
		v, err := s.read(ctx)
		if err != nil {
			return nil, err
		}
		if sum := v.sum(); isWriting || sum == s.readSettled().sum {
			s.announce(sum)
			return v, nil
		}
	}
	v, err := s.Reconcile(ctx)
	if errors.Is(err, gitops.ErrNotWritable) {
		s.log.Warn().Msgf("the ledger may be behind the branches: %v", err)
		return s.read(ctx)
	}
	return v, err
}

func (s *Service) read(ctx context.Context) (v *View, err error) {
	v = &View{Repo: s.home.Repo, Batch: s.home.Repo.NewBatch(), targets: map[string]gitops.Branch{}}
	if v.Branches, err = v.Repo.Branches(ctx, s.watched()...); err != nil {
		return nil, err
	}
	if v.Main = v.Branches[s.home.Branch]; v.Main.Tip == "" {
		return nil, s.home.ErrNoBranch()
	}
	if v.Version, err = s.home.At(ctx, v.Main.Tip); err != nil {
		return nil, err
	}
	if v.Ledger, err = s.home.OpenLedger(v.Batch, v.Branches[ledger.Branch].Tip); err != nil {
		return nil, err
	}
	targets := v.Ledger.Targets()
	s.targets.Store(&targets)
	return v, v.readTargets(ctx, targets...)
}

func (s *Service) watched() []string {
	return []string{s.home.Branch, ledger.Branch, home.ProposalBranches}
}

// Fingerprint changes when there may be something to reconcile. It is cheap
// enough to ask for many times a second.
func (s *Service) Fingerprint() string {
	names := s.watched()
	if targets := s.targets.Load(); targets != nil {
		names = append(names, *targets...)
	}
	return s.home.Repo.Fingerprint(names...)
}

// IsFollower reports whether this home leaves the gate and the ledger to another.
func (v *View) IsFollower() bool { return v.Version.Config.Settings.Role() == configs.Follower }

// A Proposal is what a client is shown. Its fields and its diff are computed
// from git each time, so they are what would land now.
type Proposal struct {
	ledger.Summary
	Fields   []critic.Field `json:"fields"`
	Diff     string         `json:"diff,omitempty"`
	Conflict string         `json:"conflict,omitempty"` // a path on which it cannot be rebuilt on main
	// NeedsSignature is set where a yes has to be signed, which only `assent approve` and `revert` do.
	NeedsSignature bool `json:"needs_signature,omitempty"`
	// Like is, in a list, the oldest open proposal that makes nearly the same change.
	Like int `json:"like,omitempty"`
	// Card is what every front end shows of it, and what the owner can do with it.
	Card card.Card `json:"card,omitzero"`
}

// Link returns a proposal's place on the web page of the daemon at base.
func Link(base string, id int) string { return base + "/#/proposals/" + strconv.Itoa(id) }

// Get returns a proposal.
func (v *View) Get(ctx context.Context, id int) (*Proposal, error) {
	v, p, err := v.loadOnto(ctx, id)
	if err != nil {
		return nil, err
	}
	return v.present(ctx, p)
}

// present returns a proposal as clients are shown it.
func (v *View) present(ctx context.Context, p *proposal) (shown *Proposal, err error) {
	shown = &Proposal{Summary: p.Summary, Fields: []critic.Field{}, NeedsSignature: v.NeedsSignature()}
	shown.Target = cmp.Or(p.Target, v.Main.Name)
	if p.changes == nil {
		shown.Diff, err = v.Ledger.Patch(p.ID)
	} else {
		err = v.presentChange(ctx, p, shown)
	}
	shown.Card = card.Of(card.Proposal{
		Summary: &shown.Summary, Fields: shown.Fields, Conflict: shown.Conflict, LacksChange: p.changes == nil,
		NeedsSignature: shown.NeedsSignature, IsFollower: v.IsFollower(), HasAssistant: v.Version.Config.Guards == "",
	})
	return shown, err
}

// presentChange fills in the diff, the fields and any conflict with main.
func (v *View) presentChange(ctx context.Context, p *proposal, shown *Proposal) (err error) {
	// A vetoed proposal has no branch to follow main, so it is shown as an override would apply it.
	canBeOverridden := p.State == ledger.Vetoed && !p.VetoedBy(ledger.Precheck)
	if (canBeOverridden || p.State == ledger.Conflicted) && p.Base != v.Main.Tip {
		var changes []gitops.Change
		if changes, shown.Conflict, err = change.Rebase(ctx, v.Repo, p.changes, v.Version.Tip); err != nil {
			return err
		}
		if canBeOverridden && len(changes) > 0 {
			p = &proposal{Record: new(*p.Record), changes: p.changes}
			p.setChanges(v.Main.Tip, changes)
			shown.Findings = p.Findings
			if p.Digest != shown.Digest {
				shown.Base, shown.Digest = p.Base, p.Digest
			}
		}
	}
	shown.Diff = gitops.Patch(p.changes)
	subject, err := v.subject(p)
	if errors.Is(err, gitops.ErrMissing) {
		return nil // history was rewritten and its base is gone, so the diff must do
	} else if err == nil {
		shown.Fields = critic.Fields(subject, time.Now())
	}
	return err
}

// viewOf returns the home as it is now, and one proposal in it.
func (s *Service) viewOf(ctx context.Context, id int) (*View, *proposal, error) {
	v, err := s.View(ctx)
	if err != nil {
		return nil, nil, err
	}
	return v.loadOnto(ctx, id)
}
