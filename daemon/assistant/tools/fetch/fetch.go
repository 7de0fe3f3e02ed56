// Package fetch reads a public web page as Markdown.
//
// The address check is a security boundary: no URL, redirect or DNS answer leads to an address that is not public.
// It does not stop a URL from leaking data, which is why fetching needs consent, or a page from misleading the model.
package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"time"
)

// A Fetcher holds the resolver and the dialer that a fetch uses.
type Fetcher struct {
	Resolve func(ctx context.Context, network, host string) ([]netip.Addr, error)
	Dial    func(ctx context.Context, network, address string) (net.Conn, error)
	Timeout time.Duration // for all of one fetch
}

// Direct returns a Fetcher that uses the system's resolver and no proxy. A proxy would bypass the address check.
func Direct() Fetcher {
	return Fetcher{net.DefaultResolver.LookupNetIP, new(net.Dialer).DialContext, 30 * time.Second}
}

const (
	maxRedirects = 5
	maxBytes     = 5 << 20 // once decompressed
)

// A Page is the result of a fetch.
type Page struct {
	// Visited lists each URL that answered. It is set after a failure too, since an error can quote a server.
	Visited []string
	Title   string
	Text    string
	Cut     bool // the page was over the size limit, or arrived incomplete
}

// Get fetches a URL. It passes that URL and each redirect to [Check], with allow.
func (f Fetcher) Get(ctx context.Context, address string, allow []string) (Page, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, f.Timeout, fmt.Errorf("the page did not arrive within %s", f.Timeout))
	defer cancel()
	var page Page
	err := f.followRedirects(ctx, address, allow, &page)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return page, err
}

func (f Fetcher) followRedirects(ctx context.Context, address string, allow []string, page *Page) error {
	transport := &http.Transport{
		DialContext: f.dial, DisableKeepAlives: true, ForceAttemptHTTP2: true, MaxResponseHeaderBytes: 256 << 10,
	}
	for range 1 + maxRedirects {
		u, err := Check(address, allow)
		if err != nil {
			return page.mentionRedirect(err)
		}
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
		if err != nil {
			return err
		}
		req.Header.Set("User-Agent", "assent")
		req.Header.Set("Accept", "text/markdown, text/html;q=0.9, text/plain;q=0.8, */*;q=0.5")
		resp, err := transport.RoundTrip(req)
		if err != nil {
			return page.mentionRedirect(err)
		}
		page.Visited = append(page.Visited, u.String())
		next, err := resp.Location()
		if resp.StatusCode/100 != 3 || err != nil {
			defer resp.Body.Close()
			return page.read(resp, u)
		}
		resp.Body.Close()
		address = next.String()
	}
	return fmt.Errorf("the page redirects more than %d times", maxRedirects)
}

func (p *Page) mentionRedirect(err error) error {
	if len(p.Visited) > 0 {
		return fmt.Errorf("%s redirects, and %w", p.Visited[len(p.Visited)-1], err)
	}
	return err
}

func (p *Page) read(resp *http.Response, u *url.URL) error {
	if resp.StatusCode/100 != 2 {
		return fmt.Errorf("the server answered %d %s", resp.StatusCode, http.StatusText(resp.StatusCode))
	}
	// The transport has already decompressed gzip, and removed this header.
	if encoding := resp.Header.Get("Content-Encoding"); encoding != "" && encoding != "identity" {
		return fmt.Errorf("the server sent the page as %.20q, which was not asked for", encoding)
	}
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxBytes+1))
	if err != nil && (!errors.Is(err, io.ErrUnexpectedEOF) || len(body) == 0) {
		return fmt.Errorf("reading the page: %w", err)
	}
	p.Cut = len(body) > maxBytes || err != nil
	p.Title, p.Text, err = readable(body[:min(len(body), maxBytes)], resp.Header.Get("Content-Type"), u)
	return err
}
