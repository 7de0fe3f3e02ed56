package mcpclient

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// asObject checks a call's arguments, and takes none for an empty object.
func asObject(arguments json.RawMessage) (json.RawMessage, error) {
	arguments = bytes.TrimSpace(arguments)
	if len(arguments) == 0 || string(arguments) == "null" {
		return json.RawMessage("{}"), nil
	}
	if arguments[0] != '{' || !json.Valid(arguments) {
		return nil, errors.New("a tool's arguments must be a JSON object")
	}
	return arguments, nil
}

func (s *session) call(ctx context.Context, name string, arguments json.RawMessage) (Result, error) {
	limited, cancel := context.WithTimeout(ctx, s.limits.call)
	defer cancel()
	defer context.AfterFunc(s.ctx, cancel)()

	answer, err := s.client.CallTool(limited, &mcp.CallToolParams{Name: name, Arguments: arguments})
	switch {
	case err == nil && answer.NeedsInput():
		return Result{}, s.explain(faultf("asked for more input, which assent does not give"))
	case err == nil:
		return s.resultOf(answer), nil
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case limited.Err() != nil:
		err = noAnswer(s.limits.call)
	}
	return Result{}, fmt.Errorf("the call may or may not have taken effect: %w", s.explain(err))
}
