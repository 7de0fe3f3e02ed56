package telegram

import (
	"bytes"
	"fmt"
	"strings"
	"text/tabwriter"

	"assent/chatapi/render"
	"assent/texts"
)

// markdown draws a model's text. It never uses the styles of assent's own words, and shows each link's address.
func (b *Bot) markdown(source string) *styledText {
	var d drawing
	d.blocks(render.Markdown(b.clean(source)))
	if masked := b.daemon.Home.Mask(string(d.text)); masked != string(d.text) { // the markup had split a secret
		return new(styledText).add(plain, masked)
	}
	return &d.styledText
}

// A drawing turns Markdown's nodes into styled text.
type drawing struct {
	styledText
	margin    string // begins each line within a list or a quotation
	isAtStart bool   // of an item or a quotation, so the next block needs no line of its own
	listDepth int
}

func (d *drawing) blocks(nodes []render.Node) {
	for _, n := range nodes {
		d.node(n, plain)
	}
}

func (d *drawing) node(n render.Node, s style) {
	switch n.Tag {
	case "h1", "h2", "h3", "h4", "h5", "h6":
		d.beginBlock()
		d.inline(n, bold)
	case "p", "div":
		d.beginBlock()
		d.inline(n, s)
	case "hr":
		d.beginBlock()
		d.write(plain, "———")
	case "pre":
		d.beginBlock()
		for _, span := range n.Spans {
			d.write(pre, span.Text)
		}
	case "table":
		d.beginBlock()
		d.write(pre, table(n))
	case "blockquote":
		d.beginBlock()
		d.indented("│ ", "│ ", n.Children)
	case "ul", "ol":
		d.list(n)
	case "br":
		d.add(plain, "\n"+d.margin)
	case "strong", "em":
		d.inline(n, bold)
	case "del":
		d.inline(n, strikethrough)
	case "code":
		d.inline(n, code)
	case "a":
		start := len(d.text)
		d.inline(n, s)
		if shown := string(d.text[start:]); shown == "" || !strings.HasSuffix(n.URL, shown) {
			d.write(plain, " (")
			d.write(code, n.URL)
			d.write(plain, ")")
		}
	default:
		d.inline(n, s)
	}
}

func (d *drawing) inline(n render.Node, s style) {
	d.write(s, n.Text)
	for _, child := range n.Children {
		d.node(child, s)
	}
}

// write adds text. It is cleaned again, since Markdown can spell any character as an entity.
func (d *drawing) write(s style, text string) {
	if text != "" {
		d.add(s, texts.Printable(text))
		d.isAtStart = false
	}
}

// beginBlock starts a new line, and outside a list also leaves one blank.
func (d *drawing) beginBlock() {
	if d.isAtStart || len(d.text) == 0 {
		return
	}
	if d.listDepth == 0 {
		d.add(plain, "\n"+strings.TrimSpace(d.margin))
	}
	d.add(plain, "\n"+d.margin)
	d.isAtStart = true
}

func (d *drawing) list(n render.Node) {
	d.beginBlock()
	d.listDepth++
	for i, item := range n.Children {
		marker := "• "
		if n.Tag == "ol" {
			marker = fmt.Sprintf("%d. ", n.Start+i)
		}
		d.beginBlock()
		d.indented(marker, "    ", item.Children)
	}
	d.listDepth--
}

// indented draws blocks after a marker, with more margin on their later lines.
func (d *drawing) indented(marker, margin string, nodes []render.Node) {
	outer := d.margin
	d.add(plain, marker)
	d.margin, d.isAtStart = outer+margin, true
	d.blocks(nodes)
	d.margin, d.isAtStart = outer, false
}

// table returns a table as text in columns.
func table(n render.Node) string {
	var text bytes.Buffer
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range n.Children {
		var cells []string
		for _, cell := range row.Children {
			var d drawing
			d.inline(cell, plain)
			cells = append(cells, texts.Collapse(string(d.text)))
		}
		fmt.Fprintln(columns, strings.Join(cells, "\t"))
	}
	_ = columns.Flush() // a buffer takes every write
	return strings.TrimRight(text.String(), "\n")
}
