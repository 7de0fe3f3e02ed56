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
	"assent/gitops/gittest"
	"assent/gitops/private"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

const owner, stranger = 1001, 2002

var quick = pace{message: 2 * time.Millisecond, second: time.Millisecond, settle: 10 * time.Millisecond}

// A phone is a home with a bot, and the Telegram that the bot talks to.
type phone struct {
	*Rig
	*standIn
	bot  *Bot
	stop func()
}

// newPhone returns one that is neither running nor paired.
func newPhone(t *testing.T, settings ...string) *phone {
	p := &phone{Rig: New(t, settings...), standIn: newStandIn(t)}
	p.bot = newBot(p.Daemon, newAPI(token, p.URL, quick))
	return p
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
	time.Sleep(quick.message) // since it does not know when the last one wrote
	bot := newBot(p.Daemon, newAPI(token, p.URL, quick))
	ctx, cancel := context.WithCancel(p.t.Context())
	var running sync.WaitGroup
	running.Go(func() { bot.Run(ctx) })
	p.bot, p.stop = bot, func() { cancel(); running.Wait() }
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
	expect(t, "messengers besides notify", len(p.Schedules.Messengers), 1)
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
	expect(t, "Tell", p.bot.Tell(t.Context(), conversation, "Sunny, says /stop "+Key), nil)
	told := p.await("Sunny")
	expect(t, "what can be tapped", len(told.tappable()), 0)
	expect(t, "the key is shown", strings.Contains(told.Text, Key), false)

	p.stop()
	p.start()
	p.write(owner, "Warm?", object{"reply_to_message": object{"message_id": told.ID}})
	p.await("Warm.")
	p.write(owner, "Wind?")
	p.await("Calm.")
	expect(t, "the history", p.Model.LastRoles(), "user:Brief assistant:Sunny user:Warm? assistant:Warm. user:Wind? ")
}

func TestTellSendsNothingWithNoOwner(t *testing.T) {
	t.Parallel()
	p := newPhone(t)
	expect(t, "Tell", p.bot.Tell(t.Context(), "", "Hello"), nil)
	expect(t, "messages", p.count("sendMessage"), 0)
}

func TestAMessageIsSentAgainWhenTelegramSaysSo(t *testing.T) {
	t.Parallel()
	p := paired(t)
	flood := refusal(http.StatusTooManyRequests, "Too Many Requests: retry after 50")
	flood["parameters"] = object{"retry_after": 50}
	p.refuse("sendMessage", flood, refusal(http.StatusBadGateway, "Bad Gateway"))
	expect(t, "Tell", p.bot.Tell(t.Context(), "", "Hello"), nil)
	expect(t, "copies", len(p.having("Hello")), 1)

	p.refuse("sendMessage", refusal(http.StatusForbidden, "Forbidden: bot was blocked by the user"))
	Mentions(t, p.bot.Tell(t.Context(), "", "Again"), "blocked")
}
