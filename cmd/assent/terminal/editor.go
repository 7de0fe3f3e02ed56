package terminal

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"assent/texts"

	"golang.org/x/term"
)

const (
	ctrlC, ctrlD, escape = "\x03", "\x04", "\x1b"
	clearLine            = "\x05\x15" // Ctrl-E, Ctrl-U
	pasteStart, pasteEnd = "\x1b[200~", "\x1b[201~"
)

const longLine = 500

// An editor stands between the keyboard and the library's line editor, which
// knows only single lines of limited length and leaves at any Ctrl-C.
type editor struct {
	*term.Terminal
	session *Session
	ctx     context.Context // of the ReadLine under way
	pending []byte
	cleared bool     // the last key was Ctrl-C
	folded  []string // each placeholder, followed by the text that it stands for
}

func newEditor(s *Session, history []string) *editor {
	e := &editor{session: s}
	e.Terminal = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{e, s.out}, "")
	for _, line := range history {
		e.History.Add(e.fold(line))
	}
	return e
}

// ReadLine returns a line that was entered, or [io.EOF] after Ctrl-D.
func (s *Session) ReadLine(ctx context.Context, prompt Line) (string, error) {
	return s.editor.readLine(ctx, prompt)
}

// Ask is ReadLine for an answer, which has no place in the history.
func (s *Session) Ask(ctx context.Context, prompt Line) (string, error) {
	return newEditor(s, nil).readLine(ctx, prompt)
}

func (e *editor) readLine(ctx context.Context, prompt Line) (string, error) {
	s := e.session
	e.ctx, s.drawn = ctx, nil
	e.SetPrompt(prompt.Paint(s.styled))
	_ = e.SetSize(Size(s.out)) // a terminal that is gone fails the read too
	line, err := e.ReadLine()
	return strings.NewReplacer(e.folded...).Replace(line), err
}

// fold returns a placeholder for text that does not fit the editor's line.
func (e *editor) fold(text string) string {
	if len(text) < longLine && !strings.ContainsAny(text, "\n\t") && texts.Printable(text) == text {
		return text
	}
	lines := strings.Count(strings.TrimSpace(text), "\n") + 1
	standIn := fmt.Sprintf("[text %d, lines: %d]", len(e.folded)/2+1, lines)
	e.folded = append(e.folded, standIn, text)
	return standIn
}

func (e *editor) Read(into []byte) (int, error) {
	for len(e.pending) == 0 {
		keys, err := e.session.next(e.ctx)
		// This much input at once is a paste, though the terminal did not mark it.
		if err == nil && len(keys) >= longLine && !bytes.Contains(keys, []byte(pasteStart)) {
			keys, err = e.restOfPaste(keys)
		}
		for err == nil && bytes.Count(keys, []byte(pasteStart)) > bytes.Count(keys, []byte(pasteEnd)) {
			var more []byte
			more, err = e.session.next(e.ctx)
			keys = append(keys, more...)
		}
		if err != nil {
			return 0, err
		}
		e.pending = []byte(e.translate(string(keys)))
	}
	n := copy(into, e.pending)
	e.pending = e.pending[n:]
	return n, nil
}

func (e *editor) restOfPaste(keys []byte) ([]byte, error) {
	for {
		more, err := e.session.nextWithin(e.ctx, pause/10)
		if err != nil {
			text, entered := bytes.CutSuffix(keys, []byte("\r"))
			closing := pasteEnd + map[bool]string{true: "\r"}[entered]
			return slices.Concat([]byte(pasteStart), text, []byte(closing)), e.ctx.Err()
		}
		keys = append(keys, more...)
	}
}

func (e *editor) translate(keys string) string {
	if keys == escape { // which the library would take for the start of a sequence
		return ""
	}
	again := e.cleared
	if e.cleared = keys == ctrlC; e.cleared && again {
		return ctrlD
	}
	before, rest, isPaste := strings.Cut(keys, pasteStart)
	if before = strings.ReplaceAll(before, ctrlC, clearLine); !isPaste {
		return before
	}
	pasted, after, _ := strings.Cut(rest, pasteEnd)
	return before + e.fold(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(pasted)) + e.translate(after)
}
