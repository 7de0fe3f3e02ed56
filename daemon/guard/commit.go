package guard

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assent/daemon/gate/change"
	"assent/daemon/gate/proof"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/places"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// An approved edit is left in the work tree, for the owner to commit with their work. `approve --commit` commits it at
// once, which is how a project that lists approvers gets its signature.

func pathsOf(all ...*proposals.Proposal) (paths []string) {
	for _, p := range all {
		for _, f := range p.Files {
			paths = append(paths, f.Path)
		}
	}
	return places.SortedSet(paths)
}

func (g *Guard) repositoryOf(ctx context.Context, place string) (*repository, error) {
	p := g.places.At(place)
	if p.Tree == nil {
		return nil, fmt.Errorf("%s is in no git repository", texts.HomePath(place))
	}
	return openRepository(ctx, *p.Tree, p.Steers)
}

// CheckCommit returns why a proposal's files cannot be committed, now or once it is applied, or nil. The commit
// may also have the other proposals of its batch, and nothing else.
func (g *Guard) CheckCommit(ctx context.Context, p *proposals.Proposal, batch []int) error {
	repo, err := g.repositoryOf(ctx, p.Place)
	if err != nil {
		return err
	}
	defer repo.Close()
	if repo.tree.IsBusy() {
		return errBusy
	}
	edited, err := repo.Uncommitted(ctx, gitops.Branch{Worktree: repo.Dir()}, pathsOf(p)...)
	if err == nil && len(edited) == 0 && p.State == ledger.Applied {
		return errors.New("it is applied, and git shows nothing of it to commit")
	}
	if err != nil {
		return err
	}
	for _, path := range edited {
		approved, isAll := g.uncommittedProposals(ctx, repo, p.Place, path)
		if !isAll {
			return fmt.Errorf("%s has other uncommitted lines; commit or stash them first", path)
		}
		if p.State != ledger.Applied || len(without(approved, batch)) > 0 {
			var numbers []string
			for _, id := range slices.Backward(approved) {
				numbers = append(numbers, p.NumberOf(id))
			}
			return fmt.Errorf("%s has approved edits that are not committed; run `assent approve %s --commit`",
				path, strings.Join(numbers, " "))
		}
	}
	ignored, err := gitops.IgnoredIn(ctx, repo.Dir(), pathsOf(p))
	if len(ignored) > 0 {
		return fmt.Errorf("git ignores %s", ignored[0])
	} else if approvers, _ := repo.approvers(ctx); len(approvers) > 0 && len(approvers.Logins()) == 0 && err == nil {
		return proof.CheckKey(ctx, repo.Repo)
	}
	return err
}

// uncommittedProposals returns the applied proposals that have changed a file since its commit, and whether those are
// all that has changed it.
func (g *Guard) uncommittedProposals(ctx context.Context, repo *repository, dir, path string) (ids []int, isAll bool) {
	place, committed := g.places.At(dir), repo.FileAt(repo.tree.Resolve(ctx, "HEAD"), path)
	history, _ := place.History() // without one, nothing is known to be written
	file, _ := place.Read(path)
	for _, c := range slices.Backward(history.Changes) {
		if c.Path != path || c.Way != places.Approved {
			continue
		}
		written, err := place.Content(c)
		if err != nil || !written.New.Equal(file) {
			continue
		}
		ids, file = append(ids, c.Proposal), written.Old
		if isSame(file, committed) {
			return ids, true
		}
	}
	return nil, false
}

// Approvers returns those of the project at place, of whom one must sign or review a commit of a steering file.
func (g *Guard) Approvers(ctx context.Context, place string) proof.Approvers {
	repo, err := g.repositoryOf(ctx, place)
	if err != nil {
		return nil
	}
	defer repo.Close()
	approvers, _ := repo.approvers(ctx)
	return approvers
}

// approvers returns those of the project's main branch, since a branch cannot name its own.
func (r *repository) approvers(ctx context.Context) (proof.Approvers, error) {
	for _, name := range []string{r.DefaultBranch(ctx), "origin/HEAD", "HEAD"} {
		if tip, err := r.Resolve(name); err == nil && name != "" {
			return proof.ApproversAt(ctx, r.Repo, tip)
		}
	}
	return nil, nil
}

// Commit commits the files of applied proposals for one place, with the owner's own git, and signed if the project
// lists approvers. It returns the commit, and who signed it.
func (g *Guard) Commit(
	ctx context.Context, all []*proposals.Proposal, signer proof.Signer,
) (_ gitops.Hash, signedBy string, _ error) {
	repo, err := g.repositoryOf(ctx, all[0].Place)
	if err != nil {
		return "", "", err
	}
	defer repo.Close()
	signature, err := repo.sign(ctx, all, signer)
	if err != nil {
		return "", "", fmt.Errorf("%w; if you are no approver, commit it yourself and have one run `assent sign`", err)
	}
	var messages []string
	for _, p := range all {
		messages = append(messages, p.Message())
	}
	message := strings.Join(messages, "\n") + signature.Trailers
	if err := repo.CommitAsOwner(ctx, message, pathsOf(all...), signer.In, signer.Err); err != nil {
		return "", "", fmt.Errorf("git commit failed: %w", err)
	}
	return repo.tree.Resolve(ctx, "HEAD"), signature.By, nil
}

// sign returns the owner's signature for committing the proposals' files, or none if the project lists no SSH key.
// Where a review will do instead, an owner who has no listed key gets none either.
func (r *repository) sign(
	ctx context.Context, all []*proposals.Proposal, signer proof.Signer,
) (proof.Signature, error) {
	approvers, err := r.approvers(ctx)
	if err != nil || !approvers.HasKeys() {
		return proof.Signature{}, err
	}
	takesReview := len(approvers.Logins()) > 0
	if takesReview && proof.CheckKey(ctx, r.Repo) != nil {
		return proof.Signature{}, nil
	}
	head, paths := r.tree.Resolve(ctx, "HEAD"), pathsOf(all...)
	if err := r.tree.Stage(ctx, paths); err != nil { // the signature names the files as git stores them
		return proof.Signature{}, err
	}
	staged, err := r.Staged(ctx, head, "")
	if err != nil {
		return proof.Signature{}, err
	}
	isOther := func(c gitops.Change) bool { return !slices.Contains(paths, c.Path) }
	statement := proof.Statement{Changes: slices.DeleteFunc(staged, isOther)}
	for _, p := range all {
		if p.Approval != nil && p.Approval.Override != "" {
			statement.Override = texts.Inert(p.Approval.Override)
		}
	}
	main, _ := r.Resolve(r.DefaultBranch(ctx))
	pushed, _ := r.RemoteBranch(ctx, r.DefaultBranch(ctx)) // many projects have no remote
	signatures, err := signer.Sign(ctx, proof.Request{
		Repo: r.Repo, Approvers: approvers, Base: head, After: []gitops.Hash{head, main, pushed},
		Statements: []proof.Statement{statement},
	})
	if takesReview && errors.Is(err, proof.ErrNotApprover) {
		return proof.Signature{}, nil
	} else if err != nil {
		return proof.Signature{}, err
	}
	return signatures[0], nil
}

// Lacks reports whether an applied proposal was written to its place, or should have been, and
// a file there lacks it now.
func (g *Guard) Lacks(p *proposals.Proposal) bool {
	place := g.places.At(p.Place)
	history, _ := place.History() // without one, nothing is known to be missing
	return p.Place != "" && p.RevertedBy == 0 && slices.ContainsFunc(history.Changes, func(c places.Change) bool {
		if c.Proposal != p.ID {
			return false
		}
		content, err := place.Content(c)
		now, _ := place.Read(c.Path)
		return err == nil && !change.HasAll(now, content)
	})
}
