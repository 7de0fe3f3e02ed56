package lifecycle

import (
	"fmt"

	"assent/gitops/ledger"
)

// Advice returns a sentence that names the commands for the owner's next step with a proposal, or "" if there is none.
// A command that approves also gets yesFlags.
func Advice(p *ledger.Summary, yesFlags ...string) string {
	approve, deny, review := p.Command("approve", yesFlags...), p.Command("deny"), p.Command("review")
	override := OverrideCommand(p, yesFlags...)
	switch {
	case p.State == pending && p.ID == 0:
		return "Approve it in the leading home."
	case p.State == pending:
		return fmt.Sprintf("Apply it with `%s`, or close it with `%s`.", approve, deny)
	case p.State == reviewing:
		return fmt.Sprintf("The gate is not done with it. If no daemon is running, run `%s`. "+
			"To go without the critic: `%s`.", review, override)
	case p.State == held:
		return fmt.Sprintf("Try again with `%s`, or apply it without that verdict: `%s`.", review, override)
	case p.State == conflicted:
		return fmt.Sprintf("Resolve it with `%s`, or close it with `%s`.", p.Command("edit"), deny)
	case p.RevisedBy != 0:
		return fmt.Sprintf("Your version of it is proposal %s.", p.NumberOf(p.RevisedBy))
	case p.State != vetoed:
		return ""
	case p.VetoedBy(ledger.Verify):
		return fmt.Sprintf("A veto of verify has no override. "+
			"If the failure was by chance, try again with `%s`.", review)
	case p.VetoedBy(ledger.Critic):
		return fmt.Sprintf("To apply it all the same: `%s`.", override)
	}
	return "A veto of the pre-check has no override. The owner can still make the change by hand."
}

// OverrideCommand returns the command that approves a proposal without the critic's pass.
func OverrideCommand(p *ledger.Summary, flags ...string) string {
	return p.Command("approve", append([]string{"--override", "REASON"}, flags...)...)
}
