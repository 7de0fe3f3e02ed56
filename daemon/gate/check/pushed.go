package check

import (
	"cmp"
	"context"
	"errors"

	"assent/gitops"
)

// A Push is one ref that git is about to push.
type Push struct {
	Remote   string // its name, or its URL
	Ref      string // the full name that the ref has there
	Old, New string // revisions; Old may be empty, or missing from this repository
}

// ErrNoBase reports a push that shares no history with the main branch, such as the first one to a remote.
var ErrNoBase = errors.New("it builds on no main branch that is known here")

// Pushed returns the change that a push offers to the main branch. That is origin's if there is one, since the push
// may be to a fork that lags behind.
func Pushed(ctx context.Context, repo *gitops.Repo, p Push) (Target, error) {
	main := repo.RemoteMain(ctx, "origin")
	if main == "" && p.Remote != "origin" {
		main = repo.RemoteMain(ctx, p.Remote)
	}
	main = cmp.Or(main, repo.DefaultBranch(ctx), "main")
	isToMain := p.Ref == gitops.Ref(main)
	untracked := gitops.Ref(main) // the base if no remote's main branch was ever fetched
	if isToMain {
		untracked = p.Old
	}
	bases := []string{"refs/remotes/origin/" + main, "refs/remotes/" + p.Remote + "/" + main, untracked}
	head, err := repo.Resolve(p.New)
	if err != nil {
		return Target{}, err
	}
	for _, name := range bases {
		base, err := repo.Resolve(name)
		if err != nil {
			continue
		}
		fork, err := repo.MergeBase(ctx, base, head)
		if err != nil {
			return Target{}, err
		}
		if fork == "" && !isToMain { // a branch that stands alone, such as the ledger
			break
		}
		t, err := Range(ctx, repo, string(base+".."+head))
		t.precedesPull = !isToMain
		return t, err
	}
	return Target{}, ErrNoBase
}
