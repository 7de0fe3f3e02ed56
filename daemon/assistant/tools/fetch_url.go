package tools

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strings"

	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/tools/fetch"
	"assent/texts"
)

// FetchURL is the name of the tool that reads a web page.
const FetchURL = "fetch_url"

// FetchURLArgs are the arguments of [FetchURL].
type FetchURLArgs struct {
	URL      string `json:"url"`
	FromLine int    `json:"from_line,omitempty"`
}

func (FetchURLArgs) tool() string { return FetchURL }

var fetchURL = define(FetchURL, prepareFetch, Tool{
	Description: "Read a public web page as Markdown.",
	schema: fixed(`{"type":"object","properties":{
		"url":{"type":"string"},
		"from_line":{"type":"integer","description":"Where to go on, in a long page"}
	},"required":["url"]}`),
	Kind: consent.Acts,
})

func prepareFetch(_ context.Context, c *Call, a FetchURLArgs) (Result, error) {
	allow := c.Version.Config.Settings.Fetch.Allow
	if _, err := fetch.Check(a.URL, allow); err != nil {
		return Result{}, err
	}
	unescaped, _ := url.PathUnescape(a.URL)
	if found := c.Version.Secrets.Find(a.URL + "\n" + unescaped); len(found) > 0 {
		return Result{}, refusal("the URL holds " + found[0].Kind + ", so it is not fetched")
	}
	card := &Card{
		Question: "Fetch this page?", Yes: "Fetch", Always: "Allow all in this chat",
		Fields: []Field{{Label: "Address", Text: a.URL}},
	}
	get := func(ctx context.Context) (Result, error) {
		page, err := c.Fetcher.Get(ctx, a.URL, allow)
		var content string
		if err == nil {
			content, err = c.formatPage(page, a.FromLine)
		}
		result := orFailure(Result{Status: OK, Content: content}, err)
		result.URLs = page.Visited
		return result, nil
	}
	return Result{Status: Pending, Action: &Action{Arguments: a, Card: card, Do: get}}, nil
}

func (c *Call) formatPage(page fetch.Page, fromLine int) (string, error) {
	text := cmp.Or(texts.Clean(page.Text), "(The page has no text. It may need JavaScript.)")
	if page.Cut {
		text += "\n[truncated: the rest of the page was not read]"
	}
	part, err := c.excerpt("the page", wrapLongLines(text), fromLine)
	address := page.Visited[len(page.Visited)-1]
	title := strings.TrimSpace(fmt.Sprintf("%.200s <%s>", texts.OneLine(page.Title), address))
	return "This is the page " + title + untrustedNote + part.text, err
}
