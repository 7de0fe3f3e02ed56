package tools

import "context"

// An Action is what a call will do once it has consent. The tool only prepares it.
type Action struct {
	// Arguments are the call's, as the tool read them. They are sent to the owner in
	// place of the model's, since a client might read JSON with a doubled key another way.
	Arguments any
	Card      *Card  // nil if the call made a proposal, which is then what the owner is shown
	Caution   string // a reason to ask the owner, whatever they have allowed
	Do        func(context.Context) (Result, error)
}

// A Card is how a tool puts its action to the owner. A front end draws any card in
// the same way, and needs to know nothing of the tool.
type Card struct {
	Question string `json:"question"`
	Yes      string `json:"yes"` // the label of the button that says yes
	// Always labels a yes that also covers the tool's later calls in the conversation.
	// Without it, every call asks.
	Always string  `json:"always,omitempty"`
	Fields []Field `json:"fields"`
}

// A Field is one fact on a [Card].
type Field struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	Lang  string `json:"lang,omitempty"` // set if the text is code
}

// Run carries the action out. A failure is a result too.
func (a *Action) Run(ctx context.Context) Result { return orFailure(a.Do(ctx)) }
