// Package upgrade handles changes to source code. It verifies a proposed change before the owner is asked. In a
// checkout of assent, it also builds main's source and restarts the daemon as that build.
//
// Proposed source is unapproved code, and runs only isolated. Verifying it is not
// a boundary against a change that means to pass, since the change can rewrite
// its own tests. Source on main is the owner's, and runs with the owner's rights.
package upgrade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops"
	"assent/runner"

	"github.com/rs/zerolog"
)

// An Upgrader rebuilds the daemon when the source on main changes, and falls back to the last build that starts.
type Upgrader struct {
	Home        *home.Home
	Gate        *proposals.Service
	Containment func() runner.Containment
	Log         zerolog.Logger
}

// running returns the commit of the running program's source. For a binary that was not built from this
// repository, it returns the commit at which the ledger began.
func (u *Upgrader) running(ctx context.Context) (gitops.Hash, error) {
	if isCommit().MatchString(Running()) {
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

// A sourceState is the home's version at one moment, and the commit of the running program.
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
	s := &sourceState{u, version, running}
	if version.Config.IsCheckout() {
		return s, nil
	}
	if was, err := u.Home.Repo.Snapshot(running); err == nil && configs.LoadFiles(was).IsCheckout() {
		return s, nil // a later commit broke the checkout, which counts as a failed build
	}
	return nil, nil
}

// isCurrent reports whether a commit has the same program source as main's tip.
func (s *sourceState) isCurrent(commit gitops.Hash) bool {
	changes, err := s.Home.Repo.Changes(commit, s.Tip.Commit)
	return err == nil && !slices.ContainsFunc(gitops.Paths(changes), s.Config.IsProgram)
}

// IsWanted reports whether a build's source is still the same as main's.
func (u *Upgrader) IsWanted(ctx context.Context, b *Build) bool {
	s, _ := u.readState(ctx) // the next daemon reports any error
	return s != nil && s.isCurrent(b.Commit)
}

// Preferred returns the build that a starting daemon should exec, or nil if it should keep running. It also
// records as failed any build that died at its last start.
func (u *Upgrader) Preferred(ctx context.Context) (*Build, error) {
	builds, err := u.builds()
	if len(builds) == 0 {
		return nil, err
	}
	s, err := u.readState(ctx)
	if s == nil {
		return nil, err
	}
	var best *Build
	var dead []*Build
	for _, b := range builds {
		switch {
		case b.startFailure() != "":
			dead = append(dead, b)
		case b.isReady() && (best == nil || !s.isCurrent(best.Commit) && s.isCurrent(b.Commit)):
			best = b
		}
	}
	if best != nil && (best.Commit == s.running || s.isCurrent(s.running) && !s.isCurrent(best.Commit)) {
		best = nil
	} else if best != nil {
		s.running = best.Commit
	}
	for _, b := range dead {
		if err := s.fail(ctx, b, b.startFailure()); err != nil {
			return nil, err
		}
	}
	return best, nil
}

// retryDelay is the wait after an error that the source did not cause, such as a network failure.
const retryDelay = 5 * time.Minute

// Await waits until main has new source that builds and passes the probe, and returns that build. It returns nil
// when ctx ends.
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
				again = time.Now().Add(retryDelay)
			}
			u.Home.Warn("source", notice)
			if b != nil {
				return b
			}
		}
		select {
		case <-ctx.Done():
		case <-changed:
		case <-time.After(retryDelay / 10):
		}
	}
	return nil
}

// attempt builds main's source if it differs from the running program's, and returns the build.
// If that source fails, now or at an earlier attempt, it returns a notice for the owner.
func (u *Upgrader) attempt(ctx context.Context) (ready *Build, notice string, err error) {
	s, err := u.readState(ctx)
	if s == nil || s.isCurrent(s.running) {
		return nil, "", err
	}
	builds, err := u.builds()
	if err != nil {
		return nil, "", err
	}
	for _, b := range builds {
		if b.failure() != "" && s.isCurrent(b.Commit) {
			return nil, s.failureNotice(b), nil
		}
	}
	b := u.build(s.Tip.Commit)
	err = s.compileAndProbe(ctx, b)
	if reason, failed := errors.AsType[sourceError](err); failed && ctx.Err() == nil {
		if err = s.fail(ctx, b, string(reason)); err == nil {
			return nil, s.failureNotice(b), nil
		}
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, "", err
	}
	for _, old := range builds {
		if old.Commit != s.running && old.Commit != b.Commit && old.failure() == "" {
			_ = os.RemoveAll(old.dir) // if this fails, it is tried again after the next build
		}
	}
	return b, "", nil
}

func (s *sourceState) failureNotice(b *Build) string {
	return fmt.Sprintf("the source does not run as of %s, so the build of %s goes on serving; "+
		"`assent list` has the revert. The reason: %.300s", b.Commit.Short(), s.running.Short(), b.failure())
}

// fail records in the ledger, and then in the build's folder, that a build does not compile or start.
func (s *sourceState) fail(ctx context.Context, b *Build, reason string) error {
	reason = s.Secrets.Mask(reason)
	if err := s.Gate.BootFailed(ctx, s.running, b.Commit, reason); err != nil {
		return err
	}
	return b.markFailed(reason)
}

// A sourceError is an error that the source causes. Any other error is caused by the machine.
type sourceError string

func (f sourceError) Error() string { return string(f) }
