// Package chatapi is assent over HTTP: the chat stream, the proposals and the ledger.
//
// The tokens are a boundary: the agent's can propose and read, and no route that
// approves, denies or chats accepts it. The transport is not: there is no TLS,
// so anything beyond loopback belongs behind a proxy. Nothing is authorised by a
// cookie, so another site cannot drive the API from a browser.
package chatapi

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"

	"assent/daemon"
)

// A route is one row of the API. Its handler's error becomes a problem.
type route struct {
	pattern string
	needs   role
	handle  func(*server, http.ResponseWriter, *http.Request) error
}

var routes = []route{
	{"GET /{$}", anyone, (*server).index},
	{"GET /healthz", anyone, (*server).health},

	{"POST /chat", owner, (*server).chat},
	{"POST /chat/approve", owner, (*server).answer},
	{"GET /conversations", owner, (*server).listConversations},
	{"GET /conversations/{id}", owner, (*server).getConversation},

	{"POST /proposals", agentRole, (*server).propose},
	{"GET /proposals", agentRole, (*server).listProposals},
	{"GET /proposals/{id}", agentRole, (*server).getProposal},
	{"POST /proposals/{id}/approve", owner, (*server).approve},
	{"POST /proposals/{id}/deny", owner, (*server).deny},
	{"POST /proposals/{id}/review", owner, (*server).review},
	{"POST /proposals/{id}/revert", owner, (*server).revert},

	{"GET /ledger", agentRole, (*server).ledger},
	{"GET /events", agentRole, (*server).events},
}

type server struct{ *daemon.Daemon }

// Handler returns the API of a daemon.
func Handler(d *daemon.Daemon) http.Handler {
	s, mux := &server{d}, http.NewServeMux()
	for _, route := range routes {
		mux.HandleFunc(route.pattern, func(w http.ResponseWriter, r *http.Request) {
			err := s.authorise(r, route.needs)
			if err == nil {
				err = route.handle(s, w, r)
			}
			if err != nil {
				s.fail(w, r, err)
			}
		})
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { s.fail(w, r, noRoute(mux, w, r)) })
	return mux
}

// noRoute stands in for the mux's own answers, which are not problems.
func noRoute(mux *http.ServeMux, w http.ResponseWriter, r *http.Request) error {
	for _, method := range []string{http.MethodGet, http.MethodPost} {
		if _, pattern := mux.Handler(&http.Request{Method: method, URL: r.URL}); pattern != "/" {
			w.Header().Add("Allow", method)
		}
	}
	if allowed := w.Header().Get("Allow"); allowed != "" {
		return problemf(http.StatusMethodNotAllowed, "this route takes %s, not %s", allowed, r.Method)
	}
	return problemf(http.StatusNotFound, "there is no route %.100q", r.URL.Path)
}

// Serve answers on a listener until ctx ends. It then ends the open streams, each
// with its done event, and lets other requests finish.
func Serve(ctx context.Context, d *daemon.Daemon, listener net.Listener) error {
	requests, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stop(nil)
	srv := &http.Server{
		Handler:           Handler(d),
		BaseContext:       func(net.Listener) context.Context { return requests },
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          log.New(d.Log, "", 0),
	}
	failed := make(chan error, 1)
	go func() { failed <- srv.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	stop(errors.New("the daemon is stopping"))
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	if srv.Shutdown(grace) != nil {
		return srv.Close()
	}
	return nil
}

func (s *server) index(w http.ResponseWriter, _ *http.Request) error {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	fmt.Fprintln(w, "This is assent. To chat, POST {\"message\": \"...\"} to /chat with the bearer token that `assent token` prints.")
	return nil
}

func (s *server) health(w http.ResponseWriter, r *http.Request) error {
	version, err := s.Home.Current(r.Context())
	if err != nil {
		return err
	}
	health := map[string]any{"status": "ok", "commit": version.Commit, "tip": version.Tip.Commit, "build": daemon.Build()}
	if version.Fault != nil {
		health["status"] = "behind"
		if s.roleOf(r) != anyone { // the reason quotes the settings
			health["detail"] = version.Fault.Error()
		}
	}
	return reply(w, http.StatusOK, health)
}
