package agent

import (
	"fmt"

	"assent/configs"
	"assent/daemon/proposals"
	"assent/daemon/tools"
)

// An Audience is who a turn is for, and so who can be asked.
type Audience int

const (
	// Present is the owner, who answers when asked.
	Present Audience = iota
	// Away is the owner in a script or a pipe. Proposals wait in the inbox.
	Away
	// program is another program. Its memories wait too, whatever the owner allows.
	program
	// trial is a turn that shows what a version of the home would say.
	trial
)

// setbackLimit is how many vetoes, denials and repeats in a row cost the edit tools
// for the rest of the turn.
const setbackLimit = 3

// withheld says why a tool is not to be had, or returns "".
func (t *turn) withheld(tool tools.Tool) string {
	needsYes := tool.Kind == tools.Acts && tool.Name != proposals.RememberTool && tool.Policy(t.version.Config.Settings) == configs.Ask
	switch {
	case t.audience == trial && tool.Kind != tools.Reads:
		return tool.Name + " is withheld, because this is a trial; answer without it"
	case t.audience != Present && needsYes:
		return fmt.Sprintf("%s is withheld, because it needs the owner's yes and nobody can be asked here; they can set tools.%[1]s to allow", tool.Name)
	case tool.Kind == tools.Edits && t.setbacks >= setbackLimit:
		return fmt.Sprintf("%s is withheld for the rest of this turn, after %d vetoes, denials or repeats in a row; tell the owner what was refused and why",
			tool.Name, setbackLimit)
	}
	return tool.Withheld(t.version.Config)
}
