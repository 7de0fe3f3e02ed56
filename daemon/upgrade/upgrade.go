// Package upgrade is what happens to source: it is verified before the owner is
// asked, and in a checkout of assent it is built and started once it is on main.
//
// Proposed source is unapproved code, and runs only isolated. Verifying it is not
// a boundary against a change that means to pass, since the change can rewrite
// its own tests. Source on main is the owner's, and runs with the owner's rights.
package upgrade

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops"
	"assent/runner"

	"github.com/rs/zerolog"
)

// An Upgrader keeps a daemon on the latest source that runs.
type Upgrader struct {
	Home        *home.Home
	Gate        *proposals.Service
	Containment func() runner.Containment
	Log         zerolog.Logger
}

// running returns the commit whose source this process stands for. A binary that
// came from elsewhere stands for the source that the home began with.
func (u *Upgrader) running(ctx context.Context) (gitops.Hash, error) {
	if isCommit.MatchString(Running()) {
		if c, err := u.Home.Repo.Commit(gitops.Hash(Running())); err == nil {
			return c.Hash, nil
		}
	}
	v, err := u.Gate.View(ctx)
	if err != nil {
		return "", err
	}
	return v.Ledger.Root(), nil
}

// A sourceState is the home and the running source, at one moment.
type sourceState struct {
	*Upgrader
	*home.Version
	running gitops.Hash
}

// readState returns the present state, or nil in a home that does not rebuild itself.
func (u *Upgrader) readState(ctx context.Context) (*sourceState, error) {
	version, err := u.Home.Current(ctx)
	if err != nil || version.Config.Settings.Source.Enabled == "false" {
		return nil, err
	}
	running, err := u.running(ctx)
	if err != nil {
		return nil, err
	}
	l := &sourceState{u, version, running}
	if version.Config.IsCheckout() {
		return l, nil
	}
	if was, err := u.Home.Repo.Snapshot(running); err == nil && configs.LoadFiles(was).IsCheckout() {
		return l, nil // a later commit broke the checkout, which counts as a failed build
	}
	return nil, nil
}

// isCurrent reports whether a commit has the same program as main's tip.
func (l *sourceState) isCurrent(commit gitops.Hash) bool {
	changes, err := l.Home.Repo.Changes(commit, l.Tip.Commit)
	return err == nil && !slices.ContainsFunc(gitops.Paths(changes), l.Config.IsProgram)
}

// IsWanted reports whether main still has a build's source.
func (u *Upgrader) IsWanted(ctx context.Context, b *Build) bool {
	l, _ := u.readState(ctx) // the next daemon reports any error
	return l != nil && l.isCurrent(b.Commit)
}

// Preferred returns the build that a daemon which is starting should become, or
// nil to go on as it is. It first records a build that died when it was last started.
func (u *Upgrader) Preferred(ctx context.Context) (*Build, error) {
	l, err := u.readState(ctx)
	if l == nil {
		return nil, err
	}
	builds, err := u.builds()
	if err != nil {
		return nil, err
	}
	var best *Build
	var dead []*Build
	for _, b := range builds {
		switch {
		case b.startFailure() != "":
			dead = append(dead, b)
		case b.isReady() && (best == nil || !l.isCurrent(best.Commit) && l.isCurrent(b.Commit)):
			best = b
		}
	}
	if best != nil && (best.Commit == l.running || l.isCurrent(l.running) && !l.isCurrent(best.Commit)) {
		best = nil
	} else if best != nil {
		l.running = best.Commit
	}
	for _, b := range dead {
		if err := l.fail(ctx, b, b.startFailure()); err != nil {
			return nil, err
		}
	}
	return best, nil
}

// retry is the wait after a fault that is not the source's, such as no network.
const retry = 5 * time.Minute

// Await returns once main has new source that builds and boots, or nil once ctx ends.
func (u *Upgrader) Await(ctx context.Context) *Build {
	var tried gitops.Hash
	var again time.Time
	for ctx.Err() == nil {
		changed := u.Gate.Changed()
		isRetryDue := !again.IsZero() && time.Now().After(again)
		if version, err := u.Home.Current(ctx); err == nil && (version.Tip.Commit != tried || isRetryDue) {
			tried, again = version.Tip.Commit, time.Time{}
			b, notice, err := u.attempt(ctx)
			if err != nil && ctx.Err() == nil {
				notice = "the source on main is not what is running, and could not be built: " + err.Error()
				again = time.Now().Add(retry)
			}
			if u.Home.Warn("source", notice); b != nil {
				return b
			}
		}
		select {
		case <-ctx.Done():
		case <-changed:
		case <-time.After(retry / 10):
		}
	}
	return nil
}

// attempt returns the build to switch to, if any, or what to tell the owner.
func (u *Upgrader) attempt(ctx context.Context) (ready *Build, notice string, err error) {
	l, err := u.readState(ctx)
	if l == nil || l.isCurrent(l.running) {
		return nil, "", err
	}
	builds, err := u.builds()
	if err != nil {
		return nil, "", err
	}
	b := u.build(l.Tip.Commit)
	hasFailed := func(b *Build) bool { return b.failure() != "" && l.isCurrent(b.Commit) }
	if i := slices.IndexFunc(builds, hasFailed); i >= 0 {
		b = builds[i]
	} else if err := l.make(ctx, b); ctx.Err() != nil {
		return nil, "", ctx.Err()
	} else if f, failed := errors.AsType[failure](err); failed {
		if err := l.fail(ctx, b, string(f)); err != nil {
			return nil, "", err
		}
	} else if err != nil {
		return nil, "", err
	} else {
		for _, old := range builds {
			if old.Commit != l.running && old.Commit != b.Commit && old.failure() == "" {
				old.remove()
			}
		}
		return b, "", nil
	}
	return nil, fmt.Sprintf("the source does not run as of %s, so the build of %s goes on serving; "+
		"`assent list` has the revert. The reason: %.300s",
		b.Commit.Short(), l.running.Short(), b.failure()), nil
}

func (l *sourceState) fail(ctx context.Context, b *Build, reason string) error {
	reason = l.Secrets.Mask(reason)
	if err := l.Gate.BootFailed(ctx, l.running, b.Commit, reason); err != nil {
		return err
	}
	return b.markFailed(reason)
}

// A failure is an error that the source causes. Any other error is caused by the machine.
type failure string

func (f failure) Error() string { return string(f) }
