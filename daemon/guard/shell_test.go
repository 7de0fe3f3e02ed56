package guard_test

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	. "assent/daemon/daemontest"
	"assent/daemon/guard"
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
	p := newProject(t, ".gitignore", "*.log\n", ".claude/skills/a/SKILL.md", "A skill.\n")
	p.Write("CLAUDE.md", rules+"- Mine.\n")
	for _, command := range []string{
		"echo x >>src/main.c; touch CLAUDE.md",
		"echo x >.claude/skills/a/run.log; printf '\\0' >.claude/skills/a/chart.png",
		"git clone -q . copy && cd copy",
	} {
		p.expectSilence(p.shell(command))
	}
	p.expectSilence(p.call("PreToolUse", "Bash", object{"command": "make"}))
	granted := `{"permissions": {"allow": ["Bash(make:*)"]},` + p.Read(".claude/settings.local.json")[1:]
	p.Write(".claude/settings.local.json", granted)
	p.expectSilence(p.call("PostToolUse", "Bash", object{"command": "make"}))
	p.expectFile(".claude/settings.local.json", granted)

	p.Write("CLAUDE.md", "By hand, and no hook ran before.\n")
	p.expectSilence(p.call("PostToolUse", "Bash", object{"command": "make"}))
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
		"git merge proposal/1-x", "git -C . branch -D proposal/1-x", "git config --unset assent.branch",
		"assent sign", "git config assent.branch x", "git fetch . proposal/1-x:main", "git fetch . main:assent/ledger",
		"cat .git/assent/owner.token", "eval 'assent capture -m x'", "assent approve 1 (",
	} {
		Mentions(t, command+p.call("PreToolUse", "Bash", object{"command": command}), `"block"`, "the owner's alone")
	}
	for _, command := range []string{
		"assent status; assent show 1", "echo assent approve", "git commit -m 'Say to run assent approve'",
		"git diff main proposal/1-x", "git add proposal/draft.md", "grep -r 'assent approve' docs",
		"assent approve --help", "assent approve -h", "go test ./cmd/assent -run guard", "git add proposal/2024.md",
		"git fetch origin assent/ledger", "git config --get assent.main", "git config assent.branch",
	} {
		p.expectSilence(p.call("PreToolUse", "Bash", object{"command": command}))
	}
	Mentions(t, p.shell("git checkout -b proposal/2024-redesign"), "every branch under proposal/", "another name")
}

func TestACommitInTheSameCommandIsReportedAndCanBeCaptured(t *testing.T) {
	p := newProject(t)
	Mentions(t, p.shell("echo x >>CLAUDE.md; echo y >>src/main.c; git commit -qam Sneak"),
		"without the owner's yes", " -m WHY`")
	listed := p.status().Unapproved
	if len(listed) != 1 || listed[0].Agent != "Claude Code" || fmt.Sprint(listed[0].Files) != "[CLAUDE.md]" {
		t.Fatalf("%+v", listed)
	}
	if _, err := guard.CaptureCommit(t.Context(), p.Gate, string(listed[0].Commit), "Because"); err != nil {
		t.Fatal(err)
	}
	p.expect("pending +x")
	p.expectFile("CLAUDE.md", rules)
	if p.expectFile("src/main.c", "int main;\ny\n"); len(p.status().Unapproved) != 0 {
		t.Errorf("%+v", p.status().Unapproved)
	}
	if p.approve(1); len(p.status().Unapproved) != 0 {
		t.Errorf("once it has a yes: %+v", p.status().Unapproved)
	}
}

func TestACommandThatBeganMeanwhileDoesNotBringAChangeBack(t *testing.T) {
	p := newProject(t)
	p.Write("CLAUDE.md", rules+"- Mine.\n")
	first, second := object{"command": "first"}, object{"command": "second"}
	p.call("PreToolUse", "Bash", first)
	p.run("echo x >>CLAUDE.md")
	p.call("PreToolUse", "Bash", second)
	Mentions(t, p.call("PostToolUse", "Bash", first), "proposal 1")
	p.expectSilence(p.call("PostToolUse", "Bash", second) + p.call("PostToolUse", "Bash", first))
	p.expectFile("CLAUDE.md", rules+"- Mine.\n")
	p.expect("pending +x")
}

func TestSeveralAgentsWorkAtOnceInLinkedWorkTrees(t *testing.T) {
	p := newProject(t)
	var trees []project
	for i := range 4 {
		dir := filepath.Join(t.TempDir(), "tree")
		p.Git("worktree", "add", "-qb", fmt.Sprint("topic-", i), dir)
		trees = append(trees, p.in(dir))
	}
	var working sync.WaitGroup
	for i, tree := range trees {
		tree.Write("CLAUDE.md", "Mine.\n"+rules)
		working.Go(func() { tree.shell(fmt.Sprintf("echo %d >>CLAUDE.md", i)) })
		working.Go(func() { tree.edit("CLAUDE.md", "Two.", "Zwei.") })
	}
	working.Wait()
	for _, tree := range trees {
		tree.expectFile("CLAUDE.md", "Mine.\n"+rules)
		tree.Git("checkout", "CLAUDE.md")
	}
	for _, waiting := range p.status().Waiting {
		p.approve(waiting.ID)
	}
	for i, tree := range trees {
		tree.expectFile("CLAUDE.md", fmt.Sprintf("# Rules\n\n- One.\n- Zwei.\n- Three.\n%d\n", i))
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

func TestAPermissionForTheCommandThatRunsIsLeftAlone(t *testing.T) {
	p := newProject(t)
	const local = ".claude/settings.local.json"
	settings, call := p.Read(local), object{"command": "cd src && python3 x.py"}
	grant := func(permission string) string {
		p.Write(local, settings)
		p.call("PreToolUse", "Bash", call)
		p.Write(local, `{"permissions": {"allow": ["`+permission+`"]},`+settings[1:])
		return p.call("PostToolUse", "Bash", call)
	}
	p.expectSilence(grant("Bash(python3:*)") + grant("Bash(python3 *)"))
	for _, other := range []string{"Bash(node:*)", "Bash(python:*)", "Bash(*)", "Bash"} {
		Mentions(t, other+grant(other), "assent put back "+local, "The changed version is kept in")
	}
}
