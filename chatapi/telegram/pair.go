package telegram

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"assent/daemon/home"
)

const (
	// CodeLife is how long a pairing code works.
	CodeLife = 15 * time.Minute
	// codeLength is in base-32 characters, so a code has 60 bits.
	codeLength = 12
	// maxGuesses is how many wrong guesses, from anyone, cancel the code.
	maxGuesses = 10
)

// A pairing is a pairing code that has not been used yet.
type pairing struct {
	Hash    string    `json:"hash"`
	Expires time.Time `json:"expires"`
	Guesses int       `json:"guesses,omitempty"`
}

func hash(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// An Invitation is a one-time code that makes the Telegram user who sends it the owner.
type Invitation struct {
	Code string // to send to the bot
	Bot  string // the bot's user name, or "" if no daemon has stored it yet
}

// Link returns an address that opens the chat with the bot, and sends the code.
func (i Invitation) Link() string { return "https://t.me/" + i.Bot + "?start=" + i.Code }

// Invite stores a new pairing code, and cancels any earlier one. It needs no token and no daemon. The current owner
// stays paired until the code is used.
func Invite(ctx context.Context, h *home.Home, now time.Time) (Invitation, error) {
	invitation := Invitation{Code: rand.Text()[:codeLength]}
	err := newStore(h.Repo, "").update(ctx, func(s *state) {
		s.Code, invitation.Bot = &pairing{Hash: hash(invitation.Code), Expires: now.Add(CodeLife)}, s.Name
	})
	return invitation, err
}

// Unpair forgets the owner and any code, and reports whether there was an owner. It takes effect at once, also in a
// running daemon.
func Unpair(ctx context.Context, h *home.Home) (wasPaired bool, err error) {
	err = newStore(h.Repo, "").update(ctx, func(s *state) {
		wasPaired, s.Code, s.chat = s.Owner != 0, nil, chat{}
	})
	return wasPaired, err
}

// pair makes a user the owner if their message is the code. The expiry is compared with the time of sending, so the
// message can wait at Telegram until a daemon starts.
func (s *state) pair(user int64, text string, sent time.Time) bool {
	guess := strings.ToUpper(strings.TrimSpace(strings.TrimPrefix(text, "/start ")))
	switch {
	case s.Code == nil || len(guess) != codeLength:
		return false
	case sent.After(s.Code.Expires):
		s.Code = nil
		return false
	case hash(guess) != s.Code.Hash:
		s.Code.Guesses++
		if s.Code.Guesses >= maxGuesses {
			s.Code = nil
		}
		return false
	}
	s.Code = nil
	if s.Owner != user {
		s.chat = chat{Owner: user}
	}
	return true
}
