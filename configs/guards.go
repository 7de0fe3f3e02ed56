package configs

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"assent/configs/agents"
)

// Guards says what a tree of files is, if it is not an assistant's home: the guard's home, a [Project], or else a part
// of an agent's own folder, such as ".claude". It is empty for an assistant's home.
type Guards string

const (
	// Machine is the guard's home, which keeps the proposals for every place where agents work.
	Machine Guards = "machine"
	// Project is a repository or a plain folder that agents work in.
	Project Guards = "project"
)

// IsFolder reports whether the tree is an agent's own folder, or is inside one.
func (g Guards) IsFolder() bool { return strings.HasPrefix(string(g), ".") }

// Load reads such a tree, with the environment's overrides. One with no assistant
// has no playbooks, and has a critic only if its settings name a model.
func (g Guards) Load(fsys fs.FS) *Config {
	if g == "" {
		return Load(fsys)
	}
	c := loadSettingsOf(fsys, true)
	c.Guards = g
	c.others = func() ([]Playbook, Problems) { return nil, nil }
	c.skills = func() []Skill { return nil }
	c.Settings.Critic.Enabled = c.Settings.Critic.Enabled && c.Settings.CriticEndpoint().IsNamed()
	return c
}

// A Place is a folder whose steering files the guard's home watches.
type Place struct {
	FS     fs.FS
	Guards Guards
	// Dirs has each way to write the folder's path at the start of a glob, such as /home/me/shop and ~/shop.
	Dirs []string
	// LoadedAs maps each file or folder that a symbolic link leads to from outside, to the link's name there.
	LoadedAs map[string]string
}

// ForPlace returns the rules for a place: the settings of c, which is the guard's home, over the place's files.
//
// A place cannot loosen the guard. Its own assent.yaml can only add to instructions and locked.
func (c *Config) ForPlace(p Place) *Config {
	rules := *c
	rules.FS, rules.Guards, rules.loadedAs, rules.folders = p.FS, p.Guards, p.LoadedAs, &folderCache{}
	s := &rules.Settings
	s.Instructions, s.NotInstructions = p.globs(s.Instructions), p.globs(s.NotInstructions)
	s.Locked, s.Source.Enabled, s.Unread = p.globs(s.Locked), "false", false
	if _, err := fs.Lstat(p.FS, SettingsPath); err == nil {
		own := loadSettingsOf(p.FS, false)
		s.Instructions = append(s.Instructions, own.Settings.Instructions...)
		s.Locked = append(s.Locked, own.Settings.Locked...)
		s.Unread, rules.PlaceProblems = own.Settings.Unread, own.Problems
	}
	return &rules
}

// globs returns those of the home's globs that count in the place. One that starts with a folder's whole path counts
// only there, and any other counts in every place.
func (p Place) globs(all []string) (here []string) {
	for _, glob := range all {
		if !path.IsAbs(glob) && !strings.HasPrefix(glob, "~/") && !strings.Contains(glob, ":/") {
			here = append(here, glob)
		}
		for _, dir := range p.Dirs {
			if rest, ok := strings.CutPrefix(glob, dir+"/"); ok {
				here = append(here, rest)
			}
		}
	}
	return slices.Compact(here)
}

// AgentPath returns the name under which agents load a file, such as .claude/x if the tree is the folder .claude.
func (c *Config) AgentPath(file string) string {
	for top := file; len(c.loadedAs) > 0; top = path.Dir(top) {
		if name, ok := c.loadedAs[top]; ok && top == "." {
			return path.Join(name, file)
		} else if ok {
			return name + strings.TrimPrefix(file, top)
		} else if top == path.Dir(top) {
			break
		}
	}
	if c.Guards.IsFolder() {
		return path.Join(string(c.Guards), file)
	}
	return file
}

// IsInstruction reports whether file instructs or configures another agent, as CLAUDE.md does: the built-in list or
// the setting instructions matches it, and the setting not_instructions does not.
func (c *Config) IsInstruction(file string) bool {
	name := c.AgentPath(file)
	if c.Guards.IsFolder() && strings.Contains(file, "/") && !agents.IsInFolder(name) {
		// The rest is the agent's state, with copies of other people's files.
		return Match(c.Settings.Instructions, name)
	}
	isNamed := agents.IsSteering(name) || Match(c.Settings.Instructions, name)
	return isNamed && !Match(c.Settings.NotInstructions, name) && !agents.IsState(name)
}

// Reading returns the agent that reads file as its settings, or nil.
func (c *Config) Reading(file string) *agents.Agent { return agents.BySettingsFile(c.AgentPath(file)) }

// Loading returns the agent that loads file as code, such as a plugin, or nil.
func (c *Config) Loading(file string) *agents.Agent { return agents.ByPluginFile(c.AgentPath(file)) }

// IsOptional reports whether a file has the settings of one sub-agent or profile.
func (c *Config) IsOptional(file string) bool { return agents.IsOptional(c.AgentPath(file)) }
