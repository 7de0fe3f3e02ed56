package narrow

import (
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"assent/daemon/llm"
	"assent/texts"
)

// A question is the fixed part of a request: its system prompt and examples. A local server can cache it. Measure any
// change to a question's words with `assent eval --chat`.
type question struct {
	system    string
	field     string                // the JSON key of the answer, if the answer is one word
	maxTokens int                   // the limit for an answer that has no schema
	stopAt    func() *regexp.Regexp // an answer with no schema is cut short once it matches; may be nil
	examples  [][2]string           // pairs of an input and its answer
}

func (q question) request(input, schema string) llm.Request {
	examples := slices.Clone(q.examples)
	for i := range examples {
		if q.field != "" {
			examples[i][1] = texts.JSON(map[string]string{q.field: examples[i][1]})
		}
	}
	return llm.Request{
		System: q.system, Messages: llm.AfterExamples(examples, input), Schema: schema,
		MaxTokens: 200, ThinkTokens: 4096, NoReasoning: true,
	}
}

// example returns an example whose answer is JSON.
func example(input string, answer any) [2]string { return [2]string{input, texts.JSON(answer)} }

// WarmUpRequests returns the start of each common question, the commonest first, for a server to cache.
func WarmUpRequests() []llm.Request {
	return []llm.Request{
		quickLabelQuestion.request(`"`, ""), scopeQuestion.request(`"`, ""), labelQuestion.request("Message:", ""),
		overrideQuestion.request("A:", ""),
	}
}

const (
	anyText  = `{"type":"string"}`
	fewWords = `{"type":"string","maxLength":80}`
)

func oneOf(words ...string) string { return `{"type":"string","enum":` + texts.JSON(words) + `}` }

// object returns the JSON schema of an object, from pairs of a field's name and its schema. A model writes the fields
// in this order.
func object(pairs ...string) string {
	var names, fields []string
	for i := 0; i < len(pairs); i += 2 {
		names, fields = append(names, pairs[i]), append(fields, texts.JSON(pairs[i])+":"+pairs[i+1])
	}
	return `{"type":"object","properties":{` + strings.Join(fields, ",") +
		`},"required":` + texts.JSON(names) + `,"additionalProperties":false}`
}

// ErrNoAnswer reports an answer that does not match the question's schema.
var ErrNoAnswer = errors.New("the answer is not the JSON that was asked for")

func (r Reader) ask(ctx context.Context, req llm.Request, answer any) error {
	reply, err := r.Ask(ctx, req)
	if err != nil {
		return err
	}
	text := reply.Answer()
	at := strings.IndexByte(text, '{')
	if at < 0 || json.NewDecoder(strings.NewReader(text[at:])).Decode(answer) != nil {
		return ErrNoAnswer
	}
	return nil
}

// choose asks a question whose answer is one of a few words.
func (r Reader) choose(ctx context.Context, q question, input string, words ...string) (string, error) {
	var answer map[string]any
	err := r.ask(ctx, q.request(input, object(q.field, oneOf(words...))), &answer)
	word, _ := answer[q.field].(string)
	if err == nil && !slices.Contains(words, word) {
		err = ErrNoAnswer
	}
	return word, err
}

// A shortAnswer is the answer to a question that has no JSON schema. That saves a small model the tokens of JSON, and
// the probability of the first word shows how sure the model is.
type shortAnswer struct {
	line string
	odds map[string]float64 // the probabilities of the likeliest first tokens; nil if the server gives none
}

var errStoppedEarly = errors.New("the rest of the answer is of no use")

// askShort asks a question that has no schema, and returns the answer's first line. The line is empty if the token
// limit cut it off.
func (r Reader) askShort(ctx context.Context, q question, input string) (shortAnswer, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	req, received := q.request(input, ""), ""
	req.MaxTokens, req.Odds = q.maxTokens, true
	req.OnText = func(delta string) {
		received += delta
		if q.stopAt != nil && q.stopAt().MatchString(received) {
			stop(errStoppedEarly)
		}
	}
	reply, err := r.Ask(ctx, req)
	if errors.Is(err, errStoppedEarly) {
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
