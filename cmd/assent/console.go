package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"assent/cmd/assent/terminal"
	"assent/daemon"
	"assent/daemon/llm"
	"assent/texts"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// A console holds what every command needs: its streams and the shared flags.
type console struct {
	in       io.Reader
	out, err io.Writer
	screen   io.Writer // the real terminal, if out is a wrapper around it
	home     string    // the value of --home, or "" for the default home
	asJSON   bool      // the value of --json
	dryRun   bool      // the value of --dry-run
	commits  bool      // the value of --commit, for approve

	isHomeNamed bool          // home is from --home, and not from ASSENT_HOME
	homes       *daemon.Homes // once they have been found

	annotations io.Writer     // out, without the escaping of GitHub's workflow commands
	lines       *bufio.Reader // reads from in; nil until the first question
}

// printf writes to standard output. It escapes control characters, since much of the text may come from a model.
func (c *console) printf(format string, args ...any) {
	fmt.Fprint(c.out, texts.Printable(fmt.Sprintf(format, args...)))
}

// notef writes a line to standard error, for remarks that are not part of the result.
func (c *console) notef(format string, args ...any) {
	fmt.Fprintln(c.err, texts.Printable(fmt.Sprintf(format, args...)))
}

func (c *console) printJSON(value any) error { return texts.WriteJSON(c.out, value, "  ") }

// withJSON gives a command the flag --json.
func (c *console) withJSON(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().BoolVar(&c.asJSON, "json", false, "print JSON")
	return cmd
}

// printResult prints value if --json is set, and otherwise calls printText.
func (c *console) printResult(value any, printText func()) error {
	if c.asJSON {
		return c.printJSON(value)
	}
	printText()
	return nil
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

func hasColour(stream io.Writer) bool {
	return isTerminal(stream) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// display returns the stream on which the user sees the output.
func (c *console) display() io.Writer { return cmp.Or(c.screen, c.out) }

func (c *console) width() int {
	width, _ := terminal.Size(c.display())
	return width
}

// print writes lines to standard output, with their styles if colour is on.
func (c *console) print(lines ...terminal.Line) {
	styled := hasColour(c.display())
	for _, line := range lines {
		fmt.Fprintln(c.out, line.Paint(styled))
	}
}

func (c *console) printLine(style terminal.Style, text string) { c.print(style.Of(text)) }

// printTable prints rows in aligned columns. The first headings rows are faint. A cell is a [terminal.Line] or any
// other value.
func (c *console) printTable(headings int, rows [][]any) {
	cells := make([][]terminal.Line, len(rows))
	for i, row := range rows {
		for _, value := range row {
			cell, ok := value.(terminal.Line)
			if !ok {
				cell = map[bool]terminal.Style{true: terminal.Faint}[i < headings].Of(fmt.Sprint(value))
			}
			cells[i] = append(cells[i], cell)
		}
	}
	c.print(terminal.Columns(cells, terminal.Plain.Of("  "))...)
}

// stateStyle returns the colour for a proposal's state, a ledger event or a tool's status.
func stateStyle(word string) terminal.Style {
	switch word {
	case "applied", "approved", "passed", "ok":
		return terminal.Green
	case "vetoed", "boot_failed", "error", "refused", "failed":
		return terminal.Red
	case "held", "conflicted", "overridden", "reverted", "unreviewed", "high", "warning":
		return terminal.Yellow
	case "pending", "proposed":
		return terminal.Cyan
	}
	return terminal.Plain
}

func coloured[Word ~string](word Word) terminal.Line {
	return stateStyle(string(word)).Of(string(word))
}

// ask prints a question, and returns the line that the user types.
func (c *console) ask(ctx context.Context, question string) (string, error) {
	fmt.Fprint(c.err, question, " ")
	if c.lines == nil {
		c.lines = bufio.NewReader(c.in)
	}
	var line string
	read := make(chan error, 1)
	go func() {
		var err error
		line, err = c.lines.ReadString('\n')
		read <- err
	}()
	select {
	case err := <-read:
		return strings.TrimSpace(line), err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// confirm asks a question, and returns true only for "y" or "yes".
func (c *console) confirm(ctx context.Context, question string) bool {
	if ctx.Err() != nil {
		return false
	}
	answer, _ := c.ask(ctx, question+" [y/N]")
	return strings.EqualFold(answer, "y") || strings.EqualFold(answer, "yes")
}

// plainLogs turns the daemon's JSON log lines into text for a person.
func (c *console) plainLogs(timestamps bool) io.Writer {
	w := zerolog.ConsoleWriter{Out: c.err, NoColor: !hasColour(c.err), TimeFormat: "15:04:05"}
	w.FormatPrepare = func(event map[string]any) error {
		event[zerolog.MessageFieldName] = texts.Printable(fmt.Sprint(event[zerolog.MessageFieldName]))
		return nil
	}
	if !timestamps {
		w.PartsExclude = []string{zerolog.TimestampFieldName, zerolog.LevelFieldName}
	}
	return w
}

// newModelPool returns a pool of model clients that logs to standard error.
func (c *console) newModelPool() *llm.Pool { return llm.NewPool(zerolog.New(c.plainLogs(false))) }

// progress draws a progress bar, if standard error is a terminal.
func (c *console) progress(done, total int) {
	const width = 30
	if done >= total {
		c.clearProgress()
	} else if isTerminal(c.err) {
		fmt.Fprintf(c.err, "\r[%-*s] %d/%d", width, strings.Repeat("=", width*done/total), done, total)
	}
}

func (c *console) clearProgress() {
	if isTerminal(c.err) {
		fmt.Fprint(c.err, "\r\x1b[K")
	}
}

// printField prints a name and its value, unless that is empty. Later lines of the value are indented, so that a
// model's text cannot fake another field.
func (c *console) printField(style terminal.Style, name, value string) {
	if value == "" {
		return
	}
	c.printLabelled(terminal.Faint.Of("  "+name).Pad(13), style.Of(value))
}

func (c *console) printLabelled(label, text terminal.Line) {
	width := math.MaxInt
	if isTerminal(c.display()) {
		width = max(c.width()-label.Width(), 20)
	}
	c.print(terminal.Indent(label, terminal.Line{}.Pad(label.Width()), text.Wrap(width))...)
}
