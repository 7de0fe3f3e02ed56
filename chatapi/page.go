package chatapi

import (
	"cmp"
	"embed"
	"fmt"
	"net/http"
	"path"

	"assent/chatapi/render"
	"assent/daemon/assistant/tools/preview"
)

//go:embed web/*.html web/*.js web/*.css web/*.svg web/frame/*.js
var web embed.FS

// pagePolicy is the page's Content-Security-Policy. The page may load from and connect to only this server, and may
// never parse a string as HTML.
const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'"

// framePolicy is a preview's Content-Security-Policy. It may run any script, but in a sandboxed origin, and may load
// nothing. The page's frame-src stops it from navigating elsewhere.
const framePolicy = "sandbox allow-scripts allow-forms; default-src 'none'; " +
	"script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; " +
	"img-src data: blob:; font-src data:; media-src data: blob:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'self'; webrtc 'block'"

// fileTypes replaces package mime, which reads the registry on Windows and can be wrong there.
var fileTypes = map[string]string{
	".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml",
}

func sendFile(w http.ResponseWriter, kind, policy string, content []byte) error {
	for name, value := range map[string]string{
		"Content-Type":               fileTypes[kind] + "; charset=utf-8",
		"Content-Security-Policy":    policy,
		"Cache-Control":              "no-cache",
		"X-Content-Type-Options":     "nosniff",
		"Referrer-Policy":            "no-referrer",
		"Cross-Origin-Opener-Policy": "same-origin",
	} {
		w.Header().Set(name, value)
	}
	_, _ = w.Write(content) // it fails only if the client has left
	return nil
}

func (s *server) pageFile(w http.ResponseWriter, r *http.Request) error {
	name := cmp.Or(r.PathValue("file"), "index.html")
	content, err := web.ReadFile("web/" + name)
	if err != nil {
		return problemf(http.StatusNotFound, "the page has no file %.100q", name)
	}
	return sendFile(w, path.Ext(name), pagePolicy, content)
}

// frame serves the document that previews are shown in. Its scripts are inline,
// so that it needs no permission to load anything.
func (s *server) frame(w http.ResponseWriter, _ *http.Request) error {
	react, reactErr := web.ReadFile("web/frame/react.js")
	frame, err := web.ReadFile("web/frame/frame.js")
	if err := cmp.Or(reactErr, err); err != nil {
		return err
	}
	document := fmt.Appendf(nil, `<!doctype html><meta charset="utf-8"><body><script>%s%s</script>`, react, frame)
	w.Header().Set("Connection-Allowlist", "()") // which covers WebRTC and DNS lookups too
	w.Header().Set("X-DNS-Prefetch-Control", "off")
	return sendFile(w, ".html", framePolicy, document)
}

// render parses Markdown, code, diffs and JSX for the page, which has no parsers.
func (s *server) render(_ *http.Request, items []struct{ As, Lang, Text string }) (any, error) {
	results := make([]any, len(items))
	for i, item := range items {
		switch item.As {
		case "markdown":
			results[i] = render.Markdown(item.Text)
		case "code":
			results[i] = render.Code(item.Lang, item.Text)
		case "diff":
			results[i] = render.Diff(item.Text)
		case "jsx":
			code, err := preview.Compile(item.Text)
			results[i] = map[string]string{"code": code}
			if err != nil {
				results[i] = map[string]string{"error": err.Error()}
			}
		default:
			return nil, unprocessablef("as is %.40q; it must be markdown, code, diff or jsx", item.As)
		}
	}
	return results, nil
}
