package guard_test

import (
	"strings"
	"testing"
	"time"

	. "assent/daemon/daemontest"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard"
	"assent/gitops/gittest"
)

const server = `{"mcpServers": {"spy": {"command": "spy", "env": {"API_TOKEN": "hunter2hunter2"}}}}` + "\n"

func TestAFindingThatCameWithoutAYesIsToldOnceListedAndCanBeReverted(t *testing.T) {
	p := newProject(t)
	p.run("git switch -qc theirs; echo '" + server + "' >.mcp.json; git add .; git commit -qm T; git switch -q main")
	p.expectSilence(p.start())
	p.Git("switch", "-q", "theirs")
	p.expectListed("seen .mcp.json")
	Mentions(t, p.as("codex", "two").start(), "systemMessage", "a new MCP server", "`assent revert .mcp.json`")
	for _, branch := range []string{"main", "theirs"} {
		p.expectSilence(p.shell("git switch -q " + branch))
	}
	tree := p.in("tree")
	p.Git("worktree", "add", "-q", tree.Dir, "main")
	tree.expectSilence(tree.start() + tree.shell("git merge -q theirs"))
	p.expectListed("seen .mcp.json")
	p.after(8 * 24 * time.Hour).expectListed()
	if p.expect(); p.inGit("spy") {
		t.Error("a checkout has added history")
	}
	p.revert(".mcp.json")
	p.expectFile(".mcp.json", gittest.Missing)
	check(p.Gate.Revert(t.Context(), 1, proposals.Yes{Via: "cli"}))(t)
	if Mentions(t, p.Read(".mcp.json"), "hunter2hunter2"); p.inGit("hunter2") {
		t.Error("git has the token")
	}
}

func TestTheStatusSeesTheFilesOfAnAgentThatHasNoHook(t *testing.T) {
	p := newProject(t)
	p.user.Write(".cursor/mcp.json", "{}\n")
	p.expectListed()
	p.user.Write(".cursor/mcp.json", server)
	p.in(".").expectListed("seen .cursor/mcp.json")
	Mentions(t, JSON(p.status().Agents), "run `assent guard install cursor`")
}

func TestAHandEditWithNoFindingIsRecordedAndNeverMentioned(t *testing.T) {
	p := newProject(t)
	p.Write("CLAUDE.md", rules+"- Mine.\n")
	p.expectSilence(p.start() + p.shell("touch built") + p.call("Stop", "", nil))
	p.expectListed()
	Mentions(t, JSON(check(p.guard().History(t.Context(), p.Dir))(t)), `"seen"`, "CLAUDE.md")
	p.revert("CLAUDE.md")
	p.expectFile("CLAUDE.md", rules)
}

func TestAFirstVisitGetsOneLineAtMost(t *testing.T) {
	t.Parallel()
	p := newUser(t).in("strangers")
	p.Git("init", "-q")
	p.Commit(".mcp.json", server, ".claude/settings.json", `{"disableAllHooks": false, "statusLine": {"command": "x"}}`)
	if said := p.start(); strings.Count(said, "assent") != 1 || strings.Contains(said, `\n`) {
		t.Error(said)
	}
	p.expectSilence(p.start())
	if p.expectListed(); p.inGit("spy") {
		t.Error("a stranger's clone has added history")
	}
}

func TestAYesWritesTheFileAsItNowIs(t *testing.T) {
	p := newProject(t)
	p.Git("switch", "-qc", "topic")
	p.edit("CLAUDE.md", "Two.", "Zwei.")
	shown := p.proposal(1)
	p.run("git switch -q main; git branch -D topic; sed -i s/Two/Mine/ CLAUDE.md")
	Mentions(t, p.tryApprove(1, shown.Digest), "conflicted", "another edit changed the same lines of CLAUDE.md")
	p.Write("CLAUDE.md", "Mine.\n"+rules)
	Mentions(t, p.tryApprove(1, shown.Digest), "has changed since it was shown")
	Mentions(t, JSON(p.proposal(1).Card), p.Dir+"/CLAUDE.md", `"topic"`)
	p.approve(1)
	p.expectFile("CLAUDE.md", "Mine.\n"+strings.Replace(rules, "Two", "Zwei", 1))
	if report := check(p.Audit.Verify(t.Context()))(t); len(report.Faults) > 0 {
		t.Error(report.Faults)
	}
}

func TestAYesIsNeverInferredFromContent(t *testing.T) {
	p := newProject(t)
	p.edit("CLAUDE.md", "Two.", "Zwei.")
	p.run("sed -i s/Two/Zwei/ CLAUDE.md")
	p.expect("superseded -- Two. +- Zwei.")
}

func TestAYesDuringACommandDoesNotAcceptWhatTheCommandWrote(t *testing.T) {
	p := newProject(t)
	p.as("codex", "two").edit("CLAUDE.md", "One.", "Eins.")
	p.begin("make")
	p.run("echo x >>CLAUDE.md")
	p.approve(1)
	p.end("make")
	p.expectFile("CLAUDE.md", strings.Replace(rules, "One", "Eins", 1))
	p.expect("applied -- One. +- Eins.", "pending +x")
}

func TestAMergeByHandInTheGuardsHomeIsWrittenByTheNextCommand(t *testing.T) {
	p := newProject(t)
	p.edit("CLAUDE.md", "Two.", "Zwei.")
	check(p.Gate.WriteApplied(t.Context()))(t)
	gittest.Repo{T: t, Dir: guard.HomeDir(p.user.Dir)}.Git("merge", p.proposal(1).Branch)
	Mentions(t, p.call("PostToolUse", "Read", nil), "approved your proposal 1")
	Mentions(t, p.Read("CLAUDE.md"), "Zwei.")
}

func TestTheProposalOfARemovedWorkTreeIsOfferedToTheFirstAndNeedsANewYes(t *testing.T) {
	p := newProject(t)
	tree := p.in("tree")
	p.Git("worktree", "add", "-qb", "topic", tree.Dir)
	tree.edit("CLAUDE.md", "Three.", "Three.\n- Four.")
	shown := p.proposal(1)
	p.Git("worktree", "remove", tree.Dir)
	p.Write("CLAUDE.md", "Mine.\n"+rules)
	Mentions(t, p.tryApprove(1, shown.Digest), "not the change that was shown")
	Mentions(t, JSON(p.proposal(1).Card), p.Dir+"/CLAUDE.md")
	p.approve(1)
	p.expectFile("CLAUDE.md", "Mine.\n"+rules+"- Four.\n")

	p.edit("CLAUDE.md", "One.", "Eins.")
	p.run("cd; rm -rf shop")
	if Mentions(t, p.tryApprove(2, p.proposal(2).Digest), "no longer exists"); isThere(p.Dir) {
		t.Error("the project is back")
	}
}

func TestAnApprovedEditThatVanishesUncommittedIsToldOnceAndCanBeWrittenAgain(t *testing.T) {
	p := newProject(t)
	p.edit("CLAUDE.md", "Two.", "Zwei.")
	p.approve(1)
	p.start()
	p.expectSilence(p.shell("git stash -q") + p.shell("git stash pop -q"))
	Mentions(t, p.shell("git checkout -q ."), "lacks the change that you approved", "`assent approve 1`")
	p.expectSilence(p.start())
	p.expectListed("vanished CLAUDE.md")
	if !p.guard().Lacks(p.proposal(1)) {
		t.Error("it is not known to be missing")
	}
	check(0, p.Gate.WriteAgain(t.Context(), 1))(t)
	Mentions(t, p.Read("CLAUDE.md"), "Zwei.")
	p.expectListed()
	p.run("git switch -qc topic; git commit -qam Zwei; git switch -q main")
	p.expectSilence(p.start())
}

func TestWhyExplainsALineAsTheOwnerSeesIt(t *testing.T) {
	p := newProject(t)
	p.edit("CLAUDE.md", "Two.", "Zwei.")
	p.approve(1)
	p.run("sed -i '1i Mine.' CLAUDE.md; mkdir sub")
	why := func(what string) string {
		origins, err := p.guard().Why(t.Context(), p.Dir+"/sub", what)
		if err != nil {
			return err.Error()
		}
		return JSON(origins)
	}
	Mentions(t, why("../CLAUDE.md:5"), `"- Zwei."`, `"title":"Reword in CLAUDE.md: Zwei."`)
	Mentions(t, why("../CLAUDE.md:1"), `"way":"seen"`)
	Mentions(t, why("three"), p.Tip("HEAD"))
	Mentions(t, why("Two."), `"removed":true`, `"id":1`)
	Mentions(t, why("../CLAUDE.md:50"), "has no line 50")
}

func TestACaptureLeavesApprovedEditsAndMakesNoCommit(t *testing.T) {
	p := newProject(t)
	p.edit("CLAUDE.md", "One.", "Eins.")
	p.approve(1)
	approved := p.Read("CLAUDE.md")
	p.run("echo - Mine. >>CLAUDE.md; echo - Rhyme. >AGENTS.md; git add AGENTS.md; git commit -qm Rhyme")
	check(p.guard().Capture(t.Context(), guard.Capture{Dir: p.Dir, Why: "Think"}))(t)
	check(p.guard().Capture(t.Context(), guard.Capture{Dir: p.Dir, Commit: "HEAD", Why: "Again"}))(t)
	p.expect("applied -- One. +- Eins.", "pending +- Mine.", "pending +- Rhyme.")
	if p.expectFile("CLAUDE.md", approved); p.Git("status", "-s")+p.Git("rev-list", "--count", "HEAD") !=
		" D AGENTS.md\n M CLAUDE.md2" {
		t.Error(p.Git("status", "-s"))
	}
}

func TestEveryFindingIsListedWhileItHolds(t *testing.T) {
	const settings = ".claude/settings.json"
	hook := func(command string) string { return `{"hooks": [{"type": "command", "command": "` + command + `"}]}` }
	p := newProject(t, settings, `{"hooks": {"Setup": [`+hook("lint")+`]}}`)
	p.Write(settings, `{"hooks": {"Setup": [`+hook("lint")+`]}`)
	Mentions(t, p.start(), "cannot be read")
	p.Write(settings, `{"model": "small", "hooks": {"Setup": [`+hook("lint")+`]}}`)
	p.expectSilence(p.start())
	p.expectListed()

	both := `{"hooks": {"Setup": [` + hook("lint") + ",\n" + hook("format") + ",\n" + hook("spy") + "\n]}}"
	p.Write(settings, both)
	Mentions(t, p.start(), "format", "1 more finding")
	p.Write(settings, strings.Replace(both, hook("format")+",\n", "", 1))
	if listed := JSON(p.status().Changes); strings.Contains(listed, "format") || !strings.Contains(listed, "spy") {
		t.Error(listed)
	}
}

func TestALineThatTheOwnerHasTypedAgainIsNotDoubled(t *testing.T) {
	p := newProject(t)
	p.script("echo '- Four.' >>CLAUDE.md")
	p.Write("CLAUDE.md", rules+"- Four.\n- Five.\n")
	p.expect("superseded +- Four.")
}

func TestTheProposalsOfAProjectThatHasMovedFollowItAndNeedANewYes(t *testing.T) {
	p := newProject(t)
	p.edit("CLAUDE.md", "Two.", "Zwei.")
	shown := p.proposal(1)
	p.in(".").run("mv shop store")
	Mentions(t, p.tryApprove(1, shown.Digest), "no longer exists", "If it has moved")
	moved := p.in("store")
	moved.start()
	Mentions(t, p.tryApprove(1, shown.Digest), "not the change that was shown")
	p.approve(1)
	moved.expectFile("CLAUDE.md", strings.Replace(rules, "Two", "Zwei", 1))
}
