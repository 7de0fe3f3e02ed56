package precheck

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"assent/configs"
	"assent/critic/secret"
)

type File struct {
	Exists bool
	Mode   fs.FileMode
	Data   []byte
}

// A Change is the old and the new version of the file at Path.
type Change struct {
	Path     string
	Old, New File
}

// A Proposal is a set of changes, with everything needed to judge it. It is not safe for concurrent use.
type Proposal struct {
	// Before is main's own files, loaded without the environment.
	Before *configs.Config
	// Rules is the configuration in force. It is from an older commit if main's configuration does not load.
	Rules *configs.Config

	Changes              []Change
	Alongside            []Change // made together with Changes but not judged. Text may have moved there
	Title, Justification string
	Ignored              []string        // the paths among Changes that git ignores
	Filtered             []string        // the paths that git passes through a filter, such as git-crypt or LFS
	Secrets              *secret.Scanner // nil finds only well-known key formats
	Signed               []string        // the paths whose change an approver has signed
	IsRevert             bool            // the owner is reverting a proposal, so text may be deleted
	IsRange              bool            // a range of commits, as in `assent check`, so any number of files is allowed
	IsForPlace           bool            // it is for one of the guard's places, where the owner can undo anything

	after  *configs.Config
	whole  *configs.Config // Rules, applied to the files with both Changes and Alongside made
	edited []*Edit
}

// After returns the home's configuration as it would load with the change made.
func (p *Proposal) After() *configs.Config {
	if p.after == nil {
		p.after = p.Before
		if slices.ContainsFunc(p.Changes, func(c Change) bool { return affectsLoading(c.Path) }) {
			p.after = configs.LoadFiles(Overlay(p.Before.FS, p.Changes))
		}
	}
	return p.after
}

func affectsLoading(path string) bool {
	_, isPlaybook := configs.PlaybookName(path)
	return isPlaybook || path == configs.SettingsPath || path == configs.PinnedPath
}

// IsActive reports whether path is the active playbook, before or after the change.
func (p *Proposal) IsActive(path string) bool {
	return path == p.Rules.Active.Path || path == p.Before.Active.Path || path == p.After().Active.Path
}

func (p *Proposal) Touches(path string) bool {
	return slices.ContainsFunc(p.Changes, func(c Change) bool { return c.Path == path })
}

// ChangedSettings lists the settings whose loaded value the proposal changes.
// Text is not compared, since YAML has many ways to set a key unseen.
func (p *Proposal) ChangedSettings() []string {
	if !p.Touches(configs.SettingsPath) {
		return nil
	}
	before, after := p.SettingsBefore(), p.After().Settings
	return slices.DeleteFunc(configs.Keys(), func(key string) bool { return before.Value(key) == after.Value(key) })
}

// SettingsBefore returns main's settings or, if they do not parse, the last settings that loaded.
func (p *Proposal) SettingsBefore() configs.Settings {
	if p.Before.Settings.Unread {
		return configs.LoadFiles(p.Rules.FS).Settings
	}
	return p.Before.Settings
}

// Steers reports whether a file steers the assistant or another agent, before or after the change.
func (p *Proposal) Steers(file string) bool { return !p.Rules.IsSource(file) || p.Reaches(file) }

// Reaches reports whether an instruction file imports, links to or runs file, before or after the change.
func (p *Proposal) Reaches(file string) bool {
	if p.Rules.Reaches(file) != configs.Unreached {
		return true
	}
	if p.whole == nil {
		all := slices.Concat(p.Changes, p.Alongside)
		mayReach := func(c Change) bool {
			return p.Rules.IsInstruction(c.Path) || p.Rules.Reaches(c.Path) != configs.Unreached
		}
		p.whole = p.Rules
		if slices.ContainsFunc(all, mayReach) {
			p.whole = p.Rules.WithFS(Overlay(p.Before.FS, all))
		}
	}
	return p.whole.Reaches(file) != configs.Unreached
}

func (p *Proposal) Edits() []*Edit {
	if p.edited == nil {
		p.edited = newEdits(p.Changes)
	}
	return p.edited
}

// isFixture reports whether a file is a test's input, which may be wrong on purpose.
func isFixture(file string) bool {
	isData := slices.Contains([]string{".json", ".yaml", ".yml", ".toml", ".txt"}, path.Ext(file))
	return slices.ContainsFunc(folders(file), func(dir string) bool {
		return dir == "testdata" || strings.Contains(dir, "fixtures") || isData && (dir == "test" || dir == "tests")
	})
}

// folders returns the names of a file's parent folders. It leaves out a skill's own folder, which may have any name.
func folders(file string) []string {
	dirs := strings.Split(file, "/")
	dirs = dirs[:len(dirs)-1]
	if len(dirs) > 1 && dirs[0] == "skills" {
		return slices.Delete(dirs, 1, 2)
	}
	return dirs
}
