package daemon

import (
	"context"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"assent/gitops"
	"assent/gitops/ledger"
)

const (
	// pollEvery is how often the refs' files are checked for changes. Polling works on every file system, and at
	// this rate costs next to nothing.
	pollEvery = 100 * time.Millisecond
	// reconcileEvery is how often the home is reconciled even though nothing seems to have changed. That covers
	// coarse timestamps, and a review whose process died.
	reconcileEvery = 5 * time.Second
	// `git gc --auto` runs after gcEvery, or after gcEvents events in the ledger if that is sooner.
	gcEvery, gcEvents = time.Hour, 25
	// freeMemoryEvery is how often freed memory goes back to the system. Left to itself, Go is slow to return it.
	freeMemoryEvery = 30 * time.Second
	// maxReviews is how many reviews run in the background at once.
	maxReviews = 2
)

// Watch follows the repository until ctx ends: it records what is done with
// plain git, has the critic look at whatever is left waiting for it, keeps in step
// with the remote, and sends the owner what is in the outbox. The ledger's events up to the
// one with the ID after are not logged.
func (d *Daemon) Watch(ctx context.Context, after int) {
	w := &watcher{Daemon: d, event: after, slots: make(chan struct{}, maxReviews)}
	defer w.background.Wait()
	_, _ = d.Gate.Reconcile(ctx) // recovers from a loss of power; the first check reports any fault
	w.background.Go(func() { d.Remote.Keep(ctx) })
	w.background.Go(func() { d.notifier.Watch(ctx) })
	w.background.Go(func() { d.Outbox.Run(ctx) })
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	var fingerprint string
	var checkedAt time.Time
	gcAt, freedAt, gcAtEvent := time.Now(), time.Now(), after
	for {
		if now := d.Gate.Fingerprint(); now != fingerprint || time.Since(checkedAt) > reconcileEvery {
			fingerprint, checkedAt = now, time.Now()
			w.report(ctx, w.check(ctx))
		}
		if time.Since(freedAt) > freeMemoryEvery {
			freedAt = time.Now()
			debug.FreeOSMemory()
		}
		// A fault may be a deleted ledger, whose commits git gc would remove for good.
		if (time.Since(gcAt) > gcEvery || w.event >= gcAtEvent+gcEvents) && w.fault == "" {
			gcAt, gcAtEvent = time.Now(), w.event
			w.background.Go(func() { w.warn(ctx, d.Home.Repo.GC(ctx), "git gc failed") })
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
	slots      chan struct{} // holds a value for each running review
	reviewing  sync.Map      // the IDs of the proposals that are being reviewed here

	// What has been logged, so that each thing is said once.
	commit  gitops.Hash
	event   int
	notices []string
	noticed time.Time
	fault   string
}

// check logs what has happened since the last check, and starts the reviews that are due.
func (w *watcher) check(ctx context.Context) error {
	if _, err := w.Gate.WriteApplied(ctx); err != nil { // after a merge by hand in the guard's home
		return err
	}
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
	// The notices cost a git status, which is too much for every move of a ref.
	if version.Fault == nil && time.Since(w.noticed) < reconcileEvery {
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
