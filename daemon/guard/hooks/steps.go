package hooks

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"assent/configs"
	"assent/configs/agents"
)

// assent never makes an agent trust a folder or a hook. It reads the agent's settings, and tells the owner what to do.

// SetupSteps returns what the owner must still do, such as trust the hook, before an agent runs it. With a project's
// dir, it returns only the further steps that this project needs.
func (u User) SetupSteps(ctx context.Context, a *Adapter, dir string) (steps []string) {
	if a.steps == nil {
		return nil
	}
	for _, folder := range u.FoldersOf(a) {
		steps = append(steps, a.steps(ctx, setup{a.hooksIn(folder, a.FolderFiles)[0], folder, dir})...)
	}
	return steps
}

// A setup is an agent's hook, with the folders whose settings decide whether it runs.
type setup struct {
	Hook
	folder, project string
}

// read returns the settings that count: the given file of the agent's folder, or else the given files of the project.
func (s setup) read(users string, projects ...string) (all []settings) {
	if s.project == "" {
		return []settings{readSettings(s.folder, users)}
	}
	for _, name := range projects {
		all = append(all, readSettings(s.project, name))
	}
	return all
}

// settings is the content of one settings file. It is empty if the file is missing or does not parse.
type settings struct {
	file string
	agents.Values
}

func readSettings(dir, name string) settings {
	file := filepath.Join(dir, name)
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return settings{}
	}
	text, _ := configs.ReadText(os.DirFS(filepath.Dir(file)), filepath.Base(file))
	values, _ := agents.Parse(file, text)
	return settings{file, values}
}

// switchedOff returns a setup step for each file in which the dotted key has the value off, which disables all hooks.
func switchedOff(key string, off bool, files ...settings) (steps []string) {
	for _, s := range files {
		if s.At(strings.Split(key, ".")...) == off {
			steps = append(steps, fmt.Sprintf("take %s out of %s, since it switches every hook off", key, s.file))
		}
	}
	return slices.Compact(steps)
}

func claudeSteps(_ context.Context, s setup) []string {
	files := s.read("settings.json", ".claude/settings.json", ".claude/settings.local.json")
	return switchedOff("disableAllHooks", true, files...)
}

func codexSteps(ctx context.Context, s setup) []string {
	files := s.read("config.toml", ".codex/config.toml")
	if steps := switchedOff("features.hooks", false, files...); len(steps) > 0 || s.project != "" {
		return steps
	}
	if trusted, _ := files[0].At("hooks", "state").(map[string]any); len(trusted) == 0 || !codexTrusts(ctx, s) {
		return []string{"start `codex`, and trust assent's hooks under /hooks. Until then it skips them without a word"}
	}
	return nil
}

// codexTrusts asks `codex app-server` whether it trusts assent's hooks, since only Codex can compute their trust hash.
func codexTrusts(ctx context.Context, s setup) bool {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, "codex", "app-server")
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	cmd.WaitDelay = time.Second
	if inErr != nil || outErr != nil || cmd.Start() != nil {
		return false
	}
	context.AfterFunc(ctx, func() { _ = out.Close() })
	defer func() {
		_ = in.Close() // the server exits when its input ends
		_ = cmd.Wait()
	}()
	for _, request := range []object{
		{"id": 1, "method": "initialize", "params": object{"clientInfo": object{"name": "assent", "version": "1"}}},
		{"method": "initialized"},
		{"id": 2, "method": "hooks/list", "params": object{"cwds": []string{s.folder}}},
	} {
		_ = json.NewEncoder(in).Encode(request) // if the server has exited, the read below fails
	}
	var answer struct {
		ID     int
		Result struct{ Data []struct{ Hooks []codexHook } }
	}
	for lines := json.NewDecoder(out); answer.ID != 2; {
		if lines.Decode(&answer) != nil {
			return false
		}
	}
	running := 0
	for _, folder := range answer.Result.Data {
		for _, hook := range folder.Hooks {
			isOurs := strings.Contains(hook.Command, s.command()) // on Windows it is not at the end
			if isOurs && hook.Enabled && hook.TrustStatus == "trusted" {
				running++
			}
		}
	}
	return running >= len(s.agent().HookEvents())
}

type codexHook struct {
	Command, TrustStatus string
	Enabled              bool
}

func geminiSteps(_ context.Context, s setup) []string {
	return switchedOff("hooksConfig.enabled", false, s.read("settings.json", ".gemini/settings.json")...)
}

func copilotSteps(_ context.Context, s setup) []string {
	files := s.read("settings.json", ".github/copilot/settings.json", ".github/copilot/settings.local.json")
	return switchedOff("disableAllHooks", true, append(files, s.read("config.json")...)...)
}

const hermesConsents = "shell-hooks-allowlist.json"

// hermesSteps checks that the owner has allowed the hook's very command line, as Hermes asks for each event.
func hermesSteps(_ context.Context, s setup) []string {
	config := readSettings(s.folder, "config.yaml")
	lines := slices.DeleteFunc(s.agent().Commands(config.Values), func(line string) bool { return !s.isRunBy(line) })
	consents, _ := readSettings(s.folder, hermesConsents).At("approvals").([]any)
	consents = slices.DeleteFunc(consents, func(consent any) bool {
		entry, _ := consent.(map[string]any)
		line, _ := entry["command"].(string)
		return !slices.Contains(lines, line)
	})
	if len(consents) >= len(s.format.(yamlFormat)) || config.At("hooks_auto_accept") == true || s.project != "" {
		return nil
	}
	command := "hermes"
	if filepath.Base(filepath.Dir(s.folder)) == s.profiles {
		command += " -p " + filepath.Base(s.folder)
	}
	return []string{"start `" + command + "` on a terminal, and allow assent's three hooks when it asks"}
}

func openclawSteps(_ context.Context, s setup) []string {
	files := s.read("openclaw.json")
	if len(files) > 0 && files[0].At("plugins", "entries", "assent", "enabled") != true {
		return []string{"run `openclaw plugins enable assent`, and restart its gateway"}
	}
	return switchedOff("plugins.enabled", false, files...)
}
