package llm

import (
	"context"
	"errors"
	"sync"

	"assent/configs"
	"assent/critic"

	"github.com/rs/zerolog"
)

// A Pool finds the models that settings name, and owns the servers that it
// starts for them. It is safe for concurrent use.
type Pool struct {
	Habits Habits

	log zerolog.Logger

	mu      sync.Mutex
	clients map[configs.Endpoint]*Client
	servers []*llamaServer // the latest used last
}

// NewPool returns a pool that has started nothing.
func NewPool(log zerolog.Logger) *Pool {
	return &Pool{log: log, clients: map[configs.Endpoint]*Client{}}
}

// Get returns the model for an endpoint, once it can be asked. A failure is not
// remembered, so a server that is started later is found by the next call.
func (p *Pool) Get(ctx context.Context, e configs.Endpoint) (*Client, error) {
	for attempt := 1; ; attempt++ {
		client, server, err := p.find(ctx, e)
		if err == nil && server != nil {
			err = server.waitUntilReady(ctx)
		}
		if !errors.Is(err, errPortTaken) || attempt == 3 {
			return client, err
		}
	}
}

// Find is Get without the wait for a model to load.
func (p *Pool) Find(ctx context.Context, e configs.Endpoint) (*Client, error) {
	client, _, err := p.find(ctx, e)
	return client, err
}

// Check is Find, and also sees that something answers at the address of a nearby
// server which the pool did not start.
func (p *Pool) Check(ctx context.Context, e configs.Endpoint) (*Client, error) {
	client, server, err := p.find(ctx, e)
	if err == nil && server == nil {
		err = client.reach(ctx)
	}
	return client, err
}

// Known returns what has been learned of an endpoint's model, and asks nothing.
func (p *Pool) Known(e configs.Endpoint) (known Profile) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if client := p.clients[e]; client != nil {
		known, _ = client.profile.latest()
	}
	return known
}

func (p *Pool) find(ctx context.Context, e configs.Endpoint) (*Client, *llamaServer, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if client := p.clients[e]; client != nil {
		return client, nil, nil
	}
	client, err := discover(ctx, e)
	switch {
	case err != nil:
		return nil, nil, err
	case client != nil:
		p.clients[e], client.contextTokens = client, e.ContextTokens
		return client, nil, nil
	}
	server, err := p.llamaServer(e)
	if err != nil {
		return nil, nil, err
	}
	return server.client, server, nil
}

// Close stops the servers that the pool started.
func (p *Pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, s := range p.servers {
		s.process.Stop()
	}
	p.servers = nil
}

// Critic returns an endpoint as the critic's model. It is looked for only when asked.
func (p *Pool) Critic(e configs.Endpoint) critic.Model { return criticModel{p, e} }

type criticModel struct {
	pool     *Pool
	endpoint configs.Endpoint
}

func (m criticModel) Size(ctx context.Context) (contextTokens int, isSmall bool) {
	client, err := m.pool.Get(ctx, m.endpoint)
	if err != nil {
		return 0, false // Ask reports the error
	}
	p := client.Profile(ctx)
	return p.Tokens, p.IsSmall()
}

func (m criticModel) MayVeto(ctx context.Context) bool {
	client, err := m.pool.Get(ctx, m.endpoint)
	return err != nil || !m.pool.Habits.Of(ctx, client).VetoesWrongly
}

// CriticRequest returns the request that asks a critic's question.
func CriticRequest(q critic.Question) Request {
	return Request{
		System: q.System, Messages: AfterExamples(q.Examples, q.User),
		Schema: q.Schema, MaxTokens: q.MaxTokens, IdleTimeout: q.Silence, NoReasoning: q.OneWord, Odds: q.OneWord,
		Section: "critic",
	}
}

func (m criticModel) Ask(ctx context.Context, q critic.Question) (critic.Answer, error) {
	client, err := m.pool.Get(ctx, m.endpoint)
	if err != nil {
		return critic.Answer{}, err
	}
	reply, err := client.Complete(ctx, CriticRequest(q))
	return critic.Answer{
		Text: reply.Content, Model: reply.Model, Odds: reply.Odds, OutOfTokens: reply.OutOfTokens,
		Usage: critic.Usage{Prompt: reply.PromptTokens, Reply: reply.ReplyTokens},
	}, err
}
