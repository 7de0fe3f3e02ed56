package ledger

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"assent/gitops/private"
)

// The ledger cannot forget, and a memory that the owner denies must not stay in it. So until a
// private proposal is applied, the ledger gets only its outline: who proposed a change to which
// files, and what became of that. The whole record and the patch wait in a file outside git. A
// yes moves them into the ledger, and any other end deletes them.
//
// Losing that file loses no change: an open proposal's is on its branch.

// PrivateTitle is the title of a private proposal whose words are not at hand.
const PrivateTitle = "Change the memory"

const keptOut = "Its words are kept out of the ledger unless it is approved."

// undecided is the whole of a private proposal, as one of its events left it.
type undecided struct {
	Record *Record `json:"record"`
	Patch  string  `json:"patch"`
}

// undecidedFile is named after the record's latest event, so a write that git then refuses overwrites nothing.
func (l *Ledger) undecidedFile(r *Record) private.File[undecided] {
	return private.In[undecided](l.batch.Private(), private.Undecided, strconv.Itoa(r.ID), strconv.Itoa(len(r.Events)))
}

// fillIn returns the whole record of an outline, or the outline if that is all there is.
func (l *Ledger) fillIn(outline *Record) *Record {
	f, _ := l.undecidedFile(outline).Read() // the outline will do
	if f.Record == nil {
		return outline
	}
	f.Record.patch = f.Patch
	return f.Record
}

// publish returns as much of a record as the ledger may hold, and keeps the rest aside while it may be needed.
func (l *Ledger) publish(r *Record) (*Record, error) {
	switch {
	case !r.Private:
		return r, nil
	case r.State == Applied:
		r.Private, l.decided = false, append(l.decided, r.ID)
		l.SetPatch(r, r.patch)
		return r, nil
	case r.RevisedBy != 0, !r.State.IsOpen() && r.State != Vetoed: // a veto can still be overridden
		l.decided = append(l.decided, r.ID)
		return r.outline(), nil
	}
	return r.outline(), l.undecidedFile(r).Write(undecided{r, r.patch})
}

// DropDecided deletes what was kept aside of the private proposals that have been decided. Call it
// once the branch has moved to [Ledger.Tip].
func (l *Ledger) DropDecided() {
	for _, id := range l.decided {
		dir := filepath.Dir(l.undecidedFile(&Record{Summary: Summary{ID: id}}).Path())
		_ = os.RemoveAll(dir) // the decision stands either way, and nothing reads what is left
	}
	l.decided = nil
}

// outline returns a record without the texts that may quote its change: its author's, the critic's and the findings'.
func (r *Record) outline() *Record {
	o := *r
	o.Title, o.Justification = PrivateTitle, keptOut
	o.Findings, o.Verdicts, o.Events = slices.Clone(r.Findings), slices.Clone(r.Verdicts), slices.Clone(r.Events)
	for i := range o.Findings {
		o.Findings[i].Message = keptOut
	}
	for i, v := range o.Verdicts {
		if v.By == Critic {
			o.Verdicts[i].Reason = ""
		}
	}
	for i, e := range o.Events {
		if e.Kind == EventProposed || e.Actor == Critic {
			if o.Reason == e.Reason {
				o.Reason = ""
			}
			o.Events[i].Reason = ""
		}
	}
	return &o
}
