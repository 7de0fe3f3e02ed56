package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"assent/configs"
	"assent/daemon/gate/change"
	"assent/daemon/gate/proof"
	"assent/daemon/gate/proposals"
	"assent/gitops"
	"assent/gitops/ledger"
)

// A Report is the result of checking main against the ledger.
type Report struct {
	HasLedger bool    `json:"has_ledger"`
	Commits   int     `json:"commits"` // on main since the ledger began
	Applied   int     `json:"applied"`
	Others    int     `json:"from_other_clones,omitempty"` // commits whose record is in someone else's ledger
	Faults    []Fault `json:"faults"`
	// Approvals is set if main has ever listed approvers.
	Approvals *proof.Result `json:"approvals,omitempty"`
}

// A Fault is a commit on which main and the ledger disagree.
type Fault struct {
	Commit   gitops.Hash `json:"commit"`
	Proposal int         `json:"proposal,omitempty"`
	Reason   string      `json:"reason"`
}

// ErrNoLedger reports a follower that has no copy of the ledger to check main against.
var ErrNoLedger = errors.New("this home follows another, and has no copy of its ledger; " +
	"set remote.push_ledger there to get one")

// Verify reconciles the home, and then checks its main branch against its ledger.
func (r *Reader) Verify(ctx context.Context) (*Report, error) {
	v, err := r.gate.Reconcile(ctx) // the lock makes main and the ledger a consistent pair
	if errors.Is(err, gitops.ErrNotWritable) {
		v, err = r.gate.View(ctx)
	}
	if err != nil {
		return nil, err
	}
	if v.IsFollower() && v.Ledger.LastEvent() == 0 {
		return nil, ErrNoLedger
	}
	return Verify(ctx, v.Repo, v.Main.Tip, v.Ledger.Tip(), v.Version.Config.Guards)
}

// Verify checks the signatures on main and, if ledgerTip is set, checks main against that ledger. It writes nothing and
// needs no home, so it can run in any clone. The owner's own commits are not faults.
func Verify(ctx context.Context, repo *gitops.Repo, main, ledgerTip gitops.Hash, g configs.Guards) (*Report, error) {
	approvals, err := proof.History(ctx, repo, main, g)
	report := &Report{Faults: []Fault{}}
	if err == nil && ledgerTip != "" {
		report, err = checkLedger(ctx, repo, main, ledgerTip, *cmp.Or(approvals, &proof.Result{}))
	}
	if err != nil || approvals == nil {
		return report, err
	}
	report.Approvals = approvals
	for _, gap := range approvals.Gaps {
		c, err := repo.Commit(gap.Commit)
		claims := ledger.Claims(c)
		switch {
		case err != nil:
			return nil, err
		case gap.IsInvalid():
			report.fault(c.Hash, 0, "changes %s, and %s", gap.Path, gap.Reason)
		case gap.IsUnsigned() && len(claims) > 0 && c.Author == gitops.Assent:
			report.fault(c.Hash, claims[0].ID, "changes %s as proposal %d, and no approver has signed that; "+
				"`assent sign` does", gap.Path, claims[0].ID)
		}
	}
	return report, nil
}

func checkLedger(
	ctx context.Context, repo *gitops.Repo, main, ledgerTip gitops.Hash, approvals proof.Result,
) (*Report, error) {
	l, err := ledger.At(repo.NewBatch(), ledgerTip)
	if err != nil {
		return nil, err
	}
	commits, err := repo.Since(ctx, l.Root(), main)
	if err != nil {
		return nil, err
	}
	a := &auditor{
		Report: Report{HasLedger: true, Commits: len(commits), Faults: []Fault{}}, repo: repo, ledger: l,
		approvals: approvals,
		onMain:    map[gitops.Hash]bool{}, found: map[int]bool{},
		approved: map[int]string{}, applied: map[int]gitops.Hash{},
	}
	for _, c := range commits {
		a.onMain[c.Hash] = true
	}
	if err := a.readEvents(); err != nil {
		return nil, err
	}
	for _, c := range commits {
		if l.IsForeign(c) {
			a.Others++
		}
		for _, claim := range ledger.Claims(c) {
			if !l.Owns(claim) {
				continue
			} else if err := a.checkClaim(ctx, c, claim.ID); err != nil {
				return nil, err
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(a.applied)) {
		a.Applied++
		if !a.found[id] && !a.onMain[a.applied[id]] && !a.hadTarget(id) && !a.isReworded(ctx, id, commits) {
			a.fault(a.applied[id], id, "was applied as proposal %d and is no longer on main, which was rewound or "+
				"rewritten; git cherry-pick brings it back, and `assent revert %[1]d` then undoes it on record", id)
		}
	}
	return &a.Report, nil
}

type auditor struct {
	Report
	repo      *gitops.Repo
	ledger    *ledger.Ledger
	approvals proof.Result
	onMain    map[gitops.Hash]bool
	found     map[int]bool // the proposals that main has under another hash

	// These are read from the events, by proposal. The records only summarise the events.
	approved map[int]string // the digest last approved
	applied  map[int]gitops.Hash
}

func (r *Report) fault(commit gitops.Hash, id int, format string, args ...any) {
	r.Faults = append(r.Faults, Fault{commit, id, fmt.Sprintf(format, args...)})
}

// hadTarget reports whether a314b83 applied a proposal to a branch other than main. Main may never get it unchanged.
func (a *auditor) hadTarget(id int) bool {
	r, err := a.ledger.Record(id)
	return err == nil && r.Target != "" && r.Place == ""
}

// isReworded reports whether one of commits makes a proposal's change, and has lost the Proposal trailer.
func (a *auditor) isReworded(ctx context.Context, id int, commits []gitops.Commit) bool {
	approved := approvedChanges(a.repo, a.ledger, id)
	return slices.ContainsFunc(commits, func(c gitops.Commit) bool {
		if len(ledger.Claims(c)) > 0 {
			return false
		}
		same, _ := change.CommitHasDigest(a.repo, c, a.approved[id]) // an unreadable commit matches nothing
		return same || makesChanges(ctx, a.repo, c, approved)
	})
}

func (a *auditor) readEvents() error {
	next := a.ledger.LastEvent()
	for e, err := range a.ledger.Events() {
		if stray, ok := errors.AsType[*ledger.StrayError](err); ok {
			a.fault(stray.Commit, 0, "is on the ledger and is not an event that assent wrote")
			continue
		} else if err != nil {
			return err
		}
		if e.ID != next {
			a.fault(a.ledger.Tip(), 0, "is the tip of a ledger that lacks event %d", next)
		}
		next = e.ID - 1
		if _, later := a.approved[e.Proposal]; e.Kind == ledger.EventApproved && !later {
			a.approved[e.Proposal] = e.Digest
		} else if e.Kind == ledger.EventApplied {
			a.applied[e.Proposal] = e.Commit
		}
	}
	return nil
}

func (a *auditor) checkClaim(ctx context.Context, c gitops.Commit, id int) error {
	r, err := a.ledger.Record(id)
	if errors.Is(err, ledger.ErrNotFound) {
		a.fault(c.Hash, id, "claims to be proposal %d, which the ledger does not have", id)
		return nil
	} else if err != nil {
		return err
	}
	if r.State == ledger.Superseded {
		return a.checkSuperseded(ctx, c, r)
	}
	approved, wasApproved := a.approved[id]
	if !wasApproved || r.Approval == nil {
		a.fault(c.Hash, id, "claims to be proposal %d, which is %s and has no approval", id, r.State)
		return nil
	}
	same, err := change.CommitHasDigest(a.repo, c, approved)
	// In a squash of several proposals, a later one may have changed this one's lines. And a commit that an approver
	// has signed, such as a conflict's resolution, is approved as it is.
	same = same || len(ledger.Claims(c)) > 1 || len(a.approvals.SignersOf(c.Hash)) > 0 ||
		makesChanges(ctx, a.repo, c, approvedChanges(a.repo, a.ledger, id))
	applied := a.applied[id]
	switch {
	case err != nil:
		return err
	case applied == c.Hash && (r.Approval.Via == "merge" || r.Approval.Via == proposals.ViaGitHub):
		// The merge was the approval.
	case a.hadTarget(id):
	case !same:
		a.fault(c.Hash, id, "claims to be proposal %d, and its content differs from what was approved", id)
	case applied != c.Hash && (a.onMain[applied] || a.found[id]):
		a.fault(c.Hash, id, "repeats proposal %d, which was approved once", id)
	default:
		a.found[id] = true
	}
	return nil
}

// checkSuperseded checks a commit that claims a superseded proposal. It is no fault if the owner took over the
// proposal's branch and merged it: the commit is then their own work, though it keeps the trailer.
func (a *auditor) checkSuperseded(ctx context.Context, c gitops.Commit, r *ledger.Record) error {
	if landed, err := a.ledger.AppliedBy(c.Hash); err != nil || landed != nil {
		return err
	}
	if theirs := r.Events[len(r.Events)-1].Commit; theirs != "" {
		// A clone may lack that tip, and then only the content can tell.
		if included, _ := a.repo.Includes(ctx, theirs, c.Hash); included {
			return nil
		}
		if same, err := change.CommitHasDigest(a.repo, c, r.Digest); err != nil || same {
			return err
		}
	}
	a.fault(c.Hash, r.ID, "claims to be proposal %d, which is superseded and has no approval", r.ID)
	return nil
}
