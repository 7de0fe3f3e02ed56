// Package daemon wires assent's three parts together, and starts their services. No other package does either.
//
// [Open] opens a home and its gate, which is all that most commands and the guard need.
// [Daemon.Assistant] adds the assistant, for those that chat or run schedules. [Daemon.Run] starts
// what runs in the background. A command works the same whether or not another process is doing that.
package daemon

import (
	"cmp"
	"context"
	"errors"
	"io"
	"sync"

	"assent/daemon/assistant/memory/recall"
	"assent/daemon/assistant/tools"
	"assent/daemon/assistant/tools/fetch"
	"assent/daemon/gate/audit"
	"assent/daemon/gate/proposals"
	"assent/daemon/gate/remote"
	"assent/daemon/guard"
	"assent/daemon/home"
	"assent/daemon/llm"
	"assent/daemon/upgrade"
	"assent/runner"

	"github.com/rs/zerolog"
)

// A Daemon is an open home with its gate.
type Daemon struct {
	Home     *home.Home
	Gate     *proposals.Service
	Audit    *audit.Reader
	Models   *llm.Pool // for the critic, and for the assistant
	Remote   *remote.Link
	Upgrader *upgrade.Upgrader
	Log      zerolog.Logger
	// Containment says how this machine isolates code that nobody has approved.
	Containment func() runner.Containment
	// Kit returns what the tools work with. A home with no assistant has one too, for the agents that use MCP.
	Kit func() *tools.Kit

	mu        sync.Mutex
	assistant *Assistant // once it has been asked for
}

// Open opens the home that dir is in. Its log goes to logs, as JSON lines with every secret masked.
func Open(ctx context.Context, dir string, logs io.Writer) (*Daemon, error) {
	h, err := home.Open(ctx, dir)
	if errors.Is(err, home.ErrNotHome) {
		return nil, cmp.Or(guard.CheckUnguarded(dir), err)
	} else if err != nil {
		return nil, err
	}
	log := zerolog.New(maskedWriter{h, zerolog.SyncWriter(logs)}).With().Timestamp().Logger()
	d := &Daemon{Home: h, Log: log, Models: llm.NewPool(log), Containment: runner.Best}
	d.Models.Habits = llm.NewHabits(h.Repo.Private())
	containment := func() runner.Containment { return d.Containment() }
	d.Gate = proposals.New(h, d.Models.Critic, upgrade.NewVerifier(h, containment), log)
	d.Audit = audit.New(d.Gate)
	d.Remote = remote.New(h, d.Gate, log)
	d.Upgrader = &upgrade.Upgrader{Home: h, Gate: d.Gate, Containment: containment, Log: log}
	d.Kit = sync.OnceValue(func() *tools.Kit {
		return &tools.Kit{
			Gate: d.Gate, Audit: d.Audit, Home: h, Recall: recall.New(h.Repo),
			Fetcher: fetch.Direct(), Containment: containment, Hide: h.Folders(),
		}
	})
	return d, nil
}

// OpenForHook opens a home for a call of the guard's hook, which logs nothing and asks no model.
func OpenForHook(ctx context.Context, dir string) (*proposals.Service, error) {
	d, err := Open(ctx, dir, io.Discard)
	if err != nil {
		return nil, err
	}
	return d.Gate, nil
}

// Close cuts off the running turns, and stops the processes that the daemon started.
func (d *Daemon) Close() error {
	d.mu.Lock()
	a := d.assistant
	d.mu.Unlock()
	if a != nil {
		a.close()
	}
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
