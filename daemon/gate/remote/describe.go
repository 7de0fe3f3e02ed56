package remote

import (
	"fmt"
	"strings"

	"assent/critic"
	"assent/gitops"
	"assent/gitops/github"
	"assent/gitops/ledger"
)

// describe returns the body of a proposal's pull request. Whatever a model may
// have written is fenced, where no mention, link or closing keyword has effect.
func describe(p *ledger.Summary) string {
	var body strings.Builder
	say := func(format string, args ...any) { fmt.Fprintf(&body, format+"\n\n", args...) }
	quote := func(text string) {
		if text = fmt.Sprintf("%.8000s", text); text != "" {
			say("```text\n%s\n```", strings.ReplaceAll(text, "```", "'''"))
		}
	}
	if p.State.IsOpen() {
		say("This is assent's proposal %d, at %s stakes. Merging it applies it, and closing it denies it.",
			p.ID, p.Stakes)
	} else {
		say("This was assent's proposal %d, which is now **%s**.", p.ID, p.State)
	}
	quote(p.Reason)
	for _, b := range p.Banners {
		say("> [!WARNING]\n> `%s`: this change %s.", b, critic.Banner(b).Info().Meaning)
	}
	for _, f := range p.Findings[:min(len(p.Findings), 20)] { // a body has room for little more
		alert := map[string]string{"danger": "CAUTION", "notice": "NOTE"}[f.Severity]
		say("> [!%s]\n> A finding of the rule `%s`:", alert, f.Rule)
		quote(f.Place() + ": " + f.Message)
	}
	quote(strings.Join(p.URLs, "\n"))
	say("Its author says:")
	quote(p.Justification)
	for _, v := range p.Verdicts {
		outcome := map[bool]string{true: "passed it", false: "vetoed it"}[v.Approve]
		say("**%s** %s.", strings.Replace(v.By, ledger.Precheck, "pre-check", 1), outcome)
		quote(strings.TrimSpace(v.Model + "\n" + v.Reason))
	}
	return body.String()
}

// markOf ties a pull request to a proposal, and records its last commit and status.
// The time tells proposals apart whose ledgers gave them the same number.
func markOf(p *ledger.Summary, commit gitops.Hash, state string) string {
	return fmt.Sprintf("%s%s %s -->", markPrefix(p), commit, state)
}

func markPrefix(p *ledger.Summary) string {
	return fmt.Sprintf("<!-- assent 1: proposal %d of %d: ", p.ID, p.Created.Unix())
}

// withdrawn marks one that assent closed, so that a proposal which comes back from
// a veto is not taken for denied.
const withdrawn = "<!-- assent 1: withdrawn -->"

// isFor matches a pull request to p by mark or by commit, since anyone may edit a body.
func (r *round) isFor(pull github.Pull, p *ledger.Summary) bool {
	head := gitops.Hash(pull.Head)
	isItsCommit := head == p.Commit || head == r.tips[p.Branch] || p.Source != nil && head == p.Source.Commit
	return !strings.Contains(pull.Body, withdrawn) &&
		(strings.Contains(pull.Body, markPrefix(p)) || isItsCommit && head != "")
}
