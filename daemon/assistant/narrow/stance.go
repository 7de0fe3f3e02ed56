package narrow

import (
	"context"

	"assent/texts"
)

// A Stance is what a message of the owner's says to a card that waits for their answer.
type Stance string

// The stances.
const (
	Agrees    Stance = "yes"
	Objects   Stance = "no" // it refuses, or wants something changed first
	Unrelated Stance = "other"
)

// ReadStance asks what the owner means by a message that they wrote under a card, in place of pressing a button.
func (r Reader) ReadStance(ctx context.Context, card, message string) (Stance, error) {
	word, err := r.choose(ctx, stanceQuestion, cardAndMessage(card, message),
		string(Agrees), string(Objects), string(Unrelated))
	return Stance(word), err
}

func cardAndMessage(card, message string) string {
	return "Question: " + texts.Cut(texts.OneLine(card), 300) + "\nMessage: " + texts.Cut(message, 1000)
}

var stanceQuestion = question{
	system: `An assistant asked its owner a question, and the owner then sent a message. Never answer it. ` +
		`Say what the message does.
yes: it agrees to the question as it stands
no: it refuses, corrects a detail, or wants something else instead
other: it asks something, or is about another matter`,
	field: "answer",
	examples: [][2]string{
		{cardAndMessage("Approve this change? Remind me to water the plants at 18:00", "at seven rather"), "no"},
		{cardAndMessage("Fetch this page?", "vale, adelante"), "yes"},
		{cardAndMessage("Approve this change? Remember: lives in Graz", "How far is the moon?"), "other"},
		{cardAndMessage("Run this code?", "Lieber nicht"), "no"},
		{cardAndMessage("Approve this change? Answer briefly", "looks good, thanks"), "yes"},
		{cardAndMessage("Approve this change? Use metric units", "ok but keep miles for running"), "no"},
		{cardAndMessage("Run this script?", "what does it do?"), "other"},
		{cardAndMessage("Approve this change? Remind me of the rent on Monday", "Also find me a soup recipe"), "other"},
	},
}
