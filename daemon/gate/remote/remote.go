// Package remote keeps a home in step with a git remote, and with GitHub.
//
// It has no protocol, and keeps no record of its work. Each round reads what
// the home and the remote have, and does what is missing, so a round may fail
// anywhere and the next one catches up. Nothing but a proposal's own branch is
// ever forced.
//
// The remote is not a boundary: whoever can push its main branch is an owner.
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
	home    *home.Home
	gate    *proposals.Service
	audit   *audit.Reader
	log     zerolog.Logger
	failing atomic.Bool
	away    atomic.Bool // the remote could not even be read
	turn    chan struct{}

	// These are kept from round to round, by whoever has the turn.
	hub     *github.Client
	hubFor  [3]string
	offered map[gitops.Hash]bool // the tips that had nothing new
	marked  map[string]string    // by branch of someone else's, the commit and the status that it was given
}

// New returns a link, and has the gate ask it before a decision.
func New(h *home.Home, gate *proposals.Service, log zerolog.Logger) *Link {
	l := &Link{
		home: h, gate: gate, audit: audit.New(gate), log: log,
		marked: map[string]string{}, turn: make(chan struct{}, 1),
	}
	gate.SetRemotePull(l.pullBeforeDecision)
	return l
}

// IsFailing reports whether the latest round failed.
func (l *Link) IsFailing() bool { return l.failing.Load() }

// Keep syncs at every poll and after every change here, until ctx ends.
func (l *Link) Keep(ctx context.Context) {
	for fault := ""; ctx.Err() == nil; {
		changed, poll := l.gate.Changed(), time.Minute
		err := l.Sync(ctx)
		if l.failing.Store(err != nil); err == nil && fault != "" {
			l.log.Info().Msg("in step with the remote again")
		}
		if fault = ""; err != nil && ctx.Err() == nil {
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

// Sync does all that is due. In a home that neither leads nor follows, that is nothing.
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
			time.Sleep(50 * time.Millisecond) // for whoever waits for the turn
		}
	}
	return err
}

// Check says what would keep a sync from working, and changes no branch.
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
	// writingTime bounds a round's slow writes to GitHub, so that a decision can run.
	writingTime = 2 * time.Second
	// pullTimeout is how long an unreachable remote can delay a decision.
	pullTimeout = 15 * time.Second
)

// pullBeforeDecision pulls the remote's decisions before a local one, so that main does not
// diverge. If the remote is unreachable, it uses what was last known.
func (l *Link) pullBeforeDecision(ctx context.Context) (protectedAt string) {
	version, err := l.home.Current(ctx)
	if err != nil || version.Config.Settings.Role() != configs.Leader {
		return ""
	}
	if err = errors.New("it was away when last asked"); !l.away.Load() {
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
	tips       map[string]gitops.Hash // the remote's
	pulls      map[string]github.Pull // the open ones from proposal/ branches, by branch
	ordinary   []github.Pull          // the other open ones
	rules      github.Rules
	merged     map[int]bool // the proposals that GitHub has merged, and main may yet lack
	until      time.Time    // when it stops writing to GitHub
	unfinished bool
}

func (l *Link) inRound(ctx context.Context, work func(*round) error) error {
	version, err := l.home.Current(ctx)
	if err != nil || version.Config.Settings.Role() == configs.Alone {
		return err
	}
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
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
	if l.away.Store(err != nil); err == nil {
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
	switch wanted := [3]string{hub.Repo, hub.BaseURL, r.remote.Token}; {
	case hub.Repo == "":
		r.hub, r.hubFor, r.remote.Token = nil, [3]string{}, ""
	case r.remote.Token == "" && r.Settings.Role() == configs.Leader:
		return fmt.Errorf("%s is set and %s is not; put a token in it",
			configs.SettingName("github.repo"), hub.TokenEnv)
	case wanted != r.hubFor:
		if r.hub, err = github.New(hub.Repo, hub.BaseURL, r.remote.Token); err != nil {
			return err
		}
		r.hubFor = wanted
	}
	if r.hub != nil {
		r.remote.Site, r.remote.URL = r.hub.Site, r.hub.CloneURL()
	}
	r.tips, err = r.home.Repo.Fetch(ctx, r.remote, r.home.Branch, home.ProposalBranches+"/", ledger.Branch)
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
	if err := r.home.Repo.Push(ctx, r.remote, gitops.Move{Branch: branch, Old: r.tips[branch], New: tip}); err != nil {
		return fmt.Errorf("pushing %s: %w%s", branch, err, adviceOnPush(err))
	}
	r.tips[branch] = tip
	return nil
}

func adviceOnPush(err error) string {
	if !strings.Contains(err.Error(), "to create or update workflow") {
		return ""
	}
	return "\nIt changes a workflow. A classic token needs the `workflow` scope for that, " +
		"and a fine-grained one write access to workflows"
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

// mayWrite reports whether time is left for a write to GitHub. The first always may.
func (r *round) mayWrite() bool {
	if r.until.IsZero() {
		r.until = time.Now().Add(writingTime)
	}
	r.unfinished = time.Now().After(r.until)
	return !r.unfinished
}
