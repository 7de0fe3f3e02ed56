package snippet

import (
	"fmt"
	"regexp"
	"strings"
)

// The tripwires that every language has.
const (
	privateFiles = `\.git/assent\b|\.ssh/|\.aws/credentials|/etc/shadow|/proc/[^/\s]+/environ`
	wiping       = `\brm\s+(-\S+\s+)+"?(/|~/?|\$HOME/?)\*?(["';\s]|$)|\bmkfs\b|\bof=/dev/(sd|nvme|disk)`
)

// screen refuses code that trips a wire. What is how the refusal names that code.
func (l *Language) screen(what, code string) error {
	for _, wire := range [][2]string{
		{l.network, "uses the network, which no code may here; fetch_url reads a page"},
		{l.spawn, "starts another program or outlives its run, which no code may here"},
		{privateFiles, "reaches for private files"},
		{wiping, "would wipe files that are not its own"},
	} {
		if at := regexp.MustCompile(wire[0]).FindStringIndex(code); at != nil {
			found := strings.TrimLeft(code[at[0]:at[1]], " \t\r\n;&|(`")
			line := 1 + strings.Count(code[:at[1]-len(found)], "\n")
			return Refusal(fmt.Sprintf("screening stopped %s: line %d (%q) %s",
				what, line, strings.TrimSpace(found), wire[1]))
		}
	}
	return nil
}
