package tools

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/assistant/consent"
)

// SearchFiles is the name of the tool that finds lines in the home's committed files.
const SearchFiles = "search_files"

type searchFilesArgs struct {
	Pattern string `json:"pattern"`
	Glob    string `json:"glob,omitempty"`
}

var searchFiles = define(SearchFiles, runSearchFiles, Tool{
	Description: "Find lines in the committed files of your home.",
	schema: fixed(`{"type":"object","properties":{
		"pattern":{"type":"string","description":"Text or a regular expression, in any letter case"},
		"glob":{"type":"string"}
	},"required":["pattern"]}`),
	Kind: consent.Reads,
})

func runSearchFiles(ctx context.Context, c *Call, a searchFilesArgs) (Result, error) {
	if a.Pattern == "" {
		return Result{}, errors.New("give a pattern to search for")
	}
	// Text such as "C++" or "f(x)" must match literally, even if it is also a regular expression.
	literal := regexp.QuoteMeta(a.Pattern)
	pattern, err := regexp.Compile("(?i)" + literal + "|" + a.Pattern)
	if err != nil {
		pattern, err = regexp.Compile("(?i)" + literal)
	}
	if err != nil {
		return Result{}, err
	}
	var lines []string
	err = c.walk(ctx, a.Glob, func(path string) {
		text, _ := configs.ReadText(c.Version.Tip, path) // a binary file has no lines
		for i, line := range slices.Collect(strings.Lines(text)) {
			line = strings.TrimSuffix(line, "\n")
			if pattern.MatchString(line) {
				lines = append(lines, fmt.Sprintf("%s:%d: %.300s\n", path, i+1, c.Version.Secrets.Mask(line)))
			}
		}
	})
	return c.listing(lines, "No line matches."), err
}
