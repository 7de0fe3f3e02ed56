package telegram

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"assent/configs"
	. "assent/daemon/daemontest"
	"assent/daemon/gate/outbox"
	"assent/gitops/gittest"
	"assent/gitops/private"
)

func TestMain(m *testing.M) {
	if spec := os.Getenv(daemonVariable); spec != "" {
		serveUntilKilled(spec)
	}
	os.Exit(gittest.Main(m))
}

const owner, stranger = 1001, 2002

// speed is how much faster than real time the bot's clock runs.
const speed = 200

// A phone is a home with a bot, and the Telegram that the bot talks to.
type phone struct {
	*Rig
	*standIn
	bot  *Bot
	stop func()
}

// newPhone returns one that is neither running nor paired.
func newPhone(t *testing.T, settings ...string) *phone {
	clock := NewClock(time.Now(), speed)
	p := &phone{Rig: New(t, settings...), standIn: newStandIn(t, clock)}
	p.restart()
	return p
}

// restart replaces the bot and the outbox with ones that know only what is stored.
func (p *phone) restart() {
	p.Home.Clock = p.clock
	p.Outbox = outbox.New(p.Home, p.Log)
	p.bot = newBot(p.Daemon, newAPI(token, p.URL, p.clock))
}

// tell queues a report, as a scheduled run does.
func (p *phone) tell(conversation, text string) {
	p.t.Helper()
	report := outbox.Report{Title: "Reminder", Text: text, Conversation: conversation}
	expect(p.t, "staging", p.Outbox.Stage(p.t.Context(), "test", report), nil)
	expect(p.t, "releasing", p.Outbox.Release("test"), nil)
}

func paired(t *testing.T) *phone {
	p := newPhone(t)
	p.pair()
	return p
}

func (p *phone) pair() {
	p.start()
	p.write(owner, "/start "+p.invite(time.Now()).Code)
	p.await("Paired")
}

// start runs a bot that knows only what is stored.
func (p *phone) start() {
	<-p.clock.After(messageGap) // since it does not know when the last one wrote
	p.restart()
	bot, box := p.bot, p.Outbox
	ctx, cancel := context.WithCancel(p.t.Context())
	var running sync.WaitGroup
	running.Go(func() { bot.Run(ctx) })
	running.Go(func() { box.Run(ctx) })
	p.stop = func() { cancel(); running.Wait() }
	p.t.Cleanup(p.stop)
}

func (p *phone) invite(now time.Time) Invitation {
	p.t.Helper()
	invitation, err := Invite(p.t.Context(), p.Home, now)
	if err != nil {
		p.t.Fatal(err)
	}
	return invitation
}

func (p *phone) state() state {
	p.t.Helper()
	s, err := p.bot.store.read()
	if err != nil {
		p.t.Fatal(err)
	}
	return s
}

// await returns the latest message with a passage, once there is one.
func (p *phone) await(passage string) shown {
	p.t.Helper()
	var found []shown
	Eventually(p.t, "a message has "+passage, func() bool { found = p.having(passage); return len(found) > 0 })
	return found[len(found)-1]
}

// replyTo returns the fields of a reply to a message of the bot's, once the bot has recorded what that belongs to.
func (p *phone) replyTo(m shown) object {
	p.t.Helper()
	Eventually(p.t, "the message is recorded", func() bool {
		s := p.state()
		return s.Threads[m.ID] != "" || s.proposalShownBy(m.ID) != 0
	})
	return object{"reply_to_message": object{"message_id": m.ID, "text": m.Text, "from": object{"id": 4242}}}
}

// awaitTaken waits until the bot has confirmed every update.
func (p *phone) awaitTaken() {
	p.t.Helper()
	Eventually(p.t, "every update is taken", func() (none bool) {
		p.locked(func() { none = len(p.updates) == 0 })
		return none
	})
}

func (p *phone) awaitSpentButton() {
	p.t.Helper()
	Eventually(p.t, "a press is turned down", func() (is bool) {
		p.locked(func() { is = slices.Contains(p.toasts, expiredButton) })
		return is
	})
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestWithNoTokenNothingRunsOrIsStored(t *testing.T) {
	t.Parallel()
	p := newPhone(t, "telegram: {token_env: ASSENT_TEST_UNSET}")
	bot := NewBot(t.Context(), p.Daemon)
	bot.Run(t.Context())
	_, err := os.Stat(p.Home.Repo.Private(private.Telegram.Name))
	expect(t, "there is no state", os.IsNotExist(err), true)
}

func TestCheckNamesTheBotOrSaysWhatIsWrongWithoutTheToken(t *testing.T) {
	p := paired(t)
	var settings configs.Settings
	settings.Telegram.TokenEnv, settings.Telegram.BaseURL = "ASSENT_TEST_BOT", p.URL
	check := func(token string) (Status, error) {
		t.Setenv("ASSENT_TEST_BOT", token)
		status, err := Check(t.Context(), p.Home, settings)
		if err != nil && strings.Contains(err.Error(), "secret") {
			t.Errorf("the token is in: %v", err)
		}
		return status, err
	}
	status, _ := check(token)
	expect(t, "the status", status, Status{Bot: "assent_bot", Paired: true})
	_, err := check("4242:wrong_secret")
	Mentions(t, err, "Unauthorized", "BotFather")
	_, err = check("a secret")
	Mentions(t, err, "ASSENT_TEST_BOT does not hold a bot's token")

	p.refuse("getWebhookInfo", success(object{"url": "https://old.example/secret"}))
	_, err = check(token)
	Mentions(t, err, "has a webhook", "old.example", "deleteWebhook")

	p.refuse("getMe", refusal(http.StatusNotFound, "Nothing is at /bot"+token))
	_, err = check(token)
	Mentions(t, err, "Nothing is at")
	dropping := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		panic(http.ErrAbortHandler)
	}))
	defer dropping.Close()
	settings.Telegram.BaseURL = dropping.URL
	_, err = check(token)
	Mentions(t, err, "calling Telegram's getMe")
}

func TestAReplyToAnUnaskedMessageContinuesItsConversation(t *testing.T) {
	t.Parallel()
	p := paired(t)
	p.Model.Chat(Say("Sunny."), Say("Warm."), Say("Calm."))
	conversation := p.Converse("", "Brief me")
	p.tell(conversation, "Sunny, says /stop "+Key)
	told := p.await("Sunny")
	expect(t, "what can be tapped", len(told.tappable()), 0)
	expect(t, "the key is shown", strings.Contains(told.Text, Key), false)

	p.stop()
	p.start()
	p.write(owner, "Warm?", p.replyTo(told))
	p.await("Warm.")
	p.write(owner, "Wind?")
	p.await("Calm.")
	expect(t, "the history", p.Model.LastRoles(), "user:Brief assistant:Sunny user:(The  assistant:Warm. user:Wind? ")
}
