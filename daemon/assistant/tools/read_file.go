package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"assent/configs"
	"assent/critic/precheck"
	"assent/daemon/assistant/consent"
)

var readFile = Tool{
	Name:        "read_file",
	Description: "Read a committed file of your home, such as playbooks/main.md.",
	schema: fixed(`{"type":"object","properties":{
		"path":{"type":"string"},
		"from_line":{"type":"integer","description":"Where to go on, in a long file"}
	},"required":["path"]}`),
	Kind: consent.Reads,
	run:  runReadFile,
}

func runReadFile(_ context.Context, c *Call) (Result, error) {
	var a struct {
		Path     string `json:"path"`
		FromLine int    `json:"from_line"`
	}
	if err := c.decode(&a); err != nil {
		return Result{}, err
	}
	path := strings.TrimPrefix(a.Path, "./")
	if path == "" {
		return Result{}, errors.New("give a path, such as playbooks/main.md")
	}
	if reason := precheck.PathProblem(path); reason != "" {
		return Result{Status: Refused, Content: reason}, nil
	}
	text, err := configs.ReadText(c.Version.Tip, c.Version.Config.EditTarget(c.Version.Tip, path))
	if errors.Is(err, fs.ErrNotExist) {
		content := path + " is not a committed file; list_files shows those that are"
		return Result{Status: Failed, Content: content, Read: path}, nil
	} else if err != nil {
		return Result{}, configs.AsProblem(path, err)
	}
	content, next, err := c.excerpt(path, text, a.FromLine)
	unseen, wasRead := c.Unseen[path]
	if !wasRead || c.Differs(path, c.ReadAt(path), c.Version.Tip.Commit) {
		unseen = 1
	}
	isCutShort := strings.Contains(content, cutLine) && !strings.Contains(text, cutLine)
	skippedNothing := a.FromLine <= unseen && !isCutShort
	if unseen > 0 && skippedNothing && (next == 0 || next > unseen) {
		unseen = next
	}
	return Result{Status: OK, Content: cmp.Or(content, "(The file is empty.)"), Read: path, Unseen: unseen}, err
}

// cutLine ends a line that is too long for one result.
const cutLine = " [truncated]\n"

// checkSeen refuses to write a file whole if the model has seen only a part of it.
func (c *Call) checkSeen(path string) error {
	if line := c.Unseen[path]; line > 0 {
		return refusal(fmt.Sprintf("you have seen only a part of %s, and writing it whole would lose the rest; "+
			"use replace, or first read it from line %d to its end", path, line))
	}
	return nil
}

// excerpt returns what fits of a text from a line on, and says how to get the rest.
// Next is the line at which the rest begins, or 0 if there is none.
func (c *Call) excerpt(name, text string, from int) (content string, next int, err error) {
	lines := slices.Collect(strings.Lines(text))
	if from = max(from, 1); from > max(len(lines), 1) {
		return "", 0, fmt.Errorf("%s has %d lines", name, len(lines))
	}
	content, shown := c.fit(lines[from-1:])
	if next = from + shown; next > len(lines) {
		return content, 0, nil
	}
	return content + fmt.Sprintf("[truncated: call again with from_line %d of %d]", next, len(lines)), next, nil
}

// fit joins as many lines as one result may take. It returns at least one, cut short if it must be.
func (c *Call) fit(lines []string) (text string, count int) {
	room := min(c.Room, 128<<10)
	var out strings.Builder
	for _, line := range lines {
		if out.Len()+len(line) > room {
			if count == 0 {
				return strings.ToValidUTF8(line[:room], "") + cutLine, 1
			}
			break
		}
		out.WriteString(line)
		count++
	}
	return out.String(), count
}

// listing is the result of a tool that answers with lines.
func (c *Call) listing(lines []string, ifNone string) Result {
	content, shown := c.fit(lines)
	if shown < len(lines) {
		content += fmt.Sprintf("[truncated: %d more; ask for less]", len(lines)-shown)
	}
	return Result{Status: OK, Content: cmp.Or(content, ifNone)}
}
