package mcpclient

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"os"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

var errEnded = errors.New("the program has closed its streams")

// streams is an MCP connection over a program's stdin and stdout, with one message on each line. Unlike the SDK's own
// connection, it can quote a line that is not a message.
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
		line = bytes.TrimSpace(line)
		if len(line) > 0 {
			return s.decode(line)
		} else if err != nil {
			return nil, s.endIfBroken(err)
		}
	}
}

func (s *streams) decode(line []byte) (jsonrpc.Message, error) {
	message, err := jsonrpc.DecodeMessage(line)
	if err != nil {
		quoted := hideSecrets(s.session.settings, string(line))
		s.session.end(serverErrorf("wrote something other than MCP's JSON on stdout: %.200q; check that the command "+
			"starts an MCP server over stdio, and that it logs to stderr", quoted))
	}
	return message, err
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
