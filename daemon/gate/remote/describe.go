package remote

import (
	"fmt"
	"strings"

	"assent/daemon/gate/card"
	"assent/gitops"
	"assent/gitops/github"
	"assent/gitops/ledger"
	"assent/texts"
)

// longestBody keeps a pull request's body well under GitHub's limit of 65,536 characters.
const longestBody = 50_000

// describe draws a proposal's card as the body of its pull request, whose own page shows the diff. The
// rows are fenced, so that no mention, link or closing keyword that a model wrote has any effect.
func describe(p *ledger.Summary, c card.Card, mask func(string) string) string {
	var body strings.Builder
	say := func(format string, args ...any) { fmt.Fprintf(&body, format+"\n\n", args...) }
	say("This is assent's proposal %d, which is **%s**.", p.ID, p.State)
	for _, a := range c.Actions {
		switch {
		case a.Verb == card.Approve && a.Command != "":
			say("A yes must be signed, so give it with `%s`.", a.Command)
		case a.Verb == card.Approve:
			say("Merging it applies it.")
		case a.Verb == card.Deny:
			say("Closing it denies it.")
		}
	}
	var warnings, others strings.Builder
	var leftOut int
	for _, row := range c.Rows {
		block := &others
		if row.Kind == card.Warning {
			block = &warnings
		}
		// Only a row's first line starts at the margin, so that its text cannot pass for another row.
		text := strings.NewReplacer("```", "'''", "\n", "\n    ").Replace(texts.Reveal(mask(row.Line())))
		line := row.Label + ": " + texts.Cut(text, longestBody/6) + "\n"
		if warnings.Len()+others.Len()+len(line) > longestBody {
			leftOut++
		} else {
			block.WriteString(line)
		}
	}
	if warnings.Len() > 0 {
		say("> [!WARNING]\n> Read these before you merge.\n\n```text\n%s```", &warnings)
	}
	say("```text\n%s```", &others)
	if leftOut > 0 {
		say("There is no room for %s. `assent show %d` has all of them.", texts.Count(leftOut, "more row"), p.ID)
	}
	return body.String()
}

// describeClosed is [describe] for a proposal that has been decided.
func (r *round) describeClosed(p *ledger.Summary) string {
	return describe(p, card.Of(card.Proposal{Summary: p}), r.home.Mask)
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
