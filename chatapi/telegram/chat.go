package telegram

import (
	"maps"
	"slices"
	"time"
)

// A chat is the part of the state that is cleared when the owner is unpaired.
type chat struct {
	// The owner's user ID, which is also the ID of their private chat.
	Owner        int64            `json:"owner,omitempty"`
	Conversation string           `json:"conversation,omitempty"` // the current one, outside any topic
	Topics       map[int64]string `json:"topics,omitempty"`       // the current conversation of each
	Queue        []queued         `json:"queue,omitempty"`
	Answering    *answering       `json:"answering,omitempty"`
	Cards        map[int]sentCard `json:"cards,omitempty"` // by proposal

	Threads    map[int64]string `json:"threads,omitempty"`    // by message ID, the conversation that a reply continues
	Received   map[int64]string `json:"received,omitempty"`   // by message ID, a hash of what the owner wrote
	Unprompted []unprompted     `json:"unprompted,omitempty"` // since the owner's last message, oldest first
	// UnpromptedAt is when the latest of those was sent. Words that follow it may answer it, and not an earlier card.
	UnpromptedAt time.Time `json:"unprompted_at,omitzero"`
	// LatestCard is the proposal whose card the owner has asked for last, until a turn or a reminder follows that.
	LatestCard int `json:"latest_card,omitempty"`
	// Album is the latest one of which the owner was told that its pictures are left out.
	Album string `json:"album,omitempty"`
}

// An unprompted is a message that the owner was sent unasked, such as a reminder.
type unprompted struct {
	Conversation string `json:"conversation"`
	Text         string `json:"text"`
}

// How many of the latest entries are kept.
const (
	threadsKept    = 500
	receivedKept   = 100
	unpromptedKept = 3
)

func (c *chat) conversationOf(topic int64) string {
	if topic == 0 {
		return c.Conversation
	}
	return c.Topics[topic]
}

func (c *chat) setConversation(topic int64, conversation string) {
	if topic == 0 {
		c.Conversation = conversation
	} else {
		c.Topics = withLatest(c.Topics, topic, conversation, threadsKept)
	}
}

func (c *chat) addThread(message int64, conversation string) {
	if message != 0 {
		c.Threads = withLatest(c.Threads, message, conversation, threadsKept)
	}
}

func (c *chat) noteSent(message int64, o outgoing, now time.Time) {
	c.addThread(message, o.Conversation)
	if o.IsUnprompted {
		c.UnpromptedAt, c.LatestCard = now, 0
		c.Unprompted = append(c.Unprompted, unprompted{o.Conversation, o.Text})
		c.Unprompted = c.Unprompted[max(len(c.Unprompted)-unpromptedKept, 0):]
	}
}

func (c *chat) noteCard(o outgoing) {
	if o.To.Topic == 0 {
		c.LatestCard = o.Proposal
	}
	if o.Conversation != "" {
		c.addThread(c.Cards[o.Proposal].Message, o.Conversation)
	}
}

// noteReceived records a message's text, and reports whether it is another than the one that it had.
func (c *chat) noteReceived(message int64, text string) (isNew bool) {
	short := hash(text)[:8]
	isNew = c.Received[message] != short
	c.Received = withLatest(c.Received, message, short, receivedKept)
	return isNew
}

// proposalShownBy returns the proposal whose card is a message, or 0.
func (c *chat) proposalShownBy(message int64) int {
	for id, card := range c.Cards {
		if card.Message == message {
			return id
		}
	}
	return 0
}

// withLatest sets a key in a map, which may be nil, and drops the lowest key if there are then too many.
func withLatest(m map[int64]string, key int64, value string, most int) map[int64]string {
	if m == nil {
		m = map[int64]string{}
	}
	m[key] = value
	if len(m) > most {
		delete(m, slices.Min(slices.Collect(maps.Keys(m))))
	}
	return m
}
