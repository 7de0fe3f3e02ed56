package guard

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assent/configs"
	"assent/critic/secret"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/hooks"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// A lockedTree is a work tree whose home is open and whose guard lock is held. The lock
// keeps two hook calls from proposing and restoring the same change.
type lockedTree struct {
	*workTree
	Home   *home.Home
	Gate   *proposals.Service
	branch string // the branch that is checked out or is being rebased
	close  func()
}

func (w *workTree) openAndLock(ctx context.Context, open Opener) (*lockedTree, error) {
	gate, err := open(ctx, w.Dir)
	if err != nil {
		return nil, err
	}
	t, err := w.lock(ctx, gate)
	if err != nil {
		return nil, errors.Join(err, gate.Home().Close())
	}
	unlock := t.close
	t.close = func() {
		unlock()
		_ = gate.Home().Close()
	}
	return t, nil
}

func (w *workTree) lock(ctx context.Context, gate *proposals.Service) (*lockedTree, error) {
	lock, err := gitops.LockFile(ctx, w.Own("guard", "lock"))
	if err != nil {
		return nil, err
	}
	branch, err := gate.Home().Repo.CurrentBranch(ctx)
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return &lockedTree{w, gate.Home(), gate, cmp.Or(branch, w.Rebasing()), func() { _ = lock.Close() }}, nil
}

// attemptBy starts a proposal in the agent's name. Its justification names the tool but not the
// command line, since the justification is committed and a command line may hold a password.
func (t *lockedTree) attemptBy(call *hookCall) proposals.Attempt {
	why := fmt.Sprintf("%s wanted this change, and used its tool %s.", call.agent.Title(), texts.OneLine(call.Tool))
	return proposals.Attempt{
		Request:          proposals.Request{Tool: ledger.GuardTool, Actor: call.agent.Title(), Justification: why},
		Target:           t.branch,
		MayHaveOwnerEdit: call.Moment == hooks.After,
	}
}

// An Outcome says where a set of edits was stored.
type Outcome struct {
	Proposal         *proposals.Proposal // nil if none could be made
	Why              string              // why some or all of the edits are not in the proposal
	Kept             []string            // the paths of private copies of those edits
	PutBack, Removed []string            // the files that [Capture] restored, and the new ones that it removed
	Left             []string            // the files that [Capture] skipped, since restoring them would remove the hook
	paths            []string
}

// store proposes the changes that may enter git, and keeps private copies of the others.
// If it returns no error, every change is saved, and the files can safely be restored.
func (t *lockedTree) store(ctx context.Context, a proposals.Attempt) (o Outcome, err error) {
	o.paths = gitops.Paths(a.Changes)
	ignored, err := t.Home.Repo.Ignored(ctx, o.paths)
	if err != nil {
		return o, err
	}
	var public, private []gitops.Change
	for _, c := range a.Changes {
		switch {
		case slices.Contains(ignored, c.Path) && !t.fileAt(t.Resolve(ctx, "HEAD"), c.Path).Exists():
			private, o.Why = append(private, c), "git ignores "+c.Path
		case gainsCredential(c):
			private, o.Why = append(private, c), "the change to "+c.Path+" seems to hold a credential"
		default:
			public = append(public, c)
		}
	}
	a.Changes = public
	if len(a.Changes) > 0 {
		o.Proposal, err = t.Gate.Capture(ctx, a)
		isRefusal := func(kind error) bool { return errors.Is(err, kind) }
		if slices.ContainsFunc([]error{proposals.ErrConflict, proposals.ErrInvalid, proposals.ErrFull}, isRefusal) {
			o.Why = strings.TrimPrefix(o.Why+"; "+err.Error(), "; ")
		} else if err != nil {
			return o, err
		}
		if o.Proposal == nil || o.Proposal.VetoedBy(ledger.Precheck) {
			private = append(private, a.Changes...)
		}
	}
	isCommitted := func(c gitops.Change) bool { return isSame(c.New, t.fileAt(t.Resolve(ctx, "HEAD"), c.Path)) }
	o.Kept, err = t.keep(slices.DeleteFunc(private, isCommitted))
	return o, err
}

// gainsCredential reports whether c adds a credentials file, or adds a password to a file that is not prose.
// The pre-check misses both, since it knows only the formats of well-known keys.
func gainsCredential(c gitops.Change) bool {
	text, _ := configs.DecodeText(c.Path, c.New.Data) // a binary file is not searched
	isNew := func(password string) bool { return !bytes.Contains(c.Old.Data, []byte(password)) }
	return !c.Old.Exists() && secret.IsCredentialFile(c.Path) ||
		!configs.IsProse(c.Path) && slices.ContainsFunc(secret.Passwords(text), isNew)
}

func keptDir(p gitops.Place) string { return p.Private("kept") }

// keep saves the new content of each change under .git/assent/kept, and returns the paths of those copies.
// assent never deletes them.
func (t *lockedTree) keep(changes []gitops.Change) (kept []string, err error) {
	for _, c := range changes {
		if !c.New.Exists() {
			continue
		}
		name := filepath.Join(keptDir(t.Place), c.New.Hash.Short(), c.Path)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			return nil, err
		} else if err := gitops.WriteSynced(name, c.New.Data); err != nil {
			return nil, err
		}
		kept = append(kept, name)
	}
	return kept, nil
}
