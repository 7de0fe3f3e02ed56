package tools

import (
	"context"

	"assent/configs"
)

// A Kind is a row of the consent table.
type Kind int

const (
	// Reads marks a tool that changes nothing, and always runs.
	Reads Kind = iota + 1
	// Acts marks a tool that is withheld, asks or runs, as the owner has set.
	Acts
	// Edits marks a tool that proposes a change to the assistant itself.
	Edits
)

// editFloor is the most that any setting can grant a tool that edits.
const editFloor = configs.Ask

// Policy says whether the tool is withheld, asks first, or runs.
func (t Tool) Policy(s configs.Settings) configs.Policy {
	switch {
	case t.Kind == Reads:
		return configs.Allow
	case t.Kind == Acts:
		return s.PolicyOf(t.Name)
	case s.ActionToolPolicy == configs.Off:
		return configs.Off
	}
	return editFloor
}

// Withheld says why a tool is not to be had in a home, or returns "".
func (t Tool) Withheld(c *configs.Config) string {
	var why string
	switch {
	case c.Settings.Tools[t.Name] == configs.Off:
		why = "tools." + t.Name + " is off"
	case t.Policy(c.Settings) == configs.Off:
		why = "action_tool_policy is off"
	case t.lacks != nil:
		why = t.lacks(c)
	}
	if why == "" {
		return ""
	}
	return t.Name + " is withheld, because " + why
}

// An Action is what a call of a tool that acts will do, once it has consent. The
// tool itself only prepares it.
type Action struct {
	// Arguments are what the owner is shown. They are as the tool read them, since
	// a client might read JSON with a doubled key another way.
	Arguments any
	// Caution is a reason to ask the owner, whatever they have allowed.
	Caution string
	// Repeatable lets one yes cover the tool's later calls in the conversation.
	Repeatable bool

	do func(context.Context) (Result, error)
}

// Do carries the action out.
func (a *Action) Do(ctx context.Context) Result { return orFailure(a.do(ctx)) }
