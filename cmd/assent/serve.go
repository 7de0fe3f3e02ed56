package main

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"sync"

	"assent/chatapi"
	"assent/daemon"
	"assent/daemon/home"

	"github.com/spf13/cobra"
)

func (c *console) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the daemon",
		Long: `Run the daemon, creating the home if its folder is missing or empty. The first
line of output, once it is ready, is "listening on http://HOST:PORT".`,
		Args: cobra.NoArgs,
	}
	listen := cmd.Flags().String("listen", "", "listen on `HOST:PORT`; port 0 picks one (default: the setting listen)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if _, _, err := net.SplitHostPort(*listen); *listen != "" && err != nil {
			return usagef("--listen takes a host and a port, such as 127.0.0.1:7433")
		}
		d, err := c.openOrCreate(cmd.Context())
		if err != nil {
			return err
		}
		defer d.Close()
		return c.serve(cmd.Context(), d, *listen)
	}
	return cmd
}

func (c *console) openOrCreate(ctx context.Context) (*daemon.Daemon, error) {
	dir, err := c.homeDir(ctx)
	if err != nil {
		return nil, err
	}
	if files, _ := os.ReadDir(dir); len(files) == 0 {
		if _, err := home.Init(ctx, dir, ""); err != nil {
			return nil, err
		}
	}
	logs := c.err
	if isTerminal(c.err) {
		logs = c.plainLogs(true)
	}
	return daemon.Open(ctx, dir, logs)
}

func (c *console) serve(ctx context.Context, d *daemon.Daemon, address string) error {
	version, err := d.Home.Current(ctx)
	if err != nil {
		return err
	}
	if err := version.Usable(); err != nil {
		return err
	}
	if _, err := d.Gate.LastEvent(ctx); err != nil { // reconciles, and finds a ledger that is gone
		return err
	}
	listener, err := net.Listen("tcp", cmp.Or(address, version.Config.Settings.Listen))
	if err != nil {
		return fmt.Errorf("%w; if assent is not already running, choose another address with --listen", err)
	}
	c.printf("listening on http://%s\n", listener.Addr())
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		d.Log.Warn().Msg("listening beyond this machine without TLS, so tokens cross the network in the clear")
	}

	ctx, cancel := context.WithCancel(ctx)
	var background sync.WaitGroup
	defer background.Wait()
	defer cancel()
	background.Go(func() { d.Watch(ctx) })
	background.Go(func() { c.welcome(ctx, d, version, listener.Addr()) })
	return chatapi.Serve(ctx, d, listener)
}

// welcome says what was found and where to go next.
func (c *console) welcome(ctx context.Context, d *daemon.Daemon, version *home.Version, address net.Addr) {
	model, err := d.Models.Describe(ctx, version.Config.Settings.Model.Endpoint)
	if err != nil {
		if !isTerminal(c.out) { // nobody may be reading the welcome
			d.Log.Warn().Msg(err.Error())
		}
		model = err.Error() + ".\n       Until then slash calls work, and high-stakes changes are held for your override."
	}
	dir := d.Home.Repo.Dir()
	c.printf(`home:  %s
model: %s

Say something:
  curl -N http://%s/chat -H "Authorization: Bearer $(cat %s)" -d '{"message": "Hello"}'
Review what it proposes:
  assent list --home %s
`, dir, model, address, shellWord(d.Home.Repo.Private("owner.token")), shellWord(dir))
}
