package guard

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"assent/critic/secret"
	"assent/daemon/guard/hooks"
	"assent/daemon/guard/places"
	"assent/gitops/private"
	"assent/texts"
)

// A conversation is what the hook remembers of one conversation with an agent, to say why an edit was made.
type conversation struct {
	Started time.Time     `json:"started,omitzero"`
	Latest  hooks.Message `json:"latest,omitzero"`
	Earlier string        `json:"earlier,omitempty"` // the person's last message before Latest
	Sources []string      `json:"sources,omitempty"` // the latest web pages and MCP servers that it has read
	// Warned identifies the last warning that the person was shown outside the agent's dialog.
	Warned string `json:"warned,omitempty"`
	// IsAnswered is set once a program has answered a question that was meant for the person.
	IsAnswered bool `json:"answered,omitempty"`
}

const (
	maxSources = 20
	maxAsked   = 500 // characters of the person's message on a card
	// keepConversations is how long an idle conversation is remembered, in case it is resumed.
	keepConversations = 30 * 24 * time.Hour
)

func (g *Guard) conversationFile(author places.Author) private.File[conversation] {
	return private.In[conversation](g.private(), private.GuardConversation, keyOf(author.Agent, author.Conversation))
}

func (g *Guard) conversationOf(author places.Author) conversation {
	c, _ := g.conversationFile(author).Read() // a damaged one is like a new one
	return c
}

// updateConversation ignores a failure, which only makes a card say less.
func (g *Guard) updateConversation(ctx context.Context, author places.Author, update func(*conversation)) {
	if author.Conversation != "" {
		_ = g.conversationFile(author).Update(ctx, update)
	}
}

// noteConversation remembers what the call shows of its conversation.
func (call *hookCall) noteConversation(ctx context.Context) {
	update := func(update func(*conversation)) { call.updateConversation(ctx, *call.author(), update) }
	switch {
	case call.Moment == hooks.Start && call.agent.Dialog != nil:
		update(func(c *conversation) { c.Started = time.Now() })
	case call.Moment == hooks.Prompt && call.Subagent == "":
		update(func(c *conversation) {
			c.Earlier, c.Latest = c.message(), call.Prompt
			c.Latest.Text = texts.Cut(c.Latest.Text, 4*maxAsked) // with room to spare, so that no secret is cut in two
		})
	case call.Moment == hooks.Before:
		call.noteSources(ctx, call.agent.Sources(call.Call))
	}
}

// noteSources remembers that the conversation reads some web pages or MCP servers.
func (call *hookCall) noteSources(ctx context.Context, sources []string) {
	if len(sources) == 0 {
		return
	}
	call.updateConversation(ctx, *call.author(), func(c *conversation) {
		c.Sources = append(without(c.Sources, sources), places.SortedSet(sources)...)
		c.Sources = c.Sources[max(len(c.Sources)-maxSources, 0):]
	})
}

// message returns the last message that the person sent.
func (c conversation) message() string {
	if c.Latest.IsAgentsOwn() {
		return c.Earlier
	}
	return c.Latest.Text
}

// asked returns [conversation.message] as a card shows it.
func (c conversation) asked() string { return texts.Shorten(withoutSecrets(c.message()), maxAsked) }

// withoutSecrets returns what a person has typed to an agent, without the keys and passwords that assent can tell.
func withoutSecrets(text string) string {
	text = texts.Clean(text)
	if text == "" {
		return ""
	}
	for _, password := range secret.Passwords(text) {
		text = strings.ReplaceAll(text, password, "[secret]")
	}
	return secret.NewScanner().Mask(text)
}

// hosts names the latest of the sources, in a few words.
func (c conversation) hosts() string {
	const maxNamed = 3
	var names []string
	for _, source := range slices.Backward(c.Sources) {
		scheme, rest, isURL := strings.Cut(source, "://")
		name, _, _ := strings.Cut(rest, "/")
		if !isURL {
			name = source
		} else if scheme == "mcp" {
			name = "the MCP server " + name
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) > maxNamed {
		names = append(names[:maxNamed], "and more")
	}
	return strings.Join(names, ", ")
}

// forgetIdleConversations deletes what is remembered of the conversations that are long over.
func (g *Guard) forgetIdleConversations() {
	dir := filepath.Dir(g.conversationFile(places.Author{}).Path())
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if info, err := e.Info(); err == nil && g.Now().Sub(info.ModTime()) > keepConversations {
			_ = os.Remove(filepath.Join(dir, e.Name())) // the next day tries again
		}
	}
}
