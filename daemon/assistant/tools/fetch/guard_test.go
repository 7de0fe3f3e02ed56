package fetch_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"assent/daemon/assistant/tools/fetch"

	. "assent/daemon/daemontest"
)

// watched resolves hosts from a table, and notes what it is asked to dial.
func watched(t *testing.T, hosts map[string]string, handler http.HandlerFunc) (fetch.Fetcher, *[]string) {
	f, dialled := Web(t, handler), &[]string{}
	dial := f.Dial
	f.Resolve = func(_ context.Context, _, host string) (ips []netip.Addr, _ error) {
		for ip := range strings.FieldsSeq(hosts[host]) {
			ips = append(ips, netip.MustParseAddr(ip))
		}
		return ips, nil
	}
	f.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		*dialled = append(*dialled, address)
		return dial(ctx, network, address)
	}
	return f, dialled
}

func isRefusal(err error) bool { _, is := errors.AsType[fetch.Refusal](err); return is }

func hello(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "hello") }

func TestNoAddressThatIsNotPublicIsDialled(t *testing.T) {
	for ip := range strings.FieldsSeq(`
		127.0.0.1 127.9.9.9 0.0.0.0 10.0.0.1 172.31.0.1 192.168.1.1 169.254.169.254 100.64.0.1 100.100.100.200
		192.0.0.192 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fd00:ec2::254 fec0::1 ff02::1
		2001:db8::1 ::ffff:127.0.0.1 ::10.0.0.1 ::ffff:0:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:7f00:1::1
		2001::1 2606:4700::5efe:10.0.0.1`) {
		f, dialled := watched(t, map[string]string{"a.example": PublicAddress + " " + ip}, hello)
		for _, host := range []string{"a.example", net.JoinHostPort(ip, "80")} {
			if _, err := f.Get(t.Context(), "http://"+host, nil); !isRefusal(err) || len(*dialled) > 0 {
				t.Errorf("%s as %s: %v, dialled %s", ip, host, err, *dialled)
			}
		}
	}
}

func TestItDialsTheAddressThatItCheckedAndNoProxy(t *testing.T) {
	t.Setenv("HTTP_PROXY", "http://proxy.example:3128")
	for ip, want := range map[string]string{
		PublicAddress: PublicAddress + ":81", "::ffff:" + PublicAddress: PublicAddress + ":81",
		"2606:4700::1": "[2606:4700::1]:81", "64:ff9b::" + PublicAddress: "[64:ff9b::5db8:d822]:81",
	} {
		f, dialled := watched(t, map[string]string{"a.example": ip}, hello)
		page, err := f.Get(t.Context(), "http://a.example:81", nil)
		if err != nil || page.Text != "hello" || !slices.Equal(*dialled, []string{want}) {
			t.Errorf("%s: %+v, %v, dialled %s", ip, page, err, *dialled)
		}
	}
}

func TestEveryRedirectIsCheckedAgain(t *testing.T) {
	hosts := map[string]string{"a.example": PublicAddress, "b.example": PublicAddress, "inside.example": "10.0.0.1"}
	f, dialled := watched(t, hosts, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, r.URL.RawQuery, http.StatusFound)
	})
	for _, target := range []string{
		"http://inside.example/", "http://127.0.0.1/", "file:///etc/passwd", "http://b.example/",
	} {
		*dialled = nil
		page, err := f.Get(t.Context(), "http://a.example/?"+target,
			[]string{"a.example", "inside.example", "127.0.0.1"})
		if !isRefusal(err) || len(*dialled) != 1 || len(page.Visited) != 1 {
			t.Errorf("%s: %v, dialled %s", target, err, *dialled)
		}
	}
}

func TestCheck(t *testing.T) {
	allow := []string{"*.Example.com", "bücher.example"}
	for address, want := range map[string]string{
		"https://a.b.EXAMPLE.com./x": "", "http://xn--bcher-kva.example": "", "http://BÜCHER.example:8080": "",
		"https://example.com.evil.example": "fetch.allow", "https://evil.example/a.example.com": "fetch.allow",
		"https://a.example.com@evil.example": "user name", "ftp://a.example.com": "only http",
		"a.example.com": "whole URL", "http://localhost.": "not a public",
		"http://[fe80::1%25eth0]": "not a public", "http://": "no host", "http://a b": "not a URL",
	} {
		_, err := fetch.Check(address, allow)
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", address, err, want)
		}
	}
}
