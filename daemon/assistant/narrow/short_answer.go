package narrow

import (
	"context"
	"errors"
	"strings"
)

// A shortAnswer is the answer to a question that has no JSON schema. That saves a small model the tokens of JSON, and
// the probability of the first word shows how sure the model is.
type shortAnswer struct {
	line string
	odds map[string]float64 // the probabilities of the likeliest first tokens; nil if the server gives none
}

var errEnough = errors.New("the rest of the answer is of no use")

// askShort asks a question that has no schema, and returns the answer's first line. The line is empty if the token
// limit cut it off.
func (r Reader) askShort(ctx context.Context, q question, input string) (shortAnswer, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	req, received := q.request(input, ""), ""
	req.MaxTokens, req.Odds = q.maxTokens, true
	req.OnText = func(delta string) {
		received += delta
		if q.enough != nil && q.enough().MatchString(received) {
			stop(errEnough)
		}
	}
	reply, err := r.Ask(ctx, req)
	if errors.Is(err, errEnough) {
		err = nil
	}
	line, _, hasEnded := strings.Cut(reply.Answer(), "\n")
	if reply.OutOfTokens && !hasEnded && q.maxTokens > 1 {
		line = ""
	}
	if reply.Answer() != strings.TrimSpace(reply.Content) || reply.Reasoning != "" {
		reply.Odds = nil // the odds are for the first word of the reasoning, not of the answer
	}
	return shortAnswer{strings.TrimSpace(line), reply.Odds}, err
}

// oddsOf returns the probability that the answer begins with one of words. It is 0 or 1 if the server gave no odds.
func (a shortAnswer) oddsOf(words ...string) (sum float64) {
	odds := a.odds
	if odds == nil {
		first, _, _ := strings.Cut(a.line, " ")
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
