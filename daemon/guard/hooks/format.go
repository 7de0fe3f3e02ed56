package hooks

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"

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

// Add returns the file's text with the hook. It changes no other line.
func (h Hook) Add(text string) (string, error) { return h.format.add(text, h) }

// Remove returns the file's text without the hook, and "" if nothing else is in it.
func (h Hook) Remove(text string) (string, error) { return h.format.remove(text, h) }

// IsIn reports whether text, the content of the hook's file, has the hook for every event.
func (h Hook) IsIn(text string) bool {
	added, err := h.Add(text)
	return err == nil && added == text
}

func (h Hook) arguments() []string { return []string{"guard", "hook", h.Name} }

func (h Hook) command() string { return "assent " + strings.Join(h.arguments(), " ") }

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

// NotInstalled is the message for someone whose agent calls the hook, on a machine where assent is not set up.
const NotInstalled = "assent is not set up on this machine, so the files that steer this agent are not guarded. " +
	"Put the program assent on your PATH (go install ./cmd/assent, in its source), and run: assent guard install"

//go:embed plugins
var plugins embed.FS

// pluginFormat is a plugin file that assent writes whole. Its value is the template's name in plugins/.
type pluginFormat string

const pluginMark = "written by assent guard install"

func (p pluginFormat) add(text string, h Hook) (string, error) {
	if text != "" && !strings.Contains(text, pluginMark) {
		return "", errors.New("it is not assent's; move it away")
	}
	source, err := plugins.ReadFile("plugins/" + string(p) + path.Ext(h.File))
	shared, _ := plugins.ReadFile("plugins/ask.js")
	arguments, _ := json.Marshal(h.arguments())
	// An installed plugin must be one file, so the source of ask.js replaces its import.
	ask := strings.NewReplacer(`["ARGUMENTS"]`, string(arguments), `"NOT INSTALLED"`, texts.JSON(NotInstalled),
		"export function", "function").Replace(string(shared))
	return strings.Replace(string(source), fmt.Sprintln(`import { ask } from "./ask.js";`), ask, 1), err
}

func (pluginFormat) remove(text string, _ Hook) (string, error) {
	if strings.Contains(text, pluginMark) {
		return "", nil
	}
	return text, nil
}
