package configs

import (
	"slices"
	"testing"
	"testing/fstest"
)

func TestInstructionsAddsToTheBuiltInListAndNotInstructionsTakesFromIt(t *testing.T) {
	want := map[string]bool{
		".ruler/style.md": true, "CLAUDE.md": true, ".claude/settings.json": true, "docs/AGENTS.md": true,
		"test/fixtures/CLAUDE.md": false, ".ruler/cache/a.md": false, "README.md": false,
	}
	files := fstest.MapFS{SettingsPath: {
		Data: []byte("instructions: ['.ruler/**']\nnot_instructions: ['test/fixtures/**', .ruler/cache]\n"),
	}}
	for file := range want {
		files[file] = &fstest.MapFile{Data: []byte("{}")}
	}
	c := Project.Load(files)
	found := steeringFrom(c, ".", "docs", "test/fixtures")
	for file, steers := range want {
		if c.IsInstruction(file) != steers || slices.Contains(found, file) != steers {
			t.Errorf("%s: is one %v, and the search finds %v", file, c.IsInstruction(file), found)
		}
	}
}

func steeringFrom(c *Config, dirs ...string) (files []string) {
	for _, dir := range dirs {
		for _, top := range c.TopsFrom(dir, c.ReachedFrom(dir)) {
			files = append(files, c.SteeringUnder(top)...)
		}
	}
	return files
}
