package daemon

import (
	"context"
	"sync"

	"assent/daemon/upgrade"
)

// A Service is work that goes on in the background until ctx ends, such as the Telegram bot.
type Service func(ctx context.Context)

// A Server is the HTTP server, which a restart must not interrupt. It serves until ctx ends, or until
// handOver is closed and it can stop without losing a request.
type Server func(ctx context.Context, handOver <-chan struct{}) error

// Run runs the daemon's services and the others, until the server returns. If that is for a restart,
// it returns the build that is to take over. The ledger's events up to the ID after are not news.
func (d *Daemon) Run(ctx context.Context, after int, serve Server, others ...Service) (*upgrade.Build, error) {
	if upgrade.IsProbe() { // a trial start of a new build, which must call no model and send nothing
		return nil, serve(ctx, nil)
	}
	var next *upgrade.Build
	handOver := make(chan struct{})
	services := append(others, d.watching(after), func(ctx context.Context) {
		next = d.Upgrader.Await(ctx)
		if next != nil {
			close(handOver)
		}
	})
	if a, err := d.Assistant(); err == nil {
		services = append(services, a.Schedules.Run, a.Agent.KeepWarm)
	}
	stop := start(ctx, services...)
	err := serve(ctx, handOver)
	stop()
	return next, err
}

// RunBriefly runs what one command needs of a daemon when none is running, until stop is called. It starts
// no schedule, since the command could end in the middle of a run that it had claimed.
func (a *Assistant) RunBriefly(ctx context.Context, after int, warm bool, others ...Service) (stop func()) {
	services := append(others, a.watching(after))
	if warm {
		services = append(services, a.Agent.KeepWarm)
	}
	return start(ctx, services...)
}

func (d *Daemon) watching(after int) Service {
	return func(ctx context.Context) { d.Watch(ctx, after) }
}

// start runs each service on a goroutine. Stop ends them, and waits until they have returned.
func start(ctx context.Context, services ...Service) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	for _, service := range services {
		running.Go(func() { service(ctx) })
	}
	return func() {
		cancel()
		running.Wait()
	}
}
