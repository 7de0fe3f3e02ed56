package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"assent/critic"
	"assent/daemon/home"
	"assent/daemon/llm"
	"assent/daemon/tools"
	"assent/gitops"
)

// A turn is the answering of one message.
type turn struct {
	*Agent
	audience     Audience
	conversation *Conversation
	version      *home.Version // as of the latest call of a model or a tool
	shown        gitops.Hash   // main's tip at the latest model call
	emit         func(Event)
	guidance     string // what follows the system prompt
	tokens       int    // the size of the model's context, or a call's share of it; 0 until it has been asked
	usage        critic.Usage
	trimmed      bool // the owner has been told that the conversation does not fit
	vetoes       int  // in a row
}

func (t *turn) run(ctx context.Context, message string) error {
	ctx = llm.WithNotices(ctx, func(detail string) { t.emit(NoticeEvent{detail}) })
	if err := t.add(Entry{Message: llm.Message{Role: llm.User, Content: message}}); err != nil {
		return err
	}
	if call, ok := slashCall(message); ok {
		if err := t.add(Entry{Message: llm.Message{Role: llm.Assistant, Calls: []llm.Call{call}}}); err != nil {
			return err
		}
		return t.call(ctx, call, false)
	}
	return t.converse(ctx)
}

// converse asks the model, and runs its calls, until it makes none.
func (t *turn) converse(ctx context.Context) error {
	steps := t.version.Config.Settings.Agent.MaxSteps
	for range steps {
		reply, err := t.askModel(ctx)
		if err != nil {
			return err
		}
		if len(reply.Calls) == 0 {
			return t.close(reply)
		}
		t.tokens /= min(len(reply.Calls), 16) // their results share the room
		for i, call := range reply.Calls {
			if err := t.call(ctx, call, reply.OutOfTokens && i == len(reply.Calls)-1); err != nil {
				return err
			}
		}
	}
	return fmt.Errorf("the turn was stopped after %d model calls; say \"go on\", or raise agent.max_steps", steps)
}

var slash = regexp.MustCompile(`(?s)^\s*/([a-z_]+)(?:\s*(\{.*)|\s+(.*)|)$`)

// slashCall reads a message of the form /TOOL {JSON}. Other text that starts
// with a slash, such as a path, is for the model.
func slashCall(message string) (llm.Call, bool) {
	m := slash.FindStringSubmatch(message)
	if m == nil {
		return llm.Call{}, false
	}
	_, known := tools.Find(m[1])
	return llm.Call{ID: llm.NewCallID(), Tool: m[1], Arguments: cmp.Or(strings.TrimSpace(m[2]+m[3]), "{}")}, known || m[2] != ""
}

// IsSlashCall reports whether a message calls a tool directly.
func IsSlashCall(message string) bool {
	_, ok := slashCall(message)
	return ok
}

// reload takes up the version that is now in force. A trial keeps the one it tries.
func (t *turn) reload(ctx context.Context) error {
	version, err := t.home.Current(ctx)
	if err == nil && t.audience != trial {
		t.version = version
	}
	return err
}

var errOutOfTokens = errors.New("the model ran out of tokens before it finished; raise model.max_tokens, or give the server a larger context")

var callAsText = regexp.MustCompile(`<tool_call>|\[TOOL_CALLS\]|<function=|\A\s*\{\s*"name":\s*"\w+",\s*"(arguments|parameters)":`)

// close says what was amiss with the reply that ends a turn.
func (t *turn) close(reply llm.Reply) error {
	const useSlash = "; to propose a change, use a slash call such as /edit_playbook {...}"
	switch {
	case reply.OutOfTokens:
		return errOutOfTokens
	case strings.TrimSpace(reply.Content) == "":
		return errors.New("the model's reply was empty; try again, or try another model")
	case reply.BrokeOff:
		t.emit(NoticeEvent{"the server closed the stream without ending the reply, so it may be incomplete"})
	case reply.NoTools:
		t.emit(NoticeEvent{"the server offers no tools with " + reply.Model + ", so whatever it says, it has changed nothing" + useSlash})
	case callAsText.MatchString(reply.Content):
		t.emit(NoticeEvent{"the model wrote a tool call as text, so the server's tool support is off and nothing was run" + useSlash})
	}
	return nil
}

// add keeps an entry. This turn goes on with it as it is, and the disk gets it
// without its secrets.
func (t *turn) add(e Entry) error {
	e.Time = time.Now().UTC().Truncate(time.Second)
	if t.conversation.ID == "" { // one that is not kept
		t.conversation.Messages = append(t.conversation.Messages, e)
		return nil
	}
	return t.Conversations.append(t.conversation, e, e.masked(t.version.Secrets))
}
