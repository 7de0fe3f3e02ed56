package proposals

import (
	"cmp"
	"context"
	"strings"
	"time"

	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// A Request is a change that someone wants made.
type Request struct {
	Tool          string // what made it, for the record: a tool's name, or "cli", "http", "git"
	Actor         string
	Title         string // made from the justification if empty
	Justification string
	Edits         []Edit
	Place         string   // in the guard's home, the folder that the paths start from
	Branch        string   // the branch that is checked out there
	URLs          []string // the web pages that its author had read
	Typed         bool     // the edits add or drop only words that the owner typed
	// Repeats maps the digest of each change that the author must not send again to the message of its refusal.
	Repeats map[string]string
}

const (
	maxJustification = 8000 // keeps room for the diff in a critic's context
	maxOpen          = 1000 // far more than anyone reviews; it bounds the work of a rebase
	maxPath          = 4096 // longer than any system allows, so it is refused without a record
)

var errFull = Refuse(ErrFull, "%d proposals are open, which is the limit; approve or deny some first", maxOpen)

// Submit takes a change through the gate and returns the proposal, in any state: a veto is not an error. If ctx ends
// during the critic's review or verify, it returns both the proposal as it stands and the error.
func (s *Service) Submit(ctx context.Context, req Request) (*Proposal, error) {
	if err := cmp.Or(req.check(), s.checkPlace(ctx, req)); err != nil {
		return nil, err
	}
	base, err := s.baseOf(ctx, req.Place, req.Edits)
	if err != nil {
		return nil, err
	}
	var p *proposal
	var review reviewLock
	defer review.release()
	v, err := s.transact(ctx, func(ctx context.Context, t *tx) error {
		// 1. Make the edits to main's files, in memory.
		if err := t.setBase(ctx, base); err != nil {
			return err
		}
		changes, err := t.edit(req.Place, req.Edits)
		if err != nil {
			return err
		}
		p = t.draft(req, t.Main.Tip, changes)
		switch why, isRepeat := req.Repeats[p.Digest]; {
		case isRepeat:
			return Refuse(ErrRepeat, "%s", why)
		case t.IsFollower():
			return t.forward(ctx, p)
		case len(t.Ledger.Open()) >= maxOpen:
			return errFull
		}
		// 2. Set the stakes and run the pre-check. What passes gets a branch, and all is recorded.
		if err := t.propose(ctx, p); err != nil || p.State != ledger.Reviewing {
			return err
		}
		return review.take(ctx, s, p.ID) // lock before p is visible, so that no daemon reviews it too
	})
	if err != nil {
		return nil, err
	}
	// 3. Outside the lock, ask the critic and then verify. What passes waits for Approve.
	return s.review(ctx, v, p)
}

func (req Request) check() error {
	switch {
	case texts.Clean(req.Justification) == "":
		return Refuse(ErrInvalid, "a justification is needed: say why the change should be made")
	case len(req.Justification)+len(req.Title) > maxJustification:
		return Refuse(ErrInvalid, "the justification is over %d bytes; say it in fewer words", maxJustification)
	case len(req.Edits) == 0:
		return Refuse(ErrInvalid, "no files are given")
	}
	for _, e := range req.Edits {
		if len(e.Path) > maxPath {
			return Refuse(ErrInvalid, "a path has %d bytes, which is too long for a file", len(e.Path))
		}
	}
	return nil
}

// autosquash matches the start of a subject that git rebase --autosquash takes as a command.
var autosquash = texts.Pattern(`^(fixup|squash|amend)!`)

// draft returns a new proposal with the next number, and records nothing.
func (v *View) draft(req Request, base gitops.Hash, changes []gitops.Change) *proposal {
	p := &proposal{Record: &ledger.Record{Authority: ledger.Suggestion, Typed: req.Typed}, request: &req}
	p.ID, p.Tool, p.Created = v.Ledger.LastID()+1, req.Tool, time.Now().UTC().Truncate(time.Second)
	// Mask before shortening, or half of a secret would get through.
	p.Author, p.Justification = v.clean(req.Actor), v.clean(req.Justification)
	title := cmp.Or(texts.OneLine(v.clean(req.Title)), firstSentence(p.Justification))
	p.Title = texts.Shorten(autosquash().ReplaceAllString(title, `"$0"`), 72)
	p.Branch, p.Place, p.Target = branchName(p.ID, p.Title), req.Place, req.Branch
	p.Ledger, p.Prefix, p.Home = v.Ledger.Name(), v.Ledger.Prefix, v.Ledger.Home
	for _, url := range req.URLs {
		p.URLs = append(p.URLs, v.clean(url))
	}
	p.setChanges(base, changes)
	v.markPrivate(p)
	return p
}

// propose records a draft and runs the pre-check on it.
func (t *tx) propose(ctx context.Context, p *proposal) error {
	return t.judge(ctx, p, ledger.Event{Kind: ledger.EventProposed, Actor: p.request.Actor, Reason: p.Justification})
}

func firstSentence(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	if end := strings.Index(line, ". "); end >= 20 {
		line = line[:end]
	}
	return cmp.Or(strings.TrimSuffix(texts.OneLine(line), "."), "Change")
}
