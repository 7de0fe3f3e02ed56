package narrow

import (
	"context"
	"slices"
	"strings"

	"assent/configs"
	"assent/texts/rank"
)

// A Remark is what one message of the owner's can teach, though it asked for no lasting change.
type Remark struct {
	Owner string     `json:"owner"` // what they do
	Kind  RemarkKind `json:"kind"`
	Text  string     `json:"text,omitempty"` // the rule that a correction implies
}

// A RemarkKind says what a remark can teach.
type RemarkKind string

// The kinds of remark.
const (
	Correction RemarkKind = "style"
	Success    RemarkKind = "worked"
	Nothing    RemarkKind = "other"
)

// Remark reads one message. Earlier is what the owner said before it, if anything.
func (r Reader) ClassifyRemark(ctx context.Context, message, earlier string) (remark Remark, err error) {
	message = shorten(message, r.Mask)
	about, kinds := followUp(r.excerpt(earlier), message), oneOf(string(Correction), string(Success), string(Nothing))
	err = r.ask(ctx, remarking.request(about, object("owner", fewWords, "kind", kinds)), &remark)
	if err != nil || remark.Kind != Correction {
		return remark, err
	}
	// A small model takes many a follow-up for a complaint, so it is asked again in another way.
	if is, err := r.choose(ctx, faulting, followUp("", message), "fault", "question", "remark"); is != "fault" {
		return Remark{Kind: Nothing}, err
	}
	if remark.Text == "" {
		schema := object("owner", fewWords, "kind", oneOf(string(Correction)), "text", anyText)
		err = r.ask(ctx, remarking.request(about, schema), &remark)
	}
	if remark.Text = configs.NewMemory(remark.Text).Text; remark.Text == "" {
		remark.Kind = Nothing
	}
	return remark, err
}

// News returns the fact of the owner's own life that a message mentions, or "".
func (r Reader) MentionedFact(ctx context.Context, message string) (string, error) {
	var answer struct{ Fact string }
	err := r.ask(ctx, telling.request(followUp("", shorten(message, r.Mask)), object("fact", anyText)), &answer)
	if !strings.HasPrefix(answer.Fact, "The owner") {
		return "", err
	}
	return configs.NewMemory(answer.Fact).Text, err
}

// A comparison first says what each of two lines is about. Asked only for its
// answer, a small model says yes to nearly any pair.
type comparison struct {
	A      string `json:"a_is_about"`
	B      string `json:"b_is_about"`
	Answer string `json:"answer"`
}

// mostPicked bounds the lines that a model picks from.
const mostPicked = 12

// Same returns the line that asks for the same as a text does, or "".
func (r Reader) FindDuplicate(ctx context.Context, text string, lines []string) (string, error) {
	isText := func(line string) bool { return configs.NewMemory(line).Is(configs.NewMemory(text)) }
	if i := slices.IndexFunc(lines, isText); i >= 0 {
		return lines[i], nil
	}
	line, err := r.pick(ctx, matching, text, lines)
	if line == "" || err != nil {
		return "", err
	}
	var c comparison
	schema := object("a_is_about", fewWords, "b_is_about", fewWords, "answer", oneOf("same", "different"))
	if err := r.ask(ctx, agreeing.request(pair(r.excerpt(line), text), schema), &c); c.Answer != "same" {
		return "", err
	}
	return line, nil
}

// Outdated returns the memory that a fact makes untrue or only repeats, or "".
func (r Reader) FindOutdated(ctx context.Context, fact string, memories []string) (_ string, isRepeat bool, err error) {
	fact = r.excerpt(fact)
	memory, err := r.pick(ctx, outdating, fact, memories)
	if memory == "" || err != nil {
		return "", false, err
	}
	answer, err := r.choose(ctx, contradicting, pair(r.excerpt(memory), fact),
		"contradicts", "repeats", "compatible", "unrelated")
	if answer != "contradicts" && answer != "repeats" {
		return "", false, err
	}
	return memory, answer == "repeats", nil
}

// A choice first says what the new line is about. Without that, a small model takes the first that is listed.
type choice struct {
	About string `json:"about"`
	Line  string `json:"line"`
}

// pick has the model choose among the lines that share words with a text, and then the last of the rest.
func (r Reader) pick(ctx context.Context, q question, text string, lines []string) (string, error) {
	listed := rank.Lines(lines, text)
	listed = listed[:min(len(listed), mostPicked*2/3)]
	for _, line := range slices.Backward(lines) {
		if len(listed) < mostPicked && !slices.Contains(listed, line) {
			listed = append(listed, line)
		}
	}
	if len(listed) <= 1 {
		return strings.Join(listed, ""), nil
	}
	return r.pickLine(ctx, q, text, listed)
}

// pickLine returns the line that the model chooses for a text, or "".
func (r Reader) pickLine(ctx context.Context, q question, text string, lines []string) (string, error) {
	list, shown := r.list(lines)
	var c choice
	schema := object("about", fewWords, "line", oneOf(keysOrNone(shown)...))
	err := r.ask(ctx, q.request(list+"\nNew: "+text, schema), &c)
	return shown[c.Line], err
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
func (r Reader) ExtractProcedure(ctx context.Context, messages []string) (p Procedure, err error) {
	said := r.Mask(strings.Join(messages, "\n"))
	if len(rank.Words(said)) < 3*leastSteps {
		return p, nil
	}
	schema := object("steps", `{"type":"array","items":`+anyText+`}`, "task", anyText, "name", fewWords)
	req := summing.request("Messages:\n"+said, schema)
	req.MaxTokens = 500
	err = r.ask(ctx, req, &p)
	p.Steps = slices.DeleteFunc(p.Steps, func(step string) bool { return !rank.Echoes(step, said) })
	if len(p.Steps) < leastSteps || strings.TrimSpace(p.Task) == "" {
		return Procedure{}, err
	}
	return p, err
}
