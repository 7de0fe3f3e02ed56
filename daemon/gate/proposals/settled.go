package proposals

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"

	"assent/gitops"
)

// settled is the state of the branches when the ledger last agreed with them. With it, a reader can skip the lock, and
// a writer can skip the commits already searched. It is only a cache: without its file, everything is reconciled.
//
// While a writer moves refs, it blanks and locks the file, and readers take the refs as they are. If the writer dies,
// the blank file makes the next reader reconcile.
type settled struct {
	sum          string
	main, ledger gitops.Hash
}

// settledSize is the fixed length of the [settled] file, which is overwritten in place so that its lock is kept.
const settledSize = 200

func (s *Service) settledFile() string { return s.home.Repo.Private("settled") }

func (s *Service) readSettled() (last settled) {
	text, _ := os.ReadFile(s.settledFile())
	_, _ = fmt.Sscan(string(text), &last.sum, &last.main, &last.ledger)
	return last
}

func (s *Service) writeSettled(now settled) {
	if file, err := os.OpenFile(s.settledFile(), os.O_WRONLY|os.O_CREATE, 0o600); err == nil {
		defer file.Close()
		fmt.Fprintf(file, "%-*s", settledSize, fmt.Sprintln(now.sum, now.main, now.ledger))
	}
}

// sum returns a hash of everything that reconciling depends on.
func (v *View) sum() string {
	sum := sha256.New()
	fmt.Fprintln(sum, v.Version.Commit, v.IsFollower())
	for _, name := range slices.Sorted(maps.Keys(v.Branches)) {
		fmt.Fprintln(sum, v.Branches[name])
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}
