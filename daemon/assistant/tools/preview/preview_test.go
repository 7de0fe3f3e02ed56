package preview

import (
	"fmt"
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	for _, tt := range [][3]string{
		{"html", "<!doctype html><ul><li>a<li>b</ul><br><p>1 < 2<svg><path/></svg><a href='https://example.com'>x</a>",
			""},
		{"html", `<img src="data:,"><script type="application/json">{"a": 1}</script>` +
			`<script>if (1 < 2) "</div>"</script>`, ""},
		{"html", "<div>\n<b>x</div>", "line 2: </div> comes while <b> of line 2"},
		{"html", "<main>\n<div>", "line 2: <div> is never closed"},
		{"html", "<p>a</p><a href=", "middle of a tag"},
		{"html", "</span>", "closes nothing"},
		{"html", "just words", "no HTML tag"},
		{"html", "<p>\n<script>\nlet = = 1</script>", "line 3: Unexpected"},
		{"html", `<script src="https://example.com/x.js"></script>`, "no network"},
		{"html", `<link rel="stylesheet" href="a.css">`, "no network"},
		{"html", "```html\n<p>", "code fence"},
		{"html", strings.Repeat("<br>", 20_000), "over 64 KiB"},
		{"svg", `<?xml version="1.0" encoding="ISO-8859-1"?><svg><use href="#a"/><text>&nbsp;</text></svg>`, ""},
		{"svg", "<svg>\n<g></svg>", "line 2: element <g> closed by </svg>"},
		{"svg", "<circle/>", "in one <svg>"},
		{"svg", `<svg><image xlink:href="http://example.com/a.png"/></svg>`, "no network"},
		{"svg", "words", "no <svg>"},
		{"jsx", `import { useState } from "react"; export default () => <b>{useState(1)[0]}</b>`, ""},
		{"jsx", "function Card() { return <b/> }", ""},
		{"jsx", "<h1>a</h1><p>b</p>;", ""},
		{"jsx", "function App() {\n return <div></span> }", `line 2: Unexpected closing "span" tag`},
		{"jsx", `import { X } from "icons"; export default () => <X/>`, "only react"},
		{"jsx", "export default () => React.useTransition()", "the hooks are"},
		{"jsx", "export default class A extends React.Component {}", "function component"},
		{"jsx", "const a = 1", "nothing to show"},
		{"jsx", "export default " + strings.Repeat("[", 60_000), "line 1"},
		{"pdf", "x", "html, svg or jsx"},
		{"html", " ", "empty"},
	} {
		if err := Check(tt[0], tt[1]); (err == nil) != (tt[2] == "") || !strings.Contains(fmt.Sprint(err), tt[2]) {
			t.Errorf("%.80s: got %v, want %q", tt[1], err, tt[2])
		}
	}
}
