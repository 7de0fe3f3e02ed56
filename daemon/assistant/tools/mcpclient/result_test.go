package mcpclient

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"assent/configs"
)

func TestEveryKindOfResultBecomesText(t *testing.T) {
	t.Parallel()
	s := &session{settings: configs.MCPServer{TokenEnv: "FAKE_TOKEN"}, limits: limits{result: 61}}
	text := func(text string) string { return `{"type":"text","text":"` + text + `"}` }
	for _, c := range []struct {
		content, rest string
		want          Result
	}{
		{text("a") + "," + text("b"), `,"structuredContent":{"n":1}`, Result{Text: "a\nb"}},
		{"", `,"structuredContent":{"n":"<1"}`, Result{Text: `{"n":"<1"}`}},
		{text("not " + testToken), `,"isError":true`, Result{Text: "not $FAKE_TOKEN", IsError: true}},
		{text(strings.Repeat("é", 40)), "", Result{Text: strings.Repeat("é", 30) + "\n[truncated: 20 bytes]"}},
		{`{"type":"image","mimeType":"image/png","data":"AAAA"}`, "",
			Result{Text: "[left out: an image, image/png, 3 bytes]"}},
		{`{"type":"audio","mimeType":"audio/wav","data":"AAAA"}`, "",
			Result{Text: "[left out: audio, audio/wav, 3 bytes]"}},
		{`{"type":"resource_link","name":"a","uri":"file:///a"}`, "", Result{Text: "[link to a: file:///a]"}},
		{`{"type":"resource","resource":{"uri":"file:///a","text":"hi"}}`, "", Result{Text: "[file:///a]\nhi"}},
		{`{"type":"resource","resource":{"uri":"file:///a","blob":"AAAA"}}`, "",
			Result{Text: "[left out: file:///a, of unknown type, 3 bytes]"}},
		{`{"type":"resource"}`, "", Result{Text: "[left out: content that is not text]"}},
	} {
		var answer mcp.CallToolResult
		if err := json.Unmarshal([]byte(`{"content":[`+c.content+`]`+c.rest+`}`), &answer); err != nil {
			t.Fatal(err)
		}
		if got := s.resultOf(&answer); got != c.want {
			t.Errorf("for %s%s: got %+v, want %+v", c.content, c.rest, got, c.want)
		}
	}
}
