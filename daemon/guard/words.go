package guard

import (
	"fmt"
	"path/filepath"
	"strings"

	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// words says what the hook has done, to an agent and to its owner.
type words struct {
	away string // the work tree, if the agent is not in it
}

func (s *site) wordsFor(v *visit) words {
	if place, _ := gitops.Locate(v.Dir); place != s.Place {
		return words{away: s.Dir}
	}
	return words{}
}

func (w words) files(paths []string) string {
	var names []string
	for _, path := range paths[:min(len(paths), 10)] {
		names = append(names, filepath.Join(w.away, path))
	}
	return strings.Join(names, ", ")
}

// command returns one of assent's, as it must be typed where the agent works.
func (w words) command(arguments string) string {
	if w.away != "" {
		arguments += " --home " + texts.ShellWord(w.away)
	}
	return "`assent " + arguments + "`"
}

// toAgent says what has come of an attempt, and what to do about it. Fate is what happened to the file.
func (w words) toAgent(o Outcome, fate string) string {
	file := w.files(o.paths)
	if len(o.paths) > 1 {
		file = "Each of " + file
	}
	text := fmt.Sprintf("%s steers you, so it needs the owner's yes, and %s.", file, fate)
	switch p := o.Proposal; {
	case p == nil:
	case p.State.IsOpen():
		text += fmt.Sprintf(" Your edit is saved as proposal %d, which waits for the owner. "+
			"Do not send it again, or make it another way. "+
			"Tell them that %s shows it, and go on with your work.", p.ID, w.command("approve"))
	case p.State == ledger.Superseded:
		text += fmt.Sprintf(" Your edit takes back proposal %d, which no longer waits.", p.ID)
	case p.State == ledger.Denied:
		text += " " + denial(&p.Summary)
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

// toOwner says where a change is that was put back. It may be one of their own.
func (w words) toOwner(o Outcome, agent string) string {
	text := fmt.Sprintf("assent put back %s, which changed while %s ran a command.", w.files(o.paths), agent)
	switch p := o.Proposal; {
	case p == nil:
	case p.State.IsOpen():
		text += fmt.Sprintf(" Proposal %d has the change, with any edit that you made meanwhile: %s.",
			p.ID, w.command(fmt.Sprint("approve ", p.ID)))
	default:
		text += fmt.Sprintf(" The change is proposal %d, which is %s: %s.",
			p.ID, p.State, w.command(fmt.Sprint("show ", p.ID)))
	}
	if o.Why != "" {
		text += " No proposal could be made of that: " + o.Why + "."
	}
	if len(o.Kept) > 0 {
		text += " The changed version is kept in " + strings.Join(o.Kept, ", ") + "."
	}
	return text
}

func denial(p *ledger.Summary) string {
	text := fmt.Sprintf("The owner has denied your proposal %d (%s).", p.ID, p.Title)
	if p.Reason != "" {
		text += " Their reason: " + strings.TrimSuffix(p.Reason, ".") + "."
	}
	return text + " Do not make that change again unless they ask for it."
}

// What git has done is said to both in the same words.

func (w words) committed(commit gitops.Hash, paths []string) string {
	return fmt.Sprintf("The commit %s changes %s without the owner's yes. %s makes that a proposal.",
		commit.Short(), w.files(paths), w.command("capture --commit "+commit.Short()+" -m WHY"))
}

func (w words) resolved(paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	return "This command edited the conflict in " + w.files(paths) + " without the owner's yes. " +
		"That was left in place, and `git diff HEAD` shows it."
}

func discarded(kept []string) string {
	if len(kept) == 0 {
		return ""
	}
	return "This command discarded uncommitted work on a steering file. " +
		"assent has kept it in " + strings.Join(kept, ", ") + "."
}
