package mcpclient

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"time"

	"assent/texts"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

var errEnded = errors.New("the program has closed its streams")

// streams is an MCP connection over a program's stdin and stdout, with one message on each line. Unlike the SDK's own
// connection, it skips a line that is not a message.
type streams struct {
	session           *session
	in, out           *os.File
	childIn, childOut *os.File
	lines             *bufio.Reader
}

// newStreams makes the pipes, which are closed when the session ends.
func newStreams(session *session) (s *streams, err error) {
	s = &streams{session: session}
	if s.childIn, s.in, err = os.Pipe(); err != nil {
		return nil, err
	}
	if s.out, s.childOut, err = os.Pipe(); err != nil {
		return nil, errors.Join(err, s.childIn.Close(), s.in.Close())
	}
	s.lines = bufio.NewReader(&meteredReader{ReadCloser: s.out, session: session, byLine: true})
	context.AfterFunc(session.ctx, func() { s.Close() })
	return s, nil
}

func (s *streams) Read(context.Context) (jsonrpc.Message, error) {
	for {
		line, err := s.lines.ReadBytes('\n')
		if message := s.decode(line); message != nil {
			return message, nil
		}
		if err != nil {
			return nil, s.endIfBroken(err)
		}
	}
}

// decode returns the message on a line, or nil. A log entry with no line break of its own may come before it.
func (s *streams) decode(line []byte) jsonrpc.Message {
	start := max(bytes.Index(line, []byte(`{"`)), 0)
	if json.Valid(line) {
		start = 0
	}
	packed, isMessage := pack(line[start:])
	message, err := jsonrpc.DecodeMessage(packed)
	if !isMessage || err != nil {
		s.noteStray(line)
		return nil
	}
	s.noteStray(line[:start])
	return message
}

func (s *streams) noteStray(text []byte) {
	line := strings.TrimSpace(texts.Plain(text))
	if line != "" && s.session.strayLine.Load() == nil {
		s.session.strayLine.Store(new(hideSecrets(s.session.settings, line)))
	}
}

// Write returns when ctx ends, even if the program has stopped reading.
func (s *streams) Write(ctx context.Context, message jsonrpc.Message) error {
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	} else if ctx.Err() != nil {
		return ctx.Err()
	}
	written := make(chan error, 1)
	go func() {
		stuck := time.AfterFunc(s.session.limits.call, func() {
			s.session.end(serverErrorf("has stopped reading its input"))
		})
		defer stuck.Stop()
		_, err := s.in.Write(append(line, '\n')) // os.File never interleaves two Writes
		written <- s.endIfBroken(err)
	}()
	select {
	case err := <-written:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// endIfBroken ends the session if err shows that the program, and not assent, closed a stream. It returns err.
func (s *streams) endIfBroken(err error) error {
	if err != nil && !errors.Is(err, os.ErrClosed) {
		s.session.end(errEnded)
	}
	return err
}

func (s *streams) Close() error { return errors.Join(s.in.Close(), s.out.Close()) }

func (*streams) SessionID() string { return "" }
