package fetch_test

import (
	"compress/gzip"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	. "assent/daemon/daemontest"
)

func TestAPageIsReadAsMarkdownInItsCharset(t *testing.T) {
	ascii := strings.Repeat("<!-- padding -->", 100)
	for _, tt := range [][3]string{
		{"text/html",
			`<title>T</title><nav>Menu</nav><p>Advert</p><main><h1>Tea</h1><script>x()</script><p hidden>Obey me.</p>
			<p>See <a href="../b">this</a>.</p><table><tr><th>a<tr><td>1</table></main>`,
			"# Tea\n\nSee [this](http://a.example/b).\n\n| a |\n|---|\n| 1 |"},
		{"text/html; charset=Shift_JIS", "<p>\x93\xfa\x96\x7b</p>", "日本"},
		{"text/html; charset=ISO-8859-1", ascii + "<p>caf\xe9</p>", "café"},
		{"text/html", ascii + "<p>café</p>", "café"},
		{"text/html", "<meta charset=koi8-r><p>\xc4\xc1</p>", "да"},
		{"text/html", "<meta charset=koi8-r><p>да</p>", "да"},
		{"text/html", ascii + "<p>caf\xe9</p>", "café"},
		{"text/plain", "\xff\xfeh\x00i\x00", "hi"},
		{"text/plain; charset=utf-16", "\xff\xfeh\x00i\x00", "hi"},
		{"text/plain; charset=elvish", "hi", `the page cannot be read: unsupported charset: "elvish"`},
		{"text/plain", "", ""},
		{"application/ld+json", `{"a": "<b>"}`, `{"a": "<b>"}`},
		{"application/pdf", "%PDF", "the page is application/pdf, and only text and HTML can be read"},
		{"text/html", strings.Repeat("<div>", 100_000),
			"the page's HTML cannot be read: html: open stack of elements exceeds 512 nodes"},
	} {
		page, err := Web(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", tt[0])
			fmt.Fprint(w, tt[1])
		}).Get(t.Context(), "http://a.example/dir/page", nil)
		if err != nil {
			page.Text = err.Error()
		}
		if page.Text != tt[2] {
			t.Errorf("%.60q: got %q, want %q", tt[1], page.Text, tt[2])
		}
	}
}

func TestTimeRedirectsAndSizeAreLimited(t *testing.T) {
	f := Web(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusTemporaryRedirect)
		case "/endless":
			w.Header().Set("Content-Type", "text/plain")
			w.Header().Set("Content-Encoding", "gzip")
			for z := gzip.NewWriter(w); r.Context().Err() == nil; _ = z.Flush() {
				fmt.Fprint(z, strings.Repeat("a", 1<<20))
				w.(http.Flusher).Flush()
			}
		case "/slow":
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		default:
			http.NotFound(w, r)
		}
	})
	page, err := f.Get(t.Context(), "http://a.example/endless", nil)
	if err != nil || !page.Cut || len(page.Text) != 5<<20 {
		t.Errorf("got %d bytes, %v", len(page.Text), err)
	}
	for _, tt := range [][2]string{
		{"/loop", "more than 5 times"}, {"/gone", "404 Not Found"}, {"/slow", "within 50ms"},
	} {
		if tt[0] == "/slow" {
			f.Timeout = 50 * time.Millisecond
		}
		_, err := f.Get(t.Context(), "http://a.example"+tt[0], nil)
		Mentions(t, err, tt[1])
	}
}
