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

// An editor wraps the line editor of x/term. That one handles only single lines of limited length, and exits at any
// Ctrl-C, so this filters the keys that it gets.
type editor struct {
	*term.Terminal
	session      *Session
	ctx          context.Context // the context of the current ReadLine
	pending      []byte
	cleared      bool     // the last key was Ctrl-C
	placeholders []string // pairs of a placeholder and the text that it stands for
}

func newEditor(s *Session, history []string) *editor {
	e := &editor{session: s}
	e.Terminal = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{e, s.out}, "")
	for _, line := range history {
		e.History.Add(e.placeholderFor(line))
	}
	return e
}

// ReadLine returns a line that was entered, or [io.EOF] after Ctrl-D.
func (s *Session) ReadLine(ctx context.Context, prompt Line) (string, error) {
	return s.editor.readLine(ctx, prompt)
}

// Ask is like ReadLine, but keeps the answer out of the history.
func (s *Session) Ask(ctx context.Context, prompt Line) (string, error) {
	return newEditor(s, nil).readLine(ctx, prompt)
}

func (e *editor) readLine(ctx context.Context, prompt Line) (string, error) {
	s := e.session
	e.ctx, s.drawn = ctx, nil
	e.SetPrompt(prompt.Paint(s.styled))
	_ = e.SetSize(Size(s.out)) // if the terminal is gone, the read fails too
	line, err := e.ReadLine()
	return strings.NewReplacer(e.placeholders...).Replace(line), err
}

// placeholderFor returns text itself if it fits on the editor's line, and otherwise a placeholder for it.
func (e *editor) placeholderFor(text string) string {
	if len(text) < longLine && !strings.ContainsAny(text, "\n\t") && texts.Printable(text) == text {
		return text
	}
	lines := strings.Count(strings.TrimSpace(text), "\n") + 1
	placeholder := fmt.Sprintf("[text %d, lines: %d]", len(e.placeholders)/2+1, lines)
	e.placeholders = append(e.placeholders, placeholder, text)
	return placeholder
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
		more, err := e.session.nextWithin(e.ctx, typingPause/10)
		if err != nil {
			text, entered := bytes.CutSuffix(keys, []byte("\r"))
			closing := pasteEnd + map[bool]string{true: "\r"}[entered]
			return slices.Concat([]byte(pasteStart), text, []byte(closing)), e.ctx.Err()
		}
		keys = append(keys, more...)
	}
}

func (e *editor) translate(keys string) string {
	if keys == escape { // drop it, or x/term would wait for the rest of an escape sequence
		return ""
	}
	again := e.cleared
	e.cleared = keys == ctrlC
	if e.cleared && again {
		return ctrlD
	}
	before, rest, isPaste := strings.Cut(keys, pasteStart)
	before = strings.ReplaceAll(before, ctrlC, clearLine)
	if !isPaste {
		return before
	}
	pasted, after, _ := strings.Cut(rest, pasteEnd)
	return before + e.placeholderFor(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(pasted)) + e.translate(after)
}
