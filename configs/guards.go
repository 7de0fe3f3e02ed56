package configs

import (
	"io/fs"
	"path"
	"strings"
	"sync"

	"assent/configs/agents"
)

// Guards says what a home holds if it has no assistant: a [Project], or else the agent's own
// folder that it is, such as ".claude". It is empty for an assistant's home.
type Guards string

// Project is any repository that agents work in.
const Project Guards = "project"

// IsFolder reports whether the home is an agent's own folder.
func (g Guards) IsFolder() bool { return g != "" && g != Project }

// Load reads such a home, with the environment's overrides. One with no assistant
// has no playbooks, and has a critic only if its settings name a model.
func (g Guards) Load(fsys fs.FS) *Config {
	if g == "" {
		return Load(fsys)
	}
	c := loadSettingsOf(fsys, true)
	c.Guards, c.others = g, sync.OnceValues(func() ([]Playbook, Problems) { return nil, nil })
	c.Settings.Critic.Enabled = c.Settings.Critic.Enabled && c.Settings.CriticEndpoint().IsNamed()
	return c
}

// placed returns a file's path as the table of agents knows it.
func (c *Config) placed(file string) string {
	if c.Guards.IsFolder() {
		return path.Join(string(c.Guards), file)
	}
	return file
}

// builtInInstructions are the globs of the steering files of every agent that assent knows.
var builtInInstructions = sync.OnceValue(agents.SteeringGlobs)

// IsInstruction reports whether a file is one of another agent's steering files: the built-in
// list or the setting instructions names it, and not_instructions does not.
func (c *Config) IsInstruction(file string) bool {
	placed := c.placed(file)
	if c.Guards.IsFolder() && strings.Contains(file, "/") && !agents.IsInFolder(placed) {
		return false // the rest of the folder is the agent's state, and has copies of other people's files
	}
	isNamed := Match(builtInInstructions(), placed) || Match(c.Settings.Instructions, placed)
	return isNamed && !Match(c.Settings.NotInstructions, placed) && !agents.IsState(placed)
}

// Reading returns the agent whose settings a file is, if any.
func (c *Config) Reading(file string) *agents.Agent { return agents.BySettingsFile(c.placed(file)) }

// Loading returns the agent that loads a file as a program, if one does.
func (c *Config) Loading(file string) *agents.Agent { return agents.ByPluginFile(c.placed(file)) }

// IsOptional reports whether a file has the settings of one sub-agent or profile.
func (c *Config) IsOptional(file string) bool { return agents.IsOptional(c.placed(file)) }
