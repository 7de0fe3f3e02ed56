// Package remote keeps a home in step with a git remote, and with GitHub.
//
// Each round compares the home with the remote and does what is missing. So a round may fail anywhere, and the next
// one catches up. Only a proposal's own branch is ever force-pushed.
//
// The remote is not a security boundary: whoever can push to its main branch counts as an owner.
package remote

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"assent/configs"
	"assent/daemon/gate/audit"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/github"
	"assent/gitops/ledger"

	"github.com/rs/zerolog"
)

// A Link syncs a home with its remote. It is safe for concurrent use.
type Link struct {
	home        *home.Home
	gate        *proposals.Service
	audit       *audit.Reader
	log         zerolog.Logger
	failing     atomic.Bool
	unreachable atomic.Bool   // the last attempt to read the remote failed
	roundLock   chan struct{} // held during a round

	// These last from round to round, and are guarded by roundLock.
	hub         *github.Client
	hubSettings [3]string
	emptyTips   map[gitops.Hash]bool // tips of other people's branches that add nothing to main
	sentStatus  map[string]string    // by other people's branch, the commit and status last sent to GitHub
}

// New returns a Link, and sets it as the gate's [proposals.RemotePull].
func New(h *home.Home, gate *proposals.Service, log zerolog.Logger) *Link {
	l := &Link{
		home: h, gate: gate, audit: audit.New(gate), log: log,
		sentStatus: map[string]string{}, roundLock: make(chan struct{}, 1),
	}
	gate.SetRemotePull(l.pullBeforeDecision)
	return l
}

// IsFailing reports whether the latest round failed.
func (l *Link) IsFailing() bool { return l.failing.Load() }

// Keep syncs at every poll interval and after every local change, until ctx ends.
func (l *Link) Keep(ctx context.Context) {
	for fault := ""; ctx.Err() == nil; {
		changed, poll := l.gate.Changed(), time.Minute
		err := l.Sync(ctx)
		l.failing.Store(err != nil)
		if err == nil && fault != "" {
			l.log.Info().Msg("in step with the remote again")
		}
		fault = ""
		if err != nil && ctx.Err() == nil {
			fault, changed = "not in step with the remote, and trying again: "+err.Error(), nil
		}
		l.home.Warn("remote", fault)
		if version, err := l.home.Current(ctx); err == nil {
			poll = version.Config.Settings.Remote.Poll
		}
		select {
		case <-ctx.Done():
		case <-changed:
		case <-time.After(poll):
		}
	}
}

// Sync runs rounds until the home and the remote agree. It does nothing in a home that neither leads nor follows.
func (l *Link) Sync(ctx context.Context) (err error) {
	for more := true; more && err == nil; {
		more = false
		err = l.inRound(ctx, func(r *round) error {
			if r.Settings.Role() == configs.Follower {
				return r.follow(ctx)
			}
			defer func() { more = r.unfinished }()
			return r.lead(ctx)
		})
		if more {
			time.Sleep(50 * time.Millisecond) // let a waiting decision take the lock
		}
	}
	return err
}

// Check returns the error that would keep a sync from working. It changes no branch.
func (l *Link) Check(ctx context.Context) error {
	return l.inRound(ctx, func(r *round) error {
		here, err := r.localMain()
		if err == nil && r.hub != nil && r.Settings.Role() == configs.Leader {
			_, err = r.hub.Open(ctx, r.home.Branch)
		}
		ahead, _ := r.home.Repo.Includes(ctx, here, r.remoteMain())
		if behind, _ := r.isPushed(ctx, here); err == nil && !ahead && !behind {
			return r.errDiverged()
		}
		return err
	})
}

const (
	// writingTime limits a round's slow writes to GitHub, so that a waiting decision can run.
	writingTime = 2 * time.Second
	// pullTimeout is how long an unreachable remote can delay a decision.
	pullTimeout = 15 * time.Second
)

// pullBeforeDecision pulls the remote's decisions before a local one, so that main does not diverge. If the remote is
// unreachable, it answers from what was last known.
func (l *Link) pullBeforeDecision(ctx context.Context) (pullsURL string) {
	version, err := l.home.Current(ctx)
	if err != nil || version.Config.Settings.Role() != configs.Leader {
		return ""
	}
	err = errors.New("it was away when last asked")
	if !l.unreachable.Load() {
		ctx, cancel := context.WithTimeout(ctx, pullTimeout)
		defer cancel()
		err = l.inRound(ctx, func(r *round) error { return r.pull(ctx) })
	}
	if err != nil {
		l.log.Warn().Msgf("going on without knowing what was decided on the remote: %v", err)
	}
	if version.Config.Settings.GitHub.Repo == "" {
		return ""
	}
	at, _ := os.ReadFile(l.protectedFile())
	return string(at)
}

func (l *Link) protectedFile() string { return l.home.Repo.Private("protected") }

// A round holds the state of one fetch and sync.
type round struct {
	*Link
	*configs.Config
	remote     gitops.Remote
	tips       map[string]gitops.Hash // by branch, the remote's tips
	pulls      map[string]github.Pull // the open ones from proposal/ branches, by branch
	otherPulls []github.Pull          // the other open ones
	rules      github.Rules
	merged     map[int]bool // the proposals that GitHub has merged, and main may yet lack
	until      time.Time    // the deadline for writes to GitHub
	unfinished bool
}

func (l *Link) inRound(ctx context.Context, work func(*round) error) error {
	version, err := l.home.Current(ctx)
	if err != nil || version.Config.Settings.Role() == configs.Alone {
		return err
	}
	select {
	case l.roundLock <- struct{}{}:
		defer func() { <-l.roundLock }()
	case <-ctx.Done():
		return ctx.Err()
	}
	lock, err := gitops.LockFile(ctx, l.home.Repo.Private("sync"))
	if err != nil {
		return err
	}
	defer lock.Close()
	r := &round{Link: l, Config: version.Config, merged: map[int]bool{}}
	err = r.connect(ctx)
	l.unreachable.Store(err != nil)
	if err == nil {
		err = work(r)
	}
	if err != nil && ctx.Err() == nil {
		return errors.New(version.Secrets.Mask(err.Error()))
	}
	return err
}

func (r *round) connect(ctx context.Context) (err error) {
	hub := r.Settings.GitHub
	r.remote = gitops.Remote{Name: r.Settings.Remote.Name, Token: strings.TrimSpace(os.Getenv(hub.TokenEnv))}
	wanted := [3]string{hub.Repo, hub.BaseURL, r.remote.Token}
	switch {
	case hub.Repo == "":
		r.hub, r.hubSettings, r.remote.Token = nil, [3]string{}, ""
	case r.remote.Token == "" && r.Settings.Role() == configs.Leader:
		return fmt.Errorf("%s is set and %s is not; put a token in it",
			configs.SettingName("github.repo"), hub.TokenEnv)
	case wanted != r.hubSettings:
		if r.hub, err = github.New(hub.Repo, hub.BaseURL, r.remote.Token); err != nil {
			return err
		}
		r.hubSettings = wanted
	}
	if r.hub != nil {
		r.remote.Site, r.remote.URL = r.hub.Site, r.hub.CloneURL()
	}
	r.tips, err = r.home.Repo.Fetch(ctx, r.remote,
		r.home.Branch, home.ProposalBranches+"/", ledger.Branch, r.queuePrefix())
	return err
}

func (r *round) localMain() (gitops.Hash, error) {
	return r.home.Repo.Resolve(gitops.Ref(r.home.Branch))
}

func (r *round) remoteMain() gitops.Hash { return r.tips[r.home.Branch] }

func (r *round) isPushed(ctx context.Context, commit gitops.Hash) (bool, error) {
	return r.home.Repo.Includes(ctx, r.remoteMain(), commit)
}

func (r *round) push(ctx context.Context, branch string, tip gitops.Hash) error {
	if r.tips[branch] == tip {
		return nil
	}
	err := r.home.Repo.Push(ctx, r.remote, gitops.Move{Branch: branch, Old: r.tips[branch], New: tip})
	if err != nil && strings.Contains(err.Error(), "to create or update workflow") { // GitHub's words, through git
		return fmt.Errorf("pushing %s: %w\nIt changes a workflow. A classic token needs the `workflow` scope "+
			"for that, and a fine-grained one write access to workflows", branch, err)
	} else if err != nil {
		return fmt.Errorf("pushing %s: %w", branch, err)
	}
	r.tips[branch] = tip
	return nil
}

func (r *round) catchUp(ctx context.Context, merges map[int]proposals.Merge) error {
	err := r.gate.CatchUp(ctx, r.remoteMain(), merges)
	if errors.Is(err, proposals.ErrDiverged) {
		return r.errDiverged()
	}
	return err
}

func (r *round) errDiverged() error {
	return fmt.Errorf("%s and %s/%[1]s have diverged, and neither is forced; join them with `git merge %[2]s/%[1]s`",
		r.home.Branch, r.remote.Name)
}

// hasTimeToWrite reports whether the round has time left for a write to GitHub. Its first write is always allowed.
func (r *round) hasTimeToWrite() bool {
	if r.until.IsZero() {
		r.until = time.Now().Add(writingTime)
	}
	r.unfinished = time.Now().After(r.until)
	return !r.unfinished
}
