package configs

import (
	"fmt"
	"slices"
	"strings"

	"assent/texts"
)

// BytesPerToken is fewer than prose has, to leave room for code and JSON.
const BytesPerToken = 3

// A PromptPart is one section of the system prompt.
type PromptPart struct {
	Name    string `json:"name"`
	Text    string `json:"text"`
	Bytes   int    `json:"bytes"`
	Warning string `json:"warning,omitempty"` // what was left out
	Path    string `json:"-"`                 // the file that it shows, if it shows one
	LeftOut int    `json:"-"`                 // in bytes
}

// A section is a kind of part. It is sure of its share of the context, and may
// also have what the others leave of theirs.
type section struct {
	name       string
	sixteenths int
	// read returns the section's heading, its file and its whole text.
	read func(*Config) (heading, path, text string)
}

// MemoryPart names the part that keeps only its latest lines, and never more than
// its share. Older memories are meant to leave the prompt.
const MemoryPart = "memory"

const othersPart = "other playbooks"

// sections are in the prompt's order: what changes least comes first, so that a
// server can cache it.
var sections = []section{
	{"charter", 1, func(c *Config) (_, _, _ string) { return "# Charter", CharterPath, c.Charter }},
	{"system_prompt", 1, func(c *Config) (_, _, _ string) {
		return "", c.Settings.problem("system_prompt", "").Path, c.Settings.SystemPrompt
	}},
	{"playbook", 3, func(c *Config) (_, _, _ string) {
		return "# Your active playbook: " + c.Active.Name, c.Active.Path, c.Active.Instructions
	}},
	{"pinned", 1, func(c *Config) (_, _, _ string) {
		return "# What you know of the owner", PinnedPath, c.memoryText(PinnedPath)
	}},
	{MemoryPart, 2, func(c *Config) (_, _, _ string) { return "# Memory", MemoryPath, c.memoryText(MemoryPath) }},
	{othersPart, 1, func(c *Config) (_, _, _ string) {
		others, _ := c.Others() // the home's notices name those that do not load
		var list strings.Builder
		for _, p := range others {
			name := p.Name
			if !c.onlyTalks {
				name += " (" + p.Path + ")"
			}
			fmt.Fprintf(&list, "- %s: %.1024s\n", name, texts.Collapse(p.Description))
		}
		if c.onlyTalks {
			return "# Other playbooks\n\nYou are given one when it fits the task.", "", list.String()
		}
		const heading = "# Other playbooks\n\nWhen one fits the task, read it with read_file and follow it. " +
			"The files that it names are in its folder."
		return heading, "", list.String()
	}},
}

func (s section) share(contextTokens int) int {
	return contextTokens * BytesPerToken * s.sixteenths / 16
}

// Prompt returns the parts of the system prompt, cut to fit a context of so many
// tokens, with their secrets masked.
func (c *Config) Prompt(contextTokens int, mask func(string) string) []PromptPart {
	type whole struct{ heading, path, text string }
	wholes, spare := make([]whole, len(sections)), 0
	for i, s := range sections {
		heading, path, text := s.read(c)
		if s.name != MemoryPart { // which is long, and is cut only between lines
			text = mask(text) // before the cut, or half of a secret could be left
		}
		wholes[i] = whole{heading, path, strings.TrimSpace(text)}
		spare += max(s.share(contextTokens)-len(wholes[i].text), 0)
	}
	var parts []PromptPart
	for i, s := range sections {
		w, room := wholes[i], s.share(contextTokens)
		if more := min(len(w.text)-room, spare); more > 0 && s.name != MemoryPart {
			room, spare = room+more, spare-more
		}
		if w.text == "" {
			continue
		}
		part := s.cut(w.path, w.text, room, c.onlyTalks)
		if s.name == MemoryPart {
			part.Text = mask(part.Text)
		}
		part.Text = strings.TrimSpace(mask(w.heading) + "\n\n" + part.Text)
		part.Bytes = len(part.Text)
		parts = append(parts, part)
	}
	return parts
}

// cut keeps both ends of a text that is too long: its purpose is at the top, and
// what the owner asked for last is at the bottom.
func (s section) cut(path, text string, room int, onlyTalks bool) PromptPart {
	part := PromptPart{Name: s.name, Path: path, Text: text}
	if len(text) <= room {
		return part
	}
	head := ""
	if s.name == MemoryPart {
		// The oldest leave many at a time, so that a server's cache of the rest outlasts most new memories.
		step := room/4 + 1
		room -= step - 1 - (len(text)-room-1)%step
	} else {
		head = strings.ToValidUTF8(text[:room/2], "")
		if end := strings.LastIndexByte(head, '\n'); end >= 0 {
			head = head[:end+1]
		}
	}
	_, tail, _ := strings.Cut(text[len(text)-(room-len(head))-1:], "\n")
	gone := text[len(head) : len(text)-len(tail)]
	lines := strings.Count(texts.Terminated(gone), "\n")
	switch s.name {
	case MemoryPart:
		part.Warning = fmt.Sprintf("%d older lines of %s no longer fit in the prompt; "+
			"those that bear on a message come with it", lines, path)
	case othersPart:
		part.Warning = fmt.Sprintf("%d playbooks do not fit in the prompt's list; list_files finds them", lines)
	default:
		part.Warning = fmt.Sprintf("%d lines from the middle of %s do not fit in the prompt; read_file finds them",
			lines, path)
	}
	told := part.Warning
	if onlyTalks {
		told = fmt.Sprintf("%d lines are left out", lines)
	}
	part.Text, part.LeftOut = texts.Terminated(head)+"("+told+".)\n"+tail, len(gone)
	return part
}

// Overflows reports whether more is left out of the prompt after a change to some
// paths than before it, older memories aside.
func Overflows(before, after *Config, paths []string, contextTokens int) bool {
	isTouched := func(s section) bool { // and too long for its share, which spares most changes the rest
		if s.name == othersPart && !slices.ContainsFunc(paths, after.isOtherPlaybook) || s.name == MemoryPart {
			return false
		}
		_, path, text := s.read(after)
		return len(text) > s.share(contextTokens) &&
			(path == "" || slices.Contains(paths, path) || slices.Contains(paths, SettingsPath))
	}
	leftOut := func(c *Config) (bytes int) {
		for _, part := range c.Prompt(contextTokens, func(text string) string { return text }) {
			if part.Name != MemoryPart {
				bytes += part.LeftOut
			}
		}
		return bytes
	}
	return slices.ContainsFunc(sections, isTouched) && leftOut(after) > leftOut(before)
}

func (c *Config) isOtherPlaybook(path string) bool {
	_, isPlaybook := PlaybookName(path)
	return isPlaybook && path != CharterPath && path != c.Active.Path
}

// memoryText returns a memory file without its title. One that is missing or is
// not text holds nothing to remember.
func (c *Config) memoryText(path string) string {
	text, _ := ReadText(c.FS, path)
	if title, rest, _ := strings.Cut(text, "\n"); title == "# Memory" || title == "# About the owner" {
		return rest
	}
	return text
}
