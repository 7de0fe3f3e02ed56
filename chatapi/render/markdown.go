// Package render parses what people are shown: Markdown, code and diffs. The web
// page and the terminal both draw from its results.
//
// It returns data and never markup, so there is nothing to sanitise: HTML in the
// input is text in the output. A picture becomes a link, since loading it would
// tell its host whatever a model had put in the address.
package render

import (
	"cmp"
	"strconv"
	"strings"

	"assent/texts"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A Node is a piece of a Markdown text.
type Node struct {
	Tag      string `json:"tag,omitempty"` // as HTML would call it; "" for text
	Text     string `json:"text,omitempty"`
	URL      string `json:"url,omitempty"`   // of an a
	Start    int    `json:"start,omitempty"` // of an ol
	Align    string `json:"align,omitempty"` // of a th or a td
	Lang     string `json:"lang,omitempty"`  // of a pre
	Spans    []Span `json:"spans,omitempty"` // of a pre
	Children []Node `json:"children,omitempty"`
}

const (
	// maxMarkdown bounds the parser's worst cases. A longer text is shown as it is.
	maxMarkdown = 256 << 10
	maxDepth    = 24
)

// Markdown parses GitHub's flavour of Markdown.
func Markdown(source string) []Node {
	if len(source) > maxMarkdown {
		return []Node{{Tag: "pre", Spans: []Span{{Text: source}}}}
	}
	d := document(source)
	parser := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser()
	return d.children(parser.Parse(text.NewReader(d)), 0)
}

type document []byte

func (d document) children(parent ast.Node, depth int) []Node {
	nodes := []Node{}
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		nodes = append(nodes, d.convert(n, depth+1)...)
	}
	return nodes
}

var plainTags = map[ast.NodeKind]string{
	ast.KindParagraph: "p", ast.KindTextBlock: "div", ast.KindBlockquote: "blockquote",
	ast.KindListItem: "li", ast.KindThematicBreak: "hr",
	gfm.KindStrikethrough: "del", gfm.KindTable: "table", gfm.KindTableHeader: "tr", gfm.KindTableRow: "tr",
}

func (d document) convert(n ast.Node, depth int) []Node {
	node := Node{Tag: plainTags[n.Kind()]}
	switch n := n.(type) {
	case *ast.Text:
		// In a chat, a new line is meant as one.
		if node.Text = unescape(n.Value(d)); n.SoftLineBreak() || n.HardLineBreak() {
			return []Node{node, {Tag: "br"}}
		}
	case *ast.CodeSpan:
		for part := n.FirstChild(); part != nil; part = part.NextSibling() {
			node.Text += strings.ReplaceAll(string(part.(*ast.Text).Value(d)), "\n", " ")
		}
		return []Node{{Tag: "code", Text: node.Text}}
	case *ast.RawHTML:
		node.Text = string(n.Segments.Value(d))
	case *ast.HTMLBlock:
		markup := n.Lines().Value(d)
		if n.HasClosure() {
			markup = append(markup, n.ClosureLine.Value(d)...)
		}
		node = block("", markup)
	case *ast.CodeBlock:
		node = block("", n.Lines().Value(d))
	case *ast.FencedCodeBlock:
		node = block(string(n.Language(d)), n.Lines().Value(d))
	case *ast.Heading:
		node.Tag = "h" + strconv.Itoa(n.Level)
	case *ast.Emphasis:
		node.Tag = map[int]string{1: "em", 2: "strong"}[n.Level]
	case *ast.List:
		if node.Tag = "ul"; n.IsOrdered() {
			node.Tag, node.Start = "ol", n.Start
		}
	case *ast.Link:
		node = link(n.Destination)
	case *ast.Image:
		if node = link(n.Destination); !n.HasChildren() {
			node.Text = "picture"
		}
	case *ast.AutoLink:
		node = link(n.URL(d))
		node.Text = string(n.Label(d))
	case *gfm.TaskCheckBox:
		node.Text = map[bool]string{true: "☑ ", false: "☐ "}[n.IsChecked]
	case *gfm.TableCell:
		node.Tag, node.Align = "td", n.Alignment.String()
		if n.Parent().Kind() == gfm.KindTableHeader {
			node.Tag = "th"
		}
	}
	children := d.children(n, depth)
	if depth > maxDepth && len(children) > 0 || node.Tag == "" && node.Text == "" {
		return children
	}
	node.Children = children
	return []Node{node}
}

func unescape(b []byte) string {
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(b))))
}

func block(lang string, code []byte) Node {
	spans := Code(lang, strings.TrimSuffix(string(code), "\n"))
	return Node{Tag: "pre", Lang: cmp.Or(languageCalled(lang).name(), lang), Spans: spans}
}

var followable = texts.Pattern(`(?i)^(https?://|mailto:)`)

// link converts a link. One that does not lead to the web becomes plain text.
func link(destination []byte) Node {
	if url := unescape(destination); followable().MatchString(url) {
		return Node{Tag: "a", URL: url}
	}
	return Node{}
}
