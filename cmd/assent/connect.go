package main

import (
	"context"
	"io"

	"assent/chatapi"
	"assent/daemon"
)

// withDaemon runs work with a client of the home's daemon. If none is running,
// it serves on an unadvertised port meanwhile, and warms the prompts if warm is set.
func withDaemon(
	ctx context.Context, open func(context.Context, io.Writer) (*daemon.Daemon, error), warm bool,
	work func(*daemon.Assistant, chatapi.Remote) error,
) error {
	d, err := open(ctx, io.Discard) // what the owner needs to know comes as events
	if err != nil {
		return err
	}
	defer d.Close()
	a, err := d.Assistant()
	if err != nil {
		return err
	}
	if client, running := chatapi.Running(ctx, d.Home); running {
		return work(a, client)
	}
	last, err := d.Audit.LastEvent(ctx)
	if err != nil {
		return err
	}
	socket, err := listen(ctx, d, nil, "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer socket.Close()
	serve := func(ctx context.Context) { _ = chatapi.Serve(ctx, d, socket, nil) } // its client sees it fail
	stop := a.RunBriefly(ctx, last, warm, serve)
	defer stop()
	return work(a, chatapi.Remote{URL: chatapi.URL(socket.Addr()), Token: d.Home.Tokens().Owner})
}
