package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/rs/zerolog"
	"golang.org/x/term"
)

// A console is what every command is handed: its streams, and where the home is.
type console struct {
	in       io.Reader
	out, err io.Writer
	home     string // as given, and empty for the default
}

// printf writes a result. Much of it may come from a model, so none of it can
// reach the terminal as a control sequence.
func (c *console) printf(format string, args ...any) {
	fmt.Fprint(c.out, printable(fmt.Sprintf(format, args...)))
}

// notef writes a remark that is not part of the result.
func (c *console) notef(format string, args ...any) {
	fmt.Fprintln(c.err, printable(fmt.Sprintf(format, args...)))
}

func (c *console) printJSON(value any) error {
	encoder := json.NewEncoder(c.out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// printable spells out the characters that could hide or reorder text. A CR at
// the end of a line stays, so that a diff of a CRLF file still applies.
func printable(text string) string {
	var out strings.Builder
	for i, r := range text {
		steers := unicode.IsControl(r) || r >= 0x202a && r <= 0x202e || r >= 0x2066 && r <= 0x2069 || r >= 0xe0000 && r <= 0xe007f
		if steers && r != '\n' && r != '\t' && !strings.HasPrefix(text[i:], "\r\n") {
			fmt.Fprintf(&out, "<%U>", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

func hasColour(stream io.Writer) bool {
	return isTerminal(stream) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// The colours, as SGR parameters.
const (
	bold   = "1"
	red    = "31"
	green  = "32"
	yellow = "33"
	cyan   = "36"
)

// printLine writes a line of the result, in a colour where that can be shown.
func (c *console) printLine(colour, text string) {
	if text = printable(text + "\n"); colour != "" && hasColour(c.out) {
		text = "\x1b[" + colour + "m" + strings.TrimSuffix(text, "\n") + "\x1b[0m\n"
	}
	fmt.Fprint(c.out, text)
}

// confirm asks the person at the terminal. Anything but a yes is a no.
func (c *console) confirm(ctx context.Context, question string) bool {
	fmt.Fprintf(c.err, "%s [y/N] ", question)
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(c.in).ReadString('\n')
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case a := <-answer:
		return a == "y" || a == "yes"
	case <-ctx.Done():
		return false
	}
}

// plainLogs turns the daemon's JSON log lines into text for a person.
func (c *console) plainLogs(timestamps bool) io.Writer {
	w := zerolog.ConsoleWriter{Out: c.err, NoColor: !hasColour(c.err), TimeFormat: "15:04:05"}
	w.FormatPrepare = func(event map[string]any) error {
		event[zerolog.MessageFieldName] = printable(fmt.Sprint(event[zerolog.MessageFieldName]))
		return nil
	}
	if !timestamps {
		w.PartsExclude = []string{zerolog.TimestampFieldName, zerolog.LevelFieldName}
	}
	return w
}

// progress draws a bar on a terminal. Call it with done equal to total to clear it.
func (c *console) progress(done, total int) {
	const width = 30
	switch {
	case !isTerminal(c.err):
	case done >= total:
		fmt.Fprint(c.err, "\r\x1b[K")
	default:
		fmt.Fprintf(c.err, "\r[%-*s] %d/%d", width, strings.Repeat("=", width*done/total), done, total)
	}
}

// count returns "1 file" or "2 files".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
