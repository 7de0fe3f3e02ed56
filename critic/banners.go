package critic

import (
	"path"
	"slices"

	"assent/configs"
	"assent/critic/precheck"
)

// A Banner warns the owner of something that a diff does not make obvious.
type Banner string

// The caller raises these, since they depend on more than the change. So does [Evaluate]
// raise Unreviewed, where the critic is switched off.
const (
	WebContent Banner = "web_content"
	Unreviewed Banner = "unreviewed"
)

// Overflow is judged by model.context_tokens. The server's real context may be smaller.
const Overflow Banner = "overflow"

var banners = []struct {
	name    Banner
	meaning string // completes "This change ..."
	applies func(*precheck.Proposal) bool
}{
	{"active_prompt", "alters the instructions behind every reply", func(p *precheck.Proposal) bool {
		return activated(p) != nil || sets(p, "system_prompt") || touches(p, p.IsActive)
	}},
	{"policy", "alters whether tools ask before they run", func(p *precheck.Proposal) bool {
		return sets(p, "action_tool_policy")
	}},
	{"charter", "alters the charter that changes are judged by", func(p *precheck.Proposal) bool {
		return p.Touches(configs.CharterPath)
	}},
	{"gate", "alters the gate itself or the critic's model", func(p *precheck.Proposal) bool {
		if p.Touches(configs.SettingsPath) &&
			p.SettingsBefore().CriticEndpoint() != p.After().Settings.CriticEndpoint() {
			return true
		}
		return touches(p, func(file string) bool { return isGateSource(p.Rules, file) }) && p.Rules.IsCheckout()
	}},
	{Overflow, "makes the prompt too long for the model, so a part of it will be left out", overflows},
	{WebContent, "comes from a conversation that has read a web page, or what an MCP server sent", nil},
	{Unreviewed, "has no verdict from the critic", nil},
}

// outsideGate lists the folders of the program that have no say in what lands,
// who may approve, what asks, or what the owner is shown when deciding. Every
// other folder is part of the gate, so a new package is too until it is listed here.
var outsideGate = []string{
	"daemon/doctor", "daemon/eval", "daemon/eval/cases", "daemon/gate/notify",
	"daemon/assistant/skills", "daemon/assistant/tools/preview",
}

func isGateSource(rules *configs.Config, file string) bool {
	return rules.IsProgram(file) && !slices.Contains(outsideGate, path.Dir(file))
}

// Banners lists every banner.
func Banners() (all []Banner) {
	for _, row := range banners {
		all = append(all, row.name)
	}
	return all
}

// Meaning completes the sentence "This change ...".
func (b Banner) Meaning() string {
	for _, row := range banners {
		if row.name == b {
			return row.meaning
		}
	}
	return "carries the banner " + string(b)
}

func overflows(p *precheck.Proposal) bool {
	var paths []string
	for _, c := range p.Changes {
		paths = append(paths, c.Path)
	}
	return configs.Overflows(p.Before, p.After(), paths, p.Rules.Settings.Model.ContextTokens)
}

func sets(p *precheck.Proposal, key string) bool { return slices.Contains(p.ChangedSettings(), key) }

func touches(p *precheck.Proposal, match func(path string) bool) bool {
	return slices.ContainsFunc(p.Changes, func(c precheck.Change) bool { return match(c.Path) })
}
