// Package outbox keeps what assent owes the owner on disk, until a service such as Telegram has taken it.
//
// Each service has a [Queue], which sends in order. A message is sent first and recorded as sent afterwards. So none
// is lost, and one comes twice only if the process dies between those steps, or the service's answer is lost.
// A queue gives a message up only if the service refuses it for good, or has failed for a week. It then says so.
//
// A letter is one file, and holds the messages that were queued together. So the cost of a letter does not depend on
// how many others wait.
package outbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/private"
	"assent/texts"

	"github.com/rs/zerolog"
)

// A Box is the outbox of one home. It is safe for concurrent use, also by several processes.
type Box struct {
	home *home.Home
	log  zerolog.Logger

	mu      sync.Mutex
	queues  []queue
	lastKey string // of the newest letter
}

// queue is a [Queue] of any kind of message.
type queue interface {
	stage(ctx context.Context, key string, r Report) error
	run(ctx context.Context)
	flush(ctx context.Context) (wait time.Duration)
	wake()
}

// New returns a home's outbox, which has no queue until [Open] adds one.
func New(h *home.Home, log zerolog.Logger) *Box { return &Box{home: h, log: log} }

// A Report is a text that the owner has not just asked for, such as a reminder. It goes to every service.
type Report struct {
	Title        string
	Text         string // Markdown, which a model may have written
	Conversation string // where the page has it, or ""
}

// A letter is the stored form of messages that were queued together.
type letter[M any] struct {
	Queued       time.Time `json:"queued"`
	Conversation string    `json:"conversation,omitempty"` // of a report
	Messages     []M       `json:"messages"`               // those that are not yet sent
	Failure      string    `json:"failure,omitempty"`      // why a report could not be composed
}

// Run sends what is queued, until ctx ends.
func (b *Box) Run(ctx context.Context) {
	b.eachQueue(func(q queue) { q.run(ctx) })
}

// Flush sends what is queued, for a command that does not [Box.Run]. It leaves what a service does not take at once.
func (b *Box) Flush(ctx context.Context) {
	b.eachQueue(func(q queue) { q.flush(ctx) })
}

func (b *Box) eachQueue(work func(queue)) {
	var running sync.WaitGroup
	for _, q := range b.openQueues() {
		running.Go(func() { work(q) })
	}
	running.Wait()
}

func (b *Box) openQueues() []queue {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.queues
}

// Stage writes a report for every service, in place of any that key already has, but does not queue it yet. The caller
// records that its work is done, and then calls [Box.Release]. After a crash it can tell from its own record whether
// to release the report or to make it again, so the report is queued exactly once.
func (b *Box) Stage(ctx context.Context, key string, r Report) error {
	r.Title, r.Text = b.home.Mask(texts.Clean(r.Title)), b.home.Mask(texts.Clean(r.Text))
	for _, q := range b.openQueues() {
		if err := q.stage(ctx, key, r); err != nil {
			return err
		}
	}
	return nil
}

// Release queues what is staged under key, if anything is.
func (b *Box) Release(key string) error {
	return b.eachStaged(key, func(service, staged string) error {
		waiting := waitingLetter[json.RawMessage](b, service, b.nextKey()).Path()
		dir := filepath.Dir(waiting)
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return err
		}
		defer b.wake()
		defer gitops.SyncDir(dir)
		return os.Rename(staged, waiting)
	})
}

// Discard deletes what is staged under key, if anything is.
func (b *Box) Discard(key string) error {
	return b.eachStaged(key, func(_, staged string) error { return os.Remove(staged) })
}

func (b *Box) eachStaged(key string, work func(service, path string) error) (err error) {
	for _, service := range b.services(private.OutboxStaged) {
		if staged := stagedLetter[json.RawMessage](b, service, key); staged.Exists() {
			err = errors.Join(err, work(service, staged.Path()))
		}
	}
	return err
}

func (b *Box) wake() {
	for _, q := range b.openQueues() {
		q.wake()
	}
}

// nextKey returns a letter's key, which sorts after that of every waiting letter, even if the clock was set back.
func (b *Box) nextKey() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.lastKey == "" {
		for _, service := range b.services(private.OutboxWaiting) {
			for _, key := range b.waitingKeys(service) {
				b.lastKey = max(b.lastKey, key)
			}
		}
	}
	var last int64
	_, _ = fmt.Sscanf(b.lastKey, "%x", &last) // it stays 0 if there is no letter
	b.lastKey = fmt.Sprintf("%016x-%d", max(last+1, b.home.Clock.Now().UnixMicro()), os.Getpid())
	return b.lastKey
}

func waitingLetter[M any](b *Box, service, key string) private.File[letter[M]] {
	return private.In[letter[M]](b.home.Repo.Private(), private.OutboxWaiting, service, key)
}

func stagedLetter[M any](b *Box, service, key string) private.File[letter[M]] {
	return private.In[letter[M]](b.home.Repo.Private(), private.OutboxStaged, service, key)
}

// services returns the services that have had a letter of a kind, whether or not this process can reach them.
func (b *Box) services(kind private.Kind) (names []string) {
	folder, _, _ := strings.Cut(kind.Name, "*")
	entries, _ := os.ReadDir(b.home.Repo.Private(folder)) // there is no folder before the first letter
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

// waitingKeys returns the keys of a service's letters, oldest first.
func (b *Box) waitingKeys(service string) []string {
	return private.Keys(b.home.Repo.Private(), private.OutboxWaiting, service)
}
