package outbox_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "assent/daemon/daemontest"
	"assent/daemon/gate/outbox"
	"assent/gitops/gittest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

// A post is a home with one service, which takes a report word by word.
type post struct {
	*Rig
	clock    *Clock
	queue    *outbox.Queue[string]
	refusals map[string]error // by message
	sent     []string
}

func newPost(t *testing.T) *post {
	p := &post{Rig: New(t), clock: NewClock(time.Now(), 0), refusals: map[string]error{}}
	p.restart()
	return p
}

func (p *post) restart() {
	p.Rig = p.Reopen()
	p.Home.Clock = p.clock
	p.queue = outbox.Open(p.Outbox, "the post", p)
}

func (*post) IsReady(context.Context) bool { return true }

func (p *post) Compose(_ context.Context, r outbox.Report) ([]string, error) {
	if r.Text == "impossible" {
		return nil, errors.New("no address")
	}
	return strings.Fields(r.Text), nil
}

func (p *post) Send(_ context.Context, message string) error {
	if p.refusals[message] == nil {
		p.sent = append(p.sent, message)
	}
	return p.refusals[message]
}

func (p *post) must(err error) {
	p.T.Helper()
	if err != nil {
		p.T.Fatal(err)
	}
}

// after lets time pass, and checks all that has been sent by then.
func (p *post) after(d time.Duration, want string) {
	p.T.Helper()
	p.clock.Set(p.clock.Now().Add(d))
	p.Outbox.Flush(p.T.Context())
	if got := strings.Join(p.sent, " "); got != want {
		p.T.Fatalf("it has sent %q, want %q", got, want)
	}
}

func (p *post) notices() string {
	version, _ := p.Home.Current(p.T.Context())
	return strings.Join(p.Home.Notices(p.T.Context(), version), "\n")
}

func TestALetterGoesOnWhereItStoppedAndNoSoonerThanTheServiceAsked(t *testing.T) {
	t.Parallel()
	p := newPost(t)
	p.refusals["b"] = outbox.Failure{Err: errors.New("slow down"), RetryAfter: time.Hour}
	p.must(p.queue.Put("a", "b"))
	p.must(p.queue.Put("c"))
	p.after(0, "a")
	clear(p.refusals)
	p.restart()
	p.after(59*time.Minute, "a")
	Mentions(t, p.Outbox.Problems(), "2 messages not yet sent to the post", "slow down")
	p.after(time.Minute, "a b c")
	if problems := p.Outbox.Problems(); problems != nil {
		t.Error(problems)
	}
}

func TestAClockThatIsSetBackNeitherReordersNorStallsTheQueue(t *testing.T) {
	t.Parallel()
	p := newPost(t)
	p.refusals["a"] = errors.New("no network")
	p.must(p.queue.Put("a"))
	p.after(0, "")
	clear(p.refusals)
	p.clock.Set(p.clock.Now().Add(-30 * time.Hour))
	p.restart()
	p.must(p.queue.Put("b"))
	p.after(0, "a b")
}

func TestAStagedReportIsSentOnlyOnceItIsReleasedAndHasNoSecret(t *testing.T) {
	t.Parallel()
	p := newPost(t)
	p.must(p.Outbox.Stage(t.Context(), "kept", outbox.Report{Text: "draft"}))
	p.must(p.Outbox.Stage(t.Context(), "kept", outbox.Report{Text: Key[:10] + "\u202c" + Key[10:]}))
	p.must(p.Outbox.Stage(t.Context(), "dropped", outbox.Report{Text: "never"}))
	p.after(0, "")
	p.restart()
	p.must(errors.Join(p.Outbox.Discard("dropped"), p.Outbox.Release("dropped")))
	p.must(errors.Join(p.Outbox.Release("kept"), p.Outbox.Release("kept")))
	p.after(0, p.Home.Mask(Key))
}

func TestAMessageIsGivenUpOnlyAfterAWeekOfFailuresAndOutLoud(t *testing.T) {
	t.Parallel()
	p := newPost(t)
	p.refusals["a"], p.refusals["1"] = errors.New("no network"), errors.New("still none")
	p.must(p.Outbox.Stage(t.Context(), "key", outbox.Report{Text: "a", Conversation: "chat"}))
	p.must(p.Outbox.Release("key"))
	p.after(8*24*time.Hour, "") // the machine was off, and its network is not up yet
	if notices := p.notices(); notices != "" {
		t.Error(notices)
	}
	for range 59 {
		p.after(2*time.Minute, "")
	}
	Mentions(t, p.notices(), "messages to the post are kept until they can be sent: no network")
	p.after(2*time.Minute, "")
	p.restart()
	p.after(2*time.Minute, "")
	const news = "1 message could not be sent to the post, and assent has given up: no network"
	Mentions(t, p.notices(), news)
	Mentions(t, p.Outbox.Problems(), news)

	clear(p.refusals)
	p.clock.Set(p.clock.Now().Add(2 * time.Minute))
	p.Outbox.Flush(t.Context())
	p.Outbox.Flush(t.Context())
	if told := strings.Join(p.sent, " "); strings.Count(told, news) != 1 || p.notices() != "" {
		t.Errorf("it has sent %q, and warns %q", told, p.notices())
	}
	Mentions(t, p.Outbox.Undelivered()["chat"], "given up: no network")
}

func TestADamagedLetterStopsNoOtherAndANewerOneIsKept(t *testing.T) {
	t.Parallel()
	p := newPost(t)
	for _, message := range []string{"a", "b", "c"} {
		p.must(p.queue.Put(message))
	}
	files, _ := filepath.Glob(p.Home.Repo.Private("outbox", "waiting", "*", "*"))
	p.must(os.WriteFile(files[0], []byte("{"), 0o600))
	p.must(os.WriteFile(files[2], []byte(`{"format":2}`), 0o600))
	p.after(0, "b")
	Mentions(t, fmt.Sprint(p.Outbox.Problems()), "upgrade assent", "is damaged")
}

func TestAnEndlessPauseIsWarnedOfAndEndsAfterADay(t *testing.T) {
	t.Parallel()
	p := newPost(t)
	p.refusals["a"] = outbox.Failure{Err: errors.New("slow down"), RetryAfter: 1_800_000_000 * time.Second}
	p.must(p.queue.Put("a"))
	p.after(0, "")
	Mentions(t, p.notices(), "slow down")
	clear(p.refusals)
	p.after(24*time.Hour, "a")
}

func TestAReportThatCannotBeComposedIsGivenUpOutLoudAndFailsNoRun(t *testing.T) {
	t.Parallel()
	p := newPost(t)
	p.must(p.Outbox.Stage(t.Context(), "key", outbox.Report{Text: "impossible"}))
	p.must(p.Outbox.Release("key"))
	p.Outbox.Flush(t.Context())
	Mentions(t, strings.Join(p.sent, " "), "has given up: no address")
}

func TestAQueueIsNotEmptyWhileLettersOfAnEarlierProcessWait(t *testing.T) {
	t.Parallel()
	p := newPost(t)
	p.must(p.queue.Put("a"))
	p.restart()
	wasEmpty := p.queue.IsEmpty()
	p.after(0, "a")
	if wasEmpty || !p.queue.IsEmpty() {
		t.Errorf("it was empty: %v, and is: %v", wasEmpty, p.queue.IsEmpty())
	}
}
