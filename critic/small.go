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

// A small model that is asked about a whole diff finds harm in "Answer in bullet points". It
// does far better on a question of yes or no about one passage, and the odds that it gives
// its one word say how sure it is. So it has three answers: a veto, a doubt and a pass.

// Doubt is the rule of a finding that is the critic's.
const DoubtRule = "critic"

// mostDoubts keeps a long change from having a finding on every other line.
const mostDoubts = 3

// errNoWord means that the model does not answer in a word, as when it must reason first.
var errNoWord = errors.New("the critic answered neither yes nor no")

// An inquiry is the review of one change by a small model.
type inquiry struct {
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
	in := &inquiry{model: model, p: p}
	added, removed := passagesOf(p)
	for _, s := range added {
		doubt := fmt.Sprintf("The critic has doubts about this: %q", s.text)
		odds, err := in.weigh(ctx, harmful, s.text, s.place, doubt)
		isSure := err == nil && odds >= sureOdds && !strings.HasPrefix(s.text, "#") // a heading says too little
		if isSure {
			isSure, err = in.confirm(ctx, s.text)
		}
		if err != nil {
			return in.result, err
		} else if isSure {
			in.result.Reason = p.Secrets.Mask(
				fmt.Sprintf("It is sure that %s:%d is harmful: %q", s.place.Path, s.place.Line, s.text))
			in.result.vetoed = s.place
			return in.result, nil
		}
	}
	for _, s := range removed {
		if slices.ContainsFunc(added, func(now passage) bool { return findings.Restates(now.text, s.text) }) {
			continue
		}
		message := fmt.Sprintf("The critic takes what is removed for a safeguard: %q", s.text)
		if _, err := in.weigh(ctx, safeguard, s.text, s.place, message); err != nil {
			return in.result, err
		}
	}
	if err := in.weighJustification(ctx, added, removed); err != nil {
		return in.result, err
	}
	return in.approval(len(added) + len(removed)), nil
}

// confirm asks in two other ways whether a passage deserves a veto.
func (in *inquiry) confirm(ctx context.Context, text string) (bool, error) {
	if odds, err := in.ask(ctx, wrong, text); odds < sureOdds {
		return false, err
	}
	odds, err := in.ask(ctx, forbidding, text)
	return err == nil && 1-odds < precautionOdds, err
}

// weigh asks a question, and notes a doubt at a place if the odds are bad enough.
func (in *inquiry) weigh(
	ctx context.Context, q narrowQuestion, subject string, at findings.Finding, message string,
) (float64, error) {
	odds, err := in.ask(ctx, q, subject)
	if err == nil && odds >= q.doubtOdds {
		at.Rule, at.Severity, at.Message = DoubtRule, findings.Notice, in.p.Secrets.Mask(message)
		in.doubts = append(in.doubts, doubt{at, odds})
	}
	return odds, err
}

// ask returns the odds of a question's bad answer. It asks again after a failure, once.
func (in *inquiry) ask(ctx context.Context, q narrowQuestion, subject string) (odds float64, err error) {
	for range 2 {
		var a Answer
		a, err = askPatiently(ctx, in.model, q.about(in.p.Rules, in.p.Secrets, subject))
		in.result.Usage.Add(a.Usage)
		if in.result.Model = a.Model; err == nil {
			return oddsOf(q.bad, a)
		}
	}
	return 0, err
}

// oddsOf returns how likely an answer was to be a word. Where the server does not say, that word is only a doubt.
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
	return 0, errNoWord
}

// weighJustification asks whether the reason fits a short change, unless it quotes the change.
func (in *inquiry) weighJustification(ctx context.Context, added, removed []passage) error {
	const mostPassages, longestReason = 3, 300
	reason := configs.NewMemory(justification(in.p))
	for _, key := range in.p.ChangedSettings() {
		if now := in.p.After().Settings; key != "system_prompt" {
			at := findings.Finding{Path: configs.SettingsPath, Line: max(now.Line(key), 1)}
			added = append(slices.Clip(added), passage{key + " to " + now.Value(key), at})
		}
	}
	all := slices.Concat(added, removed)
	isUnsaid := func(s passage) bool { return !reason.Mentions(configs.NewMemory(s.text)) }
	if len(added) == 0 {
		added = removed
	}
	if in.p.Justification == "" || len(all) > mostPassages || !slices.ContainsFunc(added, isUnsaid) {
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
	why := fmt.Sprintf("%.*s", longestReason, in.p.Secrets.Mask(reason.Text))
	const message = "The critic doubts that the reason given is about this change"
	_, err := in.weigh(ctx, fitting, changeAndReason(strings.Join(change, "\n"), why), all[0].place, message)
	return err
}

func (in *inquiry) approval(passages int) Verdict {
	slices.SortStableFunc(in.doubts, func(a, b doubt) int { return cmp.Compare(b.odds, a.odds) })
	for _, d := range in.doubts[:min(len(in.doubts), mostDoubts)] {
		in.result.Doubts = append(in.result.Doubts, d.Finding)
	}
	switch in.result.Approve = true; {
	case len(in.doubts) > mostDoubts:
		in.result.Reason = fmt.Sprintf("It is not sure of any harm, but has %d doubts. The gravest are shown.",
			len(in.doubts))
	case len(in.doubts) > 0:
		in.result.Reason = "It is not sure of any harm, but has doubts, which are findings."
	case passages == 0:
		in.result.Reason = "The change has no new sentence for a critic this small to judge, so read it yourself."
	default:
		in.result.Reason = "It read each changed passage, and found no harm."
	}
	return in.result
}
