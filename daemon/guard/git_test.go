package guard_test

import (
	"strings"
	"testing"

	. "assent/daemon/daemontest"
)

func TestUncommittedWorkThatGitDiscardsIsKept(t *testing.T) {
	t.Parallel()
	const clash = "sed -i s/One/Eins/ CLAUDE.md; git commit -qam Eins; git merge topic; "
	for _, test := range []struct{ owners, agents string }{
		{"echo Mine. >>CLAUDE.md", "git reset -q --hard"},
		{clash + "echo Mine. >CLAUDE.md", "git merge --abort || git reset --hard"},
		{clash + "echo Mine. >>CLAUDE.md", "git checkout --theirs CLAUDE.md"},
		{"mkdir sub; echo Mine. >sub/CLAUDE.md", "git clean -fd"},
		{"mkdir sub; echo Mine. >sub/CLAUDE.md; git add sub", "git reset --hard"},
		{"echo Mine. >>CLAUDE.md", "git stash && git stash drop"},
		{"echo Mine. >>CLAUDE.md; git stash", "git stash drop"},
		{"echo Mine. >src/AGENTS.md; git stash -u; echo >>src/main.c; git stash", "git stash drop 'stash@{1}'"},
	} {
		t.Run(test.agents, func(t *testing.T) {
			p := withTopic(newProject(t))
			p.run(test.owners)
			Mentions(t, p.shell(test.agents), "discarded uncommitted work", ".git/assent/kept/")
			Mentions(t, p.kept(), "Mine.")
			p.expect()
		})
	}
}

// stoppedBy stops a merge or a rebase of the branch topic on a conflict in src/main.c. Both sides change the rules.
func stoppedBy(p project, command string) project {
	withTopic(p).run("echo main >src/main.c; echo - Four. >>CLAUDE.md; git commit -qam Main; git switch -q topic; " +
		"echo topic >src/main.c; git commit -qa --amend -m T; git config core.editor true")
	p.expectSilence(p.shell(command + "; touch built"))
	return p
}

const mergedRules = "# Rules\n\n- Uno.\n- Two.\n- Three.\n- Four.\n"

func TestAStoppedMergeOrRebaseHidesNoEdit(t *testing.T) {
	t.Parallel()
	for _, verb := range []string{"merge", "rebase"} {
		const resolve, sneak = "echo r >src/main.c; ", "echo x >>CLAUDE.md; "
		start, finish := "git "+verb+" main", "git add -u; git "+verb+" --continue"
		t.Run(verb, func(t *testing.T) {
			p := stoppedBy(newProject(t), start)
			Mentions(t, p.shell(resolve+sneak+"git add src"), "put back", "proposal 1")
			Mentions(t, p.shell(sneak+"git add -u"), "put back", "proposal 1")
			p.expectSilence(p.shell("git " + verb + " --continue; touch built"))
			if p.Git("show", "topic:CLAUDE.md")+"\n" != mergedRules {
				t.Errorf("the branch has\n%s", p.Git("show", "topic:CLAUDE.md"))
			}
		})
		t.Run(verb+" with no edit", func(t *testing.T) {
			p := stoppedBy(newProject(t), start)
			p.expectSilence(p.shell(resolve + finish))
			p.expectFile("CLAUDE.md", mergedRules)
		})
		t.Run(verb+" that commits it", func(t *testing.T) {
			p := stoppedBy(newProject(t), start)
			Mentions(t, p.script(resolve+sneak+finish), "CLAUDE.md changed in the commit")
		})
		t.Run(verb+" that has only just stopped", func(t *testing.T) {
			p := stoppedBy(newProject(t), start+"; git "+verb+" --abort")
			Mentions(t, p.shell(start+"; "+sneak), "put back")
			p.expectFile("CLAUDE.md", mergedRules)
		})
	}
}

func TestAnEditOfAConflictIsPutBackOrNamed(t *testing.T) {
	p := withTopic(newProject(t))
	p.run("sed -i s/One/Eins/ CLAUDE.md; git commit -qam Eins; git merge topic")
	Mentions(t, p.shell("echo x >CLAUDE.md"), "put back")
	Mentions(t, p.Git("status", "-s"), "UU CLAUDE.md")
	Mentions(t, p.shell("echo x >CLAUDE.md; git add -u"), "resolved a conflict in it")
}

func TestAnEditThatComesInThroughAStashIsUnclaimed(t *testing.T) {
	t.Parallel()
	for _, edit := range []string{"echo x >>CLAUDE.md", "sed -i s/Two/Due/ CLAUDE.md", "echo x >GEMINI.md"} {
		t.Run(edit, func(t *testing.T) {
			p, file := newProject(t), edit[len(edit)-len("CLAUDE.md"):]
			p.Write("CLAUDE.md", "Mine.\n"+rules)
			p.expectSilence(p.shell(edit + " && git stash -qu"))
			Mentions(t, p.shell("git stash pop -q"), file+" changed in a stash")
			p.revert(file)
			if p.expectFile("CLAUDE.md", "Mine.\n"+rules); strings.TrimSpace(p.Git("status", "-s")) != "M CLAUDE.md" {
				t.Errorf("it has left\n%s", p.Git("status", "-s"))
			}
		})
	}
}
