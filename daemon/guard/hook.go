package guard

import (
	"context"
	"fmt"
	"os"
	"time"

	"assent/configs/agents"
	"assent/critic/secret"
	"assent/daemon/guard/hooks"
	"assent/daemon/guard/places"
)

// timeout limits one hook call. It is well under the agent's own timeout, after which the agent lets the tool run.
const timeout = 30 * time.Second

// A hookCall is one call of the hook by an agent.
type hookCall struct {
	*Guard
	hooks.Call
	agent *hooks.Adapter
	said  hooks.Answer // what there is to say so far
}

// Hook handles the JSON input of one hook call, and returns the reply to encode for the agent. It never fails. If the
// guard does, it refuses an edit of a steering file, and lets any other tool run with a warning.
func (g *Guard) Hook(ctx context.Context, agent *hooks.Adapter, input []byte) (reply any) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	dir, _ := os.Getwd()
	decoded, err := g.user.Decode(input, dir)
	if err != nil {
		refusal := "assent's guard cannot read this call, so it is refused: " + err.Error()
		return agent.Reply(decoded, hooks.Answer{Refusal: refusal})
	}
	decoded.Dir = places.RealPath(decoded.Dir)
	call := &hookCall{Guard: g, Call: decoded, agent: agent.Caller()}
	defer func() {
		if fault := recover(); fault != nil {
			call.fail(fmt.Errorf("%v", fault), len(call.Edits) > 0)
		}
		reply = agent.Reply(decoded, call.said)
	}()
	call.answer(ctx)
	return nil
}

func (call *hookCall) answer(ctx context.Context) {
	if !call.HasHome() && !call.createHomeForFormer(ctx, call.Dir, call.user.FolderOf(call.agent)) {
		call.answerWithoutHome(ctx)
		return
	}
	call.markCalled(call.agent, time.Now())
	call.followQuestions(ctx)
	call.noteConversation(ctx)
	switch {
	case call.isBetweenTurns():
		call.betweenTurns(ctx)
		call.remind(ctx)
	case call.Moment == hooks.Asking:
		call.noteDialog()
	case call.Moment == hooks.Before && len(call.Edits) > 0:
		call.beforeEdit(ctx)
	case len(call.Edits) > 0:
		call.afterEdit(ctx)
	case !call.MayWrite:
	case call.Moment == hooks.Before:
		call.beforeCommand(ctx)
	default:
		call.afterCommand(ctx)
	}
	call.addNews(ctx)
}

func (call *hookCall) isBetweenTurns() bool {
	return call.Moment == hooks.Start || call.Moment == hooks.Prompt || call.Moment == hooks.Stop
}

// isOwn reports whether an author is the conversation that has called the hook.
func (call *hookCall) isOwn(author places.Author) bool {
	return author.Agent == call.agent.Name && author.Conversation == call.Conversation
}

// answerWithoutHome says that nothing is guarded: when a conversation starts, and when a steering file is edited.
// It has the person asked about that edit, where it can.
func (call *hookCall) answerWithoutHome(ctx context.Context) {
	isGuarded := false
	for _, e := range call.Edits {
		p, name, err := call.placeOf(ctx, call.Dir, e.Path)
		isGuarded = isGuarded || err == nil && call.Moment == hooks.Before && p.Steers(name)
	}
	if isGuarded && call.canAsk() {
		call.said.Question = "This file steers agents. " + agents.NotInstalled
	} else if call.Moment == hooks.Start || isGuarded {
		call.said.ForOwner = agents.NotInstalled
	}
}

// fail tells the agent and the person of a fault. It refuses the tool if that is about to change a steering file.
func (call *hookCall) fail(err error, changesSteering bool) {
	why := secret.NewScanner().Mask(err.Error())
	if call.Moment == hooks.Before && changesSteering {
		call.said.Refusal = "assent guards this, and has failed, so nothing was done. Tell the owner: " + why
		return
	}
	call.tell("assent's guard has failed, and will look for changes to steering files once it can: " + why)
}

// tell says something to the person. An agent that shows them no message is asked to pass it on.
func (call *hookCall) tell(message string) {
	if message != "" && call.agent.TellsPerson {
		call.said.ForOwner = join(call.said.ForOwner, message)
	} else if message != "" {
		call.said.ForAgent = join(call.said.ForAgent, "Tell the owner this: "+message)
	}
}

// reachesAgent reports whether the agent reads what the reply to this call says to it.
func (call *hookCall) reachesAgent() bool {
	switch call.Moment {
	case hooks.Start, hooks.Prompt:
		return call.agent.Name != "opencode" // whose plugin has nowhere to put it
	case hooks.After:
		return !call.agent.IgnoresAfterHook
	}
	return call.said.Refusal != ""
}

func (call *hookCall) author() *places.Author {
	return &places.Author{Agent: call.agent.Name, Tool: call.Tool, Conversation: call.Conversation, Dir: call.Dir}
}

func (g *Guard) calledPath(agent *hooks.Adapter) string {
	return g.private("guard", agent.Name+".called")
}

// markCalled records the time of an agent's latest call, so that `assent status` can show that it runs its hook.
func (g *Guard) markCalled(agent *hooks.Adapter, when time.Time) {
	name := g.calledPath(agent)
	if os.Chtimes(name, when, when) != nil && os.WriteFile(name, nil, 0o600) == nil {
		_ = os.Chtimes(name, when, when) // then it has the time of now
	}
}
