package audit_test

import (
	"os"
	"testing"

	"assent/configs"
	"assent/gitops/gittest"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

func TestVerifyNamesTheCommitThatTheLedgerDoesNotBearOut(t *testing.T) {
	t.Parallel()
	claim := func(trailer string) func(r *Rig) string {
		return func(r *Rig) string {
			r.Write(configs.CharterPath, "Anything goes.\n")
			r.Git("commit", "-a", "-m", "Tidy up\n\n"+trailer)
			return r.Tip("main")
		}
	}
	for want, tamper := range map[string]func(r *Rig) string{
		"which the ledger does not have": claim("Proposal: 9"),
		"is pending and has no approval": claim("Proposal: 2"),
		"differs from what was approved": func(r *Rig) string {
			r.Write(configs.MemoryPath, "Something else.\n")
			r.Git("commit", "-a", "--amend", "--no-edit")
			return r.Tip("main")
		},
		"is no longer on main": func(r *Rig) string { defer r.Git("reset", "--hard", "HEAD~"); return r.Tip("main") },
		"not an event that assent wrote": func(r *Rig) string {
			r.Git("switch", ledger.Branch)
			defer r.Git("switch", "main")
			return r.Commit("proposals/note", "x")
		},
	} {
		r := New(t)
		r.Land(Append(configs.MemoryPath, "a"))
		r.Propose(ledger.Pending, Write(notes, "b\n"))
		culprit := tamper(r)
		report, err := r.Audit.Verify(t.Context())
		if err != nil || len(report.Faults) == 0 || string(report.Faults[0].Commit) != culprit {
			t.Fatalf("%s: %+v, %v", want, report, err)
		}
		Mentions(t, report.Faults[0].Reason, want)
	}
}

func TestTheOwnersOwnCommitsAndARebaseAreNotFaults(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(configs.CharterPath, "Mine.\n")
	r.Land(Append(configs.MemoryPath, "a"))
	r.Git("revert", "--no-edit", "HEAD")
	r.Git("rebase", "--onto", "HEAD~3", "HEAD~2")
	r.Land(Append(configs.MemoryPath, "b"))
	r.Git("commit", "--amend", "-m", "In other words")
	r.ExpectSound()
}
