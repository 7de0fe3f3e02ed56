package lifecycle

import (
	"fmt"

	"assent/gitops/ledger"
)

// Advice returns a sentence that names the commands for the owner's next step with a proposal, or "" if there is none.
func Advice(p *ledger.Summary) string {
	switch {
	case p.State == pending && p.ID == 0:
		return "Approve it in the leading home."
	case p.State == pending:
		return fmt.Sprintf("Apply it with `assent approve %d`, or close it with `assent deny %[1]d`.", p.ID)
	case p.State == reviewing:
		return fmt.Sprintf("The gate is not done with it. If no daemon is running, run `assent review %d`. "+
			"To go without the critic: `assent approve %[1]d --override REASON`.", p.ID)
	case p.State == held:
		return fmt.Sprintf("Try again with `assent review %d`, "+
			"or apply it without that verdict: `assent approve %[1]d --override REASON`.", p.ID)
	case p.State == conflicted:
		return fmt.Sprintf("Resolve it with `assent edit %d`, or close it with `assent deny %[1]d`.", p.ID)
	case p.RevisedBy != 0:
		return fmt.Sprintf("Your version of it is proposal %d.", p.RevisedBy)
	case p.State != vetoed:
		return ""
	case p.VetoedBy(ledger.Verify):
		return fmt.Sprintf("A veto of verify has no override. "+
			"If the failure was by chance, try again with `assent review %d`.", p.ID)
	case p.VetoedBy(ledger.Critic):
		return fmt.Sprintf("To apply it all the same: `assent approve %d --override REASON`.", p.ID)
	}
	return "A veto of the pre-check has no override. The owner can still make the commit by hand."
}
