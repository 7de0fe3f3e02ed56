package proposals

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"assent/configs"
	"assent/critic"
	"assent/critic/precheck"
	"assent/daemon/gate/lifecycle"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// judge runs the part of the gate that needs no model, and records the result after
// the events that led to it. It leaves p vetoed, pending, or reviewing if the critic
// or verify is still to come. Nothing of a new change is in git before this.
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
		if earlier, err := t.Ledger.Linked(ledger.ByVeto, p.question()); err != nil {
			return err
		} else if earlier != nil {
			return t.vetoAgain(p, earlier, events...)
		}
	}
	if p.Commit == "" || !p.onBranch {
		if err := t.place(p); err != nil {
			return err
		}
	}
	return t.advance(p, "", events...)
}

// advance moves a proposal that nothing has stopped on to its next stage.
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

// Precheck returns the veto that edits would meet, if any, and records nothing.
func (s *Service) Precheck(ctx context.Context, edits []Edit) (*precheck.Veto, error) {
	v, err := s.View(ctx)
	if err != nil {
		return nil, err
	}
	changes, err := v.edit(edits)
	if err != nil {
		return nil, err
	}
	report, err := v.evaluate(ctx, v.draft(Request{}, v.Main.Tip, changes))
	return report.Veto, err
}

// evaluate is the only way in which this package runs the pre-check, so that every
// run knows which of the paths git now ignores or filters.
func (v *View) evaluate(ctx context.Context, p *proposal) (critic.Report, error) {
	subject, err := v.subject(p)
	if err != nil {
		return critic.Report{}, err
	}
	if req := p.request; req != nil { // the record has these masked, and the pre-check must see them as they came
		subject.Title, subject.Justification = texts.Clean(req.Title), texts.Clean(req.Justification)
	}
	var all, added []string
	for _, c := range p.changes {
		if precheck.PathProblem(c.Path) != "" { // it is vetoed, whatever git says
			continue
		}
		if all = append(all, c.Path); !c.Old.Exists() {
			added = append(added, c.Path)
		}
	}
	if subject.Ignored, err = v.Repo.Ignored(ctx, added); err == nil {
		subject.Filtered, err = v.Repo.Filtered(ctx, v.Version.Tip, all)
	}
	return critic.Evaluate(subject), err
}

// subject returns p as the gate judges it: against its own base, and by the
// rules that are in force.
func (v *View) subject(p *proposal) (*precheck.Proposal, error) {
	before := v.Version.AtTip
	if p.Base != v.Main.Tip {
		files, err := v.Batch.Snapshot(p.Base)
		if err != nil {
			return nil, err
		}
		before = configs.LoadFiles(files)
	}
	return &precheck.Proposal{
		Base:          precheck.Base{Before: before, Rules: v.Version.Config},
		Changes:       ForGate(p.changes),
		Title:         p.Title,
		Justification: p.Justification,
		Secrets:       v.Version.Secrets,
		IsRevert:      p.Authority == ledger.Undoing,
	}, nil
}

// ForGate restates changes for the gate, which knows nothing of git.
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

// classify takes the stakes, the banners and the findings from a report, and returns the event that says so.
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
	if rules := p.findingRules(); len(rules) > 0 {
		reason += "; findings: " + strings.Join(rules, ", ")
	}
	return ledger.Event{Kind: ledger.EventClassified, Actor: ledger.Assent, Reason: reason}
}

// listedFiles bounds the record of a change that was vetoed for its size.
const listedFiles = 200

// takeVeto gives p the pre-check's verdict, and drops content that must stay out of git.
// It returns the reason.
func (v *View) takeVeto(p *proposal, veto *precheck.Veto) string {
	p.Verdicts = []ledger.Verdict{
		{By: ledger.Precheck, Rule: veto.Rule, Path: veto.Path, Line: veto.Line, Reason: veto.String()},
	}
	if veto.MustStayOutOfGit() {
		p.Files = fileStats(p.changes[:min(len(p.changes), listedFiles)])
		for i := range p.Files {
			p.Files[i].Path = texts.Shorten(v.clean(p.Files[i].Path), 1024)
		}
		p.changes = nil
	}
	return veto.Rule + ": " + veto.String()
}

func (t *tx) vetoByPrecheck(p *proposal, veto *precheck.Veto, events ...ledger.Event) error {
	vetoed := ledger.Event{Kind: ledger.EventVetoed, Actor: ledger.Precheck, Reason: t.takeVeto(p, veto)}
	return t.step(p, lifecycle.Veto, vetoed.Reason, append(events, vetoed)...)
}

// question identifies what the critic is asked: the change, and what it is
// judged by. The justification is left out, so that rewording it gains nothing.
func (p *proposal) question() string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(p.Digest+p.Basis)))
}

// vetoAgain repeats the critic's veto without a call, so that it cannot be worn down.
func (t *tx) vetoAgain(p *proposal, earlier *ledger.Record, events ...ledger.Event) error {
	v, _ := earlier.Verdict(ledger.Critic)
	v.By, v.Approve = ledger.Critic, false
	for _, e := range earlier.Events { // its latest verdict may be on a later version of it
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
