package main

import (
	"context"
	"errors"
	"io"

	"assent/chatapi"
	"assent/daemon"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"
)

func (c *console) mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Offer the gate to another agent, over MCP on standard input and output",
		Long: `Offer the edit, remember and read tools to another agent, and the playbooks as
prompts. It can propose, and never approve. It needs no daemon.`,
		Args: cobra.NoArgs,
		RunE: c.inHome(assistants, assisted(func(ctx context.Context, a *daemon.Assistant, _ []string) error {
			transport := &mcp.IOTransport{Reader: io.NopCloser(c.in), Writer: nopCloser{c.out}}
			err := chatapi.NewMCP(a.Daemon).Run(ctx, transport)
			if errors.Is(err, io.EOF) || ctx.Err() != nil { // the client has left
				return nil
			}
			return err
		})),
	}
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }
