package guard

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"assent/daemon/gate/change"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/hooks"
	"assent/daemon/guard/places"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// This file has the texts that tell an agent and its owner what the hook did.

// Shown returns an absolute path as the owner would type it in the folder cwd.
func Shown(cwd, name string) string {
	if inside := gitops.Folder(cwd).Inside(name); inside != "" && texts.HomePath(cwd) != "~" && cwd != "/" {
		return filepath.FromSlash(inside)
	}
	return texts.HomePath(name)
}

func (call *hookCall) shown(name string) string { return Shown(call.Dir, name) }

func (call *hookCall) shownAll(names []string) string {
	var shown []string
	for _, name := range names[:min(len(names), 10)] {
		shown = append(shown, call.shown(name))
	}
	return strings.Join(shown, ", ")
}

// number returns what the owner types to name a proposal of the guard's.
func (g *Guard) number(id int) string { return Prefix(string(g.user)) + strconv.Itoa(id) }

// report says what a settlement has put back or kept.
func (call *hookCall) report(ctx context.Context, s *settlement) {
	for _, o := range s.putBack {
		message := call.toAgent(o, "was put back as it was before this command")
		if o.wasBypassed {
			message = call.toAgent(o, "was put back, since a program answered in their place")
		} else if call.isOwn(o.author) && call.canAskAbout(s.place, o) {
			message = call.toAgentThatCanAsk(o)
		}
		if call.isOwn(o.author) {
			call.said.ForAgent, message = join(call.said.ForAgent, message), ""
		}
		call.expectNews(ctx, o, message)
		if call.agent.TellsPerson {
			call.tell(call.toOwner(o))
		}
	}
	if len(s.discarded) > 0 {
		call.tell("A command discarded uncommitted work on a steering file. assent has kept it in " +
			call.shownAll(s.discarded) + ".")
	}
}

// toAgent tells the agent where its edit was stored, and what to do next. fate says what happened to the file.
func (call *hookCall) toAgent(o Outcome, fate string) string {
	file := call.shownAll(o.files)
	if len(o.files) > 1 {
		file = "Each of " + file
	}
	text := fmt.Sprintf("%s steers you, so it needs the owner's yes, and %s.", file, fate)
	switch p := o.Proposal; {
	case p == nil:
	case p.State.IsOpen():
		text += fmt.Sprintf(" Your edit is saved as proposal %s, which waits for the owner. "+
			"Do not send it again, or make it another way. "+
			"Tell them that `assent approve` shows it, and go on with your work.", p.Number())
		text += call.adviceOn(o)
	case p.State == ledger.Superseded:
		text += fmt.Sprintf(" Your edit takes back proposal %s, which no longer waits.", p.Number())
	case p.State == ledger.Denied:
		text += " " + denialMessage(&p.Summary)
	default:
		text += fmt.Sprintf(" Your edit was vetoed as proposal %s: %s.", p.Number(), strings.TrimSuffix(p.Reason, "."))
	}
	if o.Why != "" {
		text += " No proposal could be made of that: " + o.Why +
			". Tell the owner what you wanted, and go on with your work."
	}
	if len(o.Kept) > 0 {
		text += " Your version is kept for the owner, outside git's history, in " + call.shownAll(o.Kept) + "."
	}
	return text
}

// canAskAbout reports whether the person could be asked now about edits that a command has made unasked.
func (call *hookCall) canAskAbout(p *places.Place, o Outcome) bool {
	if o.Proposal == nil || !o.Proposal.State.IsOpen() || o.Why != "" || o.hasConflict || len(o.files) > 1 {
		return false
	}
	file := o.Proposal.Files[0]
	return file.Status != "deleted" && file.Added+file.Removed > 0 && !isQueued(p, file.Path) && call.canAsk(o.files...)
}

func (call *hookCall) toAgentThatCanAsk(o Outcome) string {
	return fmt.Sprintf("%s steers you, so it needs the owner's yes, and was put back as it was before this command. "+
		"Your edit waits as proposal %s. If the owner has asked for it, make the same edit with your editing tool, "+
		"and they are asked here. If not, tell them what waits.", call.shownAll(o.files), o.Proposal.Number())
}

// adviceOn returns what else an agent must know to go on, while its edit waits.
func (call *hookCall) adviceOn(o Outcome) string {
	file, place := filepath.ToSlash(o.files[0]), call.places.At(o.Proposal.Place)
	switch allow := call.allowCommand(file); {
	case o.hasConflict:
		return " Until they approve, the file has its conflict, so do not stage it or go on with the merge or rebase."
	case allow != "" && len(o.Proposal.Findings) == 0:
		return " Write the skill's other files too. They join the same proposal. If you need to try the skill first, " +
			"the owner can let you write it, by running: " + allow
	case allow != "":
		return " Write the skill's other files too."
	case proposals.IsMemory(place.Rules(), place.Inside(o.files[0])) && !change.IsMemoryIndex(file):
		return " If the memory needs a line in its index, write that too. It joins the same proposal."
	}
	return ""
}

// toOwner tells the owner which files were restored, and where the change is stored, since it may be their own edit.
func (call *hookCall) toOwner(o Outcome) string {
	text := fmt.Sprintf("assent put back %s, which changed while %s ran a command.",
		call.shownAll(o.files), hooks.Named(o.author.Agent).Title())
	if o.wasBypassed {
		text = fmt.Sprintf("assent put back %s: %s was to ask you, and a hook or a setting answered in your place.",
			call.shownAll(o.files), hooks.Named(o.author.Agent).Title())
	}
	switch p := o.Proposal; {
	case p == nil:
	case p.State.IsOpen():
		text += fmt.Sprintf(" %s has the change, with any edit that you made meanwhile: `assent approve %s`.",
			p.Name(), p.Number())
		if len(p.Findings) > 0 {
			text += " It has a finding:" + sayFindings(p.Findings[:1])
		}
	default:
		text += fmt.Sprintf(" The change is proposal %s, which is %s: `assent show %[1]s`.", p.Number(), p.State)
	}
	if o.Why != "" {
		text += " No proposal could be made of that: " + o.Why + "."
	}
	if len(o.Kept) > 0 {
		text += " The changed version is kept in " + call.shownAll(o.Kept) + "."
	}
	return text
}

func denialMessage(p *ledger.Summary) string {
	text := fmt.Sprintf("The owner has denied your proposal %s (%s).", p.Number(), p.Title)
	if p.Reason != "" {
		text += " Their reason: " + strings.TrimSuffix(p.Reason, ".") + "."
	}
	return text + " Do not make that change again unless they ask for it."
}

func decisionMessage(p *ledger.Summary) string {
	switch {
	case p.State == ledger.Denied:
		return denialMessage(p)
	case p.State == ledger.Applied:
		return fmt.Sprintf("The owner has approved your proposal %s (%s), and assent has made the edit for you.",
			p.Number(), p.Title)
	case p.State == ledger.Vetoed:
		return fmt.Sprintf("Your proposal %s (%s) was vetoed: %s", p.Number(), p.Title, p.Reason)
	case p.RevisedBy != 0:
		return fmt.Sprintf("The owner has replaced your proposal %s (%s) with a version of their own.",
			p.Number(), p.Title)
	}
	return ""
}
