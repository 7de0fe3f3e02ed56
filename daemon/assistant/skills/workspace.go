package skills

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"assent/configs"
	"assent/critic/precheck"
)

// ImportWorkspace plans a source's instructions, memory and notes, if it has any. The instructions go in
// a proposal of their own, since the critic has to read all that goes with them.
func (i *Importer) ImportWorkspace(ctx context.Context, s *Source) error {
	for _, group := range []struct {
		what  string
		files []File
	}{{"a workspace's instructions and memory", s.workspace}, {"notes", s.notes}} {
		var taken []File
		for _, f := range group.files {
			f.To = cmp.Or(f.To, i.view.Version.Config.Active.Path)
			switch reason, err := i.prepareAddition(ctx, s, &f); {
			case err != nil:
				return err
			case reason != "":
				i.leaveOut(f.From, reason)
			default:
				taken = append(taken, f)
			}
		}
		justification := fmt.Sprintf("Import %s. The owner ran assent import on %s.", group.what, s.Origin)
		for batch := range slices.Chunk(taken, precheck.MaxFiles) {
			i.steps = append(i.steps, step{request: i.request("Import "+group.what, justification, batch)})
		}
	}
	return nil
}

// prepareAddition reads what a file adds to the home, or returns the reason to leave it out.
func (i *Importer) prepareAddition(ctx context.Context, s *Source, f *File) (reason string, err error) {
	c := i.read(s, f.From)
	if c.objection != "" {
		return c.objection, nil
	}
	if f.text = i.whatIsNew(asAddition(c.text, f.To), f.To); strings.TrimSpace(f.text) == "" {
		return unchanged + ", or has had it", nil
	}
	if f.To == configs.MemoryPath {
		f.text = topLast(f.text)
	}
	reason, _, err = i.objection(ctx, []File{*f})
	return reason, err
}

// asAddition makes a file fit to be added to another: without its front matter,
// and with Hermes's memories, which § sets apart, as a list.
func asAddition(text, to string) string {
	if p, err := configs.ParsePlaybook(to, text); err == nil {
		text = p.Instructions
	}
	if entries := strings.Split(text, "\n§\n"); len(entries) > 1 && strings.HasPrefix(to, "memory/") {
		text = ""
		for _, entry := range entries {
			text += configs.NewMemory(entry).Lines
		}
	}
	return "\n" + strings.TrimSpace(text) + "\n"
}

// whatIsNew cuts a text that was imported before down to its new lines. A line that the home's file had
// after an earlier import is not new, so what the owner has since deleted or reworded does not come back.
func (i *Importer) whatIsNew(text, to string) string {
	has, had := map[string]bool{}, map[string]bool{}
	learn := func(lines map[string]bool, text string) {
		for line := range strings.Lines(text) {
			lines[strings.TrimSpace(line)] = true
		}
	}
	current, _ := configs.ReadText(i.home.FS, to) // one that is missing has no lines
	learn(has, current)
	for file, writings := range i.past {
		// Another playbook may have been the active one then.
		if file == to || !strings.HasPrefix(to, "memory/") && strings.HasPrefix(file, "playbooks/") {
			for _, w := range writings {
				then, _ := configs.ReadText(w.files, file)
				learn(had, then)
			}
		}
	}
	var memories []configs.Memory
	if to == configs.MemoryPath || to == configs.PinnedPath {
		memories = configs.Memories(current)
	}
	var news strings.Builder
	isAgain := false
	for line := range strings.Lines(text) {
		switch key := strings.TrimSpace(line); {
		case key == "":
		case had[key]:
			isAgain = isAgain || strings.ContainsFunc(key, unicode.IsLetter)
		case !has[key] && !isRemembered(memories, line):
			news.WriteString(line)
		}
	}
	if !isAgain && 2*news.Len() > len(text) {
		return text // whose few known lines are there by chance, and may be part of its shape
	}
	return news.String()
}

// isRemembered finds a line that the home has in other letters, or with a date.
func isRemembered(memories []configs.Memory, line string) bool {
	entry := configs.NewMemory(line)
	start := entry.Text[:min(len(entry.Text), 12)] // which spares most pairs the comparison
	return slices.ContainsFunc(memories, func(m configs.Memory) bool {
		return len(m.Text) >= len(start) && strings.EqualFold(m.Text[:len(start)], start) && m.Is(entry)
	})
}

// passage is about how many bytes of memories stay in their order. The smallest prompt holds two or three.
const passage = 500

// topLast turns a file of memories round, passage by passage, each under its heading. Other assistants
// keep what matters most at the top, and here the top is the first to leave the prompt.
func topLast(text string) string {
	var passages []string
	var current, heading string
	inCode, hasEntry := false, false
	for _, m := range configs.Memories(text) {
		isHeading := !inCode && strings.HasPrefix(m.Lines, "#")
		goesOn := m.Lines[0] == '|' || unicode.IsLower(rune(m.Lines[0])) // a table, or a wrapped sentence
		isFull := len(current) > passage && (!goesOn || len(current) > 3*passage)
		if hasEntry && !inCode && (m.Text != "" && isFull || isHeading && len(current) > passage/2) {
			passages, current = append(passages, current), ""
			if !isHeading {
				current = heading
			}
		}
		if current += m.Lines; isHeading {
			heading, hasEntry = m.Lines+"\n", false
		} else if m.Text != "" {
			hasEntry, inCode = true, inCode != (strings.Count(m.Lines, "```")%2 == 1)
		}
	}
	if len(passages) == 0 {
		return text
	}
	if heading != "" && !strings.HasPrefix(strings.TrimSpace(passages[0]), "#") {
		passages[0] = "# Memory\n\n" + strings.TrimLeft(passages[0], "\n") // or it would stand under another's
	}
	var turned strings.Builder
	for _, p := range slices.Backward(append(passages, current)) {
		turned.WriteString("\n" + strings.Trim(p, "\n") + "\n")
	}
	return turned.String()
}
