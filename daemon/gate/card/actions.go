package card

import (
	"fmt"
	"slices"
	"strings"

	"assent/configs"
	"assent/critic"
	"assent/daemon/gate/lifecycle"
	"assent/gitops/ledger"
)

// A Verb is something that the owner can do with a proposal.
type Verb string

// The verbs, in the order in which they are offered.
const (
	Approve  Verb = "approve"
	Review   Verb = "review"   // run the gate on it again
	Override Verb = "override" // approve it without the critic's pass
	Edit     Verb = "edit"
	Resolve  Verb = "resolve" // edit it, to settle its conflict with main
	Redo     Verb = "redo"    // ask the assistant for the same change to the files as they now are
	Deny     Verb = "deny"
	Revert   Verb = "revert"
	Try      Verb = "try" // answer one message both with and without the change
)

// An Action is a verb that is allowed now.
type Action struct {
	Verb Verb `json:"verb"`
	// Command is set if the action must be signed. Only a terminal can do that, with this command.
	Command string `json:"command,omitempty"`
}

// Offers reports whether the card allows a verb, signed or not.
func (c Card) Offers(verb Verb) bool {
	return slices.ContainsFunc(c.Actions, func(a Action) bool { return a.Verb == verb })
}

// actionsOf returns the actions to offer for p. They are slightly fewer than [lifecycle.Allows] permits. For example,
// the gate accepts an override of a pending proposal, but there is nothing to override.
func actionsOf(p Proposal) []Action {
	isEditable := p.RevisedBy == 0 && !p.LacksChange && lifecycle.Allows(p.Summary, lifecycle.Revise)
	inConflict := p.State == ledger.Conflicted || p.Conflict != ""
	canLand := isEditable && !inConflict && lifecycle.Allows(p.Summary, lifecycle.Override)
	isStopped := p.State == ledger.Held || p.State == ledger.Vetoed && !p.VetoedBy(ledger.Precheck)
	// Redo repeats the change in a message from the owner, so text from a web page would lose its warning there.
	canRedo := p.HasAssistant && !slices.Contains(p.Banners, string(critic.WebContent))
	showsInReplies := p.HasAssistant && slices.ContainsFunc(p.Files, steersReplies)
	actions := []Action{}
	for _, a := range []struct {
		verb      Verb
		isAllowed bool
		command   string // set if the action is an approval, which may need a signature
	}{
		{Approve, canLand && p.State == ledger.Pending, "assent approve %s"},
		{Review, isEditable && !inConflict && (isStopped || p.State == ledger.Reviewing), ""},
		{Override, canLand && p.State != ledger.Pending, "assent approve %s --override REASON"},
		{Edit, isEditable && !inConflict, ""},
		{Resolve, isEditable && inConflict, ""},
		{Redo, isEditable && inConflict && canRedo, ""},
		{Deny, p.State.IsOpen(), ""},
		{Revert, p.State == ledger.Applied && p.RevertedBy == 0 && !p.LacksChange, "assent revert %s"},
		{Try, canLand && showsInReplies && p.State != ledger.Reviewing, ""},
	} {
		switch {
		case !a.isAllowed, p.ID == 0, p.IsFollower && a.verb != Try: // a follower leaves decisions to the leader
		case p.NeedsSignature && a.command != "":
			actions = append(actions, Action{a.verb, fmt.Sprintf(a.command, p.Number())})
		default:
			actions = append(actions, Action{Verb: a.verb})
		}
	}
	return actions
}

// steersReplies reports whether a change to a file can show in the assistant's next reply.
func steersReplies(f ledger.FileStat) bool {
	folder, _, _ := strings.Cut(f.Path, "/")
	return slices.Contains([]string{configs.SettingsPath, "playbooks", "skills", "memory"}, folder)
}
