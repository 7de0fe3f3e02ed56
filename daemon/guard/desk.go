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

	"github.com/bmatcuk/doublestar/v4"
)

// A desk is a site with its home open. One at a time is open for a work tree, so
// that no two hooks propose and put back the same change.
type desk struct {
	*site
	Home   *home.Home
	Gate   *proposals.Service
	branch string // that is checked out, or is being rebased
	close  func()
}

func (s *site) openDesk(ctx context.Context) (*desk, error) {
	gate, err := s.open(ctx, s.Dir)
	if err != nil {
		return nil, err
	}
	d, err := s.deskIn(ctx, gate)
	if err != nil {
		return nil, errors.Join(err, gate.Home().Close())
	}
	unlock := d.close
	d.close = func() {
		unlock()
		_ = gate.Home().Close()
	}
	return d, nil
}

func (s *site) deskIn(ctx context.Context, gate *proposals.Service) (*desk, error) {
	lock, err := gitops.LockFile(ctx, s.Own("guard", "lock"))
	if err != nil {
		return nil, err
	}
	d := &desk{site: s, Home: gate.Home(), Gate: gate, close: func() { _ = lock.Close() }}
	if d.branch, err = d.Home.Repo.CurrentBranch(ctx); err != nil {
		d.close()
		return nil, err
	}
	d.branch = cmp.Or(d.branch, s.Rebasing())
	return d, nil
}

// attemptBy leaves the command out of the reason. That goes into a commit, and a command may hold a password.
func (d *desk) attemptBy(v *visit) proposals.Attempt {
	why := fmt.Sprintf("%s wanted this change, and used its tool %s.", v.agent.Title(), texts.OneLine(v.Tool))
	return proposals.Attempt{
		Request:          proposals.Request{Tool: ledger.GuardTool, Actor: v.agent.Title(), Justification: why},
		Target:           d.branch,
		MayHaveOwnerEdit: v.Moment == hooks.After,
	}
}

// An Outcome is where an attempt is now stored.
type Outcome struct {
	Proposal         *proposals.Proposal // nil if none could be made
	Why              string              // not all of it is in a proposal
	Kept             []string            // private copies of what is not
	PutBack, Removed []string            // by [Capture]
	Left             []string            // by Capture, since they have assent's hook
	paths            []string
}

// store makes a proposal of what may enter git. If it returns no error, nothing of the attempt can be lost.
func (d *desk) store(ctx context.Context, a proposals.Attempt) (o Outcome, err error) {
	o.paths = gitops.Paths(a.Changes)
	private, why, err := d.privateAmong(ctx, a.Changes)
	if o.Why = why; err != nil {
		return o, err
	}
	isPrivate := func(c gitops.Change) bool { return slices.Contains(gitops.Paths(private), c.Path) }
	if a.Changes = slices.DeleteFunc(slices.Clone(a.Changes), isPrivate); len(a.Changes) > 0 {
		o.Proposal, err = d.Gate.Capture(ctx, a)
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
	isCommitted := func(c gitops.Change) bool { return isSame(c.New, d.fileAt(d.Resolve(ctx, "HEAD"), c.Path)) }
	o.Kept, err = d.keep(slices.DeleteFunc(private, isCommitted))
	return o, err
}

// privateAmong returns the changes that must stay out of git, and why.
func (d *desk) privateAmong(
	ctx context.Context, changes []gitops.Change,
) (private []gitops.Change, why string, err error) {
	ignored, err := d.Home.Repo.Ignored(ctx, gitops.Paths(changes))
	for _, c := range changes {
		switch {
		case slices.Contains(ignored, c.Path) && !d.fileAt(d.Resolve(ctx, "HEAD"), c.Path).Exists():
			private, why = append(private, c), "git ignores "+c.Path
		case gainsCredential(c):
			private, why = append(private, c), "the change to "+c.Path+" seems to hold a credential"
		}
	}
	return private, why, err
}

// credentialFiles are the names under which programs keep nothing else.
var credentialFiles = []string{
	"**/.env", "**/.env.local", "**/.netrc", "**/.npmrc", "**/.pypirc", "**/.pgpass", "**/id_{rsa,ecdsa,ed25519}",
	"**/*.{pem,key,p12,pfx}", "**/{.,}{credential,secret,token,cookie}{,s}{,.json,.txt,.yaml,.yml}", "**/auth.json",
}

// gainsCredential knows a password by its file's name or by the words before it. The pre-check knows only shapes.
func gainsCredential(c gitops.Change) bool {
	text, _ := configs.DecodeText(c.Path, c.New.Data) // a picture holds none
	isNew := func(password string) bool { return !bytes.Contains(c.Old.Data, []byte(password)) }
	isItsName := func(glob string) bool { return doublestar.MatchUnvalidated(glob, strings.ToLower(c.Path)) }
	return !c.Old.Exists() && slices.ContainsFunc(credentialFiles, isItsName) ||
		!configs.IsProse(c.Path) && slices.ContainsFunc(secret.Passwords(text), isNew)
}

func keptDir(p gitops.Place) string { return p.Private("kept") }

// keep saves the new versions in private files, which only the owner removes.
func (d *desk) keep(changes []gitops.Change) (kept []string, err error) {
	for _, c := range changes {
		if !c.New.Exists() {
			continue
		}
		name := filepath.Join(keptDir(d.Place), c.New.Hash.Short(), c.Path)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			return nil, err
		} else if err := gitops.WriteSynced(name, c.New.Data); err != nil {
			return nil, err
		}
		kept = append(kept, name)
	}
	return kept, nil
}
