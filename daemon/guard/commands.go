package guard

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"assent/daemon/guard/hooks"
	"assent/daemon/guard/places"
	"assent/daemon/guard/process"
	"assent/daemon/guard/shell"
	"assent/gitops"
	"assent/gitops/private"
)

// A command is the use of a tool that may write files, such as a shell. Each has a private file from the hook before it
// until it ends. Only those files tell an agent's change from the owner's.
type command struct {
	ID      string           `json:"id"`
	Author  places.Author    `json:"author"`
	Line    shell.Command    `json:"line"`
	Started time.Time        `json:"started"`
	Watched map[string]watch `json:"watched"` // by the top of each place

	Agent process.ID `json:"agent"` // the agent's process
	Hook  process.ID `json:"hook"`  // that of the hook before the command

	Question   string `json:"question,omitempty"` // the ID of the question whose yes would cover it
	IsEdit     bool   `json:"edit,omitempty"`     // it is an editing tool that was let through
	IsAsked    bool   `json:"asked,omitempty"`    // the agent has asked the person whether to run it
	IsSubagent bool   `json:"subagent,omitempty"`
	// Lingers is set once the agent is done with the command, if a process of it may still write.
	Lingers bool `json:"lingers,omitempty"`

	took      time.Duration // set if the hook after it is the one that runs now
	permitted time.Time     // if it was asked about, it did not run before this
	doubt     string        // set if it has ended in another way
}

// A watch is what a command's hooks look at in one place.
type watch struct {
	places.Scope
	Differing []string      `json:"differing,omitempty"` // the files that already differed when it began
	Stashes   []gitops.Hash `json:"stashes,omitempty"`   // only for a command that runs git stash
}

const (
	// A command that takes longer than this leaves the owner time to edit a file meanwhile.
	shortCommand = 10 * time.Second
	// After these times, a command that has not ended is taken to be over.
	maxLingering, maxRunning = time.Hour, 24 * time.Hour
)

// These complete "It changed ...", and say why a change is unclaimed.
const (
	duringLong       = "while an agent ran a long command"
	duringBackground = "while an agent had a command in the background"
	duringQuestion   = "while an agent asked whether to run a command"
	afterMissed      = "during an agent's command whose end the guard missed"
	afterFailure     = "while the guard could not work"
)

func keyOf(parts ...string) string {
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Append(nil, parts)))
}

func (g *Guard) commandFile(id string) private.File[command] {
	return private.In[command](g.private(), private.GuardCommand, id)
}

func (call *hookCall) commandID() string { return keyOf(call.agent.Name, call.ID) }

func (call *hookCall) newCommand(line shell.Command) command {
	return command{
		ID: call.commandID(), Author: *call.author(), Line: line, Started: call.Now(), Watched: map[string]watch{},
		Agent: process.Caller(), Hook: process.Self(), IsSubagent: call.Subagent != "",
	}
}

// commandFiles returns the commands that have a file.
func (g *Guard) commandFiles() (all []*command) {
	entries, _ := os.ReadDir(filepath.Dir(g.commandFile("any").Path()))
	for _, e := range entries {
		if c, _ := g.commandFile(e.Name()).Read(); c.ID == e.Name() { // else it is just deleted, or not yet in place
			all = append(all, &c)
		}
	}
	return all
}

// commands returns the commands that may have written a file. It sets the doubt of each that is no longer running.
func (g *Guard) commands() []*command {
	all := slices.DeleteFunc(g.commandFiles(), g.neverRan)
	for _, c := range all {
		if c.Lingers {
			c.doubt = duringBackground
		} else if g.isOver(c) {
			c.doubt = afterMissed
		}
	}
	return all
}

// isLong reports whether the owner had time to make an edit during the command. A file that is still there shows
// whether it changed before or after the person's permission, so for that only the time since then counts.
func (c *command) isLong(now time.Time, edit gitops.Change) bool {
	if !c.permitted.IsZero() && edit.New.Exists() {
		return now.Sub(c.permitted) > shortCommand
	}
	return c.took > shortCommand
}

// isOver reports whether nothing more is to be expected of a command.
func (g *Guard) isOver(c *command) bool {
	age := g.Now().Sub(c.Started)
	return c.Agent.HasEnded() || age > maxRunning || c.Lingers && age > maxLingering
}

// names reports whether the command line names a file of a place, as one that it may write.
func (c *command) names(p *places.Place, file string) bool {
	return c.Line.Mentions(file) || slices.ContainsFunc(c.Line.Paths, func(name string) bool {
		named := p.Inside(name)
		isMatch, _ := path.Match(named, file)
		return named == file || isMatch ||
			named != "" && named != "." && isAtOrUnder(named, file) && p.Rules().IsInstruction(path.Join(named, "a.md"))
	})
}

// sourceOf returns the path from which the command moved the file that is now at name, or "".
func (c *command) sourceOf(name string) string {
	for _, m := range c.Line.Moves {
		if below := gitops.Folder(m.To).Inside(name); below != "" {
			return filepath.Join(m.From, below)
		}
	}
	return ""
}

// CheckCaller returns an error if this process was started by a command that an agent is running.
func (g *Guard) CheckCaller() error {
	for _, c := range g.commands() {
		isRunning := !c.IsEdit && !g.isOver(c)
		if agent := hooks.Named(c.Author.Agent); agent != nil && isRunning && c.Agent.StartedThis(c.Hook) {
			return fmt.Errorf("a command of %s started this, and it is the owner's alone; "+
				"run it yourself, in a terminal of your own", agent.Title())
		}
	}
	return nil
}
