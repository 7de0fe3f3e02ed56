package telegram

import "encoding/json"

// These are the parts of the Bot API's objects that assent uses, under the names that
// https://core.telegram.org/bots/api gives their fields.

type update struct {
	ID      int64     `json:"update_id"`
	Message *incoming `json:"message"`
	Edited  *incoming `json:"edited_message"`
	Press   *press    `json:"callback_query"`
}

// incoming is a message as Telegram reports it.
type incoming struct {
	ID       int64 `json:"message_id"`
	Date     int64 `json:"date"`
	EditDate int64 `json:"edit_date"`
	From     user  `json:"from"`
	Chat     struct {
		ID   int64  `json:"id"`
		Type string `json:"type"`
	} `json:"chat"`
	Thread    int64  `json:"message_thread_id"`
	IsInTopic bool   `json:"is_topic_message"`
	Album     string `json:"media_group_id"`

	ForwardOrigin *origin   `json:"forward_origin"`
	ViaBot        *user     `json:"via_bot"`
	ReplyTo       *incoming `json:"reply_to_message"`
	ExternalReply *incoming `json:"external_reply"` // a message of another chat, which has no text here
	Quote         *incoming `json:"quote"`          // the part of either that the owner has marked

	Text            string          `json:"text"`
	Entities        []entity        `json:"entities"`
	Caption         string          `json:"caption"`
	CaptionEntities []entity        `json:"caption_entities"`
	Rich            json.RawMessage `json:"rich_message"`
	Location        *location       `json:"location"`
	Venue           *struct{ Title, Address string }
	Sticker         *struct{ Emoji string }
	Dice            *struct {
		Emoji string
		Value int
	}
	Contact *struct {
		FirstName string `json:"first_name"`
		LastName  string `json:"last_name"`
		Phone     string `json:"phone_number"`
		VCard     string
	}
	Poll *struct {
		Question, Description string
		Options               []struct {
			Text  string
			Votes int `json:"voter_count"`
		}
	}
	Checklist *struct {
		Title string
		Tasks []struct {
			Text        string
			CompletedAt int64 `json:"completion_date"`
		}
	}

	fields map[string]json.RawMessage // all of them, for those of which only the presence matters
}

// UnmarshalJSON passes over a field that has another type than it used to. An error would stop every later update.
func (m *incoming) UnmarshalJSON(data []byte) error {
	type withoutThisMethod incoming
	_ = json.Unmarshal(data, (*withoutThisMethod)(m))
	_ = json.Unmarshal(data, &m.fields)
	return nil
}

type location struct{ Latitude, Longitude float64 }

// An origin is who wrote a forwarded message. One of its fields is set.
type origin struct {
	User     user   `json:"sender_user"`
	UserName string `json:"sender_user_name"`
	Group    user   `json:"sender_chat"`
	Channel  user   `json:"chat"`
}

// A user is a person or a bot, or in an [origin] a group or a channel.
type user struct {
	ID        int64  `json:"id"`
	IsBot     bool   `json:"is_bot"`
	Name      string `json:"username"`
	FirstName string `json:"first_name"`
	LastName  string `json:"last_name"`
	Title     string `json:"title"`
}

// A press is a tap on a button under a message, which Telegram calls a callback query.
type press struct {
	ID      string    `json:"id"`
	From    user      `json:"from"`
	Message *incoming `json:"message"`
	Data    string    `json:"data"`
}

// An entity applies a style to part of a message. Its offset and length are in UTF-16 code units.
type entity struct {
	Type     style  `json:"type"`
	Offset   int    `json:"offset"`
	Length   int    `json:"length"`
	Language string `json:"language,omitempty"`
	URL      string `json:"url,omitempty"` // only in a message that is received
}

type button struct {
	Text string `json:"text"`
	Data string `json:"callback_data"` // at most 64 bytes
}

type command struct {
	Name        string `json:"command"`
	Description string `json:"description"`
}
