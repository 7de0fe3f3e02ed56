package fetch

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"assent/configs"

	"code.dny.dev/ssrf"
	"golang.org/x/net/idna"
)

// A Refusal says why a URL may not be fetched.
type Refusal string

func (r Refusal) Error() string { return string(r) }

func refuse(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

// Check parses a URL and applies the rules that need no DNS lookup, since a lookup can itself leak data. allow holds
// globs of the hosts that may be fetched. If it is empty, every public host may be.
func Check(address string, allow []string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	switch {
	case err != nil:
		return nil, fmt.Errorf("that is not a URL: %w", errors.Unwrap(err))
	case u.Scheme == "":
		return nil, errors.New("give a whole URL, starting with https://")
	case u.Scheme != "http" && u.Scheme != "https":
		return nil, refuse("only http and https can be fetched, not %.20s", u.Scheme)
	case u.Hostname() == "":
		return nil, errors.New("the URL has no host")
	case u.User != nil:
		return nil, refuse("a URL with a user name or a password is not fetched")
	case len(address) > 8<<10:
		return nil, errors.New("the URL is over 8 KiB")
	}
	host := ascii(u.Hostname())
	isLocalhost := host == "localhost" || strings.HasSuffix(host, ".localhost")
	ip, err := netip.ParseAddr(host)
	if isLocalhost || err == nil && !isPublic(ip) {
		return nil, refuse("%s is not a public address, so it is not fetched", host)
	}
	matches := func(glob string) bool { is, _ := path.Match(ascii(glob), host); return is }
	if len(allow) > 0 && !slices.ContainsFunc(allow, matches) {
		return nil, refuse("%s is not among the hosts that the owner's %s names: %s",
			host, configs.SettingName("fetch.allow"), strings.Join(allow, ", "))
	}
	return u, nil
}

// ascii returns a host name as DNS sees it: in lower case and Punycode, with no final dot.
func ascii(host string) string {
	labels := strings.Split(strings.TrimSuffix(strings.ToLower(host), "."), ".")
	for i, label := range labels {
		if encoded, err := idna.Lookup.ToASCII(label); err == nil { // a label with a wildcard is left as it is
			labels[i] = encoded
		}
	}
	return strings.Join(labels, ".")
}

// isPublic reports whether ip is outside IANA's special-purpose ranges. An IPv4-mapped or NAT64 address is judged by
// the IPv4 address in it. Other IPv6 forms that embed an IPv4 address are never public.
func isPublic(ip netip.Addr) bool {
	b := ip.As16()
	isISATAP := ip.Is6() && b[8]&^2 == 0 && b[9] == 0 && b[10] == 0x5e && b[11] == 0xfe
	if ip.Is4In6() || ssrf.IPv6NAT64Prefix.Contains(ip) {
		ip = netip.AddrFrom4([4]byte(b[12:]))
	}
	return !isISATAP && ssrf.New().SafeAddr(ip) == nil
}

// dial resolves a host once and connects only to the addresses that it checked, which defeats DNS rebinding.
func (f Fetcher) dial(ctx context.Context, network, hostPort string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(hostPort)
	if err != nil {
		return nil, err
	}
	addresses, err := f.Resolve(ctx, "ip", host)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(addresses, func(ip netip.Addr) bool { return !isPublic(ip) }) {
		return nil, refuse("%s has an address that is not public, so it is not fetched", host)
	}
	err = fmt.Errorf("%s has no address", host)
	for _, ip := range addresses {
		attempt, cancel := context.WithTimeout(ctx, 5*time.Second)
		conn, failure := f.Dial(attempt, network, net.JoinHostPort(ip.Unmap().String(), port))
		cancel()
		if failure == nil {
			return conn, nil
		}
		err = failure
	}
	return nil, err
}
