package tools

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"

	"assent/configs"
	"assent/daemon/assistant/consent"

	"github.com/bmatcuk/doublestar/v4"
)

// ListFiles is the name of the tool that lists the home's committed files.
const ListFiles = "list_files"

type listFilesArgs struct {
	Glob string `json:"glob,omitempty"`
}

var listFiles = define(ListFiles, runListFiles, Tool{
	Description: "List the committed files of your home.",
	schema: fixed(`{"type":"object","properties":{
		"glob":{"type":"string","description":"Such as skills/**; all files if left out"}
	}}`),
	Kind: consent.Reads,
})

func runListFiles(ctx context.Context, c *Call, a listFilesArgs) (Result, error) {
	var lines []string
	err := c.walk(ctx, a.Glob, func(path string) { lines = append(lines, path+"\n") })
	return c.listing(lines, "No file matches. * stays within a folder, and ** crosses folders."), err
}

// walk calls visit for each file at main's tip that matches glob. An empty glob matches every file.
func (c *Call) walk(ctx context.Context, glob string, visit func(path string)) error {
	if !doublestar.ValidatePattern(glob) {
		return fmt.Errorf("%q is not a glob such as skills/**", glob)
	}
	return fs.WalkDir(c.Version.Tip, ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && (glob == "" || glob == "." || configs.Match([]string{glob}, path)) {
			visit(path)
		}
		return cmp.Or(err, ctx.Err())
	})
}
