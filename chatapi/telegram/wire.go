package telegram

// These are the parts of the Bot API's objects that assent uses, under the names that
// https://core.telegram.org/bots/api gives their fields.

type update struct {
	ID      int64     `json:"update_id"`
	Message *incoming `json:"message"`
	Press   *press    `json:"callback_query"`
}

// incoming is a message as Telegram reports it.
type incoming struct {
	ID   int64 `json:"message_id"`
	Date int64 `json:"date"`
	From user  `json:"from"`
	Chat struct {
		ID   int64  `json:"id"`
		Type string `json:"type"`
	} `json:"chat"`
	Text    string    `json:"text"`
	ReplyTo *incoming `json:"reply_to_message"`

	// For these fields, only their presence matters.
	ForwardOrigin *struct{} `json:"forward_origin"`
	ViaBot        *struct{} `json:"via_bot"`
	Pinned        *struct{} `json:"pinned_message"`
}

type user struct {
	ID    int64  `json:"id"`
	IsBot bool   `json:"is_bot"`
	Name  string `json:"username"`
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
}

type button struct {
	Text string `json:"text"`
	Data string `json:"callback_data"` // at most 64 bytes
}

type command struct {
	Name        string `json:"command"`
	Description string `json:"description"`
}
