package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"assent/configs"
	"assent/critic"
	"assent/daemon/assistant/consent"
	"assent/daemon/home"
	"assent/daemon/llm"
	"assent/daemon/llm/prose"
	"assent/gitops"
)

// A turn is the answering of one message.
type turn struct {
	*Agent
	audience     consent.Audience
	scheduled    *ScheduledRun // may be nil
	isPiped      bool          // the message holds another program's output
	isTyped      bool          // its call is a command's, made of words that the owner typed
	conversation string        // its ID, if the owner can be asked
	history      History
	keep         func(Entry) error // may be nil
	emit         func(Event)
	version      *home.Version // as of the latest call of a model or a tool
	guidance     string        // what follows the system prompt
	mostTokens   int           // of a reply, if not 0
	topic        string        // of the message, if narrow questions have been asked
	usage        critic.Usage
	noticed      []string

	// These are as of the latest model call, and zero until there has been one.
	model     *llm.Client
	isSmall   bool
	toolCalls configs.ToolCalls
	tokens    int         // the size of the model's context
	shown     gitops.Hash // main's tip
	cutFiles  []string    // the files of which the prompt had only a part
	sharing   int         // how many calls its reply made, whose results share the context

	setbacks int               // vetoes, denials and repeats of edits, in a row
	repeats  map[string]string // what must not be put to the owner again, each with why
	proposed bool
}

// open adds the owner's message to the history, with the news for the model. A retry
// has no message, so there the news goes with the last thing that the model is sent.
func (t *turn) open(ctx context.Context, message string) error {
	news, told := t.news(ctx)
	if t.scheduled != nil {
		news = t.scheduled.Briefing
	}
	if message != "" {
		return t.add(Entry{
			Message: llm.Message{Role: llm.User, Content: message}, News: news, Told: told,
			Recalled: t.recallFor(message), Scheduled: t.scheduled != nil, Piped: t.isPiped,
		})
	}
	for i, e := range slices.Backward(t.history) {
		if e.Role != llm.Assistant {
			t.history[i].News = strings.TrimSpace(e.News + "\n" + news)
			break
		}
	}
	t.proposed = slices.ContainsFunc(t.history[t.history.TurnStart():], func(e Entry) bool { return e.Proposal != 0 })
	return nil
}

// answer answers the owner's latest message.
func (t *turn) answer(ctx context.Context) error {
	ctx = llm.WithNotices(ctx, t.notice)
	if command, ok := t.parseCommand(t.history[t.history.TurnStart()].Content); ok && t.proposed {
		return errors.New("that command has made its proposal, so there is nothing to retry")
	} else if ok {
		return t.runCommand(ctx, command)
	}
	return t.converse(ctx)
}

// converse answers a message that is no command.
func (t *turn) converse(ctx context.Context) error {
	if err := t.findModel(ctx); err != nil {
		return err
	}
	t.refreshServed(ctx, "")
	if t.toolCalls == configs.ConstrainedCalls && !t.proposed { // a retry must not propose it twice
		return t.converseNarrowly(ctx)
	}
	reply, err := t.reply(ctx)
	if err != nil {
		return err
	}
	return t.checkReply(ctx, reply)
}

// reply asks the model, and runs its calls, until it makes none. It returns that last reply.
func (t *turn) reply(ctx context.Context) (llm.Reply, error) {
	steps := t.version.Config.Settings.Agent.MaxSteps
	for range steps {
		if err := cmp.Or(t.reload(ctx), t.findModel(ctx)); err != nil { // a call may have changed the settings
			return llm.Reply{}, err
		}
		reply, err := t.askModel(ctx)
		t.sharing = len(reply.Calls)
		if err != nil || len(reply.Calls) == 0 {
			return reply, err
		}
		for i, call := range reply.Calls {
			if err := t.call(ctx, call, reply.OutOfTokens && i == len(reply.Calls)-1); err != nil {
				return reply, err
			}
		}
	}
	return llm.Reply{}, fmt.Errorf("the turn was stopped after %d model calls; say \"go on\", or raise %s",
		steps, configs.SettingName("agent.max_steps"))
}

// notice tells the owner something, once in a turn.
func (t *turn) notice(detail string) {
	if !slices.Contains(t.noticed, detail) {
		t.noticed = append(t.noticed, detail)
		t.emit(NoticeEvent{detail})
	}
}

// reload switches to the version now in force, except in a trial.
func (t *turn) reload(ctx context.Context) error {
	version, err := t.home.Current(ctx)
	if err == nil && t.audience != consent.Trial {
		t.version = version
	}
	return err
}

var errOutOfTokens = errors.New("the model ran out of tokens before it finished")

// checkReply says what is wrong with the reply that ends a turn.
func (t *turn) checkReply(ctx context.Context, reply llm.Reply) error {
	var miss string
	switch {
	case t.mostTokens > 0:
	case reply.OutOfTokens:
		return fmt.Errorf("%w; raise %s, or give the server a larger context",
			errOutOfTokens, configs.SettingName("model.max_tokens"))
	case strings.TrimSpace(reply.Content) == "":
		return errors.New("the model's reply was empty; try again, or try another model")
	case reply.BrokeOff:
		t.notice("the server closed the stream without ending the reply, so it may be incomplete")
	case prose.HasMarker(reply.Content):
		miss = "the reply has what looks like a tool call as text, and that was not run"
	case t.proposed:
	case reply.NoTools:
		miss = "the server offers no tools with " + reply.Model + ", so it cannot have proposed anything"
	case claims().MatchString(reply.Content):
		miss = "no change to the assistant was proposed, whatever the reply says"
	}
	if miss == "" {
		return nil
	}
	if made, err := t.makeMissedCall(ctx, reply); made || err != nil {
		return err
	}
	t.notice(miss + ". Send `/rule` to make your message a rule, or `/remember` to keep it as a fact")
	return nil
}

// makeMissedCall asks narrow questions when a local model that has never called a
// tool seems to have missed a call. If so, the model is constrained from now on.
func (t *turn) makeMissedCall(ctx context.Context, reply llm.Reply) (made bool, err error) {
	isUntried := t.version.Config.Settings.Model.ToolCalls == configs.AutoCalls && t.toolCalls == configs.NativeCalls
	if !isUntried || t.audience == consent.Trial || t.scheduled != nil || t.model.Profile(ctx).Server == "" ||
		t.models.Habits.Of(ctx, t.model).MakesCalls && !reply.NoTools {
		return false, nil
	}
	plan, err := t.plan(ctx)
	if err == nil && plan.NeedsRereading {
		plan, err = t.reread(ctx)
	}
	if err == nil && (plan.IsLasting || reply.NoTools) {
		t.models.Habits.Note(ctx, t.model, func(h *llm.Habit) { h.MissesCalls = true })
		t.notice("the model did not call a tool, so from now on assent asks it narrow questions " +
			"and makes the calls itself; " + configs.SettingName("model.tool_calls") + ": native turns that off")
	}
	if err != nil || !plan.IsLasting {
		return false, err
	}
	return true, t.carryOut(ctx, plan)
}

// add adds an entry to the history, and has it stored.
func (t *turn) add(e Entry) error {
	e.Time = time.Now().UTC().Truncate(time.Second)
	if t.history = append(t.history, e); t.keep == nil {
		return nil
	}
	return t.keep(e)
}
