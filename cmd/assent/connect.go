package main

import (
	"cmp"
	"context"
	"net"

	"assent/chatapi"
	"assent/daemon"
	"assent/daemon/assistant/agent"
)

// withClient runs work with a client of the home's daemon. If none is running, this process serves on an
// unadvertised port meanwhile, and runs the other services too.
func withClient(
	ctx context.Context, a *daemon.Assistant, work func(chatapi.Remote) error, others ...daemon.Service,
) error {
	if client, running := chatapi.Running(ctx, a.Home); running {
		return work(client)
	}
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer socket.Close()
	serve := func(ctx context.Context) { _ = chatapi.Serve(ctx, a.Daemon, socket, nil) } // its client sees it fail
	stop, err := a.RunBriefly(ctx, append(others, serve)...)
	if err != nil {
		return err
	}
	defer stop()
	return work(chatapi.Remote{URL: chatapi.URL(socket.Addr()), Token: a.Home.Tokens().Owner})
}

// chatOnce runs one turn in which nobody can be asked anything. With no daemon running, that needs no server.
func chatOnce(ctx context.Context, a *daemon.Assistant, m chatapi.Message, emit func(agent.Event)) error {
	if client, running := chatapi.Running(ctx, a.Home); running {
		return client.Chat(ctx, m, emit)
	}
	stop, err := a.RunBriefly(ctx)
	if err != nil {
		return err
	}
	defer stop()
	return cmp.Or(chatapi.Chat(ctx, a.Turns, m, emit), ctx.Err())
}
