package hooks

import (
	"errors"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"assent/configs/agents"
	"assent/texts"

	"mvdan.cc/sh/v3/shell"
)

// A format adds and removes the hook in one kind of file. A missing file has the text "".
type format interface {
	// add returns text unchanged if it already has the hook.
	add(text string, h Hook) (string, error)
	remove(text string, h Hook) (string, error)
}

// A Hook is the entry in one of an agent's files that makes the agent run `assent guard hook`.
type Hook struct {
	*Adapter
	File string // the absolute path
}

// Add returns the file's text with the hook, in place of any earlier one. It changes no other line.
func (h Hook) Add(text string) (string, error) { return h.format.add(text, h) }

// Remove returns the file's text without the hook, and "" if nothing else is in it.
func (h Hook) Remove(text string) (string, error) { return h.format.remove(text, h) }

// IsIn reports whether text, the content of the hook's file, has the hook for every event.
func (h Hook) IsIn(text string) bool {
	added, err := h.Add(text)
	return err == nil && added == text
}

func (h Hook) command() string { return h.agent().HookCommand() }

// isRunBy reports whether a command line calls the hook.
func (h Hook) isRunBy(line string) bool { return strings.HasSuffix(line, h.command()) }

// wasRunBy reports whether a command line is one that a314b83 wrote, to call the hook for one project alone.
func (h Hook) wasRunBy(line string) bool { return strings.Contains(line, h.command()+" --home ") }

// FormerProjects returns the projects for which a314b83 put a hook into text, the content of the hook's file.
func (h Hook) FormerProjects(text string) (dirs []string) {
	for _, m := range formerHome().FindAllStringSubmatch(text, -1) {
		word, err := strconv.Unquote(`"` + m[1] + `"`)
		if words, _ := shell.Fields(word, func(string) string { return "" }); err == nil && len(words) == 1 {
			dirs = append(dirs, words[0])
		}
	}
	return dirs
}

var formerHome = texts.Pattern(`assent guard hook \w+ --home ((?:[^"\\]|\\.)*)"`)

// pluginFormat is a plugin file that assent writes whole.
type pluginFormat struct{}

// pluginIn returns the paths that the files of assent's plugin for an agent have in a folder of that agent.
func pluginIn(folder, agent string) (paths []string) {
	for _, file := range agents.Named(agent).PluginFiles {
		paths = append(paths, path.Join(folder, file))
	}
	return paths
}

func (pluginFormat) add(text string, h Hook) (string, error) {
	if text != "" && !strings.Contains(text, agents.PluginMark) {
		return "", errors.New("it is not assent's; move it away")
	}
	return h.agent().Plugin(filepath.ToSlash(h.File)), nil
}

func (pluginFormat) remove(text string, _ Hook) (string, error) {
	if strings.Contains(text, agents.PluginMark) {
		return "", nil
	}
	return text, nil
}
