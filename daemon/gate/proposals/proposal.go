package proposals

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"assent/critic"
	"assent/critic/findings"
	"assent/daemon/gate/change"
	"assent/daemon/gate/lifecycle"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// A proposal is a ledger record together with its change. An open proposal's branch is rebased without a ledger
// event, so its Base and Commit are read from the branch.
type proposal struct {
	*ledger.Record
	// changes is nil if the content was kept out of git, or if the repository has lost the files that the patch needs.
	changes   []gitops.Change
	onBranch  bool        // its branch exists, and holds assent's own commit for it
	patchBase gitops.Hash // the commit that the ledger's patch was made against
	isNew     bool        // the ledger has no patch for these changes
	request   *Request    // the unmasked request; nil once the proposal is recorded
}

// load reads a proposal. It takes the change from its branch, else from its commit on main, else from the ledger's
// patch.
func (v *View) load(id int) (*proposal, error) {
	r, err := v.Ledger.Record(id)
	if err != nil {
		return nil, err
	}
	p := &proposal{Record: r, patchBase: r.Base}
	if r.State.IsOpen() {
		var commit gitops.Commit
		commit, p.changes, err = v.ownCommit(r)
		if p.changes != nil {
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

// ownCommit returns the tip of r's branch and its changes. The changes are nil unless that is the commit which assent
// made for r. Anyone can commit under assent's name, so the digest must match too.
func (v *View) ownCommit(r *ledger.Record) (gitops.Commit, []gitops.Change, error) {
	tip := v.Branches[r.Branch].Tip
	if tip == "" {
		return gitops.Commit{}, nil, nil
	}
	c, err := v.Batch.Commit(tip)
	if err != nil || c.Committer != gitops.Assent || len(c.Parents) != 1 || !r.HasMessage(c.Message) {
		return c, nil, err
	}
	v.recoverDigest(r, c)
	changes, err := v.Batch.Changes(c.Parent(), c.Hash)
	if err != nil || change.Digest(changes) != r.Digest {
		return c, nil, err
	}
	return c, changes, nil
}

// setChanges replaces p's change and its base. p then has no commit until [tx.commitToBranch].
func (p *proposal) setChanges(base gitops.Hash, changes []gitops.Change) {
	digest := change.Digest(changes)
	if p.Digest != "" && p.Digest != digest {
		earlier := map[string]gitops.Hash{}
		maps.Copy(earlier, p.Earlier)
		earlier[p.Digest], p.Earlier = p.Base, earlier
	}
	if len(p.Findings) > 0 { // keep each finding on its line
		p.Findings = ForLedger(findings.Relocate(p.findings(), ForGate(p.local()), ForGate(inPlace(p.Place, changes))))
	}
	p.Base, p.Commit, p.changes, p.Digest, p.isNew = base, "", changes, digest, true
}

// earlierBase returns the last base on which p had the given digest, if that is a digest from before a rebase.
func (p *proposal) earlierBase(given string) (gitops.Hash, bool) {
	for digest, base := range p.Earlier {
		if change.IsDigest(given, digest) {
			return base, true
		}
	}
	return "", false
}

// commitToBranch commits p's change and points p's branch at the commit, unless the branch is up to date.
func (t *tx) commitToBranch(p *proposal) (err error) {
	if p.onBranch && p.Commit != "" {
		return nil
	} else if !p.onBranch {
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

// step moves p to its next state and records the events. If that closes p, it deletes p's branch, so that nobody merges
// it by accident. A branch that is checked out is deleted later.
func (t *tx) step(p *proposal, e lifecycle.Event, reason string, events ...ledger.Event) (err error) {
	if p.State, err = lifecycle.Next(p.State, e); err != nil {
		return err
	}
	p.Reason = reason
	if !p.State.IsOpen() && p.onBranch && !t.Branches[p.Branch].InUse() {
		t.move(p.Branch, "")
		p.onBranch = false
	}
	return t.record(p, events...)
}

// record writes p and its new events to the ledger. It masks secrets in all text that was added after the draft.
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
	p.request = nil
	if !p.State.IsOpen() && p.State != ledger.Vetoed {
		p.Earlier = nil
	}
	return t.Ledger.Append(p.Record, t.now, events...)
}

// maxFilePatch is the largest diff of one file that the ledger stores: enough to replace the largest file allowed. Only
// a deletion can be larger, and then only the diff's header is stored.
const maxFilePatch = 4 << 20

// storePatch gives the ledger p's diff with secrets masked, even if the diff then no longer applies. Its context lines
// come from main, and must not preserve a secret that the owner later purges from main.
func (t *tx) storePatch(p *proposal) {
	var patch strings.Builder
	p.Files = fileStats(p.local())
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

// clean removes control characters from free text and masks secrets, so that the text is safe to store in git.
func (v *View) clean(text string) string { return v.Version.Secrets.Mask(texts.Clean(text)) }

func fileStats(changes []gitops.Change) []ledger.FileStat {
	stats := make([]ledger.FileStat, len(changes))
	for i, c := range ForGate(changes) {
		stats[i] = ledger.FileStat{Path: c.Path, Status: critic.Status(c)}
	}
	return stats
}

// setVerdict sets p's verdict from one stage of the gate, replacing any earlier one from that stage.
func (p *proposal) setVerdict(v ledger.Verdict) {
	p.dropVerdict(v.By)
	p.Verdicts = append(p.Verdicts, v)
}

func (p *proposal) dropVerdict(stage string) {
	p.Verdicts = slices.DeleteFunc(p.Verdicts, func(v ledger.Verdict) bool { return v.By == stage })
}

// branchName returns proposal/N-slug.
func branchName(id int, title string) string {
	isSeparator := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }
	slug := ""
	for word := range strings.FieldsFuncSeq(strings.ToLower(title), isSeparator) {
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
