package ledger

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"assent/gitops/private"
)

// Git history is permanent, and a memory or a password that the owner denies must not stay in it. So until a private
// proposal is applied, the ledger gets only its outline: the author, the files and the outcome. The full record and the
// patch are kept in a file outside git. Approval moves them into the ledger, and any other decision leaves only the
// outline and its hashes there. Losing that file loses no change, because an open proposal's is also on its branch.

// These stand in for the title of a private proposal in its outline.
const (
	PrivateTitle  = "Change the memory"
	PasswordTitle = "Add what seems to be a password"
)

// withheldText stands in for the justification in an outline. It is stored, and marks the record as an outline.
const withheldText = "Its words are kept out of the ledger unless it is approved."

// A privateRecord is the full record and the patch of a private proposal.
type privateRecord struct {
	Record *Record `json:"record"`
	Patch  string  `json:"patch"`
}

// privateFile returns r's file outside git. Each event gets a new file, so a failed commit leaves the last one intact.
func (l *Ledger) privateFile(r *Record) private.File[privateRecord] {
	id, version := strconv.Itoa(r.ID), strconv.Itoa(len(r.Events))
	return private.In[privateRecord](l.batch.Private(), private.Undecided, id, version)
}

// readPrivate returns the full record for an outline, or the outline itself if the private file is gone.
func (l *Ledger) readPrivate(outline *Record) *Record {
	f, _ := l.privateFile(outline).Read() // if the file cannot be read, the outline is used
	if f.Record == nil {
		return outline
	}
	f.Record.patch = f.Patch
	return f.Record
}

// publicRecord returns the part of r that the ledger may hold. While a private r is undecided, it writes r's file.
func (l *Ledger) publicRecord(r *Record) (*Record, error) {
	switch {
	case !r.Private:
		return r, nil
	case r.State == Applied:
		r.Private, l.decided = false, append(l.decided, r)
		l.SetPatch(r, r.patch)
		return r, nil
	case r.RevisedBy != 0, !r.State.IsOpen() && r.State != Vetoed: // a veto can still be overridden
		l.decided = append(l.decided, r)
		return r.outline().withoutHashes(), l.privateFile(r).Write(privateRecord{Record: r.outline()})
	}
	return r.outline().withoutHashes(), l.privateFile(r).Write(privateRecord{r, r.patch})
}

// DropDecided deletes the words of the private proposals just decided. Call it once [Branch] is at [Ledger.Tip].
// A failure is no error: the decision stands either way, and nothing reads what is left.
func (l *Ledger) DropDecided() {
	for _, r := range l.decided {
		latest := l.privateFile(r).Path()
		dir := filepath.Dir(latest)
		files, _ := os.ReadDir(dir)
		for _, file := range files {
			if file.Name() != filepath.Base(latest) {
				_ = os.Remove(filepath.Join(dir, file.Name()))
			}
		}
		_ = os.Remove(dir) // which is empty if r was applied
	}
	l.decided = nil
}

// withoutHashes returns an outline without the hashes of its change, since they would confirm a guess of its words.
// An approval keeps its digest, by which main is verified.
func (r *Record) withoutHashes() *Record {
	o := *r
	o.Digest, o.Commit, o.Earlier, o.Events = "", "", nil, slices.Clone(r.Events)
	for i, e := range o.Events {
		if e.Kind != EventApproved {
			o.Events[i].Digest, o.Events[i].Commit = "", ""
		}
	}
	return &o
}

// LacksDigest reports whether r is an outline as the ledger has it, since its file outside git is gone.
func (r *Record) LacksDigest() bool { return r.IsOutline() && r.Digest == "" }

// outline returns a copy of r without the texts that may quote its change: the author's, the critic's and the
// findings'.
func (r *Record) outline() *Record {
	o := *r
	o.Title, o.Justification = PrivateTitle, withheldText
	if r.HasPassword {
		o.Title = PasswordTitle
	}
	o.Findings, o.Verdicts, o.Events = slices.Clone(r.Findings), slices.Clone(r.Verdicts), slices.Clone(r.Events)
	for i := range o.Findings {
		o.Findings[i].Message = withheldText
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
