package narrow

import (
	"context"
	"errors"
	"strings"
)

// A brief is the answer to a question that has no schema. That spares a small model
// the tokens of JSON, and the odds of its first word say how sure it is.
type brief struct {
	line string
	odds map[string]float64 // of the likeliest first tokens; nil if the server does not say
}

var errEnough = errors.New("the rest of the answer is of no use")

// askBriefly returns the first line of an answer. That is empty if the answer was cut off in it.
func (r Reader) askBriefly(ctx context.Context, q question, about string) (brief, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	req, sofar := q.request(about, ""), ""
	req.MaxTokens, req.Odds = q.mostTokens, true
	req.OnText = func(delta string) {
		if sofar += delta; q.enough != nil && q.enough.MatchString(sofar) {
			stop(errEnough)
		}
	}
	reply, err := r.Ask(ctx, req)
	if errors.Is(err, errEnough) {
		err = nil
	}
	line, _, hasEnded := strings.Cut(reply.Answer(), "\n")
	if reply.OutOfTokens && !hasEnded && q.mostTokens > 1 {
		line = ""
	}
	if reply.Answer() != strings.TrimSpace(reply.Content) || reply.Reasoning != "" {
		reply.Odds = nil // they are those of its reasoning's first word
	}
	return brief{strings.TrimSpace(line), reply.Odds}, err
}

// oddsOf returns how likely the answer was to begin with one of some words. With no odds, that is 0 or 1.
func (b brief) oddsOf(words ...string) (sum float64) {
	odds := b.odds
	if odds == nil {
		first, _, _ := strings.Cut(b.line, " ")
		odds = map[string]float64{first: 1}
	}
	for token, p := range odds {
		token = strings.ToLower(strings.Trim(token, " \n.,:"))
		for _, word := range words {
			if len(token) > 1 && strings.HasPrefix(word, token) { // a word may take several tokens
				sum += p
				break
			}
		}
	}
	return sum
}
