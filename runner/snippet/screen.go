package snippet

import (
	"fmt"
	"regexp"
	"strings"
)

// The patterns that are refused in every language.
const (
	privateFilesPattern = `\.git/assent\b|\.ssh/|\.aws/credentials|/etc/shadow|/proc/[^/\s]+/environ`
	wipingPattern       = `\brm\s+(-\S+\s+)+"?(/|~/?|\$HOME/?)\*?(["';\s]|$)|\bmkfs\b|\bof=/dev/(sd|nvme|disk)`
)

// screen returns a [Refusal] if code matches a forbidden pattern. The refusal calls the code by the name in what.
func (l *Language) screen(what, code string) error {
	for _, rule := range []struct{ pattern, reason string }{
		{l.network, "uses the network, which no code may here; fetch_url reads a page"},
		{l.spawn, "starts another program or outlives its run, which no code may here"},
		{privateFilesPattern, "reaches for private files"},
		{wipingPattern, "would wipe files that are not its own"},
	} {
		if at := regexp.MustCompile(rule.pattern).FindStringIndex(code); at != nil {
			found := strings.TrimLeft(code[at[0]:at[1]], " \t\r\n;&|(`")
			line := 1 + strings.Count(code[:at[1]-len(found)], "\n")
			return Refusal(fmt.Sprintf("screening stopped %s: line %d (%q) %s",
				what, line, strings.TrimSpace(found), rule.reason))
		}
	}
	return nil
}
