package texts

import (
	"strings"
)

// lookAlikes replaces the characters that GitHub or a chat app acts on with harmless ones of the same shape.
var lookAlikes = strings.NewReplacer("@", "＠", "#", "＃", "<", "‹", ">", "›", "[", "［", "://", "∶//",
	"GH-", "GH‑", "Gh-", "Gh‑", "gH-", "gH‑", "gh-", "gh‑")

// domainDot matches a dot that could make a host name of the words around it.
var domainDot = Pattern(`(\w)\.(\pL)`)

// Inert returns text as one line, in which GitHub and chat apps find no @mention, issue reference or link.
func Inert(line string) string {
	return domainDot().ReplaceAllString(lookAlikes.Replace(OneLine(line)), "$1․$2")
}

// commands matches a mention, the three ways to name an issue, and a mark that skips CI.
var commands = Pattern(`(?i)\B@\w|#\d+\b|\bgh-\d|://\S+/(issues|pull|merge_requests)/\d|` +
	`\[((skip|no)[ -](ci|actions)|(ci|actions)[ -]skip)\]`)

// WithoutCommands rewrites a commit message so that pushing it mentions nobody, closes no issue
// and does not skip CI. The rest of the message stays as it was written.
func WithoutCommands(message string) string {
	return commands().ReplaceAllStringFunc(message, lookAlikes.Replace)
}
