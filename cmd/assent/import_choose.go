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

func (c *console) printAvailable(list []skills.SourceSkill) {
	rows := [][]any{{"", "NAME", "FILES", "DESCRIPTION"}}
	for n, s := range list {
		name := texts.OneLine(s.Name)
		if s.Installed {
			name += " (installed)"
		}
		rows = append(rows, []any{n + 1, name, s.Files, texts.Shorten(texts.OneLine(s.Description), 50)})
	}
	c.printTable(1, rows)
}

// importChosen asks which skills of a collection to import. A workspace's other files are always imported.
func (c *console) importChosen(ctx context.Context, i *skills.Importer, source *skills.Source) error {
	list := i.Available(source)
	if len(list) < 2 {
		return i.Import(ctx, source)
	}
	c.printAvailable(list)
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
		folders, err := parseChoice(answer, list)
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

// parseChoice returns the folders of the skills that an answer picks from list, by number, range or name.
func parseChoice(answer string, list []skills.SourceSkill) (folders []string, err error) {
	if strings.EqualFold(answer, "none") {
		return nil, nil
	}
	for word := range strings.FieldsFuncSeq(answer, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		from, to, isRange := strings.Cut(word, "-")
		if !isRange {
			to = from
		}
		first, _ := strconv.Atoi(from) // 0 if it is not a number
		last, _ := strconv.Atoi(to)
		if first == 0 || last == 0 {
			isNamed := func(s skills.SourceSkill) bool { return strings.EqualFold(s.Name, word) }
			first = 1 + slices.IndexFunc(list, isNamed)
			last = first
		}
		if first < 1 || last < first || last > len(list) {
			return nil, fmt.Errorf("%.80q is not a name in the list, nor within 1-%d", word, len(list))
		}
		for _, s := range list[first-1 : last] {
			folders = append(folders, "./"+s.Path)
		}
	}
	return folders, nil
}
