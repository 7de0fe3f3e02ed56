// Package notify tells the owner when a proposal starts to wait, and what a schedule has to say. It is a
// courtesy: a message that cannot be sent is logged, and holds nothing up.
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

// settleTime lets a memory that goes unasked be applied, and a batch arrive whole.
const settleTime = time.Second

// Watch sends messages until ctx ends, of the proposals that start to wait after
// the ledger's event with this ID.
func Watch(ctx context.Context, h *home.Home, reader *audit.Reader, after int, log zerolog.Logger) {
	told := map[int]ledger.State{}
	if version, err := h.Current(ctx); err == nil && addressOf(version.Config.Settings) != "" {
		open, _ := reader.List(ctx, audit.Query{States: audit.OpenStates, Brief: true})
		for _, p := range open {
			latest, _ := reader.Events(ctx, audit.EventQuery{Proposal: p.ID, Page: audit.Page{Limit: 1}})
			if len(latest) > 0 && latest[0].ID <= after {
				told[p.ID] = p.State
			}
		}
	}
	for {
		changed := reader.Changed()
		version, err := h.Current(ctx)
		if err == nil && addressOf(version.Config.Settings) != "" { // the watcher reports what is wrong with the home
			var fresh []*proposals.Proposal
			after, fresh = newlyWaiting(ctx, reader, after, told)
			if err := tell(ctx, version.Config.Settings, h.Address(), fresh); err != nil && ctx.Err() == nil {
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

// newlyWaiting passes over a proposal that only went past the gate again, as after a rebase.
func newlyWaiting(
	ctx context.Context, reader *audit.Reader, after int, told map[int]ledger.State,
) (last int, fresh []*proposals.Proposal) {
	news, _ := reader.NewsAfter(ctx, after)
	seen := map[int]bool{}
	for _, e := range news.Events {
		if after = e.ID; seen[e.Proposal] {
			continue
		}
		seen[e.Proposal] = true
		switch p, err := reader.Get(ctx, e.Proposal); {
		case err != nil:
		case !p.State.IsOpen():
			delete(told, p.ID)
		case (p.State == ledger.Pending || p.State == ledger.Held) && told[p.ID] != p.State:
			told[p.ID], fresh = p.State, append(fresh, p)
		}
	}
	return after, fresh
}

func addressOf(settings configs.Settings) string {
	return strings.TrimSpace(os.Getenv(settings.Notify.URLEnv))
}

// Check reads the address, if one is set, and sends nothing.
func Check(settings configs.Settings) (isSet bool, err error) {
	address := addressOf(settings)
	_, err = service(address)
	return address != "", maskAddress(err, address)
}

// Messenger returns a way to send what the assistant has said unasked, with a link to its conversation.
func Messenger(h *home.Home) func(ctx context.Context, conversation, text string) error {
	const longest = 1500 // every service takes that much
	return func(ctx context.Context, conversation, text string) error {
		version, err := h.Current(ctx)
		if err != nil || addressOf(version.Config.Settings) == "" {
			return err
		}
		var message string
		for line := range strings.Lines(fmt.Sprintf("%.*s", longest, text)) {
			message += texts.Inert(line) + "\n"
		}
		settings := version.Config.Settings
		return send(ctx, addressOf(settings), message+settings.PageURL(h.Address())+"/#/chat/"+conversation)
	}
}

const mostListed = 5

func tell(ctx context.Context, settings configs.Settings, daemon string, fresh []*proposals.Proposal) error {
	address := addressOf(settings)
	if address == "" || len(fresh) == 0 || settings.Role() == configs.Follower {
		return nil
	}
	base := settings.PageURL(daemon)
	var lines []string
	for _, p := range fresh[:min(len(fresh), mostListed)] {
		state := map[ledger.State]string{ledger.Pending: "waits for you", ledger.Held: "is held"}[p.State]
		marks := strings.Join(append([]string{p.Stakes + " stakes"}, p.Banners...), ", ")
		if p.HasDanger() {
			marks += ", danger"
		}
		if p.Tool == ledger.GuardTool {
			marks = "by " + texts.Inert(p.Author) + ", " + marks
		}
		lines = append(lines, fmt.Sprintf("Proposal %d %s (%s): %s\n%s",
			p.ID, state, marks, texts.Inert(p.Title), proposals.Link(base, p.ID)))
	}
	if more := len(fresh) - mostListed; more > 0 {
		lines = append(lines, fmt.Sprintf("And %d more: %s/#/inbox", more, base))
	}
	return send(ctx, address, strings.Join(lines, "\n\n"))
}
