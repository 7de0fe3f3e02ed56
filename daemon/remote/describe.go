package remote

import (
	"fmt"
	"strings"

	"assent/critic"
	"assent/gitops/ledger"
)

// describe returns the body of a proposal's pull request. Whatever a model may
// have written is fenced, where no mention, link or closing keyword has effect.
func describe(p *ledger.Summary) string {
	var body strings.Builder
	say := func(format string, args ...any) { fmt.Fprintf(&body, format+"\n\n", args...) }
	quote := func(text string) {
		if text = fmt.Sprintf("%.8000s", text); text != "" {
			say("```text\n%s\n```", strings.ReplaceAll(text, "```", "'''"))
		}
	}
	if p.State.IsOpen() {
		say("This is assent's proposal %d, at %s stakes. Merging it applies it, and closing it denies it.", p.ID, p.Stakes)
	} else {
		say("This was assent's proposal %d, which is now **%s**.", p.ID, p.State)
	}
	quote(p.Reason)
	for _, b := range p.Banners {
		say("> [!WARNING]\n> `%s`: this change %s.", b, critic.Banner(b).Meaning())
	}
	quote(strings.Join(p.URLs, "\n"))
	say("Its author says:")
	quote(p.Justification)
	for _, v := range p.Verdicts {
		say("**%s** %s.", strings.Replace(v.By, ledger.Precheck, "pre-check", 1), map[bool]string{true: "passed it", false: "vetoed it"}[v.Approve])
		quote(strings.TrimSpace(v.Model + "\n" + v.Reason))
	}
	return body.String()
}
