package hooks

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"

	"assent/texts"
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
	File    string // the absolute path
	Home    string // the value of --home: the repository that a user-level hook guards. It is "" in a project's file
	IsLocal bool   // git should ignore File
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

func (h Hook) arguments() []string {
	if h.Home == "" {
		return []string{"guard", "hook", h.Name}
	}
	return []string{"guard", "hook", h.Name, "--home", h.Home}
}

func (h Hook) command() string {
	command := "assent"
	for _, word := range h.arguments() {
		command += " " + texts.ShellWord(word)
	}
	return command
}

// NotInstalled is the message for a teammate whose clone has the hooks, but who has not set up assent.
const NotInstalled = "This repository has assent guard the files that steer its agents, and that is not set up here. " +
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
