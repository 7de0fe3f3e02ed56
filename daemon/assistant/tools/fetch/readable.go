package fetch

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"assent/texts"

	"github.com/JohannesKaufmann/dom"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
)

// readable returns a page's title and its text, with HTML as Markdown.
func readable(body []byte, contentType string, u *url.URL) (title, text string, err error) {
	kind, params, _ := mime.ParseMediaType(contentType)
	if kind == "" || kind == "application/octet-stream" {
		kind, _, _ = mime.ParseMediaType(http.DetectContentType(body))
	}
	isHTML := kind == "text/html" || kind == "application/xhtml+xml"
	isText := strings.HasPrefix(kind, "text/") ||
		slices.ContainsFunc(textFormats, func(format string) bool { return strings.HasSuffix(kind, format) })
	if !isHTML && !isText {
		return "", "", fmt.Errorf("the page is %.60s, and only text and HTML can be read", kind)
	}
	reader, err := charset.NewReaderLabel(cmp.Or(params["charset"], charsetOf(body)), bytes.NewReader(body))
	if err == nil {
		body, err = io.ReadAll(reader)
	}
	if err != nil {
		return "", "", fmt.Errorf("the page cannot be read: %.100w", err)
	}
	text = strings.TrimPrefix(string(body), "\ufeff")
	if isHTML {
		return markdown(text, u)
	}
	return "", text, nil
}

// charsetOf returns the encoding of a page whose server names none: UTF-8 if it is that, or else the one that its
// byte-order mark or its <meta> tag names, or else Windows-1252, as in a browser.
func charsetOf(body []byte) string {
	// The limit on a page's size may have cut its last character.
	if utf8.Valid(body) || len(body) == maxBytes && utf8.Valid(bytes.TrimRightFunc(body, isRuneError)) {
		return "utf-8"
	}
	_, name, _ := charset.DetermineEncoding(body, "")
	return name
}

func isRuneError(r rune) bool { return r == utf8.RuneError }

// textFormats are the suffixes of the media types outside text/* that are still text.
var textFormats = []string{"json", "xml", "yaml", "javascript", "toml"}

func markdown(source string, u *url.URL) (title, text string, err error) {
	page, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return "", "", fmt.Errorf("the page's HTML cannot be read: %w", err)
	}
	if node := dom.FindFirstNode(page, hasTagOrRole("title")); node != nil {
		title = texts.Collapse(dom.CollectText(node))
	}
	if node := dom.FindFirstNode(page, hasTagOrRole("base")); node != nil {
		if declared, err := u.Parse(dom.GetAttributeOr(node, "href", "")); err == nil {
			u = declared
		}
	}
	for _, node := range dom.FindAllNodes(page, isClutter) {
		dom.RemoveNode(node)
	}
	main := dom.FindAllNodes(page, hasTagOrRole("main"))
	if len(main) == 1 && strings.TrimSpace(dom.CollectText(main[0])) != "" {
		page = main[0]
	}
	plugins := converter.WithPlugins(base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), table.NewTablePlugin())
	out, err := converter.NewConverter(plugins).ConvertNode(page, converter.WithDomain(u.String()))
	return title, string(out), err
}

func hasTagOrRole(name string) func(*html.Node) bool {
	return func(n *html.Node) bool {
		return n.Type == html.ElementNode && (n.Data == name || dom.GetAttributeOr(n, "role", "") == name)
	}
}

// isClutter reports whether a node is navigation, or is hidden. Text that is aimed at models is often hidden.
func isClutter(n *html.Node) bool {
	attribute := func(name string) string {
		return strings.ToLower(strings.ReplaceAll(dom.GetAttributeOr(n, name, ""), " ", ""))
	}
	_, hidden := dom.GetAttribute(n, "hidden")
	return n.Type == html.ElementNode && n.Data != "html" && n.Data != "body" && (hidden ||
		slices.Contains([]string{"nav", "footer", "svg", "template", "dialog", "select"}, n.Data) ||
		slices.Contains([]string{"navigation", "contentinfo"}, attribute("role")) ||
		strings.Contains(attribute("style"), "display:none") || strings.HasPrefix(attribute("src"), "data:"))
}
