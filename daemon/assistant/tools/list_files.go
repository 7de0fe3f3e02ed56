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

var listFiles = Tool{
	Name:        "list_files",
	Description: "List the committed files of your home.",
	schema: fixed(`{"type":"object","properties":{
		"glob":{"type":"string","description":"Such as skills/**; all files if left out"}
	}}`),
	Kind: consent.Reads,
	run: func(ctx context.Context, c *Call) (Result, error) {
		var a struct {
			Glob string `json:"glob"`
		}
		if err := c.decode(&a); err != nil {
			return Result{}, err
		}
		var lines []string
		err := c.walk(ctx, a.Glob, func(path string) { lines = append(lines, path+"\n") })
		return c.listing(lines, "No file matches. * stays within a folder, and ** crosses folders."), err
	},
}

// walk visits the files of main's tip that glob matches, or all of them.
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
