package agent

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/tools"
	"assent/daemon/home"
	"assent/daemon/llm"
)

// A Caller is another agent that uses the tools with a model of its own. It keeps
// what that agent has read, so that a stale write of a whole file is refused.
type Caller struct {
	agent    *Agent
	isShared bool

	mu    sync.Mutex
	reads map[string]Entry // by path, the latest read
	first map[string]Entry // by path, the read that a shared caller's write is judged by
}

// sharedMemory is how long a shared caller remembers the first read of a file.
const sharedMemory = time.Hour

// NewCaller returns a caller that has read nothing yet.
//
// A shared caller stands for clients that cannot be told apart. Any of them may be the
// one who writes, so the write is judged by the earliest recent read of the file. One
// refusal uses that read up, since its client then has to read the file again.
func (a *Agent) NewCaller(isShared bool) *Caller {
	return &Caller{agent: a, isShared: isShared, reads: map[string]Entry{}, first: map[string]Entry{}}
}

// Offered returns the tools that other agents can call in a version of the home.
func (a *Agent) Offered(version *home.Version) []tools.Tool {
	t := &turn{Agent: a, audience: consent.Program, version: version}
	isKeptBack := func(tool tools.Tool) bool { return tool.ChatOnly || t.withheld(tool) != "" }
	return slices.DeleteFunc(a.Tools.All(), isKeptBack)
}

// Call runs one tool. A proposal that it makes is left waiting.
func (c *Caller) Call(ctx context.Context, tool, arguments string) (result ResultEvent, err error) {
	t, err := c.agent.newTurn(ctx, consent.Program, func(e Event) {
		if r, ok := e.(ResultEvent); ok {
			result = r
		}
	})
	if err != nil {
		return result, err
	}
	t.history, t.keep = c.history(), c.note
	err = t.call(ctx, llm.Call{Tool: tool, Arguments: arguments}, false)
	return result, err
}

func (c *Caller) history() History {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.first, func(_ string, e Entry) bool { return time.Since(e.Time) > sharedMemory })
	history := slices.Collect(maps.Values(c.reads))
	for path, e := range c.first {
		e.Unseen = c.reads[path].Unseen
		history = append(history, e)
	}
	return history
}

// note records the result of a call.
func (c *Caller) note(result Entry) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch result.Status {
	case tools.Refused:
		maps.DeleteFunc(c.first, func(path string, _ Entry) bool { return strings.Contains(result.Content, path) })
	case tools.OK: // a failed read is not kept, or the map would grow with every name that is tried
		for path := range result.Read {
			c.reads[path] = Entry{Read: result.Read, Unseen: result.Unseen, Time: result.Time}
			if _, wasRead := c.first[path]; c.isShared && !wasRead {
				c.first[path] = c.reads[path]
			}
		}
	}
	return nil
}
