package audit

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"strings"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/gitops"
	"assent/texts"
)

// Files is the list of a commit's steering files, which are all files except source.
type Files struct {
	Commit  gitops.Hash `json:"commit"`
	Tip     gitops.Hash `json:"tip"`
	InForce gitops.Hash `json:"in_force,omitempty"` // set, with Problem, while the tip does not load
	Problem string      `json:"problem,omitempty"`
	Files   []Entry     `json:"files"`
}

// An Entry names one steering file.
type Entry struct {
	Path   string `json:"path"`
	Kind   string `json:"kind"`
	Active bool   `json:"active,omitempty"` // it is the playbook that is always in the prompt
}

func entryOf(config *configs.Config, path string) Entry {
	top, _, _ := strings.Cut(path, "/")
	kinds := map[string]string{
		configs.SettingsPath: "settings", configs.CharterPath: "charter",
		"playbooks": "playbook", "skills": "skill", "memory": "memory", "schedules": "schedule",
	}
	return Entry{path, cmp.Or(kinds[path], kinds[top], "instructions"), path == config.Active.Path}
}

// configAt returns the current view, with the files and the settings of a commit, or of main's tip for "".
func (r *Reader) configAt(
	ctx context.Context, commit gitops.Hash,
) (*proposals.View, *gitops.Snapshot, *configs.Config, error) {
	v, err := r.gate.View(ctx)
	if err != nil {
		return nil, nil, nil, err
	} else if commit == "" || commit == v.Main.Tip {
		return v, v.Version.Tip, v.Version.Config, nil
	}
	files, err := v.Repo.Snapshot(commit)
	if err != nil {
		return nil, nil, nil, err
	}
	return v, files, configs.Load(files), nil
}

// Files lists the steering files of a commit, or of main's tip for "".
func (r *Reader) Files(ctx context.Context, commit gitops.Hash) (*Files, error) {
	v, files, config, err := r.configAt(ctx, commit)
	if err != nil {
		return nil, err
	}
	list := &Files{Commit: files.Commit, Tip: v.Main.Tip, Files: []Entry{}}
	if v.Version.Fault != nil {
		list.InForce, list.Problem = v.Version.Commit, v.Version.Fault.Error()
	}
	return list, fs.WalkDir(files, ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && d.Type().IsRegular() && !config.IsSource(path) {
			list.Files = append(list.Files, entryOf(config, path))
		}
		return cmp.Or(err, ctx.Err())
	})
}

// A File is the text of one steering file, and if asked for, where each line came from.
type File struct {
	Entry
	Commit  gitops.Hash            `json:"commit"`
	Content string                 `json:"content"`
	Lines   []gitops.Hash          `json:"lines,omitempty"` // the commit that brought each line
	Origins map[gitops.Hash]Source `json:"origins,omitempty"`
}

// File reads a steering file of a commit, or of main's tip for "".
func (r *Reader) File(ctx context.Context, commit gitops.Hash, path string, blame bool) (*File, error) {
	v, files, config, err := r.configAt(ctx, commit)
	if err != nil {
		return nil, err
	}
	stored, err := files.File(path)
	if err != nil {
		return nil, err
	} else if !stored.Exists() || !stored.Mode.IsRegular() || config.IsSource(path) {
		return nil, proposals.Refuse(proposals.ErrNotFound,
			"%.200q is not a playbook, a skill, a memory, an instruction file or the settings", path)
	}
	f := &File{Entry: entryOf(config, path), Commit: files.Commit, Origins: map[gitops.Hash]Source{}}
	if f.Content, err = configs.DecodeText(path, stored.Data); err != nil {
		return nil, proposals.Refuse(proposals.ErrInvalid, "%v", err)
	}
	if blame && f.Content != "" && !texts.IsUTF16(stored.Data) { // git counts the lines of UTF-16 differently
		f.Lines, err = v.Repo.BlameAll(ctx, files.Commit, path)
	}
	if len(f.Lines) == 0 {
		return f, err
	}
	sourceOf := sourceFinder(ctx, v)
	for _, commit := range f.Lines {
		if _, known := f.Origins[commit]; !known {
			source, failure := sourceOf(commit)
			f.Origins[commit], err = source, errors.Join(err, failure)
		}
	}
	return f, err
}
