package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"assent/daemon/gate/change"
	"assent/daemon/gate/proof"
	"assent/daemon/gate/proposals"
	"assent/gitops"
	"assent/gitops/ledger"
)

// A Status lists what may need the owner's attention in an assistant's home.
type Status struct {
	Branch      string                `json:"branch"` // the branch that is checked out
	Waiting     []*proposals.Proposal `json:"waiting"`
	Uncommitted []string              `json:"uncommitted"`
	Unapproved  []Commit              `json:"unapproved"`

	NeedsSignature bool `json:"needs_signature,omitempty"` // main lists approvers
}

// A Commit is a commit that changed steering files without an approved proposal.
type Commit struct {
	Commit  gitops.Hash `json:"commit"`
	Subject string      `json:"subject"`
	Author  string      `json:"author"`
	Files   []string    `json:"files"`
}

// Status returns the status of the work tree in which the home was opened.
func (r *Reader) Status(ctx context.Context) (*Status, error) {
	v, err := r.gate.View(ctx)
	if err != nil {
		return nil, err
	}
	branch, branchErr := v.Repo.CurrentBranch(ctx)
	waiting, waitingErr := r.List(ctx, Query{States: OpenStates})
	edited, editedErr := Uncommitted(ctx, v.Repo, v.Version.Config.WithFS(os.DirFS(v.Repo.Dir())).Steers)
	commits, err := unapproved(ctx, v)
	status := &Status{branch, waiting, append([]string{}, edited...), commits, v.NeedsSignature()}
	return status, cmp.Or(branchErr, waitingErr, editedErr, err)
}

// Uncommitted lists the steering files of a work tree that differ from HEAD.
func Uncommitted(ctx context.Context, repo *gitops.Repo, steers func(path string) bool) ([]string, error) {
	paths, err := repo.Uncommitted(ctx, gitops.Branch{Worktree: repo.Dir()})
	return slices.DeleteFunc(paths, func(name string) bool {
		return !steers(name) || path.Base(name) == gitops.DraftName
	}), err
}

// SteeringChanges returns a commit's changes to steering files, relative to its first parent.
func SteeringChanges(
	ctx context.Context, repo *gitops.Repo, c gitops.Commit, steers func(path string) bool,
) (changes []gitops.Change, err error) {
	paths, err := repo.ChangedPaths(ctx, c.Parent(), c.Hash)
	for _, name := range paths {
		if steers(name) {
			changes = append(changes, gitops.Change{
				Path: name, Old: repo.FileAt(c.Parent(), name), New: repo.FileAt(c.Hash, name),
			})
		}
	}
	return changes, err
}

// UndoMessage returns the message of the commit by which `assent capture` undoes another.
func UndoMessage(commit gitops.Hash) string {
	return fmt.Sprintf("Take back what %s did to the steering files\n\nIt is proposed instead.\n", commit.Short())
}

// maxUnapproved is the most unapproved commits that a [Status] lists.
const maxUnapproved = 50

// unapproved returns the newest commits that changed a steering file without approval, and whose change is
// still in HEAD. It goes back no further than the start of the ledger.
func unapproved(ctx context.Context, v *proposals.View) ([]Commit, error) {
	tip, err := v.Repo.Resolve("HEAD")
	if err != nil {
		return nil, err
	}
	head, err := v.Repo.Snapshot(tip)
	if err != nil {
		return nil, err
	}
	commits, err := v.Repo.CommitsChanging(ctx, v.Ledger.Root(), head.Commit, v.Version.Config.Steers)
	if err != nil {
		return nil, err
	}
	hasApproval, err := approvalTest(ctx, v, head.Commit, commits)
	if err != nil {
		return nil, err
	}
	list := []Commit{}
	for _, c := range slices.DeleteFunc(slices.Clone(commits), hasApproval) {
		changes, err := SteeringChanges(ctx, v.Repo, c, v.Version.Config.Steers)
		if err != nil || len(list) == maxUnapproved {
			return list, err
		}
		if undoing, conflict, _ := change.Undo(ctx, v.Repo, changes, head); len(undoing) > 0 || conflict != "" {
			subject := v.Version.Secrets.Mask(c.Subject())
			list = append(list, Commit{c.Hash, subject, c.Author.String(), gitops.Paths(changes)})
		}
	}
	return list, nil
}

// approvalTest returns a function that reports whether one of the commits was approved, or was undone by
// `assent capture`. If the home lists SSH keys as its approvers, only a signature counts.
func approvalTest(
	ctx context.Context, v *proposals.View, head gitops.Hash, commits []gitops.Commit,
) (func(gitops.Commit) bool, error) {
	var signed *proof.Result
	var err error
	if v.NeedsSignature() {
		signed, err = proof.History(ctx, v.Repo, head, v.Version.Config.Guards)
		if errors.Is(err, gitops.ErrShallow) {
			signed, err = nil, nil
		}
	}
	return func(c gitops.Commit) bool {
		takesItBack := func(later gitops.Commit) bool {
			return later.Author == gitops.Assent && strings.HasPrefix(later.Message, UndoMessage(c.Hash))
		}
		if signed == nil && len(c.Parents) > 1 {
			return true
		} else if signed != nil {
			lacksYes := func(g proof.Gap) bool {
				return g.Commit == c.Hash && (!g.MayBeReviewed() || !isApproved(v, c))
			}
			return !slices.ContainsFunc(signed.Gaps, lacksYes)
		}
		return isApproved(v, c) || slices.ContainsFunc(commits, takesItBack)
	}, err
}

// isApproved reports whether c applies an approved proposal, also after a rebase or a squash, or a teammate's
// proposal, or is a commit that assent made for the owner. Unlike `assent verify`, it trusts the commit's message.
func isApproved(v *proposals.View, c gitops.Commit) bool {
	id := v.Ledger.Claim(c)
	if r, _ := v.Ledger.AppliedBy(c.Hash); r != nil || v.Ledger.IsForeign(c) || c.Author == gitops.Assent && id == 0 {
		return true
	}
	r, _ := v.Ledger.Record(id)
	return r != nil && r.State == ledger.Applied && strings.Contains(c.Message, r.Message())
}
