package mcpclient

import (
	"context"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func (s *session) call(ctx context.Context, tool Tool, arguments map[string]any) (Result, error) {
	limited, cancel := context.WithTimeout(ctx, s.limits.call)
	defer cancel()
	defer context.AfterFunc(s.ctx, cancel)()

	answer, err := s.client.CallTool(limited, &mcp.CallToolParams{Name: tool.Name, Arguments: arguments})
	switch {
	case err == nil:
		return s.resultOf(tool, unpack(answer))
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case limited.Err() != nil:
		err = timeoutError(s.limits.call)
	}
	return Result{}, fmt.Errorf("the call may or may not have taken effect: %w", s.explain(err))
}
