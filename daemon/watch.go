package daemon

import (
	"context"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"assent/daemon/gate/notify"
	"assent/gitops"
	"assent/gitops/ledger"
)

const (
	// glance is how often the refs' files are statted. Polling works on every
	// file system, and at this rate costs next to nothing.
	glance = 100 * time.Millisecond
	// sweep is how often the home is reconciled even though nothing seems to have
	// changed. It covers coarse timestamps, and a reviewer that died.
	sweep = 5 * time.Second
	// tidy is how often git is given the chance to pack its objects, and tidyEvents is
	// how many events of the ledger bring that forward.
	tidy, tidyEvents = time.Hour, 25
	// shrink is how often freed memory goes back to the system, which Go is slow to see to.
	shrink = 30 * time.Second
	// reviewers bounds the critic calls that nobody is waiting for.
	reviewers = 2
)

// Watch follows the repository until ctx ends: it records what is done with
// plain git, has the critic look at whatever is left waiting for it, keeps in step
// with the remote, and tells the owner what waits. The ledger's events up to the
// one with the ID after are not news.
func (d *Daemon) Watch(ctx context.Context, after int) {
	w := &watcher{Daemon: d, event: after, slots: make(chan struct{}, reviewers)}
	defer w.background.Wait()
	_, _ = d.Gate.Reconcile(ctx) // which tidies up after a loss of power; the first look reports any fault
	w.background.Go(func() { d.Remote.Keep(ctx) })
	w.background.Go(func() { notify.Watch(ctx, d.Home, d.Audit, after, d.Log) })
	ticker := time.NewTicker(glance)
	defer ticker.Stop()
	var fingerprint string
	var swept time.Time
	tidied, shrunk, tidiedAt := time.Now(), time.Now(), after
	for {
		if now := d.Gate.Fingerprint(); now != fingerprint || time.Since(swept) > sweep {
			fingerprint, swept = now, time.Now()
			w.report(ctx, w.look(ctx))
		}
		if time.Since(shrunk) > shrink {
			shrunk = time.Now()
			debug.FreeOSMemory()
		}
		// The fault may be a deleted ledger, whose commits git gc would remove for good.
		if (time.Since(tidied) > tidy || w.event >= tidiedAt+tidyEvents) && w.fault == "" {
			tidied, tidiedAt = time.Now(), w.event
			w.background.Go(func() { w.warn(ctx, d.Home.Repo.Tidy(ctx), "git gc failed") })
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

type watcher struct {
	*Daemon
	background sync.WaitGroup
	slots      chan struct{}
	reviewing  sync.Map // the proposals that a goroutine here is seeing to

	// What has been logged, so that each thing is said once.
	commit  gitops.Hash
	event   int
	notices []string
	noticed time.Time
	fault   string
}

func (w *watcher) look(ctx context.Context) error {
	news, err := w.Audit.NewsAfter(ctx, w.event)
	if err != nil {
		return err
	}
	for _, e := range news.Events {
		w.event = e.ID
		if e.Kind != ledger.EventClassified && e.Kind != ledger.EventPassed {
			w.Log.Info().Int("proposal", e.Proposal).Str("actor", e.Actor).Msg(string(e.Kind))
		}
	}
	for _, id := range news.Reviewing {
		w.review(ctx, id)
	}

	version, err := w.Home.Current(ctx)
	if err != nil {
		return err
	}
	if version.Commit != w.commit {
		w.commit = version.Commit
		w.Log.Info().Str("commit", w.commit.Short()).Str("playbook", version.Config.Active.Name).Msg("loaded")
	}
	// The notices cost a git status, which every move of a ref does not deserve.
	if version.Fault == nil && time.Since(w.noticed) < sweep {
		return nil
	}
	w.noticed = time.Now()
	notices := w.Home.Notices(ctx, version)
	for _, notice := range notices {
		if !slices.Contains(w.notices, notice) && ctx.Err() == nil {
			w.Log.Warn().Msg(notice)
		}
	}
	w.notices = notices
	return nil
}

func (w *watcher) review(ctx context.Context, id int) {
	if _, already := w.reviewing.LoadOrStore(id, true); already {
		return
	}
	w.background.Go(func() {
		defer w.reviewing.Delete(id)
		w.slots <- struct{}{}
		defer func() { <-w.slots }()
		_, err := w.Gate.FinishReview(ctx, id)
		w.warn(ctx, err, "a review could not be finished")
	})
}

func (w *watcher) report(ctx context.Context, err error) {
	if err == nil {
		w.fault = ""
	} else if err.Error() != w.fault {
		w.fault = err.Error()
		w.warn(ctx, err, "the home could not be reconciled")
	}
}

func (w *watcher) warn(ctx context.Context, err error, message string) {
	if err != nil && ctx.Err() == nil {
		w.Log.Error().Err(err).Msg(message)
	}
}
