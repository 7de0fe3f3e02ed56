package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"assent/chatapi"
	"assent/chatapi/telegram"
	"assent/daemon"
	"assent/daemon/upgrade"
	"assent/texts"

	"github.com/spf13/cobra"
)

func (c *console) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the daemon",
		Long: `Run the daemon, creating the home if its folder is missing or empty. On a machine that
has only a guard, it serves the guard's inbox and notifications. The first
line of output, once it is ready, is "listening on http://HOST:PORT".`,
		Args: cobra.NoArgs,
	}
	listen := cmd.Flags().String("listen", "", "listen on `HOST:PORT`; port 0 picks one (default: the setting listen)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if _, _, err := net.SplitHostPort(*listen); *listen != "" && err != nil {
			return usagef("--listen takes a host and a port, such as 127.0.0.1:7433")
		}
		return c.serve(cmd.Context(), *listen)
	}
	return cmd
}

// serve runs the daemon until ctx ends, or until this process becomes another build.
func (c *console) serve(ctx context.Context, address string) error {
	socket, err := upgrade.Inherited()
	if err != nil {
		return err
	}
	logs := c.err
	if isTerminal(c.err) {
		logs = c.plainLogs(true)
	}
	for isChosen := socket != nil; ; isChosen = false {
		d, err := c.openOrCreate(ctx, mainHome, logs)
		if err != nil {
			return err
		}
		var next *upgrade.Build
		if socket, err = listen(ctx, d, socket, address); err == nil && !isChosen {
			next, err = d.Upgrader.Preferred(ctx)
		}
		if err == nil && next == nil {
			if next, err = c.runDaemon(ctx, d, socket); next != nil && !d.Upgrader.IsWanted(ctx, next) {
				next = nil // main moved on while the last chats were ending
			}
		}
		if d.Close(); err != nil || ctx.Err() != nil {
			return err
		} else if next == nil {
			continue
		}
		d.Log.Info().Str("build", next.Commit.Short()).Msg("restarting")
		if err = next.Become(socket); !errors.Is(err, upgrade.ErrDiedAtStart) {
			return err
		}
		d.Log.Error().Msg(err.Error())
	}
}

// listen checks that the home can be served, and opens the socket unless there is one.
func listen(ctx context.Context, d *daemon.Daemon, socket net.Listener, address string) (net.Listener, error) {
	version, err := d.Home.Current(ctx)
	if err != nil {
		return nil, err
	}
	if err := version.Usable(); err != nil {
		return nil, err
	}
	if socket != nil {
		return socket, nil
	}
	if socket, err = net.Listen("tcp", cmp.Or(address, version.Config.Settings.Listen)); err != nil {
		return nil, fmt.Errorf("%w; if assent is not already running, choose another address with --listen", err)
	}
	return socket, nil
}

// runDaemon returns once ctx ends, or with the build that is to take over.
func (c *console) runDaemon(ctx context.Context, d *daemon.Daemon, socket net.Listener) (*upgrade.Build, error) {
	last, err := d.Audit.LastEvent(ctx) // which reconciles, and finds a ledger that is gone
	if err != nil {
		return nil, err
	}
	d.Upgrader.Ready()
	url := chatapi.URL(socket.Addr())
	if err := d.Home.Advertise(url); err != nil {
		d.Log.Warn().Err(err).Msg("assent chat will not find this daemon")
	}
	c.printf("listening on http://%s\n", socket.Addr())
	if tcp, ok := socket.Addr().(*net.TCPAddr); ok && !tcp.IP.IsLoopback() {
		d.Log.Warn().Msg("listening beyond this machine without TLS, so tokens cross the network in the clear")
	}
	serve := func(ctx context.Context, handOver <-chan struct{}) error {
		return chatapi.Serve(ctx, d, socket, handOver)
	}
	welcome := func(ctx context.Context) { c.welcome(ctx, d, url) }
	return d.Run(ctx, last, serve, telegram.NewBot(ctx, d).Run, welcome)
}

// welcome says what was found and where to go next.
func (c *console) welcome(ctx context.Context, d *daemon.Daemon, url string) {
	version, err := d.Home.Current(ctx)
	if err != nil {
		return // the watcher logs it
	}
	dir, link := d.Home.Repo.Dir(), d.Home.Tokens().SignInLink(url, time.Now())
	if d.IsGuards() { // it has no assistant, and needs no model
		c.printf(`guard's home: %s

Review in a browser; the link signs it in, and works once, within the hour:
  %s
Or in a terminal:
  assent approve
`, dir, link)
		if d.Home.Prefix == "" {
			c.printf("\nFor an assistant too, run assent init, and then assent serve again.\n")
		}
		return
	}
	var model string
	if client, err := d.Models.Check(ctx, version.Config.Settings.Model.Endpoint); err == nil {
		model = client.String()
	} else {
		if !isTerminal(c.out) { // nobody may be reading the welcome
			d.Log.Warn().Msg(err.Error())
		}
		model = err.Error() + ".\n       Until then, /rule TEXT and /remember TEXT work."
	}
	c.printf(`home:  %s
model: %s

Chat and review in a browser; the link signs it in, and works once, within the hour:
  %s
Or in a terminal:
  assent chat --home %s
`, dir, model, link, texts.ShellWord(dir))
	if c.homes.HasBoth() {
		c.printf("\nThe guard has an inbox and notifications of its own: assent serve --home %s\n",
			texts.ShellWord(c.homes.Guard))
	}
}
