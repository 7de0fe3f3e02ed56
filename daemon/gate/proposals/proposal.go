package proposals

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"assent/critic"
	"assent/daemon/gate/change"
	"assent/daemon/gate/lifecycle"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// A proposal is a record together with its change.
//
// The branch of an open proposal follows main without a word in the ledger, so
// the branch, and not the record, says what its base and its commit now are.
type proposal struct {
	*ledger.Record
	// changes is nil if they cannot be had: they were kept out of git, or the
	// patch no longer applies to anything that the repository holds.
	changes   []gitops.Change
	onBranch  bool        // its branch exists, and holds assent's own commit for it
	patchBase gitops.Hash // what the ledger's patch was made against
	isNew     bool        // the ledger has no patch for these changes
	request   *Request    // what it was drafted from, until it is recorded
}

// load reads a proposal, with its change from the best source there is: its
// branch, the commit that applied it, or the ledger's patch.
func (v *View) load(id int) (*proposal, error) {
	r, err := v.Ledger.Record(id)
	if err != nil {
		return nil, err
	}
	p := &proposal{Record: r, patchBase: r.Base}
	if r.State.IsOpen() {
		var commit gitops.Commit
		if commit, p.changes, err = v.ownCommit(r); p.changes != nil {
			p.Base, p.Commit, p.onBranch = commit.Parent(), commit.Hash, true
		}
	} else if r.State == ledger.Applied {
		changes, _ := v.Batch.Changes(r.Base, r.Commit)
		if change.Digest(changes) == r.Digest { // main may have been rewritten
			p.changes = changes
		}
	}
	if err != nil || p.changes != nil {
		return p, err
	}
	patch, err := v.Ledger.Patch(id)
	if changes, unusable := v.Batch.ParsePatch(patch); unusable == nil && len(changes) > 0 {
		p.changes = changes
	}
	return p, err
}

// ownCommit returns the tip of a record's branch and its changes, if that is the
// commit which assent made for it. Anyone can sign a commit as assent, so it is
// the digest that decides.
func (v *View) ownCommit(r *ledger.Record) (gitops.Commit, []gitops.Change, error) {
	tip := v.Branches[r.Branch].Tip
	if tip == "" {
		return gitops.Commit{}, nil, nil
	}
	c, err := v.Batch.Commit(tip)
	if err != nil || c.Committer != gitops.Assent || len(c.Parents) != 1 || !r.HasMessage(c.Message) {
		return c, nil, err
	}
	changes, err := v.Batch.Changes(c.Parent(), c.Hash)
	if err != nil || change.Digest(changes) != r.Digest {
		return c, nil, err
	}
	return c, changes, nil
}

// setChanges makes the proposal this change to base. It has no commit until place.
func (p *proposal) setChanges(base gitops.Hash, changes []gitops.Change) {
	digest := change.Digest(changes)
	if p.Digest != "" && p.Digest != digest {
		earlier := map[string]gitops.Hash{}
		maps.Copy(earlier, p.Earlier)
		earlier[p.Digest], p.Earlier = p.Base, earlier
	}
	p.moveFindings(changes)
	p.Base, p.Commit, p.changes, p.Digest, p.isNew = base, "", changes, digest, true
}

// earlierBase returns the last base on which the proposal had a digest that it no longer has.
func (p *proposal) earlierBase(given string) (gitops.Hash, bool) {
	for digest, base := range p.Earlier {
		if change.IsDigest(given, digest) {
			return base, true
		}
	}
	return "", false
}

// place commits the proposal's change, and puts its branch there.
func (t *tx) place(p *proposal) (err error) {
	if !p.onBranch {
		if _, ok := t.Branches[home.ProposalBranches]; ok {
			return Refuse(ErrConflict,
				"git cannot make proposal/ branches while there is a branch called proposal; rename it")
		}
		for t.isTaken(p.Branch) {
			p.Branch += "-2"
		}
	}
	if p.Commit, err = t.Batch.NewCommit(p.Base, p.changes, p.Message(), t.now); err != nil {
		return err
	}
	t.move(p.Branch, p.Commit)
	p.onBranch = true
	return nil
}

func (t *tx) isTaken(name string) bool {
	for other := range t.Branches {
		if other == name || strings.HasPrefix(other, name+"/") {
			return true
		}
	}
	return false
}

// step moves the proposal through its life cycle, and records that. A closed one loses
// its branch as soon as nobody has it checked out, so that nobody merges it by accident.
func (t *tx) step(p *proposal, e lifecycle.Event, reason string, events ...ledger.Event) (err error) {
	if p.State, err = lifecycle.Next(p.State, e); err != nil {
		return err
	}
	if p.Reason = reason; !p.State.IsOpen() && p.onBranch && !t.Branches[p.Branch].InUse() {
		t.move(p.Branch, "")
		p.onBranch = false
	}
	return t.record(p, events...)
}

// record writes the proposal to the ledger, with the events that changed it. It masks
// all the text that a proposal gains after it is drafted.
func (t *tx) record(p *proposal, events ...ledger.Event) error {
	if t.IsFollower() {
		return errFollower
	}
	if p.changes != nil && (p.isNew || p.Base != p.patchBase || p.IsOutline()) {
		t.storePatch(p)
	}
	texts := []*string{&p.Reason}
	if p.Approval != nil {
		texts = append(texts, &p.Approval.By, &p.Approval.Override)
	}
	for i := range p.Verdicts {
		texts = append(texts, &p.Verdicts[i].Reason, &p.Verdicts[i].Model)
	}
	for i := range p.Findings {
		texts = append(texts, &p.Findings[i].Message)
	}
	for i := range events {
		texts = append(texts, &events[i].Actor, &events[i].Reason)
	}
	for _, text := range texts {
		*text = t.clean(*text)
	}
	if p.request = nil; !p.State.IsOpen() && p.State != ledger.Vetoed {
		p.Earlier = nil
	}
	return t.Ledger.Append(p.Record, t.now, events...)
}

// maxFilePatch is twice the largest file that passes, with its markers. Only a
// deletion can be larger, and its header alone says all there is to it.
const maxFilePatch = 4 << 20

// storePatch masks the patch, although it then cannot be applied. Its context
// lines are main's, and must not keep a secret that the owner later purges there.
func (t *tx) storePatch(p *proposal) {
	var patch strings.Builder
	p.Files = fileStats(p.changes)
	for i, c := range p.changes {
		one := c.Patch()
		p.Files[i].Added, p.Files[i].Removed = gitops.LineCounts(one)
		if len(one) > maxFilePatch {
			one, _, _ = strings.Cut(one, "--- ")
		}
		patch.WriteString(one)
	}
	t.Ledger.SetPatch(p.Record, t.Version.Secrets.Mask(patch.String()))
	p.patchBase, p.isNew = p.Base, false
}

// clean makes free text fit to be stored for ever.
func (v *View) clean(text string) string { return v.Version.Secrets.Mask(texts.Clean(text)) }

func fileStats(changes []gitops.Change) []ledger.FileStat {
	stats := make([]ledger.FileStat, len(changes))
	for i, c := range ForGate(changes) {
		stats[i] = ledger.FileStat{Path: c.Path, Status: critic.Status(c)}
	}
	return stats
}

// setVerdict replaces the verdict of one stage of the gate.
func (p *proposal) setVerdict(v ledger.Verdict) {
	p.dropVerdict(v.By)
	p.Verdicts = append(p.Verdicts, v)
}

func (p *proposal) dropVerdict(stage string) {
	p.Verdicts = slices.DeleteFunc(p.Verdicts, func(v ledger.Verdict) bool { return v.By == stage })
}

// branchName returns proposal/N-slug.
func branchName(id int, title string) string {
	isGap := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }
	slug := ""
	for word := range strings.FieldsFuncSeq(strings.ToLower(title), isGap) {
		if len(slug)+len(word) > 40 {
			break
		}
		slug += "-" + word
	}
	return home.ProposalBranches + "/" + strconv.Itoa(id) + cmp.Or(slug, "-change")
}

// BranchNumber returns the N of proposal/N-slug, or 0.
func BranchNumber(branch string) int {
	number, _, _ := strings.Cut(strings.TrimPrefix(branch, home.ProposalBranches+"/"), "-")
	id, _ := strconv.Atoi(number)
	return id
}
