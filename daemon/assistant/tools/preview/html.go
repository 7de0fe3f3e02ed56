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

// needsNoEnd holds the void elements, and those whose end tag may be left out.
var needsNoEnd = strings.Fields(`area base br col embed hr img input link meta source track wbr
	html head body p li dt dd option optgroup caption colgroup thead tbody tfoot tr td th rt rp`)

type openTag struct {
	html.Token
	line int
}

func (t openTag) attribute(name string) string {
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
	var open []openTag
	tokens, line, tags := html.NewTokenizer(strings.NewReader(markup)), 1, 0
	for tokens.Next() != html.ErrorToken {
		at := line
		line += bytes.Count(tokens.Raw(), []byte("\n"))
		t := openTag{tokens.Token(), at}
		var err error
		switch {
		case t.Type == html.StartTagToken || t.Type == html.SelfClosingTagToken:
			if tags++; !slices.Contains(needsNoEnd, t.Data) && (t.Type == html.StartTagToken || t.Data == "script") {
				open = append(open, t)
			}
			err = t.checkResources()
		case t.Type == html.TextToken && len(open) > 0 && open[len(open)-1].Data == "script":
			err = open[len(open)-1].checkScript(t)
		case t.Type != html.EndTagToken || slices.Contains(needsNoEnd, t.Data):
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

func (t openTag) checkResources() error {
	if t.Data == "link" && t.attribute("rel") == "stylesheet" {
		return checkResource(t.line, t.Data, t.attribute("href"))
	}
	return checkResource(t.line, t.Data, t.attribute("src"))
}

func (t openTag) checkScript(text openTag) error {
	if !slices.Contains([]string{"", "module", "text/javascript"}, t.attribute("type")) {
		return nil
	}
	return firstError(api.Transform(text.Data, api.TransformOptions{}).Errors, text.line)
}
