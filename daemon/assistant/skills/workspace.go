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

// ImportWorkspace plans the import of a source's instructions, memory and notes, if it has any. The notes go in
// separate proposals, since the critic has to read the whole of a proposal that changes instructions.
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
		justification := fmt.Sprintf("Import %s. The owner ran assent import on %s.", group.what, s.label)
		for batch := range slices.Chunk(taken, precheck.MaxFiles) {
			i.propose(tool, "Import "+group.what, justification, batch)
		}
	}
	return nil
}

// prepareAddition sets f.text to what the source's file adds to the home's, or returns the reason to leave it out.
func (i *Importer) prepareAddition(ctx context.Context, s *Source, f *File) (reason string, err error) {
	source := i.read(s, f.From)
	if source.refusal != "" {
		return source.refusal, nil
	}
	f.text = i.newLines(asAddition(source.text, f.To), f.To)
	if strings.TrimSpace(f.text) == "" {
		return alreadyThere + ", or has had it", nil
	}
	if f.To == configs.MemoryPath {
		f.text = reversePassages(f.text)
	}
	reason, _, err = i.precheck(ctx, []File{*f})
	return reason, err
}

// asAddition prepares a text to be appended to the home's file at path to. It removes the
// front matter, and turns Hermes's memories, which are separated by §, into a list.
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

// newLines returns the lines of text that the home's file at path to lacks. A line that the file had after
// an earlier import is not new, so what the owner has since deleted or reworded does not come back.
func (i *Importer) newLines(text, to string) string {
	has, had := map[string]bool{}, map[string]bool{}
	addLines := func(lines map[string]bool, text string) {
		for line := range strings.Lines(text) {
			lines[strings.TrimSpace(line)] = true
		}
	}
	current, _ := configs.ReadText(i.config.FS, to) // a missing file has no lines
	addLines(has, current)
	for file, commits := range i.imported {
		// An earlier import may have gone to another playbook, which was active at the time.
		if file == to || !strings.HasPrefix(to, "memory/") && strings.HasPrefix(file, "playbooks/") {
			for _, commit := range commits {
				then, _ := configs.ReadText(commit, file)
				addLines(had, then)
			}
		}
	}
	var memories []configs.Memory
	if to == configs.MemoryPath || to == configs.PinnedPath {
		memories = configs.Memories(current)
	}
	var added strings.Builder
	wasImported := false
	for line := range strings.Lines(text) {
		switch key := strings.TrimSpace(line); {
		case key == "":
		case had[key]:
			wasImported = wasImported || strings.ContainsFunc(key, unicode.IsLetter)
		case !has[key] && !isRemembered(memories, line):
			added.WriteString(line)
		}
	}
	if !wasImported && 2*added.Len() > len(text) {
		return text // a first import: its few known lines match by chance, and may be headings or code fences
	}
	return added.String()
}

// isRemembered reports whether one of the memories says the same as a line, apart from case and date.
func isRemembered(memories []configs.Memory, line string) bool {
	entry := configs.NewMemory(line)
	start := entry.Text[:min(len(entry.Text), 12)] // a quick test that spares most calls of Memory.Is
	return slices.ContainsFunc(memories, func(m configs.Memory) bool {
		return len(m.Text) >= len(start) && strings.EqualFold(m.Text[:len(start)], start) && m.Is(entry)
	})
}

// passageSize is roughly how many bytes [reversePassages] keeps together. The smallest prompt holds two or three.
const passageSize = 500

// reversePassages reverses the order of the passages in a memory file, and keeps each under its heading. Other
// assistants put what matters most at the top, and here the top is the first to leave the prompt.
func reversePassages(text string) string {
	var passages []string
	var current, heading string
	inCode, hasEntry := false, false
	for _, m := range configs.Memories(text) {
		isHeading := !inCode && strings.HasPrefix(m.Lines, "#")
		continues := m.Lines[0] == '|' || unicode.IsLower(rune(m.Lines[0])) // a table, or a wrapped sentence
		isFull := len(current) > passageSize && (!continues || len(current) > 3*passageSize)
		if hasEntry && !inCode && (m.Text != "" && isFull || isHeading && len(current) > passageSize/2) {
			passages, current = append(passages, current), ""
			if !isHeading {
				current = heading
			}
		}
		current += m.Lines
		if isHeading {
			heading, hasEntry = m.Lines+"\n", false
		} else if m.Text != "" {
			hasEntry = true
			inCode = inCode != (strings.Count(m.Lines, "```")%2 == 1)
		}
	}
	if len(passages) == 0 {
		return text
	}
	if heading != "" && !strings.HasPrefix(strings.TrimSpace(passages[0]), "#") {
		passages[0] = "# Memory\n\n" + strings.TrimLeft(passages[0], "\n") // or it would fall under another heading
	}
	var reversed strings.Builder
	for _, p := range slices.Backward(append(passages, current)) {
		reversed.WriteString("\n" + strings.Trim(p, "\n") + "\n")
	}
	return reversed.String()
}
