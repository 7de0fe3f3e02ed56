package daemontest

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
	"time"

	"assent/daemon/assistant/tools/fetch"
)

// PublicAddress is what every host of [Web] resolves to. Nothing is sent to it.
const PublicAddress = "93.184.216.34"

// Web returns a fetcher for which every host is public, and every connection
// goes to a handler on loopback.
func Web(t testing.TB, handler http.HandlerFunc) fetch.Fetcher {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return fetch.Fetcher{
		Resolve: func(context.Context, string, string) ([]netip.Addr, error) {
			return []netip.Addr{netip.MustParseAddr(PublicAddress)}, nil
		},
		Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
		},
		Timeout: time.Minute,
	}
}
