package ledger

import (
	"slices"
	"strconv"
	"strings"

	"assent/gitops"
)

// Each clone numbers its proposals from 1, so a proposal's commit names both its number and its ledger.
const (
	proposalTrailer = "Proposal: "
	ledgerTrailer   = "Ledger: "
)

// A Claim is a commit message's statement, in trailers, that the commit is a certain proposal.
type Claim struct {
	ID     int
	Ledger string // the ledger's name; empty if the commit has no Ledger trailer
}

// Claims returns the claims in a commit's message. A squash that keeps its commits' messages can have several.
func Claims(c gitops.Commit) (all []Claim) {
	_, body, _ := strings.Cut(c.Message, "\n")
	for line := range strings.Lines(body) {
		line = strings.TrimRight(line, " \r\n")
		if number, ok := strings.CutPrefix(line, proposalTrailer); ok {
			if id, _ := strconv.Atoi(number); id != 0 {
				all = append(all, Claim{ID: id})
			}
		} else if name, ok := strings.CutPrefix(line, ledgerTrailer); ok && len(all) > 0 {
			all[len(all)-1].Ledger = name
		}
	}
	return all
}

// IsClaim reports whether a line of a commit message is a Proposal or a Ledger trailer.
func IsClaim(line string) bool {
	return strings.HasPrefix(line, proposalTrailer) || strings.HasPrefix(line, ledgerTrailer)
}

// Owns reports whether a claim is about one of this ledger's proposals.
func (l *Ledger) Owns(c Claim) bool { return c.Ledger == "" || c.Ledger == l.index.Name }

// MayOwn is [Ledger.Owns] for a recovered copy of the ledger, which may be too old to have the ledger's name.
func (l *Ledger) MayOwn(c Claim) bool { return l.Owns(c) || l.index.Name == "" }

// Claim returns the number in a commit's last claim about this ledger, or 0 if it has none.
func (l *Ledger) Claim(c gitops.Commit) int {
	for _, claim := range slices.Backward(Claims(c)) {
		if l.Owns(claim) {
			return claim.ID
		}
	}
	return 0
}

// IsForeign reports whether a commit claims to be a proposal, but only of other ledgers.
func (l *Ledger) IsForeign(c gitops.Commit) bool {
	return len(Claims(c)) > 0 && l.Claim(c) == 0
}
