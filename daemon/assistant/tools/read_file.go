package tools

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"strings"

	"assent/configs"
	"assent/critic/precheck"
	"assent/daemon/assistant/consent"
	"assent/daemon/gate/proposals"
	"assent/gitops"
)

// ReadFile is the name of the tool that reads a committed file of the home.
const ReadFile = "read_file"

// ReadFileArgs are the arguments of [ReadFile].
type ReadFileArgs struct {
	Path     string `json:"path"`
	FromLine int    `json:"from_line,omitempty"`
}

func (ReadFileArgs) tool() string { return ReadFile }

var readFile = define(ReadFile, runReadFile, Tool{
	Description: "Read a committed file of your home, such as playbooks/main.md.",
	schema: fixed(`{"type":"object","properties":{
		"path":{"type":"string"},
		"from_line":{"type":"integer","description":"Where to go on, in a long file"}
	},"required":["path"]}`),
	Kind: consent.Reads,
})

func runReadFile(_ context.Context, c *Call, a ReadFileArgs) (Result, error) {
	path := strings.TrimPrefix(a.Path, "./")
	if path == "" {
		return Result{}, errors.New("give a path, such as playbooks/main.md")
	}
	if reason := precheck.PathProblem(path); reason != "" {
		return Result{}, refusal(reason)
	}
	text, err := configs.ReadText(c.Version.Tip, c.Version.Config.EditTarget(c.Version.Tip, path))
	if errors.Is(err, fs.ErrNotExist) {
		content := path + " is not a committed file; " + ListFiles + " shows those that are"
		return Result{Status: Failed, Content: content, Read: path}, nil
	} else if err != nil {
		return Result{}, configs.AsProblem(path, err)
	}
	part, err := c.excerpt(path, text, a.FromLine)
	if err != nil {
		return Result{}, err
	}
	content := cmp.Or(part.text, "(The file is empty.)")
	return Result{Status: OK, Content: content, Read: path, Unseen: c.unseenAfter(path, a.FromLine, part)}, nil
}

// unseenAfter returns the first line of a file that the model has not seen once it is shown part, which starts at
// fromLine. It returns 0 if the model has then seen the whole file.
func (c *Call) unseenAfter(path string, fromLine int, part excerpt) int {
	earlier, wasRead := c.Reads[path]
	unseen := earlier.Unseen
	if !wasRead || c.Differs(path, c.readAt(path), c.Version.Tip.Commit) {
		unseen = 1
	}
	skippedNothing := fromLine <= unseen && !part.isLineCut
	if unseen > 0 && skippedNothing && (part.nextLine == 0 || part.nextLine > unseen) {
		return part.nextLine
	}
	return unseen
}

// A FileRead records how much of a file a model has seen, and at which commit.
type FileRead struct {
	Commit gitops.Hash
	Unseen int // the first line that the model has not seen, or 0 if it has seen them all
}

// readAt returns the commit at which the model last saw a file.
func (c *Call) readAt(path string) gitops.Hash { return cmp.Or(c.Reads[path].Commit, c.PromptCommit) }

// checkReadWhole refuses to overwrite a file of which the model has seen only a part.
func (c *Call) checkReadWhole(path string) error {
	if line := c.Reads[path].Unseen; line > 0 {
		return proposals.Refuse(proposals.StaleFile(path), "you have seen only a part of %s, and writing it whole "+
			"would lose the rest; use replace, or first read it from line %d to its end", path, line)
	}
	return nil
}
