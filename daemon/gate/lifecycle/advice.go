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
		return fmt.Sprintf("Apply it with `assent approve %s`, or close it with `assent deny %[1]s`.", p.Number())
	case p.State == reviewing:
		return fmt.Sprintf("The gate is not done with it. If no daemon is running, run `assent review %s`. "+
			"To go without the critic: `assent approve %[1]s --override REASON`.", p.Number())
	case p.State == held:
		return fmt.Sprintf("Try again with `assent review %s`, "+
			"or apply it without that verdict: `assent approve %[1]s --override REASON`.", p.Number())
	case p.State == conflicted:
		return fmt.Sprintf("Resolve it with `assent edit %s`, or close it with `assent deny %[1]s`.", p.Number())
	case p.RevisedBy != 0:
		return fmt.Sprintf("Your version of it is proposal %s.", p.NumberOf(p.RevisedBy))
	case p.State != vetoed:
		return ""
	case p.VetoedBy(ledger.Verify):
		return fmt.Sprintf("A veto of verify has no override. "+
			"If the failure was by chance, try again with `assent review %s`.", p.Number())
	case p.VetoedBy(ledger.Critic):
		return fmt.Sprintf("To apply it all the same: `assent approve %s --override REASON`.", p.Number())
	}
	return "A veto of the pre-check has no override. The owner can still make the change by hand."
}
