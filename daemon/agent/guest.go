package agent

import (
	"context"
	"maps"
	"slices"
	"sync"

	"assent/critic"
	"assent/daemon/llm"
	"assent/daemon/tools"
	"assent/gitops"
)

// A Visit is a conversation that another program keeps, and sends whole each time.
type Visit struct {
	Guidance string        // its own system prompt, which comes after the home's
	Messages []llm.Message // the last is the one to answer
	URLs     []string      // the pages that earlier turns read
}

// Host answers a visit. Nobody can be asked, and nothing is kept but proposals.
// It returns the pages that the conversation has now read.
func (a *Agent) Host(ctx context.Context, v Visit, emit func(Event)) (usage critic.Usage, urls []string, err error) {
	t, err := a.guestTurn(ctx, emit)
	if err != nil {
		return usage, nil, err
	}
	if v.Guidance != "" {
		t.guidance = "\n\n# From the program that you are being used through\n\n" + v.Guidance
	}
	last := len(v.Messages) - 1
	for _, m := range v.Messages[:last] {
		t.conversation.Messages = append(t.conversation.Messages, Entry{Message: m, URLs: v.URLs})
	}
	err = t.run(ctx, v.Messages[last].Content)
	return t.usage, t.conversation.urls(), err
}

func (a *Agent) guestTurn(ctx context.Context, emit func(Event)) (*turn, error) {
	version, err := a.home.Current(ctx)
	if err != nil {
		return nil, err
	}
	return &turn{Agent: a, audience: program, conversation: &Conversation{}, version: version, shown: version.Tip.Commit, emit: emit}, nil
}

// A Caller is another agent that uses the tools with a model of its own.
type Caller struct {
	agent *Agent
	mu    sync.Mutex
	reads map[string]Entry // the latest of each file
}

// NewCaller returns a caller that has read nothing yet.
func (a *Agent) NewCaller() *Caller { return &Caller{agent: a, reads: map[string]Entry{}} }

// Call runs one tool. A proposal that it makes is left waiting.
func (c *Caller) Call(ctx context.Context, tool, arguments string) (result ResultEvent, err error) {
	t, err := c.agent.guestTurn(ctx, func(e Event) {
		if r, ok := e.(ResultEvent); ok {
			result = r
		}
	})
	if err != nil {
		return result, err
	}
	c.mu.Lock()
	t.conversation.Messages = slices.Collect(maps.Values(c.reads))
	c.mu.Unlock()

	err = t.call(ctx, llm.Call{Tool: tool, Arguments: arguments}, false)
	if result.Status != tools.OK { // or the map would grow with every name that is tried
		return result, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	last := t.conversation.Messages[len(t.conversation.Messages)-1]
	for path, commit := range last.Read {
		c.reads[path] = Entry{Read: map[string]gitops.Hash{path: commit}, Unseen: last.Unseen}
	}
	return result, err
}
