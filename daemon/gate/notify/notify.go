// Package notify sends the owner a message when a proposal starts to wait, or a scheduled run has something to say. A
// message that cannot be sent is logged, and blocks nothing.
package notify

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"assent/configs"
	"assent/daemon/gate/audit"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops/ledger"
	"assent/texts"

	"github.com/rs/zerolog"
)

// settleTime is the wait after a change, so that an automatic approval or the rest of a batch can come first.
const settleTime = time.Second

// Watch notifies the owner of each proposal that starts to wait after the ledger event with ID after, until ctx ends.
func Watch(ctx context.Context, h *home.Home, reader *audit.Reader, after int, log zerolog.Logger) {
	notified := map[int]ledger.State{}
	if version, err := h.Current(ctx); err == nil && addressOf(version.Config.Settings) != "" {
		open, _ := reader.List(ctx, audit.Query{States: audit.OpenStates, Brief: true})
		for _, p := range open {
			latest, _ := reader.Events(ctx, audit.EventQuery{Proposal: p.ID, Page: audit.Page{Limit: 1}})
			if len(latest) > 0 && latest[0].ID <= after {
				notified[p.ID] = p.State
			}
		}
	}
	for {
		changed := reader.Changed()
		version, err := h.Current(ctx)
		if err == nil && addressOf(version.Config.Settings) != "" { // the daemon logs a broken home elsewhere
			var fresh []*proposals.Proposal
			after, fresh = newlyWaiting(ctx, reader, after, notified)
			if err := sendWaiting(ctx, version.Config.Settings, h.Address(), fresh); err != nil && ctx.Err() == nil {
				log.Error().Err(err).Msg("a notification could not be sent")
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-changed:
		}
		select {
		case <-ctx.Done():
		case <-time.After(settleTime):
		}
	}
}

// newlyWaiting returns the latest event's ID, and the proposals that have become pending or held since the event after.
// It skips a proposal whose state is already in notified, as after a rebase, and updates notified.
func newlyWaiting(
	ctx context.Context, reader *audit.Reader, after int, notified map[int]ledger.State,
) (last int, fresh []*proposals.Proposal) {
	news, _ := reader.NewsAfter(ctx, after)
	seen := map[int]bool{}
	for _, e := range news.Events {
		after = e.ID
		if seen[e.Proposal] {
			continue
		}
		seen[e.Proposal] = true
		switch p, err := reader.Get(ctx, e.Proposal); {
		case err != nil:
		case !p.State.IsOpen():
			delete(notified, p.ID)
		case (p.State == ledger.Pending || p.State == ledger.Held) && notified[p.ID] != p.State:
			notified[p.ID], fresh = p.State, append(fresh, p)
		}
	}
	return after, fresh
}

func addressOf(settings configs.Settings) string {
	return strings.TrimSpace(os.Getenv(settings.Notify.URLEnv))
}

// Check reports whether a notification address is set, and whether it is valid. It sends nothing.
func Check(settings configs.Settings) (isSet bool, err error) {
	address := addressOf(settings)
	_, err = newSender(address)
	return address != "", maskAddress(err, address)
}

// Messenger returns a function that sends the owner a text from the assistant, with a link to its conversation.
func Messenger(h *home.Home) func(ctx context.Context, conversation, text string) error {
	const maxLength = 1500 // every service accepts this many characters
	return func(ctx context.Context, conversation, text string) error {
		version, err := h.Current(ctx)
		if err != nil || addressOf(version.Config.Settings) == "" {
			return err
		}
		var message string
		for line := range strings.Lines(fmt.Sprintf("%.*s", maxLength, text)) {
			message += texts.Inert(line) + "\n"
		}
		settings := version.Config.Settings
		return send(ctx, addressOf(settings), message+settings.PageURL(h.Address())+"/#/chat/"+conversation)
	}
}

const maxListed = 5

func sendWaiting(ctx context.Context, settings configs.Settings, daemon string, fresh []*proposals.Proposal) error {
	if len(fresh) == 0 || settings.Role() == configs.Follower {
		return nil
	}
	base := settings.PageURL(daemon)
	var lines []string
	for _, p := range fresh[:min(len(fresh), maxListed)] {
		state := map[ledger.State]string{ledger.Pending: "waits for you", ledger.Held: "is held"}[p.State]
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
			p.Name(), state, marks, texts.Inert(p.Title), proposals.Link(base, p.ID)))
	}
	if more := len(fresh) - maxListed; more > 0 {
		lines = append(lines, fmt.Sprintf("And %d more: %s/#/inbox", more, base))
	}
	return send(ctx, addressOf(settings), strings.Join(lines, "\n\n"))
}
