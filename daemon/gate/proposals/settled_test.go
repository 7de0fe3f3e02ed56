package proposals_test

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"assent/daemon/gate/audit"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func TestReadingDoesNotWaitForTheLock(t *testing.T) {
	t.Parallel()
	r := New(t)
	p := r.Propose(ledger.Pending, Append(memory, "a"))
	lock, err := r.Home.Repo.Lock(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer lock.Unlock()
	r.Reopen().Expect(p.ID, ledger.Pending)
}

func TestAReaderSeesEveryProposalWhileOthersAreApproved(t *testing.T) {
	t.Parallel()
	r := New(t)
	const count = 8
	for i := range count {
		r.Propose(ledger.Pending, Append(memory, fmt.Sprint("Fact ", i)))
	}
	reader, done := r.Reopen(), make(chan struct{})
	var reading sync.WaitGroup
	reading.Go(func() {
		for {
			select {
			case <-done:
				return
			default:
			}
			list, err := reader.Audit.List(t.Context(), audit.Query{})
			for _, p := range list {
				if p.State != ledger.Pending && p.State != ledger.Applied {
					err = fmt.Errorf("proposal %d is %s", p.ID, p.State)
				}
			}
			if err != nil || len(list) != count {
				t.Errorf("it saw %d proposals: %v", len(list), err)
				return
			}
		}
	})
	for id := 1; id <= count; id++ {
		r.Approve(r.Expect(id, ledger.Pending))
	}
	close(done)
	reading.Wait()
	r.ExpectSound()
}

// A commit that is gone would be an error, if it were read again.
func TestMainIsSearchedForAMergeOnlyOnce(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(notes, sevenLines)
	p := r.Propose(ledger.Pending, Replace(notes, "7", "seven"))
	searched := r.Commit(notes, "All new.\n")
	r.Commit(notes, "Newer.\n")
	r.Commit(notes, "Newest.\n")
	r.Expect(p.ID, ledger.Conflicted)
	tree := r.Tip(searched + "^{tree}")
	if err := os.Remove(filepath.Join(r.Dir, ".git/objects", tree[:2], tree[2:])); err != nil {
		t.Fatal(err)
	}
	r.Commit(memory, "Later.\n")
	r.Reopen().Expect(p.ID, ledger.Conflicted)
	r.Commit(notes, "1\n2\n3\n4\n5\n6\nseven\n")
	r.Reopen().Expect(p.ID, ledger.Applied)
}

func TestADamagedHintOnlyCostsTime(t *testing.T) {
	t.Parallel()
	for _, hint := range []string{"", "x y z", "\x00\x00"} {
		r := New(t)
		p := r.Propose(ledger.Pending, Append(memory, "a"))
		r.Git("merge", p.Branch)
		r.Write(".git/assent/settled", hint)
		r.Expect(p.ID, ledger.Applied)
	}
}
