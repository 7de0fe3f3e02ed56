package tools

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"assent/configs"
	"assent/daemon/assistant/consent"
)

var searchFiles = Tool{
	Name:        "search_files",
	Description: "Find lines in the committed files of your home.",
	schema: fixed(`{"type":"object","properties":{
		"pattern":{"type":"string","description":"Text or a regular expression, in any letter case"},
		"glob":{"type":"string"}
	},"required":["pattern"]}`),
	Kind: consent.Reads,
	run:  runSearchFiles,
}

func runSearchFiles(ctx context.Context, c *Call) (Result, error) {
	var a struct {
		Pattern string `json:"pattern"`
		Glob    string `json:"glob"`
	}
	if err := c.decode(&a); err != nil {
		return Result{}, err
	}
	if a.Pattern == "" {
		return Result{}, errors.New("give a pattern to search for")
	}
	// Text such as "C++" or "f(x)" is meant as it stands, whatever it is as an expression.
	literal := regexp.QuoteMeta(a.Pattern)
	pattern, err := regexp.Compile("(?i)" + literal + "|" + a.Pattern)
	if err != nil {
		if pattern, err = regexp.Compile("(?i)" + literal); err != nil {
			return Result{}, err
		}
	}
	var lines []string
	err = c.walk(ctx, a.Glob, func(path string) {
		text, _ := configs.ReadText(c.Version.Tip, path) // what is not text has no lines
		number := 0
		for line := range strings.Lines(text) {
			line = strings.TrimSuffix(line, "\n")
			if number++; pattern.MatchString(line) {
				lines = append(lines, fmt.Sprintf("%s:%d: %.300s\n", path, number, c.Version.Secrets.Mask(line)))
			}
		}
	})
	return c.listing(lines, "No line matches."), err
}
