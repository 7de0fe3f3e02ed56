package guard_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"assent/daemon/guard"
	"assent/daemon/guard/hooks"
	"assent/gitops/gittest"

	. "assent/daemon/daemontest"
)

// inOwnHome gives a test a user's home of its own, with assent on its PATH.
func inOwnHome(t *testing.T) gittest.Repo {
	home := gittest.Repo{T: t, Dir: t.TempDir()}
	home.Write("bin/assent", "#!/bin/sh\n")
	t.Setenv("HOME", home.Dir)
	t.Setenv("PATH", os.Getenv("PATH")+":"+home.Dir+"/bin")
	if err := os.Chmod(home.Dir+"/bin/assent", 0o755); err != nil {
		t.Fatal(err)
	}
	return home
}

func TestInstallingCanBeRepeatedAndUninstallingRestoresEveryByte(t *testing.T) {
	home := inOwnHome(t)
	users := map[string]string{".gemini/settings.json": "{}", ".hermes/config.yaml": "hooks: {}\nmodel: x # mine\n"}
	for path, text := range users {
		home.Write(path, text)
	}
	r := gittest.New(t, ".claude/settings.json", "\ufeff{\r\n\t\"model\": \"x\" // mine\r\n}\r\n")
	first := r.Tip("HEAD")
	for round := range 2 {
		setup, err := guard.Install(t.Context(), r.Dir, hooks.All)
		if err != nil || (len(setup.Changed) == 0) != (round == 1) || r.Git("status", "--porcelain") != "" {
			t.Fatalf("round %d: %+v, %v\n%s", round, setup, err, r.Git("status", "--porcelain"))
		}
	}
	if got := r.Git("ls-files", "assent.yaml", "playbooks", "memory", "*local*"); got != "" {
		t.Errorf("it has committed %s", got)
	}
	_, err := guard.Uninstall(t.Context(), r.Dir, nil)
	if err != nil || r.Git("diff", first)+r.Git("status", "-s", "--ignored") != "" {
		t.Errorf("%v\n%s%s", err, r.Git("diff", first), r.Git("status", "-s", "--ignored"))
	}
	for path, text := range users {
		if home.Read(path) != text {
			t.Errorf("%s is now %q", path, home.Read(path))
		}
	}
}

func TestInstallingCommitsNoWorkOfTheOwnersAndChangesNothingIfAFileIsBroken(t *testing.T) {
	t.Parallel()
	r := gittest.New(t, "AGENTS.md", rules, ".claude/settings.json", "{}\n")
	r.Git("switch", "-qc", "topic")
	r.Write(".claude/settings.json", "{broken")
	if _, err := guard.Install(t.Context(), r.Dir, nil); r.Git("status", "--porcelain") != " M .claude/settings.json" {
		t.Errorf("it has left %s", r.Git("status", "--porcelain"))
	} else {
		Mentions(t, err, ".claude/settings.json", "not a JSON object")
	}
	r.Write(".claude/settings.json", `{"model": "mine"}`)
	setup, err := guard.Install(t.Context(), filepath.Join(r.Dir, ".claude"), nil)
	const want = "[.codex/hooks.json] [.claude/settings.json] main\n"
	if err != nil || fmt.Sprintln(setup.Committed, setup.Uncommitted, setup.Home.Branch) != want {
		t.Errorf("%+v, %v", setup, err)
	}
}

func TestATeammateWithoutAssentIsToldAndNotLockedOut(t *testing.T) {
	p := newProject(t)
	settings := Decode[struct {
		Hooks map[string][]struct{ Hooks []struct{ Command string } }
	}](t, p.Read(".claude/settings.json"))
	for event, groups := range settings.Hooks {
		out, err := exec.Command("sh", "-c", groups[0].Hooks[0].Command).CombinedOutput()
		isTold := strings.Contains(string(out), "assent guard install")
		if err != nil || isTold != (event == "SessionStart") {
			t.Errorf("%s: %s, %v", event, out, err)
		}
	}
}

func TestTheStatusSaysWhatKeepsTheGuardFromBeingInForce(t *testing.T) {
	home, r := inOwnHome(t), gittest.New(t)
	if _, err := guard.Install(t.Context(), r.Dir, hooks.All); err != nil {
		t.Fatal(err)
	}
	inForce := func() (names, faults string) {
		agents, err := guard.Agents(t.Context(), r.Dir)
		for _, a := range agents {
			if a.InForce {
				names += a.Name + " "
			} else {
				faults += a.Fault()
			}
		}
		return names + fmt.Sprint(err), faults
	}
	if names, faults := inForce(); names != "claude opencode cursor <nil>" {
		t.Errorf("%s\n%s", names, faults)
	}
	home.Write(".gemini/trustedFolders.json", JSON(object{r.Dir: "TRUST_FOLDER"}))
	home.Write(".copilot/config.json", "// state\n"+JSON(object{"trustedFolders": []string{r.Dir}}))
	home.Write(".hermes/config.yaml", home.Read(".hermes/config.yaml")+"hooks_auto_accept: true\n")
	home.Write(".openclaw/openclaw.json", `{"plugins": {"entries": {"assent": {"enabled": true}}}}`)
	home.Write(".claude/settings.json", `{"disableAllHooks": true}`)
	r.Write(".cursor/hooks.json", "{}")
	names, faults := inForce()
	Mentions(t, faults, "disableAllHooks", "/hooks", "lacks the hook")
	if names != "gemini opencode copilot hermes openclaw <nil>" {
		t.Error(names)
	}
}

func TestOfAnAgentsOwnFolderOnlyWhatSteersItEntersGit(t *testing.T) {
	home := inOwnHome(t)
	for folder, files := range map[string][2]string{
		".claude": {
			"CLAUDE.md projects/a/memory/MEMORY.md settings.json skills/a/SKILL.md",
			".credentials.json projects/a/chat.jsonl history.jsonl plugins/cache/a/CLAUDE.md skills/a/.env " +
				"skills/a/.netrc skills/a/credentials.json skills/a/.git-credentials",
		},
		".hermes": {"SOUL.md config.yaml memories/USER.md skills/a/SKILL.md", ".env auth.json state.db skills/.hub/a"},
		".openclaw/workspace": {
			".openclaw/extensions/assent/index.js .openclaw/extensions/assent/openclaw.plugin.json " +
				"AGENTS.md SOUL.md memory/today.md", "downloads/a.pdf downloads/AGENTS.md",
		},
	} {
		r := gittest.Repo{T: t, Dir: filepath.Join(home.Dir, folder)}
		for path := range strings.FieldsSeq(files[0] + " " + files[1]) {
			if !strings.HasPrefix(path, ".openclaw") {
				r.Write(path, map[bool]string{true: "a: b\n", false: "{}\n"}[path == "config.yaml"])
			}
		}
		r.Write("skills/leaky/SKILL.md", Key)
		setup, err := guard.Install(t.Context(), r.Dir, nil)
		if err != nil {
			t.Fatal(err)
		}
		r.Git("add", "-A")
		got := strings.Join(strings.Fields(r.Git("ls-files")), " ")
		if got != files[0] || !slices.Contains(setup.LeftOut, "skills/leaky/SKILL.md") {
			t.Errorf("%s: git has %s, and %v is left out", folder, got, setup.LeftOut)
		}
	}
	p := project{Repo: gittest.Repo{T: t}, agent: "claude"}.in(filepath.Join(home.Dir, ".claude"))
	p.Dir = t.TempDir() // where the agent works
	p.expectSilence(p.write("~/.claude/todos/a.json", "{}") + p.write("CLAUDE.md", "x"))
	Mentions(t, p.write("~/.claude/projects/b/memory/MEMORY.md", "x\n"), "proposal 1",
		home.Dir+"/.claude/projects/b/memory/MEMORY.md steers", "`assent approve --home "+home.Dir+"/.claude`")
	Mentions(t, p.shell("echo y >>~/.claude/CLAUDE.md"), "proposal 2")
	p.edit("~/.claude/settings.json", `"hooks": {`, `"disableAllHooks": true, "hooks": {`)
	if !p.proposal(3).HasDanger() {
		t.Errorf("%+v", p.proposal(3))
	}
}

func TestAnAssistantsHomeCanBeGuardedAndStaysOne(t *testing.T) {
	t.Parallel()
	r := New(t)
	p := guarded(r.Repo, "claude")
	Mentions(t, p.write("playbooks/new.md", "New.\n"), "proposal 1")
	Mentions(t, p.shell("echo x >>memory/MEMORY.md"), "proposal 2")
	if p.expect("pending +New.", "pending +x"); p.Home.Guards != "" {
		t.Errorf("it now guards a %s", p.Home.Guards)
	}
}

func TestTheHooksThatNameAMovedRepositoryGoButThoseOfACopysOriginalStay(t *testing.T) {
	home, r := inOwnHome(t), gittest.New(t)
	guarded(r, "hermes")
	home.Write(".hermes/config.yaml", home.Read(".hermes/config.yaml")+"model: x\n")
	settings, copied, moved := home.Read(".hermes/config.yaml"), t.TempDir(), t.TempDir()+"/moved"
	if err := os.CopyFS(copied, os.DirFS(r.Dir)); err != nil {
		t.Fatal(err)
	}
	if _, err := guard.Uninstall(t.Context(), copied, nil); err != nil || home.Read(".hermes/config.yaml") != settings {
		t.Errorf("%v\n%s", err, home.Read(".hermes/config.yaml"))
	}
	if err := os.Rename(r.Dir, moved); err != nil {
		t.Fatal(err)
	}
	_, err := guard.Uninstall(t.Context(), moved, nil)
	if got := home.Read(".hermes/config.yaml"); err != nil || got != "model: x\n" {
		t.Errorf("%v\n%s", err, got)
	}
}
