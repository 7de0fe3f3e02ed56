package outbox

import (
	"context"
	"errors"
	"os"
	"sync/atomic"
	"time"

	"assent/gitops"
	"assent/gitops/private"
)

// A Service carries messages of the type M to the owner. An M is stored as JSON, and must hold no secret.
type Service[M any] interface {
	// IsReady reports whether this process is set up to send. If it is not, the queue is left as it is.
	IsReady(ctx context.Context) bool
	// Compose returns the messages that carry a report, or none if there is nobody to send them to.
	Compose(ctx context.Context, r Report) ([]M, error)
	// Send makes one attempt, no sooner than the service's rate limit allows. A [Failure] says more about an error.
	Send(ctx context.Context, message M) error
}

// A Failure is an error that says whether and when to send again. Any other error is tried again after a pause.
type Failure struct {
	Err        error
	RetryAfter time.Duration // as the service has asked, or 0
	IsFinal    bool          // the service will never take this message
}

func (f Failure) Error() string { return f.Err.Error() }

func (f Failure) Unwrap() error { return f.Err }

// Backoff returns the pause after a number of failures in a row, of which err is the last. It is the time that the
// service has asked for, or else one that doubles up to about a minute.
func Backoff(err error, failures int) time.Duration {
	if f, _ := errors.AsType[Failure](err); f.RetryAfter > 0 {
		return min(f.RetryAfter, maxPause)
	}
	return time.Second << min(failures-1, 6)
}

const (
	// maxAge is how long a letter is tried.
	maxAge = 7 * 24 * time.Hour
	// maxPause limits the pause that a service can ask for, since some send a date in place of a number of seconds.
	maxPause = 24 * time.Hour
	// idleWait is how often a queue looks for letters that another process has left.
	idleWait = 15 * time.Second
	// gracePeriod is how long a message that is on its way may still take, once the daemon is stopping.
	gracePeriod = 5 * time.Second
)

// A Queue holds the messages for one service.
type Queue[M any] struct {
	box     *Box
	name    string
	service Service[M]
	added   chan struct{}
	isBusy  atomic.Bool
}

// Open adds a service's queue to the box, before the box is run. The name is both stored and shown to the owner.
func Open[M any](b *Box, name string, service Service[M]) *Queue[M] {
	q := &Queue[M]{box: b, name: name, service: service, added: make(chan struct{}, 1)}
	q.isBusy.Store(true) // until it has looked at the disk
	b.mu.Lock()
	defer b.mu.Unlock()
	b.queues = append(b.queues, q)
	return q
}

// Put queues messages. Once it has returned nil, they are on the disk.
func (q *Queue[M]) Put(messages ...M) error {
	if len(messages) == 0 {
		return nil
	}
	defer q.wake()
	l := letter[M]{Queued: q.box.home.Clock.Now(), Messages: messages}
	return waitingLetter[M](q.box, q.name, q.box.nextKey()).Write(l)
}

// IsEmpty reports whether nothing waits, so that a message sent past the queue would overtake none.
func (q *Queue[M]) IsEmpty() bool { return !q.isBusy.Load() }

// PauseLeft returns how much longer the service is to be left alone, after a failure in this process or an earlier one.
func (q *Queue[M]) PauseLeft() time.Duration {
	st, _ := q.box.statusFile(q.name).Read() // a damaged status holds no pause
	return st.waitLeft(q.box.home.Clock.Now())
}

func (q *Queue[M]) wake() {
	q.isBusy.Store(true)
	select {
	case q.added <- struct{}{}:
	default:
	}
}

func (q *Queue[M]) stage(ctx context.Context, key string, r Report) error {
	messages, err := q.service.Compose(ctx, r)
	l := letter[M]{Queued: q.box.home.Clock.Now(), Conversation: r.Conversation, Messages: messages}
	if err != nil { // the other services still get the report, and this one gives it up out loud
		l.Failure = q.box.home.Mask(err.Error())
	} else if len(messages) == 0 {
		return nil
	}
	return stagedLetter[M](q.box, q.name, key).Write(l)
}

func (q *Queue[M]) run(ctx context.Context) {
	for ctx.Err() == nil {
		wait := q.flush(ctx)
		added := q.added
		if wait > 0 {
			added = nil // a new letter is no reason to try sooner
		}
		if wait == 0 || wait > idleWait { // a timer does not notice that the machine slept
			wait = idleWait
		}
		select {
		case <-ctx.Done():
		case <-added:
		case <-q.box.home.Clock.After(wait):
		}
	}
}

// flush sends the waiting letters until one fails. It returns how long to wait before that is tried again, or 0.
func (q *Queue[M]) flush(ctx context.Context) (wait time.Duration) {
	if !q.service.IsReady(ctx) {
		return 0
	}
	file := q.box.statusFile(q.name)
	if len(q.box.waitingKeys(q.name)) == 0 && !file.Exists() {
		q.isBusy.Store(len(q.added) > 0)
		return 0
	}
	q.isBusy.Store(true)
	lock, err := gitops.LockFile(ctx, file.LockPath())
	if err != nil {
		q.logError(ctx, err, "the outbox cannot be opened")
		return idleWait
	}
	defer lock.Close()
	st, _ := file.Read() // a damaged status costs only the count of failures
	defer func() { q.box.warn(q.name, st) }()
	if wait = st.waitLeft(q.box.home.Clock.Now()); wait > 0 {
		return wait
	}

	err = q.sendAll(ctx, &st)
	q.isBusy.Store(err != nil || len(q.added) > 0)
	switch {
	case err == nil:
		st = status{Lost: st.Lost}
	case ctx.Err() != nil && !errors.As(err, new(Failure)): // this process is stopping, which is no fault
	default:
		if st.Failures == 0 {
			q.logError(ctx, err, "a message could not be sent yet; it is kept, and tried again")
		}
		st.fail(err, q.box.home.Mask(err.Error()), q.box.home.Clock.Now())
	}
	q.logError(ctx, q.box.save(file, st), "the outbox's status cannot be written")
	return st.Wait
}

// sendAll sends the waiting letters, and then tells the owner of any that were given up.
func (q *Queue[M]) sendAll(ctx context.Context, st *status) error {
	for _, key := range q.box.waitingKeys(q.name) {
		if err := q.sendLetter(ctx, waitingLetter[M](q.box, q.name, key), st); err != nil {
			return err
		}
	}
	if st.Untold == 0 {
		return nil
	}
	messages, err := q.service.Compose(ctx, Report{Title: "Not delivered", Text: st.lossNotice(q.name)})
	for _, m := range messages {
		if err == nil {
			err = q.send(ctx, m)
		}
	}
	return err
}

func (q *Queue[M]) sendLetter(ctx context.Context, file private.File[letter[M]], st *status) error {
	l, err := file.Read()
	if errors.Is(err, private.ErrNewer) {
		return err
	} else if err != nil {
		q.giveUp(ctx, st, "", errors.New("its file in the outbox is damaged"))
		return os.Rename(file.Path(), file.Path()+".damaged")
	}
	if l.Failure != "" {
		q.giveUp(ctx, st, l.Conversation, errors.New(l.Failure))
	}
	for len(l.Messages) > 0 {
		err := q.send(ctx, l.Messages[0])
		failure, _ := errors.AsType[Failure](err)
		switch {
		case err == nil:
			st.recover()
		case failure.IsFinal, ctx.Err() == nil && st.isHopeless(l.Queued, q.box.home.Clock.Now()):
			q.giveUp(ctx, st, l.Conversation, err)
		default:
			return err
		}
		l.Messages = l.Messages[1:]
		if len(l.Messages) == 0 {
			break
		}
		if err := file.Write(l); err != nil {
			return err
		}
	}
	return file.Remove()
}

func (q *Queue[M]) send(ctx context.Context, message M) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return q.service.Send(ctx, message)
}

// giveUp records the loss of a message, before that is removed from its letter.
func (q *Queue[M]) giveUp(ctx context.Context, st *status, conversation string, why error) {
	q.logError(ctx, why, "a message is given up")
	st.lose(conversation, q.box.home.Mask(why.Error()))
	q.logError(ctx, q.box.statusFile(q.name).Write(*st), "the outbox's status cannot be written")
}

func (q *Queue[M]) logError(ctx context.Context, err error, what string) {
	if err != nil && ctx.Err() == nil {
		q.box.log.Error().Err(err).Str("service", q.name).Msg(what)
	}
}

// WithGracePeriod returns a context that ends a few seconds after ctx. A request that is cancelled may still arrive,
// and would then be sent again, so a [Service] makes its requests with this.
func WithGracePeriod(ctx context.Context) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(gracePeriod, cancel) })
	return later, func() { stop(); cancel() }
}
