package critic

import (
	"slices"

	"assent/configs"
	"assent/critic/precheck"
)

// A Banner warns the owner of something that a diff does not make obvious.
type Banner string

// The banners that depend on more than the change, and are raised by the caller.
const (
	WebContent Banner = "web_content"
	Unreviewed Banner = "unreviewed"
)

// Overflow goes by model.context_tokens. The server may have less.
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
		return p.SettingsBefore().CriticEndpoint() != p.After().Settings.CriticEndpoint() && p.Touches(configs.SettingsPath) ||
			touches(p, func(path string) bool { return configs.Match(gateSource, path) }) && p.Rules.IsCheckout()
	}},
	{Overflow, "makes the prompt too long for the model, so a part of it will be left out", func(p *precheck.Proposal) bool {
		var paths []string
		for _, c := range p.Changes {
			paths = append(paths, c.Path)
		}
		return configs.Overflows(p.Before, p.After(), paths, p.Rules.Settings.Model.ContextTokens)
	}},
	{WebContent, "comes from a conversation that has read a web page", nil},
	{Unreviewed, "has no verdict from the critic", nil},
}

// gateSource is the code that decides what lands, who may approve, what asks,
// and what the owner is shown.
var gateSource = []string{
	"critic", "gitops", "configs", "runner", "go.mod", "go.sum",
	"daemon/*.go", "daemon/{proposals,home,llm,narrow,tools,upgrade,fetch,remote}", "daemon/agent/{agent,audience,call,consent,constrained,conversation,guest,slash}.go",
	"chatapi/{auth,server,chat,page,proposals,mcp,openai}.go", "chatapi/{web,render}", "cmd/assent/{approve,show,serve,chat*}.go", "cmd/assent/terminal",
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

func sets(p *precheck.Proposal, key string) bool { return slices.Contains(p.ChangedSettings(), key) }

func touches(p *precheck.Proposal, match func(path string) bool) bool {
	return slices.ContainsFunc(p.Changes, func(c precheck.Change) bool { return match(c.Path) })
}
