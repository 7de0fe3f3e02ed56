package terminal

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

// A Session controls a terminal in raw mode.
type Session struct {
	out, in   *os.File
	styled    bool
	saved     *term.State
	typed     chan []byte
	interrupt atomic.Pointer[context.CancelFunc]
	editor    *editor
	drawn     []string // the lines that Redraw may still change
}

// Open puts a terminal in raw mode. history is the lines that were entered earlier, oldest first.
func Open(in, out *os.File, styled bool, history []string) (*Session, error) {
	saved, err := term.MakeRaw(int(in.Fd()))
	if err != nil {
		return nil, err
	}
	s := &Session{in: in, out: out, styled: styled, saved: saved, typed: make(chan []byte, 1024)}
	s.editor = newEditor(s, history)
	fmt.Fprint(out, "\x1b[?2004h") // turn on bracketed paste
	go s.listen()
	return s, nil
}

// Close restores the terminal's earlier mode.
func (s *Session) Close() error {
	fmt.Fprint(s.out, "\x1b[?2004l")
	return term.Restore(int(s.in.Fd()), s.saved)
}

func (s *Session) listen() {
	defer close(s.typed)
	for {
		keys := make([]byte, 4096)
		n, err := s.in.Read(keys)
		if err != nil {
			return
		}
		isInterrupt := bytes.Contains(keys[:n], []byte(ctrlC)) || string(keys[:n]) == escape
		if cancel := s.interrupt.Load(); cancel != nil && isInterrupt {
			(*cancel)()
		} else {
			s.typed <- keys[:n]
		}
	}
}

func (s *Session) next(ctx context.Context) ([]byte, error) {
	select {
	case keys, open := <-s.typed:
		if !open {
			return nil, io.EOF
		}
		return keys, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// nextWithin is like next, but fails with [context.DeadlineExceeded] after a timeout.
func (s *Session) nextWithin(ctx context.Context, timeout time.Duration) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return s.next(ctx)
}

// Interruptible returns a context that Ctrl-C or Escape cancels, until stop is called.
func (s *Session) Interruptible(ctx context.Context) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	s.interrupt.Store(&cancel)
	return ctx, func() { s.interrupt.Store(nil); cancel() }
}

// Write prints text, with the CR LF line endings that raw mode needs. Lines from earlier calls of Redraw become
// permanent.
func (s *Session) Write(text []byte) (int, error) {
	s.drawn = nil
	_, err := s.out.Write(bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")))
	return len(text), err
}

// Redraw replaces the lines of its previous call. It rewrites from the first line that differs, but cannot reach lines
// that have scrolled off the screen.
func (s *Session) Redraw(lines []Line) {
	painted := make([]string, len(lines))
	for i, line := range lines {
		painted[i] = line.Paint(s.styled)
	}
	_, height := Size(s.out)
	from := min(max(len(s.drawn)-height+1, 0), len(painted))
	for from < min(len(painted), len(s.drawn)) && painted[from] == s.drawn[from] {
		from++
	}
	var out strings.Builder
	if up := len(s.drawn) - from; up > 0 {
		fmt.Fprintf(&out, "\x1b[%dA\r\x1b[J", up)
	}
	for _, line := range painted[from:] {
		out.WriteString(line + "\r\n")
	}
	fmt.Fprint(s.out, out.String())
	s.drawn = painted
}

// Size returns a terminal's width and height, or default ones for any other stream.
func Size(stream any) (width, height int) {
	if f, ok := stream.(*os.File); ok {
		if width, height, err := term.GetSize(int(f.Fd())); err == nil && width > 0 {
			return width, height
		}
	}
	return 100, 24
}
