package card

import (
	"slices"
	"strings"

	"assent/configs"
	"assent/critic"
	"assent/daemon/gate/change"
	"assent/daemon/gate/lifecycle"
	"assent/gitops/ledger"
	"assent/texts"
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

// Command returns the command that gives a verb's signed yes, or "" if the verb needs none or is not allowed.
func (c Card) Command(verb Verb) string {
	for _, a := range c.Actions {
		if a.Verb == verb {
			return a.Command
		}
	}
	return ""
}

// digestFlag returns the flag that ties a command's yes to the change on the card. It has as much of the digest as an
// approval needs.
func (p Proposal) digestFlag() []string {
	return []string{"--digest", p.Digest[:min(len(p.Digest), change.ShortDigest)]}
}

var digestFlagPattern = texts.Pattern(` --digest [0-9a-f]+`)

// AdviceWithoutDigest returns the advice for an owner who has not been shown the diff. Its command to approve shows
// the change and asks first, which one with a digest does not.
func (c Card) AdviceWithoutDigest() string { return digestFlagPattern().ReplaceAllString(c.Advice, "") }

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
		{Approve, canLand && p.State == ledger.Pending, p.Command("approve", p.digestFlag()...)},
		{Review, isEditable && !inConflict && (isStopped || p.State == ledger.Reviewing), ""},
		{Override, canLand && p.State != ledger.Pending, lifecycle.OverrideCommand(p.Summary, p.digestFlag()...)},
		{Edit, isEditable && !inConflict, ""},
		{Resolve, isEditable && inConflict, ""},
		{Redo, isEditable && inConflict && canRedo, ""},
		{Deny, p.State.IsOpen(), ""},
		{Revert, p.State == ledger.Applied && p.RevertedBy == 0 && !p.LacksChange, p.Command("revert")},
		{Try, canLand && showsInReplies && p.State != ledger.Reviewing, ""},
	} {
		switch {
		case !a.isAllowed, p.ID == 0, p.IsFollower && a.verb != Try: // a follower leaves decisions to the leader
		case p.NeedsSignature && a.command != "":
			actions = append(actions, Action{a.verb, a.command})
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
