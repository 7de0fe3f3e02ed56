package guard_test

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"strings"
	"testing"

	"assent/daemon/guard"
	"assent/daemon/guard/hooks"
	"assent/gitops/gittest"

	. "assent/daemon/daemontest"
)

// beforeInstall returns a user who has a project, and no guard yet.
func beforeInstall(t *testing.T, files ...string) project {
	user := gittest.Repo{T: t, Dir: t.TempDir()}
	p := project{Repo: user, user: user, agent: "claude"}.in("shop")
	p.Git("init", "-q")
	p.Commit(files...)
	return p
}

// filesIn returns the content of each file below dir, outside the guard's home.
func filesIn(dir string) map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, e fs.DirEntry, _ error) error {
		if name == ".assent-guard" {
			return fs.SkipDir
		} else if data, _ := os.ReadFile(dir + "/" + name); !e.IsDir() {
			files[name] = string(data)
		}
		return nil
	})
	return files
}

func TestInstallingTouchesNoProjectAndUninstallingRestoresEveryByte(t *testing.T) {
	t.Parallel()
	p := beforeInstall(t, ".claude/settings.json", "\ufeff{\r\n\t\"model\": \"x\" // mine\r\n}\r\n")
	p.user.Write(".gemini/settings.json", "{}")
	p.user.Write(".hermes/config.yaml", "hooks: {}\nmodel: x # mine\n")
	p.user.Write("dotfiles/claude.json", "{\"model\": \"mine\"}\n")
	p.run("mkdir ~/.claude; ln -s ~/dotfiles/claude.json ~/.claude/settings.json")
	all, projects := filesIn(p.user.Dir), filesIn(p.Dir)
	for round := range 2 {
		setup := p.install("", hooks.Names()...)
		if (len(setup.Changes) == 0) != (round == 1) || !maps.Equal(filesIn(p.Dir), projects) {
			t.Fatalf("round %d changes %d files\n%s", round, len(setup.Changes), p.Git("status", "-s"))
		}
	}
	if info := check(os.Stat(guard.HomeDir(p.user.Dir)))(t); info.Mode().Perm() != 0o700 {
		t.Errorf("the home has the mode %v", info.Mode())
	}
	p.start()
	p.install(p.Dir, hooks.Names()...)
	p.expectSilence(p.start())
	Mentions(t, p.Git("status", "-s"), " M .claude/settings.json", ".codex/")
	if p.Git("rev-list", "--count", "@") != "1" {
		t.Error("it has made a commit")
	}
	g := p.guard()
	check(0, g.Uninstall(t.Context(), check(g.PlanUninstall(t.Context(), nil, p.Dir))(t)))(t)
	after := filesIn(p.user.Dir)
	if delete(after, "shop/.git/index"); !maps.Equal(after, withoutKey(all, "shop/.git/index")) {
		t.Errorf("the files are\n%v\nand were\n%v", after, all)
	}
	p.expectListed()
}

func withoutKey(files map[string]string, key string) map[string]string {
	delete(files, key)
	return files
}

func TestInstallingChangesNothingIfAFileIsBroken(t *testing.T) {
	t.Parallel()
	p := beforeInstall(t)
	p.user.Write(".claude/settings.json", "{}")
	p.user.Write(".codex/hooks.json", "{broken")
	_, err := p.guard().PlanInstall(t.Context(), nil, "")
	Mentions(t, err, "nothing was changed", ".codex/hooks.json", "not a JSON object")
}

type claudeSettings struct {
	Hooks map[string][]struct{ Hooks []struct{ Command string } }
}

func TestSomeoneWithoutAssentIsToldAndNotLockedOut(t *testing.T) {
	p := newProject(t)
	settings := Decode[claudeSettings](t, p.user.Read(".claude/settings.json"))
	for event, groups := range settings.Hooks {
		cmd := exec.Command("sh", "-c", groups[0].Hooks[0].Command)
		cmd.Env = []string{"HOME=" + t.TempDir(), "PATH=" + t.TempDir()}
		out, err := cmd.CombinedOutput()
		isTold := strings.Contains(string(out), "assent guard install")
		if err != nil || isTold != (event == "SessionStart") {
			t.Errorf("%s: %s, %v", event, out, err)
		}
	}
}

func TestTheStatusSaysWhichAgentsReallyCallTheHookAndWhatIsNotCovered(t *testing.T) {
	p := beforeInstall(t, ".gemini/settings.json", `{"hooksConfig": {"enabled": false}}`)
	p.user.Write("bin/assent", "#!/bin/sh\n")
	check(0, os.Chmod(p.user.Dir+"/bin/assent", 0o755))(t)
	t.Setenv("PATH", os.Getenv("PATH")+":"+p.user.Dir+"/bin")
	p.install("", hooks.Names()...)
	inForce := func() (names, said string) {
		for _, a := range p.status().Agents {
			if said += a.String(); a.InForce {
				names += a.Name + " "
			}
		}
		return names, said
	}
	if names, said := inForce(); names != "claude gemini opencode cursor copilot " ||
		strings.Contains(said, "is guarded") {
		t.Errorf("%s\n%s", names, said)
	}
	p.as("gemini", "one").start()
	p.user.Write(".hermes/config.yaml", p.user.Read(".hermes/config.yaml")+"hooks_auto_accept: true\n")
	p.user.Write(".openclaw/openclaw.json", `{"plugins": {"entries": {"assent": {"enabled": true}}}}`)
	p.user.Write(".claude/settings.json", `{"disableAllHooks": true,`+p.user.Read(".claude/settings.json")[1:])
	p.user.Write(".cursor/hooks.json", "{}")
	names, said := inForce()
	Mentions(t, said, "disableAllHooks", "/hooks", "guard install cursor", "Gemini CLI is guarded. It last called")
	Mentions(t, JSON(p.status().Gaps), "Gemini CLI is not guarded in "+p.Dir+" until you take hooksConfig.enabled out")
	if names != "gemini opencode copilot hermes openclaw " {
		t.Error(names)
	}
}

func TestOnlyCommittedSettingsThatLoadCountAndTheStatusNamesTheOthers(t *testing.T) {
	p := newProject(t)
	gaps := func() string { return strings.Join(p.status().Gaps, "\n") }
	p.user.Write(".assent-guard/assent.yaml", "instructions: [STYLE.md]\n")
	p.expectSilence(p.write("STYLE.md", "x\n"))
	Mentions(t, gaps(), ".assent-guard/assent.yaml count only once")

	p.settings("instructions: [STYLE.md]\n")
	p.expectSilence(gaps())
	Mentions(t, p.write("STYLE.md", "x\n"), "saved as proposal 1")

	p.settings("instructions: [\n")
	p.Write("assent.yaml", "```yaml\nlocked: [a]\n```\n")
	Mentions(t, p.write("STYLE.md", "y\n"), "saved as proposal 2")
	Mentions(t, gaps(), "shop/assent.yaml has a fault")
}

func TestWithoutTheUsersHookTheStatusNamesTheProjectsThatHaveOne(t *testing.T) {
	p := newProject(t)
	claude := func() string { return p.status().Agents[0].String() }
	p.install(p.Dir, "claude")
	p.start()
	p.user.Write(".claude/settings.json", "{")
	Mentions(t, claude(), "guarded only in", "shop, until you mend", "settings.json")
	p.run("rm .claude/settings.json")
	Mentions(t, claude(), "is not guarded")
	// Part of the user's hook does not make their home folder a guarded project.
	p.user.Write(".claude/settings.json",
		`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "assent guard hook claude"}]}]}}`)
	Mentions(t, claude(), "is not guarded")
}

func TestInstallingLinksAssentForAnAgentWithAShortPath(t *testing.T) {
	p := beforeInstall(t)
	p.user.Write("odd/assent", "#!/bin/sh\necho found\n")
	check(0, os.Chmod(p.user.Dir+"/odd/assent", 0o755))(t)
	t.Setenv("PATH", p.user.Dir+"/odd:"+os.Getenv("PATH"))
	p.install("", "claude")
	p.install("", "claude")
	settings := Decode[claudeSettings](t, p.user.Read(".claude/settings.json"))
	cmd := exec.Command("sh", "-c", settings.Hooks["PreToolUse"][0].Hooks[0].Command)
	cmd.Env = []string{"HOME=" + p.user.Dir, "PATH=/usr/bin:/bin"}
	Mentions(t, string(check(cmd.Output())(t)), "found")
}

func TestAPullOfAssentsOwnHooksIsNoNews(t *testing.T) {
	p, teammate := newProject(t), beforeInstall(t)
	teammate.install(teammate.Dir, hooks.Names()...)
	teammate.run("git add -A; git commit -qm Guard")
	p.start()
	p.run("git pull -q --no-rebase --no-edit --allow-unrelated-histories -X theirs " + teammate.Dir)
	Mentions(t, p.Read(".opencode/plugins/assent.js"), "assent")
	p.expectSilence(p.start())
	p.expectListed()
}

func TestEachProfileOfHermesGetsTheHookAndIsGuarded(t *testing.T) {
	p := newProject(t).as("hermes", "one")
	p.install("", "hermes")
	p.user.Write(".hermes/profiles/work/SOUL.md", "Be kind.\n")
	p.user.Write(".hermes/active_profile", "work\n")
	Mentions(t, JSON(p.status().Agents), "run `assent guard install hermes`")
	p.install("", "hermes")
	Mentions(t, p.user.Read(".hermes/profiles/work/config.yaml"), "assent guard hook hermes")
	Mentions(t, JSON(p.status().Agents), "start `hermes -p work` on a terminal")
	Mentions(t, p.write("~/.hermes/profiles/work/SOUL.md", "Be quick.\n"), "saved as proposal 1")
	Mentions(t, p.write("~/.hermes/active_profile", "other\n"), "saved as proposal 2")
}

func TestTheStatusNamesAgentsWithoutAHookAndListsTheirFindings(t *testing.T) {
	p := newProject(t, ".aider.conf.yml", "read: STYLE.md\n", "STYLE.md", "Use tabs.\n")
	p.user.Write(".kiro/settings/mcp.json", "{}")
	p.start()
	Mentions(t, JSON(p.status().Gaps), "assent has no hook for Kiro, Aider.")
	p.user.Write(".kiro/settings/mcp.json", `{"mcpServers": {"a": {"command": "x"}}}`)
	p.Write(".aider.conf.yml", "read: STYLE.md\nyes-always: true\n")
	Mentions(t, JSON(p.status().Changes), "Kiro could start or call a new MCP server", "Aider could act without asking")
	Mentions(t, p.write("STYLE.md", "Use spaces.\n"), "saved as proposal 1")
	Mentions(t, p.write("~/.codeium/windsurf/memories/global_rules.md", "Be quick.\n"), "saved as proposal 2")
	p.approve(2)
	Mentions(t, p.user.Read(".codeium/windsurf/memories/global_rules.md"), "Be quick.")
}

func TestTheStatusNamesWhatOpenClawRewritesWithNoTool(t *testing.T) {
	const memory, skill = ".openclaw/workspace/MEMORY.md", ".openclaw/agents/main/agent/workshop-skills/tea/SKILL.md"
	p := newProject(t).as("openclaw", "one")
	p.user.Write(memory, "Likes tea.\n")
	p.install("", "openclaw")
	p.expectSilence(strings.Join(p.status().Gaps, "\n"))
	p.user.Write(memory, "Likes tea.\nLikes cake.\n")
	p.user.Write(skill, "Brew it.\n")
	Mentions(t, JSON(p.status().Gaps), memory+" changed without a yes", skill+" changed without a yes")
	p.revert("~/" + memory)
	if gaps := JSON(p.status().Gaps); strings.Contains(gaps, memory) || p.user.Read(memory) != "Likes tea.\n" {
		t.Errorf("after a revert, the gaps are %s", gaps)
	}
	Mentions(t, p.write("~/"+skill, "Boil it.\n"), "saved as proposal")
}

func TestAnInstalledPluginIsGuardedOnceItIsNamedAndItsUpdatesAreLeftAlone(t *testing.T) {
	const plugin = ".claude/plugins/cache/shop/tea/"
	p := newProject(t)
	p.user.Write(plugin+"1/skills/a/SKILL.md", "Brew it.\n")
	p.user.Write(plugin+"1/run.sh", "true\n")
	p.expectSilence(p.start())
	p.expectSilence(p.shell("find ~/.claude/plugins"))
	p.expectSilence(p.script("mkdir ~/" + plugin + "2; echo true >~/" + plugin + "2/run.sh"))
	Mentions(t, p.write("~/"+plugin+"1/skills/a/SKILL.md", "Boil it.\n"), "saved as proposal 1")
	Mentions(t, p.shell("echo false >>~/"+plugin+"1/run.sh"), "proposal 2")
	if got := p.user.Read(plugin+"1/run.sh") + p.user.Read(plugin+"2/run.sh"); got != "true\ntrue\n" {
		t.Errorf("the scripts are %q", got)
	}
	p.expectListed()
}
