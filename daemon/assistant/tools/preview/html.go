package preview

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
	"golang.org/x/net/html"
)

// needsNoEndTag holds the void elements, and those whose end tag may be left out.
var needsNoEndTag = strings.Fields(`area base br col embed hr img input link meta source track wbr
	html head body p li dt dd option optgroup caption colgroup thead tbody tfoot tr td th rt rp`)

// A token is an HTML tag or text, with the line on which it starts.
type token struct {
	html.Token
	line int
}

func (t token) attribute(name string) string {
	for _, a := range t.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// checkHTML reports the first error in markup. It is stricter than a browser, which
// would hide that the markup was cut short or wrongly nested.
func checkHTML(markup string) error {
	var open []token
	tokens, line, tags := html.NewTokenizer(strings.NewReader(markup)), 1, 0
	for tokens.Next() != html.ErrorToken {
		at := line
		line += bytes.Count(tokens.Raw(), []byte("\n"))
		t := token{tokens.Token(), at}
		var err error
		switch {
		case t.Type == html.StartTagToken || t.Type == html.SelfClosingTagToken:
			tags++
			if !slices.Contains(needsNoEndTag, t.Data) && (t.Type == html.StartTagToken || t.Data == "script") {
				open = append(open, t)
			}
			err = t.checkResources()
		case t.Type == html.TextToken && len(open) > 0 && open[len(open)-1].Data == "script":
			if slices.Contains([]string{"", "module", "text/javascript"}, open[len(open)-1].attribute("type")) {
				err = firstError(api.Transform(t.Data, api.TransformOptions{}).Errors, at)
			}
		case t.Type != html.EndTagToken || slices.Contains(needsNoEndTag, t.Data):
		case len(open) == 0:
			err = fmt.Errorf("line %d: </%s> closes nothing", at, t.Data)
		case open[len(open)-1].Data != t.Data:
			err = fmt.Errorf("line %d: </%s> comes while <%s> of line %d is still open",
				at, t.Data, open[len(open)-1].Data, open[len(open)-1].line)
		default:
			open = open[:len(open)-1]
		}
		if err != nil {
			return err
		}
	}
	switch {
	case len(tokens.Raw()) > 0:
		return fmt.Errorf("line %d: the markup ends in the middle of a tag", line)
	case len(open) > 0:
		return fmt.Errorf("line %d: <%s> is never closed", open[len(open)-1].line, open[len(open)-1].Data)
	case tags == 0:
		return errors.New("there is no HTML tag in the markup")
	}
	return nil
}

func (t token) checkResources() error {
	if t.Data == "link" && t.attribute("rel") == "stylesheet" {
		return checkResource(t.line, t.Data, t.attribute("href"))
	}
	return checkResource(t.line, t.Data, t.attribute("src"))
}
