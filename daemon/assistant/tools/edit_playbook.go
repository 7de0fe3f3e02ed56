package tools

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"assent/configs"
	"assent/critic/precheck"
	"assent/daemon/assistant/consent"
	"assent/daemon/gate/proposals"
)

// EditPlaybook is the name of the tool that proposes a change to a playbook or an instruction file.
const EditPlaybook = "edit_playbook"

// EditPlaybookArgs are the arguments of [EditPlaybook].
type EditPlaybookArgs struct {
	configs.PlaybookEdit
	Name          string `json:"name,omitempty"`
	Path          string `json:"path,omitempty"`
	Justification string `json:"justification"`
	MakeActive    bool   `json:"make_active,omitempty"`
	Delete        bool   `json:"delete,omitempty"`
}

func (EditPlaybookArgs) tool() string { return EditPlaybook }

var editPlaybook = define(EditPlaybook, runEditPlaybook, Tool{
	Description: "Propose a lasting change to a playbook, or a new playbook. " +
		"The owner must approve it. What you leave out stays as it is.",
	schema: fixed(`{"type":"object","properties":{
		"name":{"type":"string","description":"The playbook, such as main"},
		"justification":{"type":"string","description":"One line on what changes, then why"},
		"append":{"type":"string",
			"description":"Lines to add at the end. Use this for a rule, or replace if it contradicts or repeats one"},
		"replace":{"type":"array","description":"Passages to reword; each find must occur exactly once",
			"items":` + replacementSchema + `},
		"instructions":{"type":"string",
			"description":"The whole text, replacing all of it. For a new playbook or a full rewrite"},
		"description":{"type":"string","description":"One line on when to use the playbook"},
		"make_active":{"type":"boolean","description":"Make it the playbook that is always in your prompt"},
		"delete":{"type":"boolean"},
		"path":{"type":"string",
			"description":"In place of name: another file of a skill, or an instruction file such as AGENTS.md"}
	},"required":["justification"]}`),
	Kind: consent.Edits,
})

const replacementSchema = `{"type":"object",
	"properties":{"find":{"type":"string"},"with":{"type":"string"}},"required":["find","with"]}`

func runEditPlaybook(ctx context.Context, c *Call, a EditPlaybookArgs) (Result, error) {
	active := c.Version.Config.Active
	if strings.TrimSpace(a.Name+a.Path) == "" && !a.Rewrites() && (a.Append != "" || len(a.Replace) > 0) {
		a.Path = active.Path
	}
	path, err := a.targetPath(c.Version.Tip)
	if err == nil && a.Rewrites() {
		err = c.checkReadWhole(path)
	}
	if err != nil {
		return Result{}, err
	}
	if strings.HasSuffix(path, ".md") && !c.IsTyped {
		a.Instructions, a.Append = unescapeMarkdown(a.Instructions), unescapeMarkdown(a.Append)
		for i, r := range a.Replace {
			a.Replace[i].With = unescapeMarkdown(r.With)
		}
	}
	a.MakeActive = a.MakeActive && (path != active.Path || a.IsZero()) // drop it from an edit of the active one
	name, isPlaybook := configs.PlaybookName(path)
	_, statErr := fs.Stat(c.Version.Tip, path)
	switch {
	case a.Delete && (a.MakeActive || !a.IsZero()):
		return Result{}, errors.New("delete cannot be combined with another change")
	case a.IsZero() && !a.MakeActive && !a.Delete:
		return Result{}, errors.New("nothing to change; " +
			"give append, replace, instructions, description, make_active or delete")
	case !isPlaybook && (a.MakeActive || a.Description != ""):
		return Result{}, fmt.Errorf("%s is not a playbook, so it has no description and cannot be made active", path)
	case statErr != nil && isPlaybook && !a.Rewrites(): // a typo in the name must not create a playbook
		return Result{}, fmt.Errorf("there is no playbook %q; the active one is %q, "+
			"and %s shows the others. To create it, give instructions", name, active.Name, ListFiles)
	case a.MakeActive && c.Version.Config.Settings.Overridden("playbook"):
		return Result{}, refuseOverridden("playbook")
	}

	edit := proposals.Edit{Path: path, Delete: a.Delete, Apply: a.Apply, Creates: a.Rewrites() || a.Append != ""}
	if a.Rewrites() || a.Delete {
		edit.ReadAt = c.readAt(path)
	}
	if a.Rewrites() && !strings.HasSuffix(path, ".md") { // only Markdown has front matter to keep
		rest := configs.PlaybookEdit{Replace: a.Replace, Append: a.Append}
		edit.Apply = func(string) (string, error) { return rest.Apply(a.Instructions) }
	}
	var edits []proposals.Edit
	if a.Delete || !a.IsZero() {
		edits = append(edits, edit)
	}
	if a.MakeActive {
		edits = append(edits, settingsEdit(map[string]any{"playbook": name}))
	}
	return c.propose(ctx, proposals.Request{Tool: EditPlaybook, Justification: a.Justification, Edits: edits})
}

// targetPath returns the path of the file to edit, from the name or the path that was given. A path outside the home
// is returned unchanged, so that the gate vetoes it and records the attempt.
func (a EditPlaybookArgs) targetPath(files fs.FS) (string, error) {
	name, path := strings.TrimSpace(a.Name), strings.TrimPrefix(a.Path, "./")
	named, _ := configs.PlaybookName(path)
	isInSkill := strings.HasPrefix(path, "skills/") && strings.Contains(path, "/"+name+"/")
	if name != "" && path != "" && name != named && !isInSkill {
		return "", errors.New("name and path mean different files; give one of the two")
	}
	_, isPath := configs.PlaybookName(name)
	switch {
	case path != "":
		return path, nil
	case name == "":
		return "", errors.New("give the playbook's name, such as main")
	case isPath:
		return name, nil
	case precheck.PathProblem(name) != "":
		return "playbooks/" + name + ".md", nil
	}
	name = strings.TrimSuffix(name, ".md")
	if found, ok := configs.FindPlaybook(files, name); ok {
		return found, nil
	}
	return configs.NewPlaybookPath(name)
}
