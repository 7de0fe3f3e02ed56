package tools

import (
	"context"
	"strings"

	"assent/configs"
	"assent/daemon/assistant/consent"
	"assent/daemon/gate/proposals"
)

// EditSource is the name of the tool that proposes a change to source files.
const EditSource = "edit_source"

type editSourceArgs struct {
	Files         []proposals.FileEdit `json:"files"`
	Justification string               `json:"justification"`
}

var editSource = define(EditSource, runEditSource, Tool{
	Description: "Propose a change to source files, which is then built and tested. " +
		"The owner must approve it. Read a file before you change it.",
	schema: fixed(`{"type":"object","properties":{
		"files":{"type":"array","description":"Each has a path and one other field",
			"items":{"type":"object","properties":{
			"path":{"type":"string"},
			"content":{"type":"string","description":"The whole file"},
			"replace":{"type":"array","description":"Each find must occur exactly once",
				"items":` + replacementSchema + `},
			"append":{"type":"string"},
			"delete":{"type":"boolean"}
		},"required":["path"]}},
		"justification":{"type":"string","description":"One line on what changes, then why"}
	},"required":["files","justification"]}`),
	Kind: consent.Edits,
	whyUnavailable: func(c *configs.Config) string {
		switch {
		case c.SourceEnabled():
			return ""
		case c.Settings.Source.Enabled == "false":
			return "source.enabled is false"
		}
		return "this home is not a checkout of assent. The owner can make one with `assent init DIR --source URL`, " +
			"or set " + configs.SettingName("source.enabled") + ": true to have this repository's own source edited"
	},
})

func runEditSource(ctx context.Context, c *Call, a editSourceArgs) (Result, error) {
	var edits []proposals.Edit
	for _, f := range a.Files {
		path := strings.TrimPrefix(f.Path, "./")
		edit, err := f.Edit(c.readAt(path))
		if err == nil && f.Content != nil {
			err = c.checkReadWhole(path)
		}
		if err != nil {
			return Result{}, err
		}
		edits = append(edits, edit)
	}
	return c.propose(ctx, proposals.Request{Tool: EditSource, Justification: a.Justification, Edits: edits})
}
