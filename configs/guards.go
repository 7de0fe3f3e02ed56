package configs

import (
	"io/fs"
	"path"
	"strings"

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
	c.Guards = g
	c.others = func() ([]Playbook, Problems) { return nil, nil }
	c.skills = func() []Skill { return nil }
	c.Settings.Critic.Enabled = c.Settings.Critic.Enabled && c.Settings.CriticEndpoint().IsNamed()
	return c
}

// agentPath returns the path by which the agents' table knows a file, such as .claude/x if the home is .claude.
func (c *Config) agentPath(file string) string {
	if c.Guards.IsFolder() {
		return path.Join(string(c.Guards), file)
	}
	return file
}

// IsInstruction reports whether file instructs or configures another agent, as CLAUDE.md does: the built-in list or
// the setting instructions matches it, and the setting not_instructions does not.
func (c *Config) IsInstruction(file string) bool {
	name := c.agentPath(file)
	if c.Guards.IsFolder() && strings.Contains(file, "/") && !agents.IsInFolder(name) {
		return false // the rest of the folder is the agent's state, and has copies of other people's files
	}
	isNamed := Match(agents.SteeringGlobs(), name) || Match(c.Settings.Instructions, name)
	return isNamed && !Match(c.Settings.NotInstructions, name) && !agents.IsState(name)
}

// Reading returns the agent that reads file as its settings, or nil.
func (c *Config) Reading(file string) *agents.Agent { return agents.BySettingsFile(c.agentPath(file)) }

// Loading returns the agent that loads file as code, such as a plugin, or nil.
func (c *Config) Loading(file string) *agents.Agent { return agents.ByPluginFile(c.agentPath(file)) }

// IsOptional reports whether a file has the settings of one sub-agent or profile.
func (c *Config) IsOptional(file string) bool { return agents.IsOptional(c.agentPath(file)) }
