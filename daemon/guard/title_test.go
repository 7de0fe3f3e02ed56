package guard_test

import "testing"

func TestATitleSaysWhatChanges(t *testing.T) {
	const settings, top = ".claude/settings.json", "---\nname: tea\ndescription: Brews\n---\n"
	p := newProject(t, settings, `{"model": "small", "permissions": {"deny": ["Read(a)"]}}`,
		skill+"/SKILL.md", top+"Boil water.\n")
	for i, c := range []struct{ path, content, title string }{
		{"CLAUDE.md", rules + "- Use tabs.\n", "Add to CLAUDE.md: Use tabs."},
		{"CLAUDE.md", rules + "## Tests\n- Run them.\n", "Add 2 lines to CLAUDE.md: Tests"},
		{"CLAUDE.md", "# Rules\n\n- One.\n- Two.\n", "Remove from CLAUDE.md: Three."},
		{"CLAUDE.md", "# Rules\n\n- One.\n- Both.\n", "Replace 2 lines of CLAUDE.md: Both."},
		{"AGENTS.md", "# The shop\n\nIt sells tea.\n", "Add AGENTS.md: The shop"},
		{skill + "/SKILL.md", top + "Boil milk.\n", "Reword in tea/SKILL.md: Boil milk."},
		{skill + "2/SKILL.md", "---\nname: tea2\ndescription: Pours\n---\nPour.\n", "Add the skill tea2: Pours"},
		{settings, `{"model": "large", "permissions": {"deny": ["Read(a)"]}}`, "settings.json: set model to large"},
		{
			settings, `{"model": "small", "permissions": {"deny": []}}`,
			"settings.json: remove Read(a) from permissions.deny",
		},
		{
			settings, `{"permissions": {"deny": ["Read(a)", "Read(b)"]}}`,
			"settings.json: 2 changes; first, remove model",
		},
		{".mcp.json", `{"mcpServers": {"db": {"command": "db"}}}`, ".mcp.json: set mcpServers.db.command to db"},
	} {
		p.as("codex", c.title).write(c.path, c.content)
		if got := p.proposal(i + 1).Title; got != c.title {
			t.Errorf("the title is %q; want %q", got, c.title)
		}
	}
}
