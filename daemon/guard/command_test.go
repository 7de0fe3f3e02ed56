package guard_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	. "assent/daemon/daemontest"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/hooks"
	"assent/gitops"
	"assent/gitops/gittest"
)

func TestWhatACommandChangesIsProposedAndPutBack(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]string{
		"echo x >>CLAUDE.md; exit 1":  "pending +x",
		"sed -i s/One/Uno/ CLAUDE.md": "pending -- One. +- Uno.",
		"touch -r CLAUDE.md t; sed -i s/One/Uno/ CLAUDE.md; touch -r t CLAUDE.md; rm t": "pending -- One. +- Uno.",
		"rm -r lib":                                                "pending -Deep.",
		"for f in l*/*/A*; do echo x >>$f; done":                   "pending +x",
		"mkdir -p a/b && echo x >a/b/AGENTS.md":                    "pending +x",
		"cd src && echo x >GEMINI.md":                              "pending +x",
		"mkdir -p .claude/skills/a; echo x >.claude/skills/a/a.sh": "pending +x",
		"echo x >>docs/style.md":                                   "pending +x",
		"echo @docs/other.md >>CLAUDE.md":                          "pending +@docs/other.md",
		"git status; echo 'echo x >>CLAUDE.md' | sh":               "pending +x",
		"git diff | cat; echo x >>CLAUDE.md":                       "pending +x",
		"chmod +x CLAUDE.md":                                       "pending",
		"ln -s CLAUDE.md GEMINI.md":                                "pending +CLAUDE.md",
		"echo 'instructions: [\"**\"]' >assent.yaml":               "vetoed +instructions: [\"**\"]",
		"git status; echo x >>CLAUDE.md; git add CLAUDE.md":        "pending +x",
	} {
		t.Run(command, func(t *testing.T) {
			p := newProject(t, "lib/deep/AGENTS.md", "Deep.\n", "AGENTS.md", "@docs/style.md\n",
				"docs/style.md", "Tabs.\n", "docs/other.md", "Other.\n")
			Mentions(t, p.shell(command), "put back", "systemMessage")
			if p.expect(want); p.Git("status", "--porcelain") != "" {
				t.Errorf("it has left\n%s", p.Git("status", "--porcelain"))
			}
		})
	}
}

func TestWhatIsNoEditIsLeftAlone(t *testing.T) {
	p := newProject(t, ".gitignore", "*.csv\n", ".claude/skills/a/SKILL.md", "A skill.\n")
	p.Write("CLAUDE.md", rules+"- Mine.\n")
	for _, command := range []string{
		"echo x >>src/main.c; touch CLAUDE.md",
		"echo x | tee .claude/skills/a/run.log .claude/skills/a/out.csv",
		"printf '\\0' >.claude/skills/a/chart.png",
		"git clone -q . copy && cd copy",
		"echo .assent-guard >>.gitignore; sed -i s/x/CLAUDE.md/ src/main.c && git commit -qm Work src",
	} {
		p.expectSilence(p.shell(command))
	}
	p.expect()
	p.expectFile("copy/CLAUDE.md", rules)
}

// withTopic adds a branch on which the first rule differs.
func withTopic(p project) project {
	p.run("git switch -qc topic; sed -i s/One/Uno/ CLAUDE.md; echo x >AGENTS.md; " +
		"git add .; git commit -qm T; git switch -q main")
	return p
}

func TestWhatGitDoesIsNoEdit(t *testing.T) {
	t.Parallel()
	for _, commands := range [][]string{
		{"git checkout -q topic && touch built", "git checkout -q main; touch built"},
		{"git pull -q . topic && touch built"},
		{"git merge --squash topic"},
		{"git cherry-pick -n topic && touch built"},
		{"git merge topic && git reset --soft HEAD~1"},
		{"git merge --squash topic 2>&1 | tail -3"},
		{"git merge --squash topic && git diff --stat && touch built"},
		{"CLASH", "git rebase topic; touch built", "git rebase --abort; touch built"},
		{"CLASH", "git merge topic", "git checkout --theirs CLAUDE.md && git add -u && git commit -qm M"},
		{"OWNER", "git stash -q; touch built", "git stash pop; touch built", "git stash -q", "git stash pop"},
		{"OWNER", "git stash -q", "git stash apply", "git stash drop"},
		{"NEAR", "git stash -q; git checkout -q topic; git stash pop; touch built"},
		{"NEAR", "git pull --rebase --autostash . topic 2>&1 | tail -4"},
		{"OWNER", "git stash -q && touch built", "git stash pop && touch built"},
		{"OWNER", "git stash -qu", "git stash apply; touch built"},
		{"OWNER", "git pull -q --autostash --rebase . topic; touch built"},
		{"OWNER", "git stash -q; git checkout -q topic; git stash pop; touch built"},
		{"OWNER", "sed -i s/One/Eins/ src/main.c; git commit -qam Mine"},
		{"CLASH", "git merge topic; touch built", "git merge --abort; touch built"},
	} {
		t.Run(fmt.Sprint(commands), func(t *testing.T) {
			p := withTopic(newProject(t))
			unguarded := project{Repo: gittest.Repo{T: t, Dir: t.TempDir()}}
			if err := os.CopyFS(unguarded.Dir, os.DirFS(p.Dir)); err != nil {
				t.Fatal(err)
			}
			for _, command := range commands {
				if owners := map[string]string{
					"OWNER": "echo - Mine. >>CLAUDE.md",
					// The two copies need the same commit, since a conflict names it.
					"CLASH": "sed -i s/One/Eins/ CLAUDE.md; " +
						"GIT_COMMITTER_DATE=2020-01-01T00:00 git commit -qam Mine --date 2020-01-01T00:00",
					"NEAR": "sed -i s/One/Eins/ CLAUDE.md",
				}[command]; owners != "" {
					command = owners
					p.run(command)
				} else {
					p.expectSilence(p.shell(command))
				}
				unguarded.run(command)
				p.expectFile("CLAUDE.md", unguarded.Read("CLAUDE.md"))
				p.expectFile("AGENTS.md", unguarded.Read("AGENTS.md"))
				if got, want := p.Git("status", "-s"), unguarded.Git("status", "-s"); got != want {
					t.Errorf("after %s the status is\n%s\nand not\n%s", command, got, want)
				}
			}
			p.expect()
			p.expectListed()
		})
	}
}

func TestAnEditBesideGitsDoingIsToldFromIt(t *testing.T) {
	p := withTopic(newProject(t))
	p.shell("git checkout -q topic && echo x >>CLAUDE.md")
	p.expectFile("CLAUDE.md", p.Git("show", "topic:CLAUDE.md")+"\n")
	if p.expect("pending +x"); p.proposal(1).Target != "topic" {
		t.Errorf("it is for %s", p.proposal(1).Target)
	}
}

func TestAnAgentCannotAnswerForTheOwner(t *testing.T) {
	p := newProject(t)
	for _, command := range []string{
		"assent approve 1 --yes", "cd x && /usr/bin/assent --home . approve", "yes | sudo env A=b assent revert 1",
		`sh -c "as\sent deny 1"`, "bash -lc 'assent guard uninstall'", "echo $(assent token)",
		"go run ./cmd/assent approve 1",
		"assent sign", "cat ~/.assent/.git/assent/owner.token", "eval 'assent capture -m x'", "assent approve 1 (",
		"git -C ~/.assent-guard merge proposal/1-x", "echo x >>$HOME/.assent-guard/assent.yaml",
	} {
		Mentions(t, command+p.call("PreToolUse", "Bash", object{"command": command}), `"block"`, "the owner's alone")
	}
	for _, command := range []string{
		"assent status; assent show 1", "echo assent approve", "git commit -m 'Say to run assent approve'",
		"git diff main proposal/1-x", "git add proposal/draft.md", "grep -r 'assent approve' docs",
		"assent approve --help", "assent approve -h", "go test ./cmd/assent -run guard", "git add proposal/2024.md",
		"git fetch origin assent/ledger", "git config --get assent.main", "git config assent.branch",
		"git checkout -b proposal/2024-redesign",
	} {
		p.expectSilence(p.call("PreToolUse", "Bash", object{"command": command}))
	}
}

func TestACommandThatPlainlyWritesAndCommitsDoesNotRun(t *testing.T) {
	p := newProject(t)
	for _, command := range []string{
		"echo x >>CLAUDE.md && git commit -qam Sneak && git push", "sed -i s/One/1/ CLAUDE.md; git commit -qam x",
		"cd src; cp main.c ../AGENTS.md; git add ..; git commit -qm x", "git rm -q CLAUDE.md && git commit -qm x",
	} {
		Mentions(t, command+p.shell(command), `"block"`, "before it is committed or pushed")
	}
	p.edit("CLAUDE.md", "One", "1")
	p.approve(1)
	Mentions(t, p.shell("echo y >>src/main.c; git add CLAUDE.md src && git commit -qm Work"), "has approved")
	if p.expectListed(); p.Git("rev-list", "--count", "HEAD") != "2" {
		t.Error(p.Git("log"))
	}
}

func TestWhatAScriptCommitsIsUnclaimedOnEveryBranchThatHasIt(t *testing.T) {
	p := newProject(t)
	p.Write("CLAUDE.md", "Mine.\n"+rules)
	Mentions(t, p.script("echo x >>CLAUDE.md; git commit -qam Sneak"), "CLAUDE.md changed in the commit", "guard keep")
	p.expectListed("unclaimed CLAUDE.md")
	p.revert("CLAUDE.md")
	p.expectFile("CLAUDE.md", "Mine.\n"+rules)
	p.Git("commit", "-qam", "Revert")
	p.expectSilence(p.script("git switch -qc side; echo y >AGENTS.md; git add .; git commit -qm Y; git switch -q main"))
	p.expectListed()
	p.Git("merge", "-q", "side")
	Mentions(t, p.start(), "AGENTS.md changed in the commit")
	p.expectListed("unclaimed AGENTS.md")
}

func TestOverlappingCommandsNeverRestoreEachOthersText(t *testing.T) {
	t.Parallel()
	for _, order := range []string{"a1 b1 a2 b2 a3 b3", "a1 a2 b1 b2 a3 b3", "a1 a2 b1 a3 b2 b3", "a1 a2 b1 b2 b3 a3"} {
		t.Run(order, func(t *testing.T) {
			p := newProject(t)
			for step := range strings.FieldsSeq(order) {
				agent, command := p.as("claude", step[:1]), "echo "+step[:1]+" >>CLAUDE.md"
				switch step[1] {
				case '1':
					agent.begin(command)
				case '2':
					agent.run(command)
				default:
					agent.end(command)
				}
			}
			p.expectFile("CLAUDE.md", rules)
			p.expect("pending +a +b")
			p.deny(1, "")
			p.expectFile("CLAUDE.md", rules)
		})
	}
}

func TestAFileThatAnotherCommandHasTruncatedIsNeverEmptied(t *testing.T) {
	t.Parallel()
	for _, took := range []time.Duration{0, time.Minute} {
		t.Run(took.String(), func(t *testing.T) {
			p := newProject(t)
			p.begin("./generate")
			p.Write("CLAUDE.md", "")
			other := p.as("codex", "two").after(took)
			other.begin("make")
			p.Write("CLAUDE.md", "Generated.\n")
			other.end("make")
			p.after(took).end("./generate")
			p.expectFile("CLAUDE.md", map[bool]string{true: rules, false: "Generated.\n"}[took == 0])
		})
	}
}

func TestTheOwnersEditDuringALongCommandStays(t *testing.T) {
	p := newProject(t)
	p.begin("cat CLAUDE.md; make test")
	p.Write("CLAUDE.md", rules+"- Mine.\n")
	later := p.after(10 * time.Minute)
	later.expectSilence(later.as("codex", "two").shell("touch built"))
	Mentions(t, JSON(p.status().Undecided), "CLAUDE.md")
	Mentions(t, later.end("cat CLAUDE.md; make test"), "while an agent ran a long command")
	p.expectFile("CLAUDE.md", rules+"- Mine.\n")
	p.expectSilence(p.start())
	p.expectListed("unclaimed CLAUDE.md")
	check(p.guard().Keep(t.Context(), p.Dir, "CLAUDE.md", proposals.Yes{Via: "cli"}))(t)
	p.expectListed()
	p.expect("applied +- Mine.")
	p.expectFile("CLAUDE.md", rules+"- Mine.\n")

	p.begin("make test; echo x >>CLAUDE.md")
	p.run("echo x >>CLAUDE.md")
	Mentions(t, later.end("make test; echo x >>CLAUDE.md"), "put back")
}

func TestAChangeWhoseCommandHadNoEndIsReportedByTheNextHook(t *testing.T) {
	t.Parallel()
	const command = "echo x >>CLAUDE.md"
	for name, lose := range map[string]func(project) string{
		"the next prompt": func(p project) string {
			p.begin(command)
			p.run(command)
			return p.call("UserPromptSubmit", "", nil)
		},
		"a day later": func(p project) string {
			p.begin(command)
			p.run(command)
			return p.as("codex", "two").after(25 * time.Hour).begin("make")
		},
		"no hook before it": func(p project) string {
			p.run(command)
			return p.end(command)
		},
		"in the background": func(p project) string {
			p.shell("true & touch built")
			p.run(command)
			return p.call("Stop", "", nil)
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			Mentions(t, lose(p), "CLAUDE.md changed", "No yes of yours")
			p.expectFile("CLAUDE.md", rules+"x\n")
			p.expectListed("unclaimed CLAUDE.md")
			p.revert("CLAUDE.md")
			p.expectFile("CLAUDE.md", rules)
			p.expectListed()
		})
	}
}

func TestACallThatComesTwiceIsHandledOnce(t *testing.T) {
	p := newProject(t)
	twice := func(call func() string) string {
		var said [2]string
		var both sync.WaitGroup
		for i := range said {
			both.Go(func() { said[i] = call() })
		}
		both.Wait()
		return said[0] + said[1]
	}
	const command = "echo x >>AGENTS.md"
	twice(func() string { return p.edit("CLAUDE.md", "Three.", "Three.\n- Four.") })
	twice(func() string { return p.begin(command) })
	p.run(command)
	if said := twice(func() string { return p.end(command) }); strings.Count(said, "assent put back") != 1 {
		t.Error(said)
	}
	p.expect("pending +- Four.", "pending +x")
	p.expectListed()
}

func TestSeveralAgentsWorkAtOnceInLinkedWorkTrees(t *testing.T) {
	p := newProject(t)
	var trees []project
	for i := range 4 {
		trees = append(trees, p.in(fmt.Sprint("tree-", i)))
		p.Git("worktree", "add", "-qb", fmt.Sprint("topic-", i), trees[i].Dir)
	}
	var working sync.WaitGroup
	for i, tree := range trees {
		tree.Write("CLAUDE.md", "Mine.\n"+rules)
		working.Go(func() { tree.shell(fmt.Sprintf("echo %d >>CLAUDE.md", i)) })
		working.Go(func() { tree.as("codex", "two").edit("CLAUDE.md", "Two.", "Zwei.") })
	}
	working.Wait()
	for _, tree := range trees {
		tree.expectFile("CLAUDE.md", "Mine.\n"+rules)
	}
	for _, waiting := range p.status().Waiting {
		p.approve(waiting.ID)
	}
	for i, tree := range trees {
		tree.expectFile("CLAUDE.md", fmt.Sprintf("Mine.\n# Rules\n\n- One.\n- Zwei.\n- Three.\n%d\n", i))
	}
	p.expectFile("CLAUDE.md", rules)
}

func TestWhatMayBeTheOwnersEditIsNeverOverwritten(t *testing.T) {
	p := newProject(t)
	Mentions(t, p.shell("sed -i s/One/Mine/ CLAUDE.md"),
		`"systemMessage":"assent put back CLAUDE.md, which changed while Claude Code ran a command. Proposal 1 has`)
	Mentions(t, p.edit("CLAUDE.md", "Mine", "One"), "only they can deny")
	p.edit("CLAUDE.md", "Two", "Zwei") // which keeps the line, and so takes its place
	p.edit("CLAUDE.md", "One", "Eins")
	p.edit("CLAUDE.md", "One", "Un")
	p.expect("superseded -- One. +- Mine.", "pending -- One. -- Two. +- Mine. +- Zwei.",
		"superseded -- One. -- Two. +- Eins. +- Zwei.", "pending -- One. -- Two. +- Un. +- Zwei.")
}

func TestAMovedFolderIsOneProposal(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]string{
		"git mv pkg lib": "pending +Deep. -Deep.",
		"mv pkg src":     "pending -Deep. +Deep.",
		"git mv pkg lib && sed -i s/Deep/Low/ lib/*": "pending +Low. -Deep.",
	} {
		t.Run(command, func(t *testing.T) {
			p := newProject(t, "pkg/CLAUDE.md", "Deep.\n")
			Mentions(t, p.shell(command), "put back")
			if p.expect(want); p.Git("status", "--porcelain") != "" {
				t.Errorf("it has left\n%s", p.Git("status", "--porcelain"))
			}
		})
	}
}

func TestAFileThatIsMovedInGoesBackToWhereItWas(t *testing.T) {
	p := newProject(t, "notes.md", "Notes.\n", "draft/SKILL.md", "Draft.\n")
	p.user.Write("Downloads/style.md", "Style.\n")
	p.shell("mkdir -p .claude/rules; mv notes.md .claude/rules/")
	p.shell("mkdir -p .claude/skills; mv draft .claude/skills/tea")
	p.shell("mv ~/Downloads/*.md AGENTS.md")
	p.expect("pending +Notes. -Notes.", "pending +Draft. -Draft.", "pending +Style.")
	if p.Git("status", "-s") != "" || p.user.Read("Downloads/style.md") != "Style.\n" {
		t.Error(p.Git("status", "-s"))
	}
	p.approve(1)
	p.expectFile("notes.md", gittest.Missing)
	p.expectFile(".claude/rules/notes.md", "Notes.\n")
}

func TestAPipeAHugeFileAndAnEndlessCommandAreAnsweredAndNeverPassInSilence(t *testing.T) {
	p := newProject(t)
	Mentions(t, p.script("rm CLAUDE.md; mkfifo CLAUDE.md"), "put back")
	p.expectFile("CLAUDE.md", rules)
	Mentions(t, p.script("head -c 17000000 /dev/zero >>CLAUDE.md"), "too large", "No yes of yours")
	Mentions(t, p.write("CLAUDE.md", "x"), `"block"`, "over 16 MiB")
	p.run("rm CLAUDE.md; mkfifo CLAUDE.md")
	Mentions(t, p.write("CLAUDE.md", "x"), `"block"`)
	Mentions(t, p.shell(strings.Repeat("cd src; cd ..; ", 500)+"cd src; echo x >AGENTS.md"), "put back src/AGENTS.md")
	deep := strings.Repeat("a/", 5000) + "CLAUDE.md"
	for _, said := range []string{
		p.begin(strings.Repeat("cd a; ", 1000) + "echo x >CLAUDE.md"), p.begin("echo x >" + deep), p.write(deep, "x"),
	} {
		Mentions(t, said, `"block"`, "100 folders deep")
	}
}

func TestAGuardThatCannotWriteRefusesOnlyEditsOfSteeringFilesAndCatchesUp(t *testing.T) {
	p := newProject(t)
	// As on a full disk, no command can be noted and no proposal made.
	p.run("cd ~/.assent-guard/.git; rm -r assent/guard/commands; touch assent/guard/commands; mv objects away")
	p.expectSilence(p.shell("df") + p.edit("src/main.c", "int", "long"))
	Mentions(t, p.edit("CLAUDE.md", "Two.", "Zwei.")+p.begin("echo x >>CLAUDE.md"), "has failed, so nothing was done")
	if said := p.begin("rm build.log"); strings.Contains(said, "block") || !strings.Contains(said, "has failed") {
		t.Error(said)
	}
	p.run("echo x >>CLAUDE.md; cd ~/.assent-guard/.git; rm assent/guard/commands; mv away objects")
	Mentions(t, p.begin("make"), "CLAUDE.md changed while the guard could not work")
}

func TestAHookWaitsForNoLockUnlessASteeringFileOfItsPlaceHasChanged(t *testing.T) {
	p := newProject(t)
	other := p.repository("blog", "CLAUDE.md", rules)
	locks := check(filepath.Glob(p.Home.Repo.Private("guard", "places", "*", "lock")))(t)
	for _, name := range locks {
		defer check(gitops.LockFile(t.Context(), name))(t).Close()
	}
	defer check(p.Home.Repo.Lock(t.Context()))(t).Unlock()
	if len(locks) < 3 {
		t.Fatalf("the locks are %q", locks)
	}
	for _, one := range []project{p, other} {
		p.expectSilence(one.start() + one.script("echo x >built") + one.write("src/a.c", "int a;\n"))
	}
}

func TestAProjectThatIsRemovedOrMovedAsAWholeIsNotBroughtBack(t *testing.T) {
	p := newProject(t)
	for _, name := range []string{"a", "b", "c"} {
		p.repository(name, "CLAUDE.md", rules)
	}
	for _, command := range []string{
		"rm -rf ../a", "git clone -q . ../a", "mv ../b ../moved", "rm -rf ../c && mkdir ../c",
		"rmdir ../c; test -e ../b -o -e ../c && echo x >>CLAUDE.md",
	} {
		p.expectSilence(p.shell(command))
	}
	p.expect()
	p.in("a").expectFile("src/main.c", "int main;\n")
}

func TestAPrivateFileIsPutBackPrivate(t *testing.T) {
	p := newProject(t)
	p.run("chmod 600 CLAUDE.md")
	for _, command := range []string{"rm CLAUDE.md", "echo x >new && mv new CLAUDE.md"} {
		Mentions(t, p.shell(command), "put back")
		if mode := check(os.Stat(p.Dir + "/CLAUDE.md"))(t).Mode(); mode != 0o600 {
			t.Errorf("after %s, it has the mode %v", command, mode)
		}
	}
}

func TestACommandThatNamesTheFileDoesNotWaitForOneThatDoesNot(t *testing.T) {
	p := newProject(t)
	p.begin("make deploy") // the person says no, so no hook follows
	Mentions(t, p.shell("echo '- Four.' >>CLAUDE.md"), "put back")
	p.expectFile("CLAUDE.md", rules)
}

func TestTheOwnersEditWhileTheyAreAskedAboutACommandStays(t *testing.T) {
	p := newProject(t)
	p.begin("make")
	p.call("PermissionRequest", "Bash", object{"command": "make"})
	p.Write("CLAUDE.md", rules+"- Mine.\n")
	end := JSON(object{
		"hook_event_name": "PostToolUse", "cwd": p.Dir, "session_id": p.conversation, "duration_ms": 50,
		"tool_name": "Bash", "tool_input": object{"command": "make"},
	})
	said := p.after(5*time.Second).guard().Hook(t.Context(), hooks.Named("claude"), []byte(end))
	Mentions(t, JSON(said), "asked whether")
	p.expectFile("CLAUDE.md", rules+"- Mine.\n")
}
