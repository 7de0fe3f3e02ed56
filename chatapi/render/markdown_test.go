package render

import (
	"os"
	"strings"
	"testing"
)

func outline(nodes []Node) (all string) {
	for _, n := range nodes {
		inner := n.Text + Line{Spans: n.Spans}.text() + outline(n.Children)
		if n.Tag != "" {
			inner = n.Tag + n.URL + n.Lang + "(" + inner + ")"
		}
		all += inner
	}
	return all
}

func TestMarkupStaysTextAndLinksLeadOnlyToTheWeb(t *testing.T) {
	for source, want := range map[string]string{
		"*a* **b** ~~c~~ `<d>`\ne &amp; \\*":        "p(em(a) strong(b) del(c) code(<d>)br()e & *)",
		"a <img src=x onerror=y> b":                 "p(a <img src=x onerror=y> b)",
		"<script>\nalert(1)\n</script>":             "pre(<script>\nalert(1)\n</script>)",
		"[a](javascript:x) [b](/chat) [c](#/x)":     "p(a b c)",
		"[a](java&#115;cript:x) <vbscript:y>":       "p(a vbscript:y)",
		"![cat](https://a.b/?q=1) ![](https://c)":   "p(ahttps://a.b/?q=1(cat) ahttps://c(picture))",
		"[![badge](https://a.b/pic)](https://c)":    "p(ahttps://c(badge))",
		"```py\nx\n```":                             "prepython(x)",
		"```assent-edit\n{}\n```":                   "preassent-edit({})",
		"2*3*4, 2**3**4 and __init__.py, **bold**.": "p(2*3*4, 2**3**4 and __init__.py, strong(bold).)",
		"- [x] done": "ul(li(div(☑ done)))",
	} {
		if got := outline(Markdown(source)); got != want {
			t.Errorf("%q is %s, want %s", source, got, want)
		}
	}
}

func TestDeepNestingIsFlattenedAndKeepsItsText(t *testing.T) {
	got := outline(Markdown(strings.Repeat("> ", 500) + "deep"))
	if strings.Count(got, "(") > maxDepth || !strings.Contains(got, "deep") {
		t.Errorf("got %s", got)
	}
}

func TestThePageHasANameForEachHighlightedLanguage(t *testing.T) {
	script, err := os.ReadFile("../web/render.js")
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range languages {
		if name := strings.Fields(l.names)[0]; !strings.Contains(string(script), " "+name+`: "`) {
			t.Errorf("render.js has no name for %s", name)
		}
	}
}
