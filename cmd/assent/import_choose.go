package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"assent/daemon/assistant/skills"
	"assent/texts"
)

func (c *console) printOffers(offers []skills.Offer) {
	rows := [][]any{{"", "NAME", "FILES", "DESCRIPTION"}}
	for n, o := range offers {
		name := texts.OneLine(o.Name)
		if o.Installed {
			name += " (installed)"
		}
		rows = append(rows, []any{n + 1, name, o.Files, texts.Shorten(texts.OneLine(o.Description), 50)})
	}
	c.printTable(1, rows)
}

// importChosen asks which skills of a collection to take. A workspace's own files come whatever the answer.
func (c *console) importChosen(ctx context.Context, i *skills.Importer, source *skills.Source) error {
	offers := i.Offers(source)
	if len(offers) < 2 {
		return i.Import(ctx, source)
	}
	c.printOffers(offers)
	for {
		answer, err := c.ask(ctx, "\nWhich skills? Numbers or names, as in 1 3-5, or all, or none:")
		switch {
		case errors.Is(err, io.EOF):
			return errors.New("nothing was chosen; without a terminal, give --skill NAME or --all")
		case err != nil:
			return err
		case strings.EqualFold(answer, "all"):
			return i.Import(ctx, source)
		}
		folders, err := parseChoice(answer, offers)
		if err != nil {
			c.notef("%v", err)
			continue
		}
		if err := i.ImportWorkspace(ctx, source); err != nil {
			return err
		}
		return i.ImportSkills(ctx, source, folders)
	}
}

// parseChoice returns the folders of the skills that an answer names.
func parseChoice(answer string, offers []skills.Offer) (folders []string, err error) {
	if strings.EqualFold(answer, "none") {
		return nil, nil
	}
	for word := range strings.FieldsFuncSeq(answer, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		from, to, isRange := strings.Cut(word, "-")
		if !isRange {
			to = from
		}
		first, _ := strconv.Atoi(from) // 0 is no skill's number
		last, _ := strconv.Atoi(to)
		if first == 0 || last == 0 {
			first = 1 + slices.IndexFunc(offers, func(o skills.Offer) bool { return strings.EqualFold(o.Name, word) })
			last = first
		}
		if first < 1 || last < first || last > len(offers) {
			return nil, fmt.Errorf("%.80q is not a name in the list, nor within 1-%d", word, len(offers))
		}
		for _, o := range offers[first-1 : last] {
			folders = append(folders, "./"+o.Path)
		}
	}
	return folders, nil
}
