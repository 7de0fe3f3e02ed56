package agents

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

// examples returns a path that each glob matches, in each of the folders.
func examples(folders, globs []string) (paths []string) {
	for _, folder := range folders {
		for _, glob := range globs {
			paths = append(paths, path.Join(folder, strings.NewReplacer("**/", "", "*", "x").Replace(glob)))
		}
	}
	return paths
}

// steers is the rule that configs applies: state wins over the steering globs.
func steers(file string) bool { return IsSteering(file) && !IsState(file) }

func eachAgent(t *testing.T, check func(*testing.T, *Agent)) {
	t.Helper()
	for _, a := range All {
		t.Run(a.Name, func(t *testing.T) { check(t, a) })
	}
}

func TestEveryAgentHasANameATitleAndFoldersOfItsOwn(t *testing.T) {
	t.Parallel()
	taken := map[string]bool{}
	eachAgent(t, func(t *testing.T, a *Agent) {
		hasFiles := len(a.Folders)+len(a.Files) > 0
		if Named(a.Name) != a || a.Name != strings.ToLower(a.Name) || !hasFiles || len(a.Powers) == 0 {
			t.Errorf("the row is incomplete: %+v", a)
		}
		for _, name := range slices.Concat([]string{"name " + a.Name, "title " + a.Title}, a.Folders, a.Files) {
			if taken[name] || strings.HasSuffix(name, " ") {
				t.Errorf("%q is empty, or is listed twice", name)
			}
			taken[name] = true
		}
		for _, folder := range a.Folders {
			if !IsFolder(folder) {
				t.Errorf("%s is not known as a folder", folder)
			}
		}
	})
}

func TestEveryGlobOfFilesIsValid(t *testing.T) {
	t.Parallel()
	eachAgent(t, func(t *testing.T, a *Agent) {
		inside := slices.Concat(a.Folders, a.steering(), a.State, a.ProfileFiles, a.Downloaded, a.SelfWritten)
		for _, glob := range slices.Concat(a.Files, inside) {
			if !doublestar.ValidatePattern(glob) || glob != path.Clean(glob) || path.IsAbs(glob) {
				t.Errorf("%q is not a clean, relative glob", glob)
			}
		}
		for _, glob := range inside {
			if strings.ContainsAny(glob, "{,}") {
				t.Errorf("%q has alternatives, which .git/info/exclude cannot express", glob)
			}
		}
	})
}

func TestEveryPowerIsCompleteAndEveryGlobOfKeysIsValid(t *testing.T) {
	t.Parallel()
	documented := strings.Fields("permissions tools hook mcp redirect sandbox trust environment prohibition")
	for _, a := range append(slices.Clip(All), FrontMatter) {
		keys := a.FileKeys + " " + a.PromptKeys + " " + a.ProfileKeys
		for _, p := range a.Powers {
			if !slices.Contains(documented, p.Rule) || p.Could == "" || p.keys == "" || p.compare == nil {
				t.Errorf("%s: incomplete: %+v", a.Title, p)
			}
			keys += " " + p.keys
		}
		for glob := range strings.FieldsSeq(keys) {
			if !doublestar.ValidatePattern(glob) || strings.Contains(glob, "/") {
				t.Errorf("%s: %q is not a glob of dotted keys", a.Title, glob)
			}
		}
	}
}

func TestEveryListedSteeringFileSteersInAnyFolder(t *testing.T) {
	t.Parallel()
	eachAgent(t, func(t *testing.T, a *Agent) {
		for _, file := range examples([]string{"."}, a.Files) {
			if !steers(file) {
				t.Errorf("%s does not steer", file)
			}
		}
		for _, file := range examples(a.Folders, a.steering()) {
			for _, variant := range []string{file, "web/app/" + file, strings.ToUpper(file)} {
				if !steers(variant) || !IsInFolder(variant) {
					t.Errorf("%s does not steer", variant)
				}
			}
		}
	})
}

func TestStateNeverSteersUnlessItIsMemory(t *testing.T) {
	t.Parallel()
	eachAgent(t, func(t *testing.T, a *Agent) {
		for _, file := range examples(a.Folders, a.State) {
			if steers(file) || steers(file+"/AGENTS.md") || BySettingsFile(file) != nil || ByPluginFile(file) != nil {
				t.Errorf("%s is state, and steers", file)
			}
		}
		for _, folder := range examples(a.Folders, a.Memory) {
			if !steers(folder + "/notes.md") {
				t.Errorf("%s is memory, and does not steer", folder)
			}
		}
	})
}

func TestEveryListedSettingsFileAndPluginBelongsToItsAgent(t *testing.T) {
	t.Parallel()
	sample := map[string]string{
		".json": `{"a": 1}`, ".jsonc": `{"a": 1}`, ".toml": "a = 1", ".yaml": "a: 1", ".env": "a=1",
		".rules": `prefix_rule(["a"])`,
	}
	eachAgent(t, func(t *testing.T, a *Agent) {
		files := examples([]string{"."}, a.Files)
		files = slices.DeleteFunc(files, func(file string) bool { return !strings.HasPrefix(path.Ext(file), ".json") })
		for _, file := range append(files, examples(a.Folders, a.Settings)...) {
			if values, err := Parse(file, sample[path.Ext(file)]); BySettingsFile(file) != a || len(values) == 0 {
				t.Errorf("%s is not read as the agent's settings: %v", file, err)
			}
		}
		for _, file := range examples(a.Folders, a.ProfileFiles) {
			if BySettingsFile(file) != a || !IsOptional(file) {
				t.Errorf("%s is not read as a profile", file)
			}
		}
		for _, folder := range examples(a.Folders, a.Plugins) {
			if ByPluginFile(folder+"/a/index.js") != a {
				t.Errorf("%s is not known to hold plugins", folder)
			}
		}
	})
}
