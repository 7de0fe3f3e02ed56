package tools

import "context"

// An Action is the part of a call that needs consent. The tool prepares it, and the turn runs it after a yes.
type Action struct {
	// Arguments are the call's arguments as the tool parsed them. The owner is sent these and not the model's own
	// JSON, which a client might parse differently if it repeats a key.
	Arguments any
	Card      *Card  // nil if the call made a proposal; the owner is then shown the proposal
	Caution   string // a reason to ask the owner, whatever they have allowed
	Do        func(context.Context) (Result, error)
}

// A Card is the question that asks the owner to allow an action. Front ends draw every card in the same way, so they
// need to know nothing about the tool.
type Card struct {
	Question string `json:"question"`
	Yes      string `json:"yes"` // the label of the button that says yes
	// Always labels a second button, which also allows the tool's later calls in this conversation. If it is empty,
	// every call asks.
	Always string  `json:"always,omitempty"`
	Fields []Field `json:"fields"`
}

// A Field is one fact on a [Card].
type Field struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	Lang  string `json:"lang,omitempty"` // set if the text is code
}

// Run carries out the action. An error is returned as a failed result.
func (a *Action) Run(ctx context.Context) Result { return orFailure(a.Do(ctx)) }
