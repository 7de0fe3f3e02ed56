package narrow

import (
	"context"
	"slices"
	"strings"

	"assent/configs"
	"assent/configs/rank"
)

// A Remark is what one message of the owner's can teach, though it asked for no lasting change.
type Remark struct {
	Owner string     `json:"owner"` // what they do
	Kind  RemarkKind `json:"kind"`
	Text  string     `json:"text,omitempty"` // the rule that a correction implies, or the fact that news tells
}

// A RemarkKind says what a remark can teach.
type RemarkKind string

// The kinds of remark.
const (
	Correction RemarkKind = "style"
	News       RemarkKind = "news"
	Success    RemarkKind = "worked"
	Nothing    RemarkKind = "other"
)

// Remark reads one message. Earlier is what the owner said before it, if anything.
func (r Reader) Remark(ctx context.Context, message, earlier string) (remark Remark, err error) {
	about := followUp(r.excerpt(earlier), shorten(message, r.Mask))
	kinds := oneOf(string(Correction), string(News), string(Success), string(Nothing))
	err = r.ask(ctx, remarking.request(about, object("owner", fewWords, "kind", kinds)), &remark)
	if err == nil && remark.Text == "" && (remark.Kind == Correction || remark.Kind == News) {
		schema := object("owner", fewWords, "kind", oneOf(string(remark.Kind)), "text", anyText)
		err = r.ask(ctx, remarking.request(about, schema), &remark)
	}
	if remark.Text = configs.NewMemory(remark.Text).Text; remark.Text == "" && remark.Kind != Success {
		remark.Kind = Nothing
	}
	return remark, err
}

// A comparison first says what each of two lines is about. Asked only for its
// answer, a small model says yes to nearly any pair.
type comparison struct {
	A      string `json:"a_is_about"`
	B      string `json:"b_is_about"`
	Answer string `json:"answer"`
}

// compare reports whether the model gives the first of two answers.
func (r Reader) compare(ctx context.Context, q question, a, b string, answers ...string) (bool, error) {
	var c comparison
	schema := object("a_is_about", fewWords, "b_is_about", fewWords, "answer", oneOf(answers...))
	err := r.ask(ctx, q.request(pair(r.excerpt(a), b), schema), &c)
	return c.Answer == answers[0], err
}

// mostPicked bounds the lines that a model picks from.
const mostPicked = 12

// Same returns the line that asks for the same as a text does, or "".
func (r Reader) Same(ctx context.Context, text string, lines []string) (string, error) {
	isText := func(line string) bool { return configs.NewMemory(line).Is(configs.NewMemory(text)) }
	if i := slices.IndexFunc(lines, isText); i >= 0 {
		return lines[i], nil
	}
	line, err := r.pick(ctx, matching, "New: "+text, lines)
	if line == "" || err != nil {
		return "", err
	}
	if isSame, err := r.compare(ctx, agreeing, line, text, "same", "different"); !isSame {
		return "", err
	}
	return line, nil
}

// Untrue returns the memory that a fact makes untrue, or "".
func (r Reader) Untrue(ctx context.Context, fact string, memories []string) (string, error) {
	memory, err := r.pick(ctx, outdating, "New: "+fact, memories)
	if memory == "" || err != nil {
		return "", err
	}
	if isUntrue, err := r.compare(ctx, contradicting, memory, fact, "outdated", "holds"); !isUntrue {
		return "", err
	}
	return memory, nil
}

// pick has the model choose among the lines that share words with a text, and then the last of the rest.
func (r Reader) pick(ctx context.Context, q question, about string, lines []string) (string, error) {
	listed := configs.Rank(lines, about)
	listed = listed[:min(len(listed), mostPicked*2/3)]
	for _, line := range slices.Backward(lines) {
		if len(listed) < mostPicked && !slices.Contains(listed, line) {
			listed = append(listed, line)
		}
	}
	if len(listed) <= 1 {
		return strings.Join(listed, ""), nil
	}
	var list strings.Builder
	shown := map[string]string{}
	for _, line := range listed {
		shown[r.excerpt(line)] = line
		list.WriteString(r.excerpt(line) + "\n")
	}
	picked, err := r.choose(ctx, q, list.String()+"\n"+about, keysOrNone(shown)...)
	return shown[picked], err
}

// A Procedure is a task that the owner has walked the assistant through.
type Procedure struct {
	Steps []string `json:"steps"`
	Task  string   `json:"task"`
	Name  string   `json:"name"`
}

// leastSteps is what makes a procedure worth keeping.
const leastSteps = 3

// Procedure sums up the steps in some messages. It has none unless there are enough, in the owner's own words.
func (r Reader) Procedure(ctx context.Context, messages []string) (p Procedure, err error) {
	said := r.Mask(strings.Join(messages, "\n"))
	if len(rank.Words(said)) < 3*leastSteps {
		return p, nil
	}
	schema := object("steps", `{"type":"array","items":`+anyText+`}`, "task", anyText, "name", fewWords)
	req := summing.request("Messages:\n"+said, schema)
	req.MaxTokens = 500
	err = r.ask(ctx, req, &p)
	p.Steps = slices.DeleteFunc(p.Steps, func(step string) bool { return !configs.Echoes(step, said) })
	if len(p.Steps) < leastSteps || strings.TrimSpace(p.Task) == "" {
		return Procedure{}, err
	}
	return p, err
}
