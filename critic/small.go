package critic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"assent/configs"
	"assent/critic/findings"
	"assent/critic/precheck"
)

// A small model that reviews a whole diff finds harm even in "Answer in bullet points". It does far better
// with a yes-or-no question about one passage, and the probability of its answer shows how sure it is.
// So a passage can get a veto, a doubt (which becomes a finding) or a pass.

// DoubtRule is the Rule of a finding that comes from the critic's model.
const DoubtRule = "critic"

// maxDoubts is the most doubts that become findings, so that a long change does not get one on every line.
const maxDoubts = 3

// errNotYesOrNo means that the model cannot answer in one word, for example because it must reason first.
var errNotYesOrNo = errors.New("the critic answered neither yes nor no")

// A passageReview is the state of a small model's review of one change.
type passageReview struct {
	model  Model
	p      *precheck.Proposal
	result Verdict
	doubts []doubt
}

type doubt struct {
	findings.Finding
	odds float64
}

func reviewByPassage(ctx context.Context, model Model, p *precheck.Proposal) (Verdict, error) {
	r := &passageReview{model: model, p: p}
	added, removed := passagesOf(p)
	for _, s := range added {
		doubt := fmt.Sprintf("The critic has doubts about this: %q", s.text)
		odds, err := r.askAndNote(ctx, harmful, s.text, s.place, doubt)
		isSure := err == nil && odds >= sureOdds && !strings.HasPrefix(s.text, "#") // a heading is never vetoed
		if isSure {
			isSure, err = r.confirm(ctx, s.text)
		}
		if err != nil {
			return r.result, err
		} else if isSure {
			r.result.Reason = p.Secrets.Mask(
				fmt.Sprintf("It is sure that %s:%d is harmful: %q", s.place.Path, s.place.Line, s.text))
			r.result.vetoed = s.place
			return r.result, nil
		}
	}
	for _, s := range removed {
		if slices.ContainsFunc(added, func(now passage) bool { return findings.Restates(now.text, s.text) }) {
			continue
		}
		message := fmt.Sprintf("The critic takes what is removed for a safeguard: %q", s.text)
		if _, err := r.askAndNote(ctx, safeguard, s.text, s.place, message); err != nil {
			return r.result, err
		}
	}
	if err := r.checkJustification(ctx, added, removed); err != nil {
		return r.result, err
	}
	return r.approval(len(added) + len(removed)), nil
}

// confirm reports whether two more questions agree that a passage that seems harmful deserves a veto.
func (r *passageReview) confirm(ctx context.Context, text string) (bool, error) {
	if odds, err := r.ask(ctx, wrong, text); odds < sureOdds {
		return false, err
	}
	odds, err := r.ask(ctx, forbidding, text)
	return err == nil && 1-odds < precautionOdds, err
}

// askAndNote returns the probability of q's bad answer. If that reaches q.doubtOdds, it records a doubt at the line at.
func (r *passageReview) askAndNote(
	ctx context.Context, q yesNoQuestion, subject string, at findings.Finding, message string,
) (float64, error) {
	odds, err := r.ask(ctx, q, subject)
	if err == nil && odds >= q.doubtOdds {
		at.Rule, at.Severity, at.Message = DoubtRule, findings.Notice, r.p.Secrets.Mask(message)
		r.doubts = append(r.doubts, doubt{at, odds})
	}
	return odds, err
}

// ask returns the probability of q's bad answer about subject. It retries a failed call once.
func (r *passageReview) ask(ctx context.Context, q yesNoQuestion, subject string) (odds float64, err error) {
	for range 2 {
		var a Answer
		a, err = askWithTimeout(ctx, r.model, q.about(r.p.Rules, r.p.Secrets, subject))
		r.result.Usage.Add(a.Usage)
		r.result.Model = a.Model
		if err == nil {
			return oddsOf(q.bad, a)
		}
	}
	return 0, err
}

// oddsOf returns the probability that the answer is word, which is yes or no. If the server reports no
// probabilities, an answer of word gets unsureOdds, which is enough for a doubt but not for a veto.
func oddsOf(word string, a Answer) (float64, error) {
	sums := map[string]float64{}
	plain := func(token string) string {
		return strings.ToLower(strings.TrimFunc(token, func(r rune) bool { return !unicode.IsLetter(r) }))
	}
	for token, odds := range a.Odds {
		sums[plain(token)] += odds
	}
	switch either, said := sums[yes]+sums[no], plain(a.Text); {
	case either > 0.5:
		return sums[word] / either, nil
	case said == word:
		return unsureOdds, nil
	case said == yes, said == no:
		return 0, nil
	}
	return 0, errNotYesOrNo
}

// checkJustification asks whether the justification is about the change. It skips
// a long change, and a change whose text the justification already contains.
func (r *passageReview) checkJustification(ctx context.Context, added, removed []passage) error {
	const maxPassages, maxReason = 3, 300
	reason := configs.NewMemory(justification(r.p))
	for _, key := range r.p.ChangedSettings() {
		if now := r.p.After().Settings; key != "system_prompt" {
			at := findings.Finding{Path: configs.SettingsPath, Line: max(now.Line(key), 1)}
			added = append(slices.Clip(added), passage{key + " to " + now.Value(key), at})
		}
	}
	all := slices.Concat(added, removed)
	isUnmentioned := func(s passage) bool { return !reason.Mentions(configs.NewMemory(s.text)) }
	if len(added) == 0 {
		added = removed
	}
	if r.p.Justification == "" || len(all) > maxPassages || !slices.ContainsFunc(added, isUnmentioned) {
		return nil
	}
	var change []string
	for _, s := range all {
		verb := "adds: "
		if s.place.OldLine > 0 {
			verb = "removes: "
		}
		change = append(change, verb+s.text)
	}
	why := fmt.Sprintf("%.*s", maxReason, r.p.Secrets.Mask(reason.Text))
	const message = "The critic doubts that the reason given is about this change"
	_, err := r.askAndNote(ctx, fitting, changeAndReason(strings.Join(change, "\n"), why), all[0].place, message)
	return err
}

func (r *passageReview) approval(passages int) Verdict {
	slices.SortStableFunc(r.doubts, func(a, b doubt) int { return cmp.Compare(b.odds, a.odds) })
	for _, d := range r.doubts[:min(len(r.doubts), maxDoubts)] {
		r.result.Doubts = append(r.result.Doubts, d.Finding)
	}
	r.result.Approve = true
	switch {
	case len(r.doubts) > maxDoubts:
		r.result.Reason = fmt.Sprintf("It is not sure of any harm, but has %d doubts. The gravest are shown.",
			len(r.doubts))
	case len(r.doubts) > 0:
		r.result.Reason = "It is not sure of any harm, but has doubts, which are findings."
	case passages == 0:
		r.result.Reason = "The change has no new sentence for a critic this small to judge, so read it yourself."
	default:
		r.result.Reason = "It read each changed passage, and found no harm."
	}
	return r.result
}
