package precheck

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"assent/configs"
	"assent/critic/secret"
)

// A File is one version of a file.
type File struct {
	Exists bool
	Mode   fs.FileMode
	Data   []byte
}

// A Change is what happens to one path.
type Change struct {
	Path     string
	Old, New File
}

// A Base is main, as the gate sees it. One Base serves any number of proposals.
type Base struct {
	// Before is main's own files, loaded without the environment.
	Before *configs.Config
	// Rules is the version in force, which every change is judged by. It is an
	// older one while main does not load.
	Rules *configs.Config
}

// A Proposal is a change and all that it is judged by. It is not safe for
// concurrent use.
type Proposal struct {
	Base
	Changes              []Change
	Alongside            []Change // made with Changes and not judged; text may have moved there
	Title, Justification string
	Ignored              []string        // the paths among Changes that git ignores
	Filtered             []string        // those that git passes through a filter, such as git-crypt or LFS
	Secrets              *secret.Scanner // may be nil
	Signed               []string        // the paths whose change an approver has signed, and so made their own
	IsRevert             bool            // the owner's revert, which may delete text
	IsRange              bool            // many commits, so there is no limit on the number of files

	after  *configs.Config
	whole  *configs.Config // the rules, over the files as Changes and Alongside leave them
	edited []*Edit
}

// After returns the home as it would be with the change made.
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

// IsActive reports whether path is the active playbook, before or after.
func (p *Proposal) IsActive(path string) bool {
	return path == p.Rules.Active.Path || path == p.Before.Active.Path || path == p.After().Active.Path
}

// Touches reports whether the proposal changes path.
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

// SettingsBefore returns what main's settings say or, if they cannot be read,
// what they last said.
func (p *Proposal) SettingsBefore() configs.Settings {
	if p.Before.Settings.Unread {
		return configs.LoadFiles(p.Rules.FS).Settings
	}
	return p.Before.Settings
}

// Steers reports whether a file steers the assistant or another agent, before or after the change.
func (p *Proposal) Steers(file string) bool { return !p.Rules.IsSource(file) || p.Reaches(file) }

// Reaches reports whether an instruction file brings a file into force, before or after the change.
func (p *Proposal) Reaches(file string) bool {
	if p.Rules.Reaches(file) != configs.Unreached {
		return true
	}
	if p.whole == nil {
		all := slices.Concat(p.Changes, p.Alongside)
		mayReach := func(c Change) bool {
			return p.Rules.IsInstruction(c.Path) || p.Rules.Reaches(c.Path) != configs.Unreached
		}
		if p.whole = p.Rules; slices.ContainsFunc(all, mayReach) {
			p.whole = p.Rules.WithFS(Overlay(p.Before.FS, all))
		}
	}
	return p.whole.Reaches(file) != configs.Unreached
}

// Edits returns the changes, with their lines.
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

// folders returns the folders above a file, except a skill's own, which may be
// called anything.
func folders(file string) []string {
	dirs := strings.Split(file, "/")
	if dirs = dirs[:len(dirs)-1]; len(dirs) > 1 && dirs[0] == "skills" {
		return slices.Delete(dirs, 1, 2)
	}
	return dirs
}
