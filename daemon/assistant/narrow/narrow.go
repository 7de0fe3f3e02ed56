// Package narrow reads the owner's message with a model that is too small to call tools.
//
// A model of two or three billion parameters can tell what is wanted and word a rule.
// It cannot choose among many tools with optional fields, and it says "done" having
// done nothing. So it is asked narrow questions, each for a few words or under a JSON schema, and the
// call is built here from the answers.
//
// This is no security boundary: the call takes the ordinary way, through consent
// and the gate. Reflection asks its questions here too, of a model of any size.
// A question holds the owner's own words and the home's rules. Only those
// about an MCP server's tools hold a result, and they lead to no lasting change.
package narrow

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"assent/configs"
	"assent/daemon/llm"
	"assent/gitops/private"
	"assent/texts"
	"assent/texts/rank"
)

// A Reader turns one message into a [Plan].
type Reader struct {
	Ask     func(context.Context, llm.Request) (llm.Reply, error)
	Config  *configs.Config
	Mask    func(string) string // for what a question quotes from the home
	Tools   []llm.ToolSpec      // those of assent's own that may be called
	Served  []llm.ToolSpec      // those of the owner's MCP servers
	Now     time.Time
	IsSmall bool // the model has only a few billion parameters
	Scopes  private.File[Scopes]
}

// A Plan is what a message calls for. The zero value is only a reply.
type Plan struct {
	Call      llm.Call // with no Tool if there is none
	Notice    string   // for the owner
	IsLasting bool     // the message asks for a change to the assistant
	IsAll     bool     // and for nothing else, so that no reply is due
	// NeedsRereading is set for a message that is most likely only chat. Its reply does not wait for [Reader.Reread].
	NeedsRereading bool
	Topic          string // what the message is about, in a word or two of English; may be empty
}

// Read makes the plan for a message. Earlier is what the owner said before it, if anything.
func (r Reader) Read(ctx context.Context, message, earlier string) (Plan, error) {
	plan, err := orOnlyChat(r.read(ctx, shorten(message, r.Mask), shorten(earlier, r.Mask)))
	plan.IsAll = plan.IsLasting && isOneSentence(message) && !andAsks.MatchString(message)
	return plan, err
}

// Reread makes the plan for a message that has had its reply, if it asks for a lasting change after
// all. The topic is that of its first plan.
func (r Reader) Reread(ctx context.Context, message, earlier, topic string) (Plan, error) {
	message = shorten(message, r.Mask)
	l, err := r.labelAgain(ctx, message, label{topic: topic})
	if err != nil {
		return orOnlyChat(Plan{}, err)
	}
	return orOnlyChat(r.planChange(ctx, message, shorten(earlier, r.Mask), l))
}

// orOnlyChat keeps an answer in the wrong form from ending the turn.
func orOnlyChat(plan Plan, err error) (Plan, error) {
	if errors.Is(err, ErrNoAnswer) {
		return Plan{Notice: "the model did not answer in the form that it was asked to, so this message is taken " +
			"for chat; see that the server enforces JSON schemas, or set " + configs.SettingName("model.tool_calls") +
			" to native"}, nil
	}
	return plan, err
}

// ReadTask makes the plan for a schedule's message, which is to be done and changes nothing lasting.
func (r Reader) ReadTask(ctx context.Context, message string) (Plan, error) {
	if message = shorten(message, r.Mask); toolCue.MatchString(message) {
		return orOnlyChat(r.useTool(ctx, message))
	}
	return orOnlyChat(r.findPlaybook(ctx, message))
}

func (r Reader) read(ctx context.Context, message, earlier string) (Plan, error) {
	if mayBeTimed(message) {
		if plan, err := r.changeSchedule(ctx, message); err != nil || plan.IsLasting {
			return plan, err
		}
	}
	first, err := r.glance(ctx, message)
	l := first.label
	if err == nil && !first.isSure {
		l = label{Kind: chat, topic: first.topic}
		if first.holdsTheReply(message) {
			l, err = r.labelAgain(ctx, message, first.label)
		}
	}
	var plan Plan
	if err == nil {
		plan, err = r.planChange(ctx, message, earlier, l)
	}
	if err == nil && !plan.IsLasting && plan.Notice == "" {
		plan, err = r.planReply(ctx, message, l)
	}
	plan.Topic = first.topic
	plan.NeedsRereading = !first.isSure && first.lasting >= negligibleOdds && !first.holdsTheReply(message)
	return plan, err
}

// planChange returns the plan for a lasting change, or the zero plan if the label is that of none.
func (r Reader) planChange(ctx context.Context, message, earlier string, l label) (_ Plan, err error) {
	if l.Kind == configure || l.Kind == rule && setsNumber.MatchString(l.Text) {
		if plan, err := r.changeSetting(ctx, message); err != nil || plan.IsLasting {
			return plan, err
		}
		if l.Kind != rule {
			l, err = r.labelWithCare(ctx, "Message: "+message) // it is about no setting after all
		}
	}
	switch {
	case err != nil || !l.isLasting():
		return Plan{}, err
	case earlier != "" && refersBack.MatchString(l.Text): // as in "always do that"
		fuller, err := r.labelWithCare(ctx, "Earlier message: "+earlier+"\nMessage: "+message)
		if err != nil {
			return Plan{}, err
		}
		l.Text = cmp.Or(fuller.Text, l.Text)
		return r.changeNotes(ctx, message, l, l.Text)
	}
	return r.changeNotes(ctx, message, l, wording(message, l.Text))
}

// planReply returns the call that a reply needs first, if it needs one.
func (r Reader) planReply(ctx context.Context, message string, l label) (Plan, error) {
	switch {
	case r.namesAServer(message):
	case looksBack.MatchString(message):
		return Plan{Call: Recall(message)}, nil
	case toolCue.MatchString(message + " " + l.topic):
		if plan, err := r.useTool(ctx, message); err != nil || plan.Call.Tool != "" {
			return plan, err
		}
	}
	return r.findPlaybook(ctx, message)
}

// refersBack finds a text, which is in English, that means nothing without an earlier message.
var refersBack = regexp.MustCompile(`(?i)\b(that|this|it|so)` +
	`( way| one| too| style| format| always| again| every time| from now on| in (the )?future)*\W*$`)

// wording returns the words to keep. A small model translates badly, even into the opposite, and an
// owner must be able to read the card. So a one-sentence message is kept as it is, unless most of the
// text is in the owner's words.
func wording(message, text string) string {
	words := rank.Words(text)
	isOwn := 2*words.Shared(rank.Words(message+" reply")) > len(words) && rank.Echoes(text, message)
	if strings.TrimSpace(text) == "" || isOneSentence(message) && !isOwn {
		return message
	}
	return text
}

// andAsks finds a sentence that goes on to a question, as in "use metric, and how far is it?".
var andAsks = regexp.MustCompile(`[,;，、].*[?？]`)

var sentenceBreak = regexp.MustCompile(`[.!?]\s+\S|[。！？\n]\s*\S`)

func isOneSentence(message string) bool { return !sentenceBreak.MatchString(message) }

// shorten keeps the two ends of a long message, which is where its owner says what
// to do with the rest. It masks that first, or half of a secret could get through.
// A short one stays as it is, for the gate to veto any secret in it.
func shorten(message string, mask func(string) string) string {
	const end = 300
	if message = strings.TrimSpace(message); utf8.RuneCountInString(message) <= 2*end {
		return message
	}
	letters := []rune(mask(message))
	if len(letters) <= 2*end {
		return string(letters)
	}
	return string(letters[:end]) + "\n[...]\n" + string(letters[len(letters)-end:])
}

// excerpt returns a line of the home as a question quotes it.
func (r Reader) excerpt(line string) string { return fmt.Sprintf("%.200s", r.Mask(line)) }

// ErrNoAnswer reports a model that did not keep to a question's schema.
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
func (r Reader) choose(ctx context.Context, q question, about string, words ...string) (string, error) {
	var answer map[string]any
	err := r.ask(ctx, q.request(about, object(q.field, oneOf(words...))), &answer)
	word, _ := answer[q.field].(string)
	if err == nil && !slices.Contains(words, word) {
		err = ErrNoAnswer
	}
	return word, err
}

// lasting returns the plan for a call that changes the assistant.
func lasting(c llm.Call) Plan { return Plan{Call: c, IsLasting: true} }

func call(tool string, arguments map[string]any) llm.Call {
	return llm.Call{Tool: tool, Arguments: texts.JSON(arguments)}
}
