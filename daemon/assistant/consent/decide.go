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
	Reads     Kind = iota + 1 // changes nothing
	Acts                      // does something outside the home
	Remembers                 // proposes a memory; the owner may let it add one without asking
	Edits                     // proposes a change to the assistant itself; no setting lets it run without asking
)

// An Audience says who started a turn, and so whether the owner can be asked for consent.
type Audience int

const (
	Present   Audience = iota // the owner is in the chat, and can be asked
	Away                      // the owner started the turn from a script or a pipe, and cannot be asked
	Program                   // another program started the turn, such as an MCP client
	Scheduled                 // a schedule started the turn, and the owner reads the reply later
	Trial                     // the turn only tests what a version of the home would say, and nobody can be asked
)

// An MCPTool identifies a tool by its MCP server, and by the name that the server gives it.
type MCPTool struct{ Server, Name string }

// A Call holds everything that [Decide] needs to know about one tool call.
type Call struct {
	Tool        string
	Kind        Kind
	MCP         MCPTool // zero for a built-in tool
	Unlisted    bool    // the turn's schedule has a list of tools, and this tool is not on it
	Settings    configs.Settings
	Audience    Audience
	FailedEdits int  // how many of the turn's edits in a row were vetoed, denied or repeated
	ReadWeb     bool // the conversation has read a web page, which may be steering the model

	// The rest is known only once the tool has prepared the call.
	NeedsYes bool   // the call cannot be carried out unasked, whatever the settings say
	Caution  string // a warning for the owner that says why NeedsYes is set
	Always   bool   // the owner has allowed this tool for the rest of the conversation
}

// A Decision is what happens to a call.
type Decision int

const (
	Refuse Decision = iota // do not run the call
	Run                    // run the call at once
	Ask                    // show the owner a card, and wait for the answer
	Leave                  // leave the call's proposal in the inbox, and do not wait for an answer
)

// maxFailedEdits caps [Call.FailedEdits], so that a model cannot wear down the owner or the critic within a turn.
const maxFailedEdits = 3

// Decide says what happens to a call, and for [Refuse] also why. It is also called before a tool is prepared, to
// decide whether the model is offered that tool at all.
func Decide(c Call) (_ Decision, why string) {
	withhold := func(format string, args ...any) (Decision, string) {
		return Refuse, c.Tool + " is withheld, because " + fmt.Sprintf(format, args...)
	}
	key := configs.PolicyKey(c.Tool)
	policy, setting := c.Settings.PolicyOf(c.Tool), "tools."+key
	if c.MCP.Server != "" {
		policy = c.Settings.PolicyOfServed(c.MCP.Server, c.MCP.Name)
		setting = "mcp." + c.MCP.Server + ".tools." + c.MCP.Name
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
	case c.Kind == Edits && c.FailedEdits >= maxFailedEdits:
		return Refuse, fmt.Sprintf("%s is withheld for the rest of this turn, after %d vetoes, denials or repeats "+
			"in a row; tell the owner what was refused and why", c.Tool, maxFailedEdits)
	case isAllowed && c.Kind == Acts:
		return Run, ""
	case c.Kind != Acts && len(c.Settings.Approvers) > 0: // approvals must be signed, which a chat cannot do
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
