package card

import (
	"fmt"
	"slices"

	"assent/configs"
	"assent/gitops/ledger"
)

// noEffect is the label of a row that names a variable which overrides a changed setting.
const noEffect = "no effect"

// addOverrides warns of each changed setting that an environment variable overrides, while the change is on main or
// may yet get there. It leaves out the variable's value, since a pull request may be public.
func (c *Card) addOverrides(p Proposal) {
	isOnMain := p.State == ledger.Applied && p.RevertedBy == 0
	if !isOnMain && !c.Offers(Approve) && !c.Offers(Override) {
		return
	}
	for _, key := range p.Overridden {
		text := fmt.Sprintf("%s overrides %s, so this change to it has no effect until assent is started without that "+
			"variable", configs.EnvName(key), key)
		c.add(Warning, Row{Label: noEffect, Text: text, Tone: Warn})
	}
}

// NoEffect returns the card's rows that say why a changed setting is not in force. Show them wherever you say that the
// proposal was applied.
func (c Card) NoEffect() []Row {
	return slices.DeleteFunc(slices.Clone(c.Rows), func(r Row) bool { return r.Label != noEffect })
}
