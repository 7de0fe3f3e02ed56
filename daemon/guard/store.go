package guard

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assent/configs"
	"assent/critic/precheck"
	"assent/critic/secret"
	"assent/daemon/gate/change"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/hooks"
	"assent/daemon/guard/places"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// An Outcome says where a set of edits was stored.
type Outcome struct {
	Proposal         *proposals.Proposal // nil if none could be made
	Why              string              // why some or all of the edits are not in the proposal
	Kept             []string            // the paths of private copies of those edits
	PutBack, Removed []string            // the files that a capture restored, and the new ones that it removed
	Left             []string            // the files that a capture skipped, since restoring them would remove the hook

	author      places.Author
	files       []string // the absolute path of each edited file
	hasConflict bool     // one of those has the markers of a conflict, until the proposal is applied
	wasBypassed bool     // the agent was to ask the person, and a program answered
}

// attempt starts a proposal for the place.
func (s *settlement) attempt(ctx context.Context, req proposals.Request) proposals.Attempt {
	req.Place, req.Branch = s.place.Dir, s.place.Branch(ctx)
	a := proposals.Attempt{Request: req, Base: change.ByPath{}}
	if first := s.place.Repository(); first != s.place.Dir {
		a.MainTree = first
	}
	return a
}

// attemptBy starts a proposal in an agent's name. Its justification names the tool but not the
// command line, since the justification is committed and a command line may hold a password.
func (s *settlement) attemptBy(ctx context.Context, author places.Author) proposals.Attempt {
	agent := hooks.Named(author.Agent).Title()
	why := fmt.Sprintf("%s made this change with its tool %s.", agent, texts.OneLine(author.Tool))
	a := s.attempt(ctx, proposals.Request{Tool: ledger.GuardTool, Actor: agent, Justification: why})
	if author.Conversation != "" {
		c := s.conversationOf(author)
		a.Conversation, a.Asked, a.URLs = keyOf(author.Conversation), c.asked(), c.Sources
	}
	return a
}

// propose makes a proposal of the changes that may enter git, and keeps private copies of the others.
// If it returns no error, every change is saved, and the files can safely be put back.
func (g *Guard) propose(ctx context.Context, a proposals.Attempt) (o Outcome, err error) {
	gate, err := g.gate(ctx)
	if err != nil {
		return o, err
	}
	var public, private []gitops.Change
	for _, c := range a.Changes {
		o.files, o.hasConflict = append(o.files, filepath.Join(a.Place, c.Path)), o.hasConflict || hasConflict(c.Old)
		if why := whyPrivate(c); why != "" {
			private, o.Why = append(private, c), why
			delete(a.Base, c.Path)
		} else {
			public = append(public, c)
		}
	}
	if a.Changes = public; len(public) > 0 {
		if a, err = g.masked(ctx, a); err == nil {
			o.Proposal, err = gate.Capture(ctx, a)
		}
		isRefusal := func(kind error) bool { return errors.Is(err, kind) }
		if slices.ContainsFunc([]error{proposals.ErrConflict, proposals.ErrInvalid, proposals.ErrFull}, isRefusal) {
			o.Why = strings.TrimPrefix(o.Why+"; "+err.Error(), "; ")
		} else if err != nil {
			return o, err
		}
		if o.Proposal == nil || o.Proposal.VetoedBy(ledger.Precheck) {
			private = append(private, public...)
		}
	}
	o.Kept, err = g.keep(private...)
	return o, err
}

// whyPrivate returns why a change must not enter git, if the pre-check would not see that in time, and otherwise "".
// The pre-check knows only the formats of well-known keys, and runs after the file's old
// version is committed as a base.
func whyPrivate(c gitops.Change) string {
	isNew := func(text string) bool { return !bytes.Contains(c.Old.Data, []byte(text)) }
	text := configs.TextOf(c.New.Data)
	switch {
	case !isReviewable(c.Old):
		return c.Path + " is not UTF-8 text of up to 1 MiB, so a change to it cannot be shown as a diff"
	case secret.IsCredentialFile(c.Path),
		!configs.IsProse(c.Path) && slices.ContainsFunc(secret.PasswordsIn(c.Path, text), isNew):
		return "the change to " + c.Path + " seems to hold a credential"
	case slices.ContainsFunc(secret.Marks().FindAllString(text, -1), isNew):
		return "the change to " + c.Path + " has a mark such as assent puts in place of a secret"
	}
	return ""
}

func isReviewable(f gitops.File) bool {
	return texts.IsText(f.Data) && len(f.Data) <= precheck.MaxBytes && !places.IsUnread(f)
}

func (g *Guard) keptDir() string { return g.private("kept") }

// keep saves the new content of each change among the home's private files, and returns the paths of those copies.
// assent never deletes them.
func (g *Guard) keep(changes ...gitops.Change) (kept []string, err error) {
	for _, c := range changes {
		if !c.New.Exists() {
			continue
		}
		name := filepath.Join(g.keptDir(), c.New.Hash.Short(), c.Path)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			return nil, err
		} else if err := gitops.WriteSynced(name, c.New.Data); err != nil {
			return nil, err
		}
		kept = append(kept, name)
	}
	return kept, nil
}
