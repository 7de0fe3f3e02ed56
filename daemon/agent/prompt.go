package agent

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"assent/configs"
	"assent/daemon/home"
	"assent/gitops/ledger"
)

// A Prompt is the system prompt, in its parts.
type Prompt []Part

// A Part is one section of the system prompt.
type Part struct {
	Name    string `json:"name"`
	Text    string `json:"text"`
	Bytes   int    `json:"bytes"`
	Warning string `json:"warning,omitempty"`
}

func (p Prompt) String() string {
	texts := make([]string, len(p))
	for i, part := range p {
		texts[i] = part.Text
	}
	return strings.Join(texts, "\n\n")
}

// BuildPrompt returns the system prompt of a home. What changes least comes
// first, so that a server can cache it.
func BuildPrompt(version *home.Version, contextTokens int, now time.Time) Prompt {
	c := version.Config
	var prompt Prompt
	add := func(name, heading, text, warning string) {
		if text = strings.TrimSpace(text); text != "" {
			text = version.Secrets.Mask(strings.TrimSpace(heading + "\n\n" + text))
			prompt = append(prompt, Part{name, text, len(text), warning})
		}
	}
	add("charter", "# Charter", c.Charter, "")
	add("system_prompt", "", c.Settings.SystemPrompt, "")
	add("playbook", "# Your active playbook: "+c.Active.Name, c.Active.Instructions, "")
	add("pinned", "# What you know of the owner", memory(c, configs.PinnedPath), "")

	// Memory gets about an eighth of the context.
	recent, dropped := latestLines(memory(c, configs.MemoryPath), contextTokens*bytesPerToken/8)
	warning := ""
	if dropped > 0 {
		warning = fmt.Sprintf("%d older lines of %s no longer fit in the prompt; search_files finds them", dropped, configs.MemoryPath)
		recent = "(" + warning + ".)\n" + recent
	}
	add("memory", "# Memory", recent, warning)

	others, _ := c.Others() // the home's notices name those that do not load
	var list strings.Builder
	for _, p := range others {
		fmt.Fprintf(&list, "- %s (%s): %.300s\n", p.Name, p.Path, ledger.OneLine(p.Description))
	}
	add("other playbooks", "# Other playbooks\n\nWhen one fits the task, read it with read_file and follow it. The files that it names are in its folder.", list.String(), "")
	add("date", "", "Today is "+now.Format("Monday, 2 January 2006")+".", "")
	return prompt
}

// memory returns a memory file without its title. One that is missing or is not
// text holds nothing to remember.
func memory(c *configs.Config, path string) string {
	text, _ := configs.ReadText(c.FS, path)
	if title, rest, _ := strings.Cut(text, "\n"); title == "# Memory" || title == "# About the owner" {
		return rest
	}
	return text
}

func latestLines(text string, room int) (kept string, dropped int) {
	lines := slices.Collect(strings.Lines(strings.TrimSpace(text)))
	for i, line := range slices.Backward(lines) {
		if room -= len(line); room < 0 {
			return strings.Join(lines[i+1:], ""), i + 1
		}
	}
	return text, 0
}
