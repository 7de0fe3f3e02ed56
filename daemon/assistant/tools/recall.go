package tools

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"assent/daemon/assistant/consent"
)

// Recall is the name of the ranked search.
const Recall = "recall"

var recallTool = Tool{
	Name:        Recall,
	Description: "Search your memories, notes, skills and past conversations. It matches words, so add synonyms.",
	schema:      fixed(`{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}`),
	Kind:        consent.Reads, ChatOnly: true,
	run: runRecall,
}

func runRecall(ctx context.Context, c *Call) (Result, error) {
	const mostItems, mostExchanges = 12, 5
	var a struct {
		Query string `json:"query"`
	}
	if err := c.decode(&a); err != nil {
		return Result{}, err
	} else if strings.TrimSpace(a.Query) == "" {
		return Result{}, errors.New("give a query to search for")
	}
	var lines, urls []string
	for _, item := range c.Recall.Search(c.Version, a.Query, mostItems) {
		lines = append(lines, "- "+item.String()+"\n")
	}
	if c.IsOwners {
		past, err := c.Recall.SearchPast(ctx, c.Version, a.Query, mostExchanges)
		if err != nil {
			return Result{}, err
		}
		for _, e := range past {
			day := e.Time.In(c.Version.Config.Settings.Location()).Format(time.DateOnly)
			var sides []string
			if e.Said != "" {
				sides = append(sides, fmt.Sprintf("the owner said %q", e.Said))
			}
			if e.Reply != "" {
				sides = append(sides, fmt.Sprintf("you said %q", e.Reply))
			}
			lines = append(lines, "- In a conversation on "+day+", "+strings.Join(sides, " and ")+"\n")
			urls = append(urls, e.URLs...) // so that what a page said is still known as a page's
		}
	}
	result := c.listing(lines, "Nothing has those words. Try others.")
	result.URLs = slices.Compact(slices.Sorted(slices.Values(urls)))
	return result, nil
}
