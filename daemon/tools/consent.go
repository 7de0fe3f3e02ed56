package tools

import "assent/configs"

// A Kind is a row of the consent table.
type Kind int

const (
	// Reads marks a tool that changes nothing, and always runs.
	Reads Kind = iota + 1
	// Edits marks a tool that proposes a change to the assistant itself.
	Edits
)

// editFloor is the most that any setting can grant a tool that edits.
const editFloor = configs.Ask

// Policy says whether the tool is withheld, asks first, or runs.
func (t Tool) Policy(s configs.Settings) configs.Policy {
	switch {
	case t.Kind == Reads:
		return configs.Allow
	case s.ActionToolPolicy == configs.Off:
		return configs.Off
	}
	return editFloor
}
