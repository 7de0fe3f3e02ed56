// Package daemon wires a home to its gate, its models and its assistant, and
// keeps them up to date with what is done in git.
//
// The command line uses the same wiring without [Daemon.Watch], and so works
// the same with a daemon running or without one.
package daemon

import (
	"context"
	"io"
	"time"

	"assent/daemon/assistant/agent"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/memory/recall"
	"assent/daemon/assistant/memory/reflection"
	"assent/daemon/assistant/schedule"
	"assent/daemon/assistant/tools"
	"assent/daemon/assistant/tools/fetch"
	"assent/daemon/assistant/tools/mcpclient"
	"assent/daemon/assistant/turns"
	"assent/daemon/gate/audit"
	"assent/daemon/gate/notify"
	"assent/daemon/gate/proposals"
	"assent/daemon/gate/remote"
	"assent/daemon/home"
	"assent/daemon/llm"
	"assent/daemon/setup"
	"assent/daemon/upgrade"
	"assent/runner"

	"github.com/rs/zerolog"
)

// A Daemon is an open home and all that works on it.
type Daemon struct {
	Home      *home.Home
	Gate      *proposals.Service
	Audit     *audit.Reader
	Kit       *tools.Kit
	Agent     *agent.Agent
	Broker    *consent.Broker
	Turns     *turns.Manager
	Schedules *schedule.Runner
	Reflector *reflection.Reflector
	Models    *llm.Pool
	Setup     *setup.Service
	Upgrader  *upgrade.Upgrader
	Remote    *remote.Link
	Log       zerolog.Logger
}

// Open opens the home that dir is in. Its log goes to logs, as JSON lines with
// every secret masked.
func Open(ctx context.Context, dir string, logs io.Writer) (*Daemon, error) {
	h, err := home.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	d := &Daemon{Home: h, Log: zerolog.New(maskedWriter{h, zerolog.SyncWriter(logs)}).With().Timestamp().Logger()}
	d.Models = llm.NewPool(d.Log)
	d.Models.Habits = llm.NewHabits(h.Repo.Private())
	containment := func() runner.Containment { return d.Kit.Containment() }
	d.Gate = proposals.New(h, d.Models.Critic, upgrade.NewVerifier(h, containment), d.Log)
	d.Setup = &setup.Service{Home: h, Gate: d.Gate}
	d.Remote = remote.New(h, d.Gate, d.Log)
	d.Upgrader = &upgrade.Upgrader{Home: h, Gate: d.Gate, Containment: containment, Log: d.Log}
	d.Audit, d.Broker = audit.New(d.Gate), consent.NewBroker(d.Gate)
	d.Kit = &tools.Kit{
		Gate: d.Gate, Audit: d.Audit, Home: h, Recall: recall.New(h.Repo),
		Fetcher: fetch.Direct(), Containment: runner.Best, Hide: h.Folders(),
	}
	d.Agent = agent.New(h, d.Kit, tools.NewServed(h.Repo, mcpclient.NewPool(d.Log)), d.Broker, d.Models)
	d.Turns = turns.New(h, d.Agent, d.Audit)
	d.Reflector = &reflection.Reflector{
		Home: h, Gate: d.Gate, Audit: d.Audit, Conversations: d.Turns.Store,
		Recall: d.Kit.Recall, Reader: d.Agent.Reader,
	}
	d.Kit.Recall.Past, d.Agent.Reflect = d.Turns.Past, d.Reflector.Answer
	d.Schedules = &schedule.Runner{Home: h, Gate: d.Gate, Turns: d.Turns, Log: d.Log, Now: time.Now}
	d.Schedules.Messengers = append(d.Schedules.Messengers, notify.Messenger(h))
	return d, nil
}

// Close cuts off the running turns, and stops the processes that the daemon started.
func (d *Daemon) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	d.Turns.Drain(ctx)
	d.Agent.Served.Pool.Close()
	d.Models.Close()
	return d.Home.Close()
}

type maskedWriter struct {
	home *home.Home
	out  io.Writer
}

func (w maskedWriter) Write(line []byte) (int, error) {
	_, err := io.WriteString(w.out, w.home.Mask(string(line)))
	return len(line), err
}
