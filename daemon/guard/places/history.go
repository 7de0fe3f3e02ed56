package places

import (
	"slices"
	"time"

	"assent/gitops"
	"assent/gitops/ledger"
	"assent/gitops/private"
)

// A Way is how a change that stays on disk came about.
type Way string

const (
	// Approved is an applied proposal.
	Approved Way = "approved"
	// Asked is a change that an agent was to ask the person about, until it is known who answered.
	Asked Way = "asked"
	// Seen is a change that no agent made: one by the owner, an installer, git or a formatter.
	Seen Way = "seen"
	// Unclaimed is a change whose author is in doubt.
	Unclaimed Way = "unclaimed"
	// Vanished is an approved change that has left the file before it was committed, or could not be written.
	Vanished Way = "vanished"
)

// A Change is one change to one file, in a place's history.
type Change struct {
	Path     string           `json:"path"`
	Way      Way              `json:"way"`
	Time     time.Time        `json:"time"`
	Old      Version          `json:"old,omitzero"`
	New      Version          `json:"new,omitzero"`
	Why      string           `json:"why,omitempty"`      // what puts an unclaimed change in doubt
	Proposal int              `json:"proposal,omitempty"` // of an approved or vanished change
	Question string           `json:"question,omitempty"` // the ID of the question about an asked change
	Allowed  time.Time        `json:"allowed,omitzero"`   // when the allowance began that let an approved change in
	Findings []ledger.Finding `json:"findings,omitempty"`

	IsTold bool `json:"told,omitempty"`
	IsKept bool `json:"kept,omitempty"` // the owner has said that it is fine
}

// A History is the latest changes in a place that were not put back, oldest first. It is private and outside git, so
// that a checkout or a stranger's clone adds nothing to the guard's ledger.
type History struct {
	Changes []Change `json:"changes"`
}

func (p *Place) historyFile() private.File[History] {
	return private.In[History](p.registry.private, private.GuardChanges, p.key)
}

// History returns the place's history.
func (p *Place) History() (History, error) { return p.historyFile().Read() }

// maxRoutine is how many changes a history keeps, besides those that wait for the owner.
const maxRoutine = 200

// SetHistory stores the place's history, and drops its oldest routine changes. The caller holds the place's lock.
func (p *Place) SetHistory(h *History) error {
	excess := len(h.Changes) - maxRoutine
	h.Changes = slices.DeleteFunc(h.Changes, func(c Change) bool {
		waits := c.Way == Unclaimed || c.Way == Asked
		isDropped := excess > 0 && (c.IsKept || !waits && (c.IsTold || len(c.Findings) == 0))
		if isDropped {
			excess--
		}
		return isDropped
	})
	return p.historyFile().Write(*h)
}

// Content returns the two versions of a change's file.
func (p *Place) Content(c Change) (gitops.Change, error) {
	old, err := p.Load(c.Old)
	if err != nil {
		return gitops.Change{}, err
	}
	now, err := p.Load(c.New)
	return gitops.Change{Path: c.Path, Old: old, New: now}, err
}
