package guard

import (
	"fmt"
	"path/filepath"
	"strings"

	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// messages builds the texts that tell an agent and its owner what the hook did.
type messages struct {
	otherDir string // the guarded work tree, if the agent is working somewhere else
}

func (w *workTree) messagesFor(call *hookCall) messages {
	if place, _ := gitops.Locate(call.Dir); place != w.Place {
		return messages{otherDir: w.Dir}
	}
	return messages{}
}

func (m messages) files(paths []string) string {
	var names []string
	for _, path := range paths[:min(len(paths), 10)] {
		names = append(names, filepath.Join(m.otherDir, path))
	}
	return strings.Join(names, ", ")
}

// command returns an assent command line in backticks, with --home if the agent is working somewhere else.
func (m messages) command(arguments string) string {
	if m.otherDir != "" {
		arguments += " --home " + texts.ShellWord(m.otherDir)
	}
	return "`assent " + arguments + "`"
}

// toAgent tells the agent where its edit was stored, and what to do next. fate says what happened to the file.
func (m messages) toAgent(o Outcome, fate string) string {
	file := m.files(o.paths)
	if len(o.paths) > 1 {
		file = "Each of " + file
	}
	text := fmt.Sprintf("%s steers you, so it needs the owner's yes, and %s.", file, fate)
	switch p := o.Proposal; {
	case p == nil:
	case p.State.IsOpen():
		text += fmt.Sprintf(" Your edit is saved as proposal %d, which waits for the owner. "+
			"Do not send it again, or make it another way. "+
			"Tell them that %s shows it, and go on with your work.", p.ID, m.command("approve"))
	case p.State == ledger.Superseded:
		text += fmt.Sprintf(" Your edit takes back proposal %d, which no longer waits.", p.ID)
	case p.State == ledger.Denied:
		text += " " + denialMessage(&p.Summary)
	default:
		text += fmt.Sprintf(" Your edit was vetoed as proposal %d: %s.", p.ID, strings.TrimSuffix(p.Reason, "."))
	}
	if o.Why != "" {
		text += " No proposal could be made of that: " + o.Why +
			". Tell the owner what you wanted, and go on with your work."
	}
	if len(o.Kept) > 0 {
		text += " Your version is kept for the owner, outside git's history, in " + strings.Join(o.Kept, ", ") + "."
	}
	return text
}

// toOwner tells the owner which files were restored, and where the change is stored, since it may be their own edit.
func (m messages) toOwner(o Outcome, agent string) string {
	text := fmt.Sprintf("assent put back %s, which changed while %s ran a command.", m.files(o.paths), agent)
	switch p := o.Proposal; {
	case p == nil:
	case p.State.IsOpen():
		text += fmt.Sprintf(" Proposal %d has the change, with any edit that you made meanwhile: %s.",
			p.ID, m.command(fmt.Sprint("approve ", p.ID)))
	default:
		text += fmt.Sprintf(" The change is proposal %d, which is %s: %s.",
			p.ID, p.State, m.command(fmt.Sprint("show ", p.ID)))
	}
	if o.Why != "" {
		text += " No proposal could be made of that: " + o.Why + "."
	}
	if len(o.Kept) > 0 {
		text += " The changed version is kept in " + strings.Join(o.Kept, ", ") + "."
	}
	return text
}

func denialMessage(p *ledger.Summary) string {
	text := fmt.Sprintf("The owner has denied your proposal %d (%s).", p.ID, p.Title)
	if p.Reason != "" {
		text += " Their reason: " + strings.TrimSuffix(p.Reason, ".") + "."
	}
	return text + " Do not make that change again unless they ask for it."
}

func (m messages) committed(commit gitops.Hash, paths []string) string {
	return fmt.Sprintf("The commit %s changes %s without the owner's yes. %s makes that a proposal.",
		commit.Short(), m.files(paths), m.command("capture --commit "+commit.Short()+" -m WHY"))
}

func (m messages) resolved(paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	return "This command edited the conflict in " + m.files(paths) + " without the owner's yes. " +
		"That was left in place, and `git diff HEAD` shows it."
}

func discarded(kept []string) string {
	if len(kept) == 0 {
		return ""
	}
	return "This command discarded uncommitted work on a steering file. " +
		"assent has kept it in " + strings.Join(kept, ", ") + "."
}
