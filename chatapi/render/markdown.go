// Package render parses what people are shown: Markdown, code and diffs. The web
// page and the terminal both draw from its results.
//
// It returns data and never markup, so there is nothing to sanitise: HTML in the
// input is text in the output. A picture becomes a link, since loading it would
// tell its host whatever a model had put in the address.
package render

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"assent/texts"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	gfm "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"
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
	return d.children(parser.New(parser.WithExtensions(extension.NewGFMParser())).Parse(d), 0)
}

type document []byte

func (d document) children(parent ast.Node, depth int) []Node {
	nodes := []Node{}
	for n := range parent.Children() {
		nodes = append(nodes, d.convert(n, depth+1)...)
	}
	return nodes
}

var plainTags = map[ast.NodeKind]string{
	ast.KindParagraph: "p", ast.KindBlockquote: "blockquote", ast.KindListItem: "li", ast.KindThematicBreak: "hr",
	ast.KindEmphasis: "em", ast.KindStrong: "strong",
	gfm.KindStrikethrough: "del", gfm.KindTable: "table", gfm.KindTableHeader: "tr", gfm.KindTableRow: "tr",
}

func (d document) convert(n ast.Node, depth int) []Node {
	node := Node{Tag: plainTags[n.Kind()]}
	switch n := n.(type) {
	case *ast.Paragraph:
		if html.IsInTightBlock(n) {
			node.Tag = "div"
		}
	case *ast.Text:
		node.Text = n.Value.Value(d)
		if n.SoftLineBreak() || n.HardLineBreak() { // in a chat, every new line is meant as one
			return []Node{node, {Tag: "br"}}
		}
	case *ast.CodeSpan:
		node.Tag, node.Text = "code", n.Value.Value(d)
	case *ast.RawHTML:
		node.Text = n.Value.Str(d)
	case *ast.HTMLBlock:
		node = block("", n.Value.Str(d))
	case *ast.CodeBlock:
		lang, _ := n.Language(d)
		node = block(lang, n.Value.Str(d))
	case *ast.Heading:
		node.Tag = "h" + strconv.Itoa(n.Level)
	case *ast.List:
		node.Tag = "ul"
		if n.IsOrdered() {
			node.Tag, node.Start = "ol", n.Start
		}
	case *ast.Link:
		node = link(n.Destination.Value(d))
	case *ast.Image:
		if n.Parent().Kind() != ast.KindLink { // inside a link, it is that link's text
			node = link(n.Destination.Value(d))
		}
	case *ast.AutoLink:
		node = link(n.Destination.Value(d))
		node.Text = n.Label.Value(d)
	case *gfm.TableCell:
		node.Tag, node.Align = "td", n.Alignment.String()
		if n.Parent().Kind() == gfm.KindTableHeader {
			node.Tag = "th"
		}
	}
	children := d.children(n, depth)
	if mark := d.literalMark(n, children); mark != "" {
		return []Node{{Text: mark + children[0].Text + mark}}
	}
	if n.Kind() == ast.KindImage && len(children) == 0 {
		node.Text = "picture"
	}
	if status, isTask := extension.TaskStatusOf(n.Parent()); isTask && n.PreviousSibling() == nil {
		children = slices.Insert(children, 0, Node{Text: checkBoxes[status]})
	}
	if depth > maxDepth && len(children) > 0 || node.Tag == "" && node.Text == "" {
		return children
	}
	node.Children = children
	return []Node{node}
}

var (
	endsInWord   = texts.Pattern(`[0-9A-Za-z)]$`)
	startsInWord = texts.Pattern(`^[0-9A-Za-z(]`)
	identifier   = texts.Pattern(`^[a-z_]+$`)
)

// literalMark returns the mark of an emphasis that is far likelier to be arithmetic or a name, as in 2*3*4 and
// __init__.py, or else "". Dropping those marks would change what the text says.
func (d document) literalMark(n ast.Node, children []Node) string {
	stars := map[ast.NodeKind]string{ast.KindEmphasis: "*", ast.KindStrong: "**"}[n.Kind()]
	if stars == "" || len(children) != 1 || children[0].Tag != "" {
		return ""
	}
	before, isAfterText := n.PreviousSibling().(*ast.Text)
	after, isBeforeText := n.NextSibling().(*ast.Text)
	isInWord := isAfterText && isBeforeText && !before.SoftLineBreak() &&
		endsInWord().MatchString(before.Value.Value(d)) && startsInWord().MatchString(after.Value.Value(d))
	switch name := children[0].Text; {
	case isInWord:
		return stars
	case stars == "**" && identifier().MatchString(name) && bytes.Contains(d, []byte("__"+name+"__")):
		return "__"
	}
	return ""
}

var checkBoxes = map[extension.TaskStatus]string{
	extension.TaskStatusActive: "☐ ", extension.TaskStatusCompleted: "☑ ",
}

func block(lang, code string) Node {
	if l := languageCalled(lang); l != nil {
		lang = strings.Fields(l.names)[0]
	}
	return Node{Tag: "pre", Lang: lang, Spans: Code(lang, strings.TrimSuffix(code, "\n"))}
}

var followable = texts.Pattern(`(?i)^(https?://|mailto:)`)

// link converts a link. One that does not lead to the web becomes plain text.
func link(url string) Node {
	if followable().MatchString(url) {
		return Node{Tag: "a", URL: url}
	}
	return Node{}
}
