package remote

import (
	"context"
	"fmt"
	"strings"

	"assent/daemon/gate/card"
	"assent/daemon/gate/proof"
	"assent/gitops"
	"assent/gitops/github"
	"assent/gitops/ledger"
	"assent/texts"
)

const (
	githubsLongestBody = 65_536
	longestBody        = 50_000 // of the rows in a description, which leaves room for the rest
)

// opening starts every description.
const opening = "This is assent's proposal "

// describe returns a proposal's card as the Markdown body of its pull request, where GitHub shows the diff. The rows
// are in code fences, so that a model's mentions, links and closing keywords have no effect.
func describe(p *ledger.Summary, c card.Card, approvers proof.Approvers, mask func(string) string) string {
	var body strings.Builder
	say := func(format string, args ...any) { fmt.Fprintf(&body, format+"\n\n", args...) }
	say(opening+"%d, which is **%s**.", p.ID, p.State)
	for _, a := range c.Actions {
		switch {
		case a.Verb == card.Approve && len(approvers.Logins()) > 0:
			say("It needs a review by `%s`. Merging it then applies it.", strings.Join(approvers.Logins(), "` or `"))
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
		line := describeRow(row, mask)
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
		say("There is no room for %s. `%s` has all of them.", texts.Count(leftOut, "more row"), p.Command("show"))
	}
	return body.String()
}

// describeRow returns a row as lines for a code fence. Only the first starts at the margin, so that its text can
// neither pass for another row nor close the fence. An exact row is never cut or changed.
func describeRow(row card.Row, mask func(string) string) string {
	indented := func(text string) string { return strings.ReplaceAll(texts.Reveal(mask(text)), "\n", "\n    ") }
	if row.IsExact {
		return row.Label + ": " + indented(row.Code+"\n"+row.Text) + "\n"
	}
	text := strings.ReplaceAll(indented(row.Line()), "```", "'''")
	return row.Label + ": " + texts.Cut(text, longestBody/6) + "\n"
}

// describeNow is [describe] for a proposal whose card has yet to be read.
func (r *round) describeNow(ctx context.Context, id int) (string, error) {
	p, err := r.audit.Get(ctx, id)
	if err != nil {
		return "", err
	}
	return describe(&p.Summary, p.Card, r.Settings.Approvers, r.home.Mask), nil
}

// cardMarker starts the part that assent writes in the body of a pull request whose branch it did not make.
const cardMarker = "<!-- assent 1: card -->"

var earlierDescription = texts.Pattern(`(?s)` + opening + `.*<!-- assent 1: proposal [^>]*-->`)

// withCard returns the body of such a pull request with a new description. It keeps what a person wrote. It drops the
// description of an earlier proposal, which is of another change.
func withCard(body, description string) string {
	own, _, _ := strings.Cut(body, cardMarker)
	own = earlierDescription().ReplaceAllString(own, "")
	return strings.TrimSpace(strings.TrimSpace(own) + "\n\n" + cardMarker + "\n\n" + description)
}

// markerOf returns the hidden comment that ties a pull request to a proposal, and records its last commit and status.
// It includes the creation time, since two ledgers can give out the same number.
func markerOf(p *ledger.Summary, commit gitops.Hash, state string) string {
	return fmt.Sprintf("%s%s %s -->", markerPrefix(p), commit, state)
}

func markerPrefix(p *ledger.Summary) string {
	return fmt.Sprintf("<!-- assent 1: proposal %d of %d: ", p.ID, p.Created.Unix())
}

// withdrawnMarker marks a pull request that assent closed. Otherwise, a vetoed proposal that is reopened would look as
// if someone had denied it on GitHub.
const withdrawnMarker = "<!-- assent 1: withdrawn -->"

// isFor reports whether a pull request belongs to p. It checks the commit as well as the marker, since anyone may edit
// the body.
func (r *round) isFor(pull github.Pull, p *ledger.Summary) bool {
	head := gitops.Hash(pull.Head)
	isItsCommit := head == p.Commit || head == r.tips[p.Branch] || p.Source != nil && head == p.Source.Commit
	return !strings.Contains(pull.Body, withdrawnMarker) &&
		(strings.Contains(pull.Body, markerPrefix(p)) || isItsCommit && head != "")
}
