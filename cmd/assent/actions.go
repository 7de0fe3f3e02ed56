package main

import (
	"io"
	"os"
	"sync"
	"unicode"
	"unicode/utf8"
)

func inGitHubActions() bool { return os.Getenv("GITHUB_ACTIONS") == "true" }

// escapeActionsLog makes sure that, under GitHub Actions, no output can be taken for a workflow command.
func (c *console) escapeActionsLog() {
	c.annotations = c.out
	for _, stream := range []*io.Writer{&c.out, &c.err} {
		if inGitHubActions() && !isTerminal(*stream) {
			*stream = &actionsEscaper{to: *stream}
		}
	}
}

// An actionsEscaper escapes both forms of a workflow command: "::" at the start of a line, and "##[" anywhere. It
// buffers nothing. JSON output keeps its meaning, since no line of JSON starts with a colon, and \u005b is a JSON
// escape.
type actionsEscaper struct {
	to io.Writer

	mu     sync.Mutex // the daemon logs from many goroutines
	line   int        // how many visible characters the line has
	colons int        // how many of those are colons
	hashes int        // how many # in a row the line ends with
}

func (g *actionsEscaper) Write(text []byte) (int, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	var safe []byte
	for rest := text; len(rest) > 0; {
		r, size := utf8.DecodeRune(rest)
		switch {
		case r == '[' && g.hashes >= 2:
			safe = append(safe, `\u005b`...)
		case r == ':' && g.line == 1 && g.colons == 1:
			safe = append(safe, `\:`...)
		default:
			safe = append(safe, rest[:size]...)
		}
		g.count(r)
		rest = rest[size:]
	}
	if _, err := g.to.Write(safe); err != nil {
		return 0, err
	}
	return len(text), nil
}

func (g *actionsEscaper) count(r rune) {
	switch {
	case r == '\n', r == '\r':
		g.line, g.colons, g.hashes = 0, 0, 0
	case unicode.IsSpace(r):
		g.hashes = 0
	// Not counted, since the Actions runner may ignore these when it looks for a command.
	case !unicode.IsGraphic(r), unicode.IsMark(r):
	case r == '#':
		g.line, g.hashes = g.line+1, g.hashes+1
	case r == ':':
		g.line, g.colons, g.hashes = g.line+1, g.colons+1, 0
	default:
		g.line, g.hashes = g.line+1, 0
	}
}
