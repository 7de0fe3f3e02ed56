// Package mcpclient lists and calls the tools of the owner's MCP servers, over stdio and HTTP.
//
// It is not a security boundary: a server's program runs with the owner's rights. The package hides assent's
// environment variables from that program, and keeps a slow, dead or flooding server from affecting the others.
// The caller decides whether a call may run. Descriptions, results and errors come from the server, and are untrusted.
//
// A [Pool] has a server for each name in the settings. A server has one session at a time, and starts a new one after
// a failure. A session uses one transport: a child process's stdin and stdout, or HTTP.
package mcpclient

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"assent/configs"

	"github.com/rs/zerolog"
)

// A Listing is a server's tools, or the reason why it has none. Its lists are shared, and must not be changed.
type Listing struct {
	Server       string
	Tools        []Tool
	Instructions string   // the server's advice to a model on how to use its tools
	Warnings     []string // for the owner: what was out of spec or over a limit, and what that has cost
	Unused       []string // what else the server offers, such as prompts
	Err          error
}

// ErrChanged means that a tool was not called, because the server has redefined or removed it.
var ErrChanged = errors.New("the tool's definition has changed")

var errStopped = errors.New("was stopped, because its settings changed or assent is closing")

// A Pool starts each server when it is first needed, and keeps it running. It is safe for concurrent use.
type Pool struct {
	log    zerolog.Logger
	limits limits

	mu       sync.Mutex
	servers  map[string]*server // nil once the pool is closed
	stopping sync.WaitGroup
}

// NewPool returns an empty pool.
func NewPool(log zerolog.Logger) *Pool {
	return &Pool{log: log, limits: defaultLimits, servers: map[string]*server{}}
}

// List returns the tools of each server, in the order given. It starts those that are not running,
// and stops those that are no longer given. A server that needs more than a few seconds goes on
// starting in the background, and its Err says so.
func (p *Pool) List(ctx context.Context, servers []configs.MCPServer) []Listing {
	p.stopAllBut(servers)
	listings := make([]Listing, len(servers))
	var all sync.WaitGroup
	for i, settings := range servers {
		s := p.server(settings)
		all.Go(func() { listings[i] = s.list(ctx) })
	}
	all.Wait()
	return listings
}

// Check asks a server for its tools now, ignoring any back-off, and waits until it answers or times out.
func (p *Pool) Check(ctx context.Context, settings configs.MCPServer) Listing {
	_, listing, err := p.server(settings).refresh(ctx)
	listing.Server, listing.Err = settings.Name, err
	return listing
}

// Call calls a tool, and never retries. It first asks the server for its tools, since not every server
// announces a change, and returns [ErrChanged] unless tool is listed exactly as given.
func (p *Pool) Call(ctx context.Context, settings configs.MCPServer, tool Tool, args map[string]any) (Result, error) {
	s := p.server(settings)
	session, listing, err := s.refresh(ctx)
	if err != nil {
		return Result{}, err
	}
	if !slices.ContainsFunc(listing.Tools, func(listed Tool) bool { return reflect.DeepEqual(listed, tool) }) {
		return Result{}, fmt.Errorf("%s of the server %s was not called: %w", tool.Name, settings.Name, ErrChanged)
	}
	result, err := session.call(ctx, tool, args)
	if err == nil {
		s.resetBackOff()
	}
	return result, err
}

// Close stops every server and waits for its processes to end. The pool starts nothing afterwards.
func (p *Pool) Close() {
	p.mu.Lock()
	for _, s := range p.servers {
		p.remove(s)
	}
	p.servers = nil
	p.mu.Unlock()
	p.stopping.Wait()
}

// server returns the pool's server for these settings. A server of the same name with other settings is replaced.
// A closed pool returns a stopped server, whose every use fails with errStopped.
func (p *Pool) server(settings configs.MCPServer) *server {
	p.mu.Lock()
	defer p.mu.Unlock()
	old := p.servers[settings.Name]
	if old != nil && old.hasSettings(settings) {
		return old
	}
	s := newServer(settings, p.limits, p.log)
	if p.servers == nil {
		s.stop()
		return s
	}
	if old != nil {
		s.replaces = p.remove(old)
	}
	p.servers[settings.Name] = s
	return s
}

func (p *Pool) stopAllBut(servers []configs.MCPServer) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for name, s := range p.servers {
		if !slices.ContainsFunc(servers, func(given configs.MCPServer) bool { return given.Name == name }) {
			p.remove(s)
		}
	}
}

// remove stops a server in the background, and returns a channel that closes when it is gone. The caller holds mu.
func (p *Pool) remove(s *server) <-chan struct{} {
	delete(p.servers, s.settings.Name)
	gone := make(chan struct{})
	p.stopping.Go(func() {
		s.stop()
		close(gone)
	})
	return gone
}
