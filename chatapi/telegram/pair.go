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
	// codeLength, in base 32, makes 60 bits.
	codeLength = 12
	// maxGuesses is how many wrong codes, from anyone, end the right one.
	maxGuesses = 10
)

// A pairing is a code that waits to be used.
type pairing struct {
	Hash    string    `json:"hash"`
	Expires time.Time `json:"expires"`
	Guesses int       `json:"guesses,omitempty"`
}

func hash(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// An Invitation makes whoever uses it the owner, once.
type Invitation struct {
	Code string // to send to the bot
	Bot  string // its user name, if a daemon has learnt that
}

// Link returns an address that opens the chat with the bot, and sends the code.
func (i Invitation) Link() string { return "https://t.me/" + i.Bot + "?start=" + i.Code }

// Invite stores a new code in place of any other. It needs no token and no daemon.
// An owner who is paired stays so until the code is used.
func Invite(ctx context.Context, h *home.Home, now time.Time) (Invitation, error) {
	invitation := Invitation{Code: rand.Text()[:codeLength]}
	err := newStore(h.Repo, "").update(ctx, func(s *state) {
		s.Code, invitation.Bot = &pairing{Hash: hash(invitation.Code), Expires: now.Add(CodeLife)}, s.Name
	})
	return invitation, err
}

// Unpair forgets the owner and any code, and reports whether there was an owner.
// A daemon that is running obeys at once.
func Unpair(ctx context.Context, h *home.Home) (wasPaired bool, err error) {
	err = newStore(h.Repo, "").update(ctx, func(s *state) {
		wasPaired, s.Code, s.chat = s.Owner != 0, nil, chat{}
	})
	return wasPaired, err
}

// pair makes a user the owner if their message is the code. What counts is when
// it was sent, so it can wait at Telegram for a daemon to start.
func (s *state) pair(user int64, text string, sent time.Time) bool {
	guess := strings.ToUpper(strings.TrimSpace(strings.TrimPrefix(text, "/start ")))
	switch {
	case s.Code == nil || len(guess) != codeLength:
		return false
	case sent.After(s.Code.Expires):
		s.Code = nil
		return false
	case hash(guess) != s.Code.Hash:
		if s.Code.Guesses++; s.Code.Guesses >= maxGuesses {
			s.Code = nil
		}
		return false
	}
	if s.Code = nil; s.Owner != user {
		s.chat = chat{Owner: user}
	}
	return true
}
