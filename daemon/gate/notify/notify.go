// Package notify sends messages to the owner's notification address: that a proposal has started to wait, and what a
// scheduled run has to say. They go through the outbox, so an outage delays them and blocks nothing else.
package notify

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"assent/configs"
	"assent/daemon/gate/audit"
	"assent/daemon/gate/outbox"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops/ledger"
	"assent/gitops/private"
	"assent/texts"

	"github.com/rs/zerolog"
)

// A Notifier is the outbox's service for the notification address.
type Notifier struct {
	home  *home.Home
	audit *audit.Reader
	queue *outbox.Queue[Message]
	log   zerolog.Logger
	next  time.Time // the earliest time for the next message; the outbox sends one at a time
}

// A Message is one notification, as the outbox stores it.
type Message struct {
	Text string `json:"text,omitempty"`
	// Proposals are put in words when the message is sent, so that it names only those that still wait.
	Proposals []int `json:"proposals,omitempty"`
}

// New returns a home's notifier, and opens its queue in the outbox.
func New(h *home.Home, reader *audit.Reader, box *outbox.Box, log zerolog.Logger) *Notifier {
	n := &Notifier{home: h, audit: reader, log: log}
	n.queue = outbox.Open(box, "notifications", n)
	return n
}

// settleTime is the wait after a change, so that an automatic approval or the rest of a batch can come first.
const settleTime = time.Second

// Watch queues a message about the proposals that start to wait, until ctx ends. It compares states, not events, so it
// also catches up on what happened while no daemon ran.
func (n *Notifier) Watch(ctx context.Context) {
	for ctx.Err() == nil {
		changed := n.audit.Changed()
		if err := n.queueNewlyWaiting(ctx); err != nil && ctx.Err() == nil {
			n.log.Error().Err(err).Msg("a notification could not be queued")
		}
		select {
		case <-ctx.Done():
		case <-changed:
		}
		home.Sleep(ctx, n.home.Clock, settleTime)
	}
}

// notified has the state in which the owner was told of each open proposal.
type notified struct {
	States map[int]ledger.State `json:"states"`
}

func (n *Notifier) queueNewlyWaiting(ctx context.Context) error {
	settings, address := n.settings(ctx)
	if address == "" || settings.Role() == configs.Follower {
		return nil
	}
	var queueErr error
	err := private.In[notified](n.home.Repo.Private(), private.Notified).Update(ctx, func(told *notified) {
		var open []*proposals.Proposal
		open, queueErr = n.audit.List(ctx, audit.Query{States: audit.OpenStates, Brief: true})
		states := map[int]ledger.State{}
		var fresh []int
		for _, p := range slices.Backward(open) {
			states[p.ID] = told.States[p.ID] // it is kept while a rebase is being reviewed
			if waitsForOwner(p) && states[p.ID] != p.State {
				states[p.ID], fresh = p.State, append(fresh, p.ID)
			}
		}
		if len(fresh) > 0 {
			queueErr = n.queue.Put(Message{Proposals: fresh})
		}
		if queueErr == nil {
			told.States = states
		}
	})
	return errors.Join(err, queueErr)
}

func waitsForOwner(p *proposals.Proposal) bool {
	return p.State == ledger.Pending || p.State == ledger.Held
}

// settings returns the settings in force and the address, which is "" if none is set.
func (n *Notifier) settings(ctx context.Context) (_ configs.Settings, address string) {
	version, err := n.home.Current(ctx)
	if err != nil {
		return configs.Settings{}, "" // the daemon's watcher reports that
	}
	return version.Config.Settings, addressOf(version.Config.Settings)
}

func addressOf(settings configs.Settings) string {
	return strings.TrimSpace(os.Getenv(settings.Notify.URLEnv))
}

// Check reports whether a notification address is set, and whether it is valid. It sends nothing.
func Check(settings configs.Settings) (isSet bool, err error) {
	address := addressOf(settings)
	_, err = newSender(address, nil)
	return address != "", maskAddress(err, address)
}

// IsReady reports whether an address is set.
func (n *Notifier) IsReady(ctx context.Context) bool {
	_, address := n.settings(ctx)
	return address != ""
}

// maxBytes is how much of a report is sent. With the link, every service takes that in one message.
const maxBytes = 1700

// Compose returns one message with the start of a report, and a link to the whole of it.
func (n *Notifier) Compose(ctx context.Context, r outbox.Report) ([]Message, error) {
	settings, address := n.settings(ctx)
	if address == "" {
		return nil, nil
	}
	var text strings.Builder
	for line := range strings.Lines(r.Title + "\n\n" + r.Text) {
		text.WriteString(texts.Inert(line) + "\n")
	}
	message := text.String()
	if len(message) > maxBytes {
		message = strings.ToValidUTF8(message[:maxBytes], "") + "…\nThe rest is at:\n"
	}
	message += settings.PageURL(n.home.Address())
	if r.Conversation != "" {
		message += "/#/chat/" + r.Conversation
	}
	return []Message{{Text: message}}, nil
}

// Send sends a message to the address.
func (n *Notifier) Send(ctx context.Context, m Message) error {
	settings, address := n.settings(ctx)
	if address == "" {
		return errors.New("the notification address is no longer set")
	}
	if m.Proposals != nil {
		var err error
		m.Text, err = n.describe(ctx, m.Proposals, settings.PageURL(n.home.Address()))
		if m.Text == "" {
			return err
		}
	}
	gap, clock := gapFor(address), n.home.Clock
	if !home.Sleep(ctx, clock, min(n.next.Sub(clock.Now()), gap)) {
		return ctx.Err()
	}
	defer func() { n.next = clock.Now().Add(gap) }()
	return send(ctx, address, m.Text)
}

const maxListed = 5

// describe returns a line and a link for each of the proposals that is still open, or "" if none is.
func (n *Notifier) describe(ctx context.Context, ids []int, page string) (string, error) {
	open, err := n.audit.List(ctx, audit.Query{States: audit.OpenStates, Brief: true})
	open = slices.DeleteFunc(open, func(p *proposals.Proposal) bool { return !slices.Contains(ids, p.ID) })
	slices.Reverse(open)
	var lines []string
	for _, p := range open[:min(len(open), maxListed)] {
		state := "waits for you"
		if p.State != ledger.Pending {
			state = "is " + string(p.State)
		}
		marks := strings.Join(append([]string{p.Stakes + " stakes"}, p.Banners...), ", ")
		if p.Place != "" {
			marks = "in " + texts.Inert(texts.HomePath(p.Place))
		}
		if p.HasDanger() {
			marks += ", danger"
		}
		if p.Tool == ledger.GuardTool {
			marks = "by " + texts.Inert(p.Author) + ", " + marks
		}
		lines = append(lines, fmt.Sprintf("%s %s (%s): %s\n%s",
			p.Name(), state, marks, texts.Inert(p.Title), proposals.Link(page, p.ID)))
	}
	if more := len(open) - maxListed; more > 0 {
		lines = append(lines, fmt.Sprintf("And %d more: %s/#/inbox", more, page))
	}
	return strings.Join(lines, "\n\n"), err
}
