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
	"assent/daemon/llm"
	"assent/texts"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// A console is what every command is handed: its streams, and where the home is.
type console struct {
	in       io.Reader
	out, err io.Writer
	screen   io.Writer // the terminal behind out, where out is not that itself
	home     string    // the value of --home, or "" for the default home
	asJSON   bool      // the value of --json
	dryRun   bool      // the value of --dry-run

	annotations io.Writer     // out, without the guard against workflow commands
	lines       *bufio.Reader // of in, once a question has been asked
}

// printf writes a result. Much of it may come from a model, so none of it can
// reach the terminal as a control sequence.
func (c *console) printf(format string, args ...any) {
	fmt.Fprint(c.out, texts.Printable(fmt.Sprintf(format, args...)))
}

// notef writes a remark that is not part of the result.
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

// display is the stream that the results end up on.
func (c *console) display() io.Writer { return cmp.Or(c.screen, c.out) }

func (c *console) width() int {
	width, _ := terminal.Size(c.display())
	return width
}

// print writes lines of the result, in their styles where those can be shown.
func (c *console) print(lines ...terminal.Line) {
	styled := hasColour(c.display())
	for _, line := range lines {
		fmt.Fprintln(c.out, line.Paint(styled))
	}
}

func (c *console) printLine(style terminal.Style, text string) { c.print(style.Of(text)) }

// printTable aligns rows under a heading. A cell is a [terminal.Line] or any value.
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

// stateStyle colours a state, an event or a tool's status.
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

// ask returns a line from the person at the terminal.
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

// confirm asks for a yes. Anything else is a no.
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

// printField indents what follows a value's first line, so that a model's words
// cannot pass for another field.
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
