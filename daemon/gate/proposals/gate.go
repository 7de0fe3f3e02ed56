package proposals

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"assent/configs"
	"assent/critic"
	"assent/critic/findings"
	"assent/critic/precheck"
	"assent/daemon/gate/change"
	"assent/daemon/gate/lifecycle"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// judge runs the pre-check on p, and records the given events and then the result. It leaves p vetoed, pending, or
// reviewing if the critic or verify must still run. No content of a new change enters git before this.
func (t *tx) judge(ctx context.Context, p *proposal, events ...ledger.Event) error {
	report, err := t.evaluate(ctx, p)
	if err != nil {
		return err
	}
	events = append(events, p.classify(report))
	if report.Veto != nil {
		return t.vetoByPrecheck(p, report.Veto, events...)
	}
	p.Verdicts = []ledger.Verdict{{By: ledger.Precheck, Approve: true}}
	events = append(events, ledger.Event{Kind: ledger.EventPassed, Actor: ledger.Precheck})

	if slices.Contains(p.Banners, string(critic.Unreviewed)) {
		const reason = "the critic is switched off"
		events = append(events, ledger.Event{Kind: ledger.EventUnreviewed, Actor: ledger.Assent, Reason: reason})
	}
	if p.awaitsCritic() {
		if earlier, err := t.Ledger.Linked(ledger.ByVeto, p.vetoKey()); err != nil {
			return err
		} else if earlier != nil {
			return t.repeatVeto(p, earlier, events...)
		}
	}
	if err := t.commitToBranch(p); err != nil {
		return err
	}
	return t.advance(p, "", events...)
}

// advance makes p reviewing if the critic or verify must still run, and otherwise pending.
func (t *tx) advance(p *proposal, reason string, events ...ledger.Event) error {
	if p.awaitsCritic() || t.awaitsVerify(p) {
		return t.step(p, lifecycle.Examine, reason, events...)
	}
	return t.step(p, lifecycle.Pass, reason, events...)
}

func (p *proposal) awaitsCritic() bool {
	_, answered := p.Verdict(ledger.Critic)
	isWaived := p.Authority == ledger.Undoing || slices.Contains(p.Banners, string(critic.Unreviewed))
	return p.Stakes == string(critic.High) && !answered && !isWaived
}

func (v *View) awaitsVerify(p *proposal) bool {
	_, answered := p.Verdict(ledger.Verify)
	return p.Authority != ledger.Undoing && !answered && v.needsVerify(p.changes)
}

// Precheck runs the pre-check on edits and returns its veto, or nil. It records nothing.
func (s *Service) Precheck(ctx context.Context, edits []Edit) (*precheck.Veto, error) {
	v, err := s.View(ctx)
	if err != nil {
		return nil, err
	}
	changes, err := v.edit("", edits)
	if err != nil {
		return nil, err
	}
	report, err := v.evaluate(ctx, v.draft(Request{}, v.Main.Tip, changes))
	return report.Veto, err
}

// evaluate runs the pre-check on p. Every run goes through here, so that it knows which paths git ignores or filters.
func (v *View) evaluate(ctx context.Context, p *proposal) (critic.Report, error) {
	subject, err := v.subject(p)
	if err != nil {
		return critic.Report{}, err
	}
	if req := p.request; req != nil { // the record's texts are masked, and the pre-check needs the originals
		subject.Title, subject.Justification = texts.Clean(req.Title), texts.Clean(req.Justification)
	}
	if p.Place != "" { // no repository gets this commit, so what git ignores or filters there does not matter
		return critic.Evaluate(subject), nil
	}
	var all, added []string
	for _, c := range p.changes {
		if precheck.PathProblem(c.Path) != "" { // this path is vetoed anyway, so git is not asked about it
			continue
		}
		all = append(all, c.Path)
		if !c.Old.Exists() {
			added = append(added, c.Path)
		}
	}
	subject.Ignored, err = v.Repo.Ignored(ctx, added)
	if err == nil {
		subject.Filtered, err = v.Repo.Filtered(ctx, v.Version.Tip, all)
	}
	return critic.Evaluate(subject), err
}

// subject returns p as input for the pre-check and the critic: compared with its own base, under main's current rules.
func (v *View) subject(p *proposal) (*precheck.Proposal, error) {
	subject := &precheck.Proposal{Rules: v.Version.Config, Changes: ForGate(p.changes)}
	switch {
	case p.Place != "":
		subject = PlaceSubject(v.places.Rules(p.Place, v.Version.Config), p.local())
	case p.Base == v.Main.Tip:
		subject.Before = v.Version.AtTip()
	default:
		files, err := v.Batch.Snapshot(p.Base)
		if err != nil {
			return nil, err
		}
		subject.Before = configs.LoadFiles(files)
	}
	subject.Title, subject.Justification = p.Title, p.Justification
	subject.Secrets, subject.IsRevert = v.Version.Secrets, p.Authority == ledger.Undoing
	return subject, nil
}

// PlaceSubject returns changes to a place as input for the pre-check, whether or not its files already have them.
func PlaceSubject(rules *configs.Config, changes []gitops.Change) *precheck.Proposal {
	before := precheck.Overlay(rules.FS, ForGate(change.Inverse(changes)))
	return &precheck.Proposal{
		Before: configs.LoadFiles(before), Rules: rules.WithFS(before), Changes: ForGate(changes), IsForPlace: true,
	}
}

// ForGate converts changes to the pre-check's type, which does not depend on git.
func ForGate(changes []gitops.Change) []precheck.Change {
	file := func(f gitops.File) precheck.File {
		return precheck.File{Exists: f.Exists(), Mode: f.Mode, Data: f.Data}
	}
	restated := make([]precheck.Change, len(changes))
	for i, c := range changes {
		restated[i] = precheck.Change{Path: c.Path, Old: file(c.Old), New: file(c.New)}
	}
	return restated
}

// ForLedger converts the pre-check's findings to the ledger's type. Neither package imports the other.
func ForLedger(found []findings.Finding) []ledger.Finding {
	stored := make([]ledger.Finding, len(found))
	for i, f := range found {
		stored[i] = ledger.Finding(f)
	}
	return stored
}

func (p *proposal) findings() (found []findings.Finding) {
	for _, f := range p.Findings {
		found = append(found, findings.Finding(f))
	}
	return found
}

func (p *proposal) addFindings(more []findings.Finding) {
	all := append(p.findings(), more...)
	findings.Sort(all)
	p.Findings = ForLedger(all)
}

// classify copies the stakes, banners and findings from a report to p, and returns the event that records them.
func (p *proposal) classify(report critic.Report) ledger.Event {
	p.Stakes, p.Basis, p.Banners = string(report.Stakes), report.Basis, []string{}
	for _, b := range report.Banners {
		p.Banners = append(p.Banners, string(b))
	}
	p.Findings = []ledger.Finding{}
	p.addFindings(report.Findings)
	if len(p.URLs) > 0 {
		p.Banners = append(p.Banners, string(critic.WebContent))
	}
	reason := p.Stakes + " stakes"
	if len(p.Banners) > 0 {
		reason += "; banners: " + strings.Join(p.Banners, ", ")
	}
	var rules []string
	for _, f := range p.Findings {
		if !slices.Contains(rules, f.Rule) {
			rules = append(rules, f.Rule)
		}
	}
	if len(rules) > 0 {
		reason += "; findings: " + strings.Join(rules, ", ")
	}
	return ledger.Event{Kind: ledger.EventClassified, Actor: ledger.Assent, Reason: reason}
}

// maxListedFiles limits the files named in the record of a change whose content is kept out of git.
const maxListedFiles = 200

// setPrecheckVeto sets p's verdict to veto, and drops p's content if it must stay out of git. It returns the reason.
func (v *View) setPrecheckVeto(p *proposal, veto *precheck.Veto) string {
	p.Verdicts = []ledger.Verdict{
		{By: ledger.Precheck, Rule: veto.Rule, Path: veto.Path, Line: veto.Line, Reason: veto.String()},
	}
	if veto.MustStayOutOfGit() {
		p.Files = fileStats(p.local()[:min(len(p.changes), maxListedFiles)])
		for i := range p.Files {
			p.Files[i].Path = texts.Shorten(v.clean(p.Files[i].Path), 1024)
		}
		p.changes = nil
	}
	return veto.Rule + ": " + veto.String()
}

func (t *tx) vetoByPrecheck(p *proposal, veto *precheck.Veto, events ...ledger.Event) error {
	vetoed := ledger.Event{Kind: ledger.EventVetoed, Actor: ledger.Precheck, Reason: t.setPrecheckVeto(p, veto)}
	return t.step(p, lifecycle.Veto, vetoed.Reason, append(events, vetoed)...)
}

// vetoKey returns a hash of p's change and its Basis, by which an earlier veto of the critic is found. It leaves out
// the justification, so that rewording it gains nothing.
func (p *proposal) vetoKey() string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(p.Digest+p.Basis)))
}

// repeatVeto gives p an earlier proposal's veto without asking the critic, so that retrying cannot get a change
// through.
func (t *tx) repeatVeto(p *proposal, earlier *ledger.Record, events ...ledger.Event) error {
	v, _ := earlier.Verdict(ledger.Critic)
	v.By, v.Approve = ledger.Critic, false
	for _, e := range earlier.Events { // earlier's latest verdict may be about a later version of its change
		if e.Kind == ledger.EventVetoed && e.Digest == p.Digest {
			v.Reason = e.Reason
			break
		}
	}
	if earlier.ID != p.ID {
		v.Reason = fmt.Sprintf("the same change was vetoed as proposal %d: %s", earlier.ID, v.Reason)
	}
	p.setVerdict(v)
	vetoed := ledger.Event{Kind: ledger.EventVetoed, Actor: ledger.Critic, Reason: v.Reason}
	return t.step(p, lifecycle.Veto, v.Reason, append(events, vetoed)...)
}
