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

// settings is the content of one settings file. It is empty if the file is missing or does not parse.
type settings struct {
	file string
	agents.Values
}

func readSettings(dir, name string) settings {
	file := filepath.Join(dir, name)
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

func claudeSteps(_ context.Context, h Hook, dir string) []string {
	return switchedOff("disableAllHooks", true, readSettings(h.Dir(), "settings.json"),
		readSettings(dir, ".claude/settings.json"), readSettings(dir, ".claude/settings.local.json"))
}

func codexSteps(ctx context.Context, h Hook, dir string) []string {
	users := readSettings(h.Dir(), "config.toml")
	steps := switchedOff("features.hooks", false, users, readSettings(dir, ".codex/config.toml"))
	trusted, _ := users.At("hooks", "state").(map[string]any)
	if len(steps) == 0 && (len(trusted) == 0 || !codexTrusts(ctx, h, dir)) {
		return []string{"start `codex` in " + dir + ", trust the folder, and trust assent's hooks under /hooks. " +
			"Until then it skips them without a word"}
	}
	return steps
}

// codexTrusts asks `codex app-server` whether it trusts assent's hooks, since only Codex can compute their trust hash.
func codexTrusts(ctx context.Context, h Hook, dir string) bool {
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
		{"id": 2, "method": "hooks/list", "params": object{"cwds": []string{dir}}},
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
			if strings.HasSuffix(hook.Command, h.command()) && hook.Enabled && hook.TrustStatus == "trusted" {
				running++
			}
		}
	}
	return running >= len(h.format.(jsonFormat).events())
}

type codexHook struct {
	Command, TrustStatus string
	Enabled              bool
}

func geminiSteps(_ context.Context, h Hook, dir string) []string {
	users := readSettings(h.Dir(), "settings.json")
	steps := switchedOff("hooksConfig.enabled", false, users, readSettings(dir, ".gemini/settings.json"))
	isTrusted := h.Home != "" || users.At("security", "folderTrust", "enabled") == false ||
		os.Getenv("GEMINI_CLI_TRUST_WORKSPACE") == "true"
	for top, trust := range readSettings(h.Dir(), "trustedFolders.json").Values {
		isTrusted = isTrusted || trust == "TRUST_FOLDER" && IsUnder(top, dir) ||
			trust == "TRUST_PARENT" && IsUnder(filepath.Dir(top), dir)
	}
	if !isTrusted {
		steps = append(steps, "start `gemini` in "+dir+", and trust the folder")
	}
	return steps
}

func copilotSteps(_ context.Context, h Hook, dir string) []string {
	users, state := readSettings(h.Dir(), "settings.json"), readSettings(h.Dir(), "config.json")
	steps := switchedOff("disableAllHooks", true, users, state,
		readSettings(dir, ".github/copilot/settings.json"), readSettings(dir, ".github/copilot/settings.local.json"))
	folders, _ := state.At("trustedFolders").([]any)
	if h.Home == "" && !slices.ContainsFunc(folders, func(top any) bool { return IsUnder(fmt.Sprint(top), dir) }) {
		steps = append(steps, "start `copilot` in "+dir+", and trust the folder for good")
	}
	return steps
}

const hermesConsents = "shell-hooks-allowlist.json"

func hermesSteps(_ context.Context, h Hook, _ string) []string {
	consents, _ := readSettings(h.Dir(), hermesConsents).At("approvals").([]any)
	consents = slices.DeleteFunc(consents, func(consent any) bool {
		entry, _ := consent.(map[string]any)
		return entry["command"] != h.command()
	})
	acceptsAll := readSettings(h.Dir(), "config.yaml").At("hooks_auto_accept") == true
	if len(consents) < len(h.format.(yamlFormat)) && !acceptsAll {
		return []string{"start `hermes` on a terminal, and allow assent's three hooks when it asks"}
	}
	return nil
}

func openclawSteps(_ context.Context, h Hook, _ string) []string {
	users := readSettings(h.Dir(), "openclaw.json")
	if users.At("plugins", "entries", "assent", "enabled") != true {
		return []string{"run `openclaw plugins enable assent`, and restart its gateway"}
	}
	return switchedOff("plugins.enabled", false, users)
}
