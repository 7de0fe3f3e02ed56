package telegram

import (
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	. "assent/daemon/daemontest"
	"assent/gitops/private"
)

func TestACodeWorksOnceAndMayWaitForTheDaemon(t *testing.T) {
	t.Parallel()
	p := newPhone(t)
	printed := time.Now().Add(-time.Hour)
	code, inTime := p.invite(printed).Code, object{"date": printed.Add(time.Minute).Unix()}
	stored, _ := os.ReadFile(p.Home.Repo.Private(private.Telegram.Name))
	expect(t, "the code is stored", strings.Contains(string(stored), code), false)
	p.write(stranger, code, inTime, object{"chat": object{"id": -5, "type": "group"}})
	p.write(stranger, code, inTime, object{"forward_origin": object{"type": "hidden_user", "date": 1}})
	p.write(owner, strings.ToLower(code), inTime)
	p.write(stranger, code, inTime)
	p.start()
	p.awaitTaken()
	expect(t, "the owner", p.state().Owner, owner)

	next := p.invite(time.Now())
	expect(t, "the link", next.Link(), "https://t.me/assent_bot?start="+next.Code)
	expect(t, "the owner, until the next code is used", p.state().Owner, owner)
	if info, err := os.Stat(p.Home.Repo.Private(private.Telegram.Name)); runtime.GOOS != "windows" {
		expect(t, "stat", err, nil)
		expect(t, "the mode", info.Mode().Perm(), 0o600)
	}
}

func TestACodeEndsWithTimeOrWithWrongGuesses(t *testing.T) {
	t.Parallel()
	const code = "ABCDEFGHJKLM"
	now := time.Now()
	for name, c := range map[string]struct {
		guesses int
		sent    time.Time
		pairs   bool
	}{
		"just in time":    {maxGuesses - 1, now, true},
		"late":            {0, now.Add(time.Second), false},
		"guessed at much": {maxGuesses, now, false},
	} {
		s := state{Code: &pairing{Hash: hash(code), Expires: now}}
		for range c.guesses {
			s.pair(stranger, "/start AAAAAAAAAAAA", now)
			s.pair(stranger, "Hello?", now)
		}
		expect(t, name, s.pair(owner, code, c.sent), c.pairs)
	}
}

func TestUnpairingShutsTheOwnerOutAtOnce(t *testing.T) {
	t.Parallel()
	p := paired(t)
	_, card := p.propose()
	wasPaired, err := Unpair(t.Context(), p.Home)
	expect(t, "unpairing", wasPaired && err == nil, true)
	p.press(owner, card, "Approve")
	p.write(owner, "Hello")
	p.awaitTaken()
	p.stop()
	p.Expect(1, "pending")
	expect(t, "requests", len(p.Model.ChatRequests()), 0)
}

func TestAnotherBotStartsUnpairedAndANewerFormatIsRefused(t *testing.T) {
	t.Parallel()
	p := paired(t)
	p.stop()
	s, _ := newStore(p.Home.Repo, "777").read()
	expect(t, "another bot's owner and offset", s.Owner+s.Offset, 0)

	expect(t, "writing", os.WriteFile(p.Home.Repo.Private(private.Telegram.Name), []byte(`{"format":2}`), 0o600), nil)
	_, err := Invite(t.Context(), p.Home, time.Now())
	Mentions(t, err, "is in format 2")
}
