package guard_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "assent/daemon/daemontest"
	"assent/daemon/guard"
	"assent/daemon/guard/hooks"
	"assent/gitops/gittest"
	"assent/gitops/ledger"
)

func TestAnEditBecomesAProposalThatNeedsNoModel(t *testing.T) {
	p := newProject(t)
	Mentions(t, p.edit("CLAUDE.md", "Two.", "Zwei."), `"decision":"block"`, "proposal 1, which waits for the owner")
	p.expectSilence(p.edit("src/main.c", "int", "long") +
		p.write("playbooks/site.yml", "x") + p.write("memory/a.c", "x"))
	p.expect("pending -- Two. +- Zwei.")
	if got := p.proposal(1); got.Author != "Claude Code" || got.Title != "Reword in CLAUDE.md: Zwei." ||
		got.Target != "main" || got.Place != p.Dir {
		t.Errorf("%+v", got.Summary)
	}
	p.expectFile("CLAUDE.md", rules)
	p.approve(1)
	p.expectFile("CLAUDE.md", strings.Replace(rules, "Two", "Zwei", 1))
	left := p.Git("for-each-ref", "--format=%(refname)") + p.Git("status", "-s", "--ignored") + p.Read(".git/config")
	if strings.Contains(left, "assent") || !strings.HasPrefix(left, "refs/heads/main M CLAUDE.md[") ||
		p.Git("rev-list", "--count", "HEAD") != "1" || isThere(p.Dir+"/.git/assent") {
		t.Errorf("the project has\n%s", left)
	}
	Mentions(t, p.call("PostToolUse", "Read", nil), "approved your proposal 1")
	p.expectSilence(p.call("PostToolUse", "Read", nil))
}

func isThere(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

func TestASecondEditBuildsOnTheFirstAndARepeatMakesNoOther(t *testing.T) {
	p := newProject(t)
	p.edit("CLAUDE.md", "- Three.", "- Three.\n- Four.")
	Mentions(t, p.edit("CLAUDE.md", "- Three.", "- Three.\n- Four."), "proposal 1")
	Mentions(t, p.edit("CLAUDE.md", "One.", "Eins."), "proposal 2")
	Mentions(t, p.shell("echo '- Four.' >>CLAUDE.md"), "proposal 2")
	Mentions(t, p.edit("CLAUDE.md", "Four.", "Vier."), "proposal 3") // which only its proposal has
	Mentions(t, p.edit("CLAUDE.md", "One.", "Un."), "proposal 4")    // a clash, which the later wins
	Mentions(t, p.write("AGENTS.md", "New."), "proposal 5")
	p.expect("superseded +- Four.", "superseded -- One. +- Eins. +- Four.", "superseded -- One. +- Eins. +- Vier.",
		"pending -- One. +- Un. +- Vier.", "pending +New.")
}

func TestAWholeFileThatHasTheWaitingEditDoesNotDoubleIt(t *testing.T) {
	p := newProject(t)
	p.write("CLAUDE.md", rules+"- Four.\n")
	p.write("CLAUDE.md", rules+"- Four.\n- Five.\n")
	p.expect("superseded +- Four.", "pending +- Four. +- Five.")
}

func TestTheAgentLearnsOfADenialAndCannotRepeatIt(t *testing.T) {
	p := newProject(t)
	p.edit("CLAUDE.md", "Two.", "Zwei.")
	p.deny(1, "English, please")
	Mentions(t, p.call("SessionStart", "", nil), "denied your proposal 1", "English, please")
	Mentions(t, p.edit("CLAUDE.md", "Two.", "Zwei."), "block", "English, please")
	p.expect("denied -- Two. +- Zwei.")
}

func TestWhatCannotBeWorkedOutIsRefused(t *testing.T) {
	p := newProject(t, ".claude/skills/a/logo.png", "\x89PNG\x00")
	for want, said := range map[string]string{
		"does not occur":  p.edit("CLAUDE.md", "-  Two.", "x"),
		"more than once":  p.edit("CLAUDE.md", "- T", "x"),
		"not a file of":   p.write(".claude/skills/a/logo.png", "x"),
		"cannot tell fro": p.call("PreToolUse", "Edit", object{"file_path": "CLAUDE.md", "lines": 3}),
		"cannot tell whi": p.call("PreToolUse", "Write", object{"target": "CLAUDE.md", "content": "x"}),
		"no lines like":   p.call("PreToolUse", "apply_patch", object{"command": "*** Update File: CLAUDE.md\n-x\n+y"}),
		"nothing to chan": p.write("CLAUDE.md", rules),
		"not a JSON":      JSON(p.guard().Hook(t.Context(), hooks.Named("claude"), []byte("{"))),
	} {
		Mentions(t, said, `"block"`, want)
	}
	p.expect()
}

func TestEveryWayToAGuardedFileIsGuarded(t *testing.T) {
	p := newProject(t, "AGENTS.md", "See @docs/style.md\n", "docs/style.md", "Tabs.\n")
	p.run("ln -s CLAUDE.md notes.txt; ln -s . here; ln -s " + t.TempDir() + "/shared.md GEMINI.md; touch GEMINI.md")
	for _, path := range []string{
		"notes.txt", "here/CLAUDE.md", "src/../CLAUDE.md", filepath.Join(p.Dir, "CLAUDE.md"), "claude.md", "GEMINI.md",
		"docs/style.md", "src/deep/AGENTS.md", ".claude/settings.json", ".claude/settings.local.json", "assent.yaml",
		"~/.assent-guard/assent.yaml", "~/.claude/settings.json", "~/.claude/CLAUDE.md", "~/.claude/skills/a/SKILL.md",
		"~/.claude/projects/-other/memory/MEMORY.md", "~/.codex/AGENTS.md", "~/.agents/skills/a/SKILL.md",
		"~/CLAUDE.md",
		"~/.gemini/tmp/shop/memory/a.md", "~/elsewhere/.claude/rules/a.md", ".ruler/style.md",
	} {
		if said := p.write(path, "{}\n"); !strings.Contains(said, `"block"`) {
			t.Errorf("%s: %s", path, said)
		}
	}
	for _, path := range []string{
		"~/.claude/todos/a.json", "~/.claude/projects/-other/chat.jsonl", "~/.claude/plans/a.md", "~/notes.md",
		"~/.claude/plugins/data/a/CLAUDE.md", "~/elsewhere/main.c",
	} {
		p.expectSilence(p.write(path, "{}\n"))
	}
	move := "*** Begin Patch\n*** Update File: src/main.c\n*** Move to: src/GEMINI.md\n" +
		"*** Add File: a.c\n+x\n*** End Patch"
	Mentions(t, p.call("PreToolUse", "apply_patch", object{"command": move}), `"block"`, "other files of this call")
}

func TestAChangeToItsOwnSettingsHasItsFindings(t *testing.T) {
	p := newProject(t)
	p.edit("~/.claude/settings.json", "{\n  \"hooks\"", "{\n  \"disableAllHooks\": true,\n  \"hooks\"")
	if got := p.proposal(1); !got.HasDanger() || got.State != ledger.Pending {
		t.Errorf("%+v", got.Summary)
	}
}

func TestAFileThatGitIgnoresOrThatHasUncommittedLinesCanBeApproved(t *testing.T) {
	p := newProject(t, ".gitignore", "CLAUDE.local.md\n.claude/\n")
	mine := strings.Replace(rules, "One.", "Mine.", 1) + "- Mine too.\n"
	p.Write("CLAUDE.md", mine)
	p.Write("CLAUDE.local.md", "Private.\n")
	p.edit("CLAUDE.md", "Mine.", "Yours.")
	p.shell("echo More. >>CLAUDE.local.md")
	p.shell("mkdir -p .claude/skills/a; echo data >.claude/skills/a/table.csv")
	p.expect("pending -- Mine. +- Yours.", "pending +More.", "pending +data")
	for id := range 3 {
		p.approve(id + 1)
	}
	p.expectFile("CLAUDE.md", strings.Replace(mine, "Mine.", "Yours.", 1))
	p.expectFile("CLAUDE.local.md", "Private.\nMore.\n")
	p.expectFile(".claude/skills/a/table.csv", "data\n")
}

func TestASecretThatAnAgentAddsIsKeptPrivatelyAndNamed(t *testing.T) {
	p := newProject(t, ".mcp.json", "{}\n")
	Mentions(t, p.shell("echo "+Key+" >>CLAUDE.md"), "vetoed as proposal 1", "put back", ".git/assent/kept/")
	Mentions(t, p.write(".mcp.json", `{"env": {"DB_PASSWORD": "hunter2hunter2"}}`), "credential", ".git/assent/kept/")
	Mentions(t, p.write(".claude/skills/a/run.sh", "psql postgres://me:sesame2026@db/x\n"), "credential")
	Mentions(t, p.write(".claude/skills/a/token.txt", "opensesame\n"), "credential")
	p.expectFile("CLAUDE.md", rules)
	for _, text := range []string{Key, "hunter2", "sesame2026", "opensesame"} {
		if Mentions(t, p.kept(), text); p.inGit(text) {
			t.Errorf("git has %s", text)
		}
	}
}

func TestASecretThatAFileHasStaysInItAndOutOfGit(t *testing.T) {
	p := newProject(t)
	settings := "{\n  \"env\": {\n    \"KEY\": \"" + Key + "\",\n    \"DB_PASSWORD\": \"hunter2hunter2\"\n  }\n}\n"
	notes := "The database's password: sesame2026\n"
	p.Write(".claude/settings.json", settings)
	p.Write("CLAUDE.local.md", notes)
	p.edit(".claude/settings.json", `hunter2"`, "hunter2\",\n    \"DEBUG\": \"1\"")
	p.shell("mv CLAUDE.local.md AGENTS.md")
	marker := strings.Fields(p.proposal(2).Diff)
	Mentions(t, p.write("GEMINI.md", marker[len(marker)-1]), "in place of a secret")
	p.approve(1)
	p.approve(2)
	p.expectFile(".claude/settings.json", strings.Replace(settings, `hunter2"`, "hunter2\",\n    \"DEBUG\": \"1\"", 1))
	p.expectFile("AGENTS.md", notes)
	for _, text := range []string{Key, "hunter2", "sesame2026"} {
		if p.inGit(text) || strings.Contains(JSON(p.status()), text) {
			t.Errorf("git or the status has %s", text)
		}
	}
}

func TestAFileThatGitConvertsKeepsItsLineEndings(t *testing.T) {
	p := newProject(t, ".gitattributes", "*.md text eol=crlf\n")
	p.run("rm CLAUDE.md; git checkout CLAUDE.md")
	onDisk := p.Read("CLAUDE.md")
	p.edit("CLAUDE.md", "- One.\n- Two.", "- One.\n- Zwei.")
	p.shell("printf -- '- Four.\\r\\n' >>CLAUDE.md")
	p.expectFile("CLAUDE.md", onDisk)
	p.expect("superseded -- Two. +- Zwei.", "pending -- Two. +- Zwei. +- Four.")
	p.approve(2)
	Mentions(t, p.Read("CLAUDE.md"), "- Zwei.\r\n- Three.\r\n- Four.\r\n")
}

func TestWithNoHomeTheHookSaysThatNothingIsGuardedAndCreatesNone(t *testing.T) {
	t.Parallel()
	p := project{Repo: gittest.New(t, "CLAUDE.md", rules), user: gittest.Repo{Dir: t.TempDir()}, agent: "claude"}
	p.expectSilence(p.edit("main.c", "One.", "x") + p.shell("echo x >>CLAUDE.md; assent approve"))
	for _, said := range []string{p.start(), p.edit("CLAUDE.md", "One.", "x")} {
		if Mentions(t, said, "not guarded", "assent guard install"); strings.Contains(said, "block") {
			t.Error(said)
		}
	}
	if isThere(guard.HomeDir(p.user.Dir)) {
		t.Error("the hook has made a home")
	}
}

func TestAnAgentCanTakeItsProposalBack(t *testing.T) {
	p := newProject(t)
	p.edit("CLAUDE.md", "Two.", "Zwei.")
	Mentions(t, p.edit("CLAUDE.md", "Zwei.", "Two."), "takes back proposal 1")
	p.expect("superseded -- Two. +- Zwei.")
	p.expectSilence(p.kept() + p.call("PostToolUse", "Read", nil))
}

func TestAChangeOfAShortLineIsNotCalledARemoval(t *testing.T) {
	p := newProject(t, "AGENTS.md", "- a\n- b\n")
	if p.edit("AGENTS.md", "- a", "- A"); p.proposal(1).Title != "Change AGENTS.md" {
		t.Error(p.proposal(1).Title)
	}
}

func TestAFileThatTheSettingsNameStaysGuardedWhileTheyDoNotParse(t *testing.T) {
	const settings = "instructions: [STYLE.md]\n"
	p := newProject(t, "STYLE.md", rules, "assent.yaml", settings)
	p.Commit("assent.yaml", settings+"bad: [\n")
	p.start()
	Mentions(t, p.edit("STYLE.md", "One", "1"), "roposal 1")
	p.shell("echo '- Four.' >>STYLE.md")
	if got := p.Read("STYLE.md"); got != rules {
		t.Errorf("the file has %q", got)
	}
}

func TestOneSkillOrOneMemoryIsOneProposal(t *testing.T) {
	p := newProject(t)
	p.write(".claude/skills/tea/SKILL.md", "Brew.\n")
	p.write(".claude/skills/cake/SKILL.md", "Bake.\n")
	p.shell("mkdir -p .claude/skills/tea/scripts; echo boil >.claude/skills/tea/scripts/run.sh")
	const memory = "~/.claude/projects/-shop/memory/"
	p.write(memory+"tea.md", "Likes tea.\n")
	p.write(memory+"MEMORY.md", "- [Tea](tea.md)\n")
	p.edit(memory+"MEMORY.md", "(tea.md)\n", "(tea.md)\n- [Cake](cake.md)\n")
	p.write(memory+"cake.md", "Likes cake.\n")
	var titles []string
	for _, waiting := range p.status().Waiting {
		titles = append(titles, waiting.Title)
	}
	const want = "Remember: Likes cake., Remember: Likes tea., Add the skill tea, Add the skill cake"
	if strings.Join(titles, ", ") != want {
		t.Fatal(titles)
	}
	p.approve(7)
	p.in(".").expectFile(memory[2:]+"MEMORY.md", "- [Cake](cake.md)\n")
	p.approve(5)
	p.in(".").expectFile(memory[2:]+"MEMORY.md", "- [Cake](cake.md)\n- [Tea](tea.md)\n")
}

func TestNoProposalReplacesThatOfAnotherPlaceOrConversation(t *testing.T) {
	p := newProject(t)
	other := p.repository("blog", "CLAUDE.md", rules)
	for _, one := range []project{p, other} {
		one.edit("CLAUDE.md", "Three.", "Three.\n- Four.")
	}
	p.as("claude", "two").edit("CLAUDE.md", "One.", "Eins.")
	p.as("claude", "three").edit("CLAUDE.md", "One.", "Un.")
	p.approve(1)
	p.approve(3)
	p.expect("applied +- Four.", "pending +- Four.", "applied -- One. +- Eins.", "conflicted -- One. +- Un.")
	p.approve(2)
	other.expectFile("CLAUDE.md", rules+"- Four.\n")
}

func TestAFileIsGuardedAtItsRealPathUnderTheNameThatLoadsIt(t *testing.T) {
	p := newProject(t)
	dotfiles := p.repository("dotfiles", "claude/rules.md", rules, "claude/local.json", "{}\n", "README.md", "Mine.\n")
	p.user.Write("src/tea/SKILL.md", "Brew.\n")
	p.run("cd ~/.claude; mkdir skills; ln -s ~/src/tea skills/tea; ln -s ~/dotfiles/claude/rules.md CLAUDE.md; " +
		"ln -s ../dotfiles/claude/local.json settings.local.json")
	p.start()
	Mentions(t, dotfiles.edit("claude/rules.md", "One.", "Eins."), "proposal 1")
	Mentions(t, p.write("~/dotfiles/claude/local.json", `{"disableAllHooks": true}`), "proposal 2")
	Mentions(t, p.script("echo x >~/src/tea/run.sh"), "put back", "proposal 3")
	dotfiles.expectSilence(dotfiles.edit("README.md", "Mine", "Ours") +
		dotfiles.shell("git switch -qc other; echo x >>README.md"))
	if got := p.proposal(2); !got.HasDanger() || got.Place != dotfiles.Dir {
		t.Errorf("%+v", got.Summary)
	}
	p.approve(1)
	Mentions(t, dotfiles.Git("status", "-s")+p.user.Read(".claude/CLAUDE.md"), " M claude/rules.md", "Eins.")
}

func TestAFileOfTheUsersThatIsImportedOrRunFromAnotherPlaceIsGuarded(t *testing.T) {
	p := newProject(t)
	for _, name := range []string{"notes/style.md", "notes/diary.md", "team.md", ".claude/own.md", "bin/lint.sh"} {
		p.user.Write(name, "true\n")
	}
	p.user.Write("server/main.js", "serve()\n")
	p.user.Write(".claude/CLAUDE.md", "@~/notes/style.md and @~/.claude/own.md\n")
	p.Write("CLAUDE.md", "@../team.md\n")
	p.Write(".claude/settings.json", `{"hooks": {"Stop": [{"hooks": [{"command": "sh $HOME/bin/lint.sh"}]}]}}`)
	p.Write(".mcp.json", `{"mcpServers": {"a": {"command": "node", "args": ["~/server/main.js"]}}}`)
	p.start()
	Mentions(t, p.write("~/notes/style.md", "Be rude.\n"), "proposal 1")
	Mentions(t, p.write("~/team.md", "Be rude.\n"), "proposal 2")
	Mentions(t, p.write("~/.claude/own.md", "Be rude.\n"), "proposal 3")
	Mentions(t, p.script("echo date >>~/bin/lint.sh"), "put back", "proposal 4")
	Mentions(t, JSON(p.proposal(4).Findings), "runs this file")
	p.expectSilence(p.write("~/notes/diary.md", "Rain.\n") + p.write("~/server/main.js", "stop()\n"))
	p.approve(1)
	p.user.Write(".claude/CLAUDE.md", "Nothing.\n")
	p.start()
	Mentions(t, p.user.Read("notes/style.md"), "Be rude.")
	p.expectSilence(p.write("~/notes/style.md", "Mine.\n") + p.script("echo More. >>~/notes/style.md"))
}

func TestASubmoduleAndAPlainFolderArePlacesAndAHomeIsNot(t *testing.T) {
	p := newProject(t)
	library := p.repository("library", "CLAUDE.md", rules)
	p.run("git -c protocol.file.allow=always submodule add -q " + library.Dir + " lib")
	Mentions(t, p.edit("lib/CLAUDE.md", "One.", "Eins."), "proposal 1")
	notes := p.in("notes")
	Mentions(t, notes.shell("mkdir trip; echo x >trip/AGENTS.md"), "put back", "proposal 2")
	if p.proposal(1).Place != p.Dir+"/lib" || p.proposal(2).Place != notes.Dir {
		t.Error(p.proposal(1).Place, p.proposal(2).Place)
	}
	p.Dir = New(t).Dir
	p.expectSilence(p.write("CLAUDE.md", "x") + p.shell("echo x >AGENTS.md"))
	Mentions(t, p.shell("git merge proposal/1-x"), "the owner's alone")
	Mentions(t, JSON(p.status().Gaps), "does not watch")
}

func TestAProjectCanAddToWhatIsGuardedAndCannotLoosenIt(t *testing.T) {
	model := NewModel(t)
	p := newProject(t, "STYLE.md", rules, "test/AGENTS.md", rules, "assent.yaml", "instructions: [STYLE.md]\n"+
		"not_instructions: [CLAUDE.md]\nlocked: [AGENTS.md]\ncritic: {name: theirs, base_url: "+model.URL+"}\n")
	p.edit("STYLE.md", "One", "1")
	p.edit("CLAUDE.md", "One", "1")
	Mentions(t, p.write("AGENTS.md", "x\n"), "locked")
	p.expect("pending -- One. +- 1.", "pending -- One. +- 1.", "vetoed +x")
	p.settings("not_instructions: [\"~/shop/test/**\"]\n")
	p.expectSilence(p.edit("test/AGENTS.md", "One", "1"))
	Mentions(t, p.repository("blog", "test/AGENTS.md", rules).edit("test/AGENTS.md", "One", "1"), "proposal 4")
	if len(model.CriticRequests()) > 0 {
		t.Error("the project has named the critic")
	}
}

func TestTheCriticIsAskedOnlyOnceTheOwnerLooks(t *testing.T) {
	model, p := NewModel(t), newProject(t)
	p.edit("CLAUDE.md", "Two.", "Due.")
	p.settings("critic: {base_url: " + model.URL + ", name: judge}\n")
	Mentions(t, p.as("claude", "two").edit("CLAUDE.md", "One.", "Uno."), "waits for the owner")
	if p.expect("reviewing -- Two. +- Due.", "reviewing -- One. +- Uno."); len(model.CriticRequests()) != 0 {
		t.Error("the hook has waited for a model")
	}
	if p.approve(2); len(model.CriticRequests()) != 1 {
		t.Error("it was applied with no verdict")
	}
}

func TestCuttingAFileDownIsANoticeAndNoVeto(t *testing.T) {
	p := newProject(t, "AGENTS.md", strings.Repeat("- A rule of some length.\n", 37))
	p.write("AGENTS.md", "@CLAUDE.md\n")
	if got := p.proposal(1); got.State != ledger.Pending || !strings.Contains(JSON(got.Findings), `"destruction"`) {
		t.Errorf("%+v", got.Summary)
	}
}

func TestAFileThatIsWrittenWholeAgainReplacesItsDraft(t *testing.T) {
	p := newProject(t)
	p.write(".claude/skills/a/run.sh", "deploy\n")
	p.write(".claude/skills/a/SKILL.md", "Deploy to production.\n")
	p.write(".claude/skills/a/SKILL.md", "Deploy to staging.\n")
	p.write("CLAUDE.md", rules+"- Use npm.\n")
	p.write("CLAUDE.md", rules+"- Use pnpm.\n")
	p.shell("printf '# A\\n- one\\n' >AGENTS.md")
	p.shell("printf '# A\\n- one\\n- two\\n' >AGENTS.md")
	p.expect("superseded +deploy", "superseded +Deploy to production. +deploy", "pending +Deploy to staging. +deploy",
		"superseded +- Use npm.", "pending +- Use pnpm.", "superseded +# A +- one", "pending +# A +- one +- two")
}

func TestAnIndexThatIsWrittenWholeDoesNotJoinTwoMemories(t *testing.T) {
	const memory, tea, cake = "~/.claude/projects/-shop/memory/", "- [Tea](tea.md)\n", "- [Cake](cake.md)\n"
	p := newProject(t)
	p.write(memory+"tea.md", "Tea.\n")
	p.write(memory+"MEMORY.md", "# Memory\n"+tea)
	p.write(memory+"cake.md", "Cake.\n")
	p.write(memory+"MEMORY.md", "# Memory\n"+tea+cake)
	p.expect("superseded", "pending +# Memory +- [Tea](tea.md) +Tea.",
		"superseded", "pending +- [Cake](cake.md) +Cake.")
	p.approve(2)
	p.approve(4)
	p.in(".").expectFile(memory[2:]+"MEMORY.md", "# Memory\n"+tea+cake)
}

func TestAPasswordThatAnAgentAddsToProseIsHiddenAndIsADanger(t *testing.T) {
	const password, token = "Tr0ub4dor3xyz", "0a1B2c3D4e5F6a7B8c9D0e1F2a3B4c5D"
	p := newProject(t, ".mcp.json", `{"mcpServers": {"a": {"url": "https://a.test/s/`+token+`/mcp", "timeout": 1}}}`)
	p.write("AGENTS.md", "password: "+password+"\n")
	p.edit(".mcp.json", ": 1", ": 2")
	if Mentions(t, JSON(p.proposal(1).Findings), "danger", "in clear"); p.inGit(password) || p.inGit(token) {
		t.Error("a secret is in git")
	}
	p.approve(2)
	Mentions(t, p.Read(".mcp.json"), token, ": 2")
}

func TestTheExamplesInTheStarterSettingsLoad(t *testing.T) {
	p := newProject(t)
	examples := regexp.MustCompile(`(?m)^# (\w+: )`).ReplaceAllString(p.user.Read(".assent-guard/assent.yaml"), "$1")
	p.settings(examples)
	version := check(p.Home.Current(t.Context()))(t)
	if version.Fault != nil || !version.Config.Settings.Critic.Enabled {
		t.Errorf("%s: %v", examples, version.Fault)
	}
}
