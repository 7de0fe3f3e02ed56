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

// A format is a kind of file in which an agent keeps its hooks. A missing file is "".
type format interface {
	// add returns the text itself if it has the hook already.
	add(text string, h Hook) (string, error)
	remove(text string, h Hook) (string, error)
}

// A Hook is assent's call in one file.
type Hook struct {
	*Adapter
	File string // the absolute path
	Home string // what it guards, if the file is not a project's own
}

// Add returns the file's text with the hook. It changes no other line.
func (h Hook) Add(text string) (string, error) { return h.format.add(text, h) }

// Remove returns the file's text without the hook, and "" if nothing else is in it.
func (h Hook) Remove(text string) (string, error) { return h.format.remove(text, h) }

// IsIn reports whether the text has all of the hook.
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

// NotInstalled is what a teammate is told who has the project's hooks, and has not set assent up.
const NotInstalled = "This repository has assent guard the files that steer its agents, and that is not set up here. " +
	"Put the program assent on your PATH (go install ./cmd/assent, in its source), and run: assent guard install"

//go:embed plugins
var plugins embed.FS

// A plugin is a whole file of assent's own.
type plugin string

const pluginMark = "written by assent guard install"

func (p plugin) add(text string, h Hook) (string, error) {
	if text != "" && !strings.Contains(text, pluginMark) {
		return "", errors.New("it is not assent's; move it away")
	}
	source, err := plugins.ReadFile("plugins/" + string(p) + path.Ext(h.File))
	shared, _ := plugins.ReadFile("plugins/ask.js")
	literal := func(value any) string {
		data, _ := json.Marshal(value)
		return string(data)
	}
	// The plugin is one file, so what it imports from beside it is put in its place.
	ask := strings.NewReplacer(`["ARGUMENTS"]`, literal(h.arguments()), `"NOT INSTALLED"`, literal(NotInstalled),
		"export function", "function").Replace(string(shared))
	return strings.Replace(string(source), fmt.Sprintln(`import { ask } from "./ask.js";`), ask, 1), err
}

func (plugin) remove(text string, _ Hook) (string, error) {
	if strings.Contains(text, pluginMark) {
		return "", nil
	}
	return text, nil
}
