package ledger

import (
	"slices"
	"strconv"
	"strings"

	"assent/gitops"
)

// Each clone has a ledger of its own, and counts its proposals from 1. So a proposal's commit
// names both its number and its ledger.
const (
	proposalTrailer = "Proposal: "
	ledgerTrailer   = "Ledger: "
)

// A Claim is a commit's word that it is a proposal.
type Claim struct {
	ID     int
	Ledger string // empty in a commit from before ledgers had names
}

// Claims returns those of a commit. A squash that keeps its commits' messages can have several.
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

// IsClaim reports whether a line of a message is part of a claim.
func IsClaim(line string) bool {
	return strings.HasPrefix(line, proposalTrailer) || strings.HasPrefix(line, ledgerTrailer)
}

// Owns reports whether a claim is about one of this ledger's proposals.
func (l *Ledger) Owns(c Claim) bool { return c.Ledger == "" || c.Ledger == l.index.Name }

// MayOwn is [Ledger.Owns] for a copy, which may be from before the ledger had its name.
func (l *Ledger) MayOwn(c Claim) bool { return l.Owns(c) || l.index.Name == "" }

// Claim returns the last proposal of this ledger that a commit says it is, or 0.
func (l *Ledger) Claim(c gitops.Commit) int {
	for _, claim := range slices.Backward(Claims(c)) {
		if l.Owns(claim) {
			return claim.ID
		}
	}
	return 0
}

// IsForeign reports whether a commit says that it is a proposal of another ledger, and of none of this one's.
func (l *Ledger) IsForeign(c gitops.Commit) bool {
	return len(Claims(c)) > 0 && l.Claim(c) == 0
}
