// Package consent decides whether a tool call may run, and asks the owner when it
// may not run unasked. [Decide] is the whole decision. A [Broker] carries the question
// to the owner and the answer back.
//
// For an action, such as running code or fetching a page, this package is the security boundary. For a change
// to the home it is not, because the gate applies nothing without a yes, whatever is decided here.
package consent

import (
	"fmt"

	"assent/configs"
)

// A Kind says what a tool can do, and so how much consent it needs.
type Kind int

const (
	// Reads marks a tool that changes nothing.
	Reads Kind = iota + 1
	// Acts marks a tool that does something outside the home.
	Acts
	// Remembers marks a tool that proposes a memory. The owner may let it add one unasked.
	Remembers
	// Edits marks a tool that proposes a change to the assistant itself. No setting
	// lets it run unasked.
	Edits
)

// An Audience is who a turn is for, and so who can be asked.
type Audience int

const (
	// Present means that the owner is in the chat, and can be asked.
	Present Audience = iota
	// Away means that the owner started the turn from a script or a pipe, and cannot be asked.
	Away
	// Program means that another program started the turn, such as an MCP client.
	Program
	// Scheduled means that a schedule started the turn. The owner reads the reply later.
	Scheduled
	// Trial means that the turn only tests what a version of the home would say. Nobody can be asked.
	Trial
)

// Served names a tool of an MCP server, as the server does.
type Served struct{ Server, Name string }

// A Call is all that the decision about one tool call depends on.
type Call struct {
	Tool     string
	Kind     Kind
	Served   Served // zero for one of assent's own
	Unlisted bool   // the turn's schedule has a list of tools, and this tool is not on it
	Settings configs.Settings
	Audience Audience
	Setbacks int  // how many of the turn's edits in a row were vetoed, denied or repeated
	ReadWeb  bool // the conversation has read a web page, which may be steering the model

	// The rest is known only once the tool has prepared the call.
	NeedsYes bool   // the call cannot be carried out unasked, whatever the settings say
	Caution  string // a warning for the owner that says why NeedsYes is set
	Always   bool   // the owner has allowed this tool for the rest of the conversation
}

// A Decision is what happens to a call.
type Decision int

const (
	// Refuse does not run the call.
	Refuse Decision = iota
	// Run runs the call at once.
	Run
	// Ask shows the owner a card, and waits for the answer.
	Ask
	// Leave puts the call's proposal in the inbox, and does not wait for an answer.
	Leave
)

// setbackLimit caps [Call.Setbacks], so that a model cannot wear down the owner or the critic within a turn.
const setbackLimit = 3

// Decide says what happens to a call, and for [Refuse] also why. It is also called before a tool is prepared, to
// decide whether the model is offered that tool at all.
func Decide(c Call) (_ Decision, why string) {
	withhold := func(format string, args ...any) (Decision, string) {
		return Refuse, c.Tool + " is withheld, because " + fmt.Sprintf(format, args...)
	}
	key := configs.PolicyKey(c.Tool)
	policy, setting := c.Settings.PolicyOf(c.Tool), "tools."+key
	if c.Served.Server != "" {
		policy = c.Settings.PolicyOfServed(c.Served.Server, c.Served.Name)
		setting = "mcp." + c.Served.Server + ".tools." + c.Served.Name
	}
	isAllowed := (policy == configs.Allow || c.Always) && !c.NeedsYes
	switch {
	case c.Settings.Tools[key] == configs.Off, policy == configs.Off && c.Settings.ActionToolPolicy != configs.Off:
		return withhold("%s is off", setting)
	case c.Kind == Reads:
		return Run, ""
	case c.Unlisted:
		return withhold("this schedule's tools do not list it")
	case policy == configs.Off, c.Kind == Edits && c.Settings.ActionToolPolicy == configs.Off:
		return withhold("action_tool_policy is off")
	case c.Audience == Trial:
		return withhold("this is a trial; answer without it")
	case c.Kind == Edits && c.Setbacks >= setbackLimit:
		return Refuse, fmt.Sprintf("%s is withheld for the rest of this turn, after %d vetoes, denials or repeats "+
			"in a row; tell the owner what was refused and why", c.Tool, setbackLimit)
	case isAllowed && c.Kind == Acts:
		return Run, ""
	case c.Kind != Acts && len(c.Settings.Approvers) > 0: // a yes has to be signed, and no chat can do that
		return Leave, ""
	case isAllowed && c.Kind == Remembers && c.Audience != Program && c.Audience != Scheduled && !c.ReadWeb:
		return Run, ""
	case c.Audience == Present:
		return Ask, ""
	case c.Kind != Acts:
		return Leave, ""
	case c.Caution != "":
		return Refuse, c.Caution + " That needs the owner's yes, and nobody can be asked here."
	}
	return withhold("it needs the owner's yes and nobody can be asked here; they can set %s to allow", setting)
}
