package skills

import (
	"slices"

	"assent/daemon/gate/proposals"
	"assent/gitops"
	"assent/gitops/ledger"
)

// The past has, for each path, the imports that wrote it and are in force, oldest first.
// It tells the owner's deletion from something that was never imported.
type past map[string][]writing

// A writing is what one import did to one path.
type writing struct {
	proposal int
	isAdded  bool
	files    *gitops.Snapshot // as the import proposed them
}

func readPast(v *proposals.View) (past, error) {
	all := past{}
	for _, id := range v.Ledger.IDs() {
		r, err := v.Ledger.Record(id)
		if err != nil {
			return nil, err
		} else if r.Tool != tool {
			continue
		}
		landed := r // what the owner changed before saying yes is their edit, like any later one
		for landed.RevisedBy > landed.ID {
			if landed, err = v.Ledger.Record(landed.RevisedBy); err != nil {
				return nil, err
			}
		}
		isInForce := landed.State == ledger.Applied
		for undone := landed; undone.RevertedBy > undone.ID; isInForce = !isInForce { // a revert may be reverted
			if undone, err = v.Ledger.Record(undone.RevertedBy); err != nil {
				return nil, err
			}
		}
		if !isInForce {
			continue
		}
		files, err := v.Repo.Snapshot(r.Commit)
		if err != nil { // git keeps a commit only for a while, unless it has landed
			files, err = v.Repo.Snapshot(landed.Commit)
		}
		if err != nil {
			continue // history has been rewritten
		}
		for _, f := range r.Files {
			all[f.Path] = append(all[f.Path], writing{id, f.Status == "added", files})
		}
	}
	return all, nil
}

// added returns the latest import that added a path or, failing that, the first that wrote it, or 0.
func (p past) added(path string) (proposal int) {
	for _, w := range p[path] {
		if w.isAdded || proposal == 0 {
			proposal = w.proposal
		}
	}
	return proposal
}

// latest returns the files of the last import that wrote a path, or nil if none has since a proposal.
func (p past) latest(path string, since int) *gitops.Snapshot {
	for _, w := range slices.Backward(p[path]) {
		if w.proposal >= since {
			return w.files
		}
	}
	return nil
}
