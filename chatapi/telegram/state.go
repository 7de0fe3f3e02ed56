package telegram

import (
	"context"
	"time"

	"assent/gitops"
	"assent/gitops/private"
)

// A state is all that the bot keeps across a restart.
type state struct {
	Code *pairing `json:"code,omitempty"`

	Bot      string    `json:"bot,omitempty"` // the ID of the bot that the rest belongs to
	Name     string    `json:"name,omitempty"`
	Offset   int64     `json:"offset,omitempty"` // the ID of the first update that has not been taken
	TakenAt  time.Time `json:"taken_at,omitzero"`
	PolledAt time.Time `json:"polled_at,omitzero"` // to within an hour
	chat
}

// A store keeps the state of one bot. `assent telegram` writes the same file while the daemon runs.
type store struct {
	file private.File[state]
	bot  string // "" accepts the state of any bot
}

func newStore(repo *gitops.Repo, bot string) store {
	return store{private.In[state](repo.Private(), private.Telegram), bot}
}

// forThisBot returns s if it is this bot's state. Of another bot's, only the pairing code is kept.
func (st store) forThisBot(s state) state {
	if st.bot != "" && st.bot != s.Bot {
		return state{Code: s.Code, Bot: st.bot}
	}
	return s
}

func (st store) read() (state, error) {
	s, err := st.file.Read()
	return st.forThisBot(s), err
}

// update changes the state. It ignores ctx's cancellation, since work that is done must be recorded.
func (st store) update(ctx context.Context, change func(*state)) error {
	return st.file.Update(context.WithoutCancel(ctx), func(s *state) {
		*s = st.forThisBot(*s)
		change(s)
	})
}

// updateChat changes an owner's part of the state, unless they have been unpaired meanwhile.
func (st store) updateChat(ctx context.Context, owner int64, change func(*chat)) error {
	return st.update(ctx, func(s *state) {
		if s.Owner == owner {
			change(&s.chat)
		}
	})
}
