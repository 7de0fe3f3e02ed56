package guard_test

import (
	"testing"

	"assent/configs"
	. "assent/daemon/daemontest"
	"assent/daemon/home"
	"assent/gitops"
)

// The release test has a project as a314b83 stored it. These cover the settings, which that project lacks.

// former returns a repository that is a home of its own, as a314b83 made one of each project that it guarded.
func (p project) former(dir string, guards configs.Guards, files ...string) project {
	p = p.in(dir)
	p.Git("init", "-q")
	p.Commit(files...)
	repo := check(gitops.Open(p.T.Context(), p.Dir))(p.T)
	defer repo.Close()
	check(home.SetUp(p.T.Context(), repo, guards))(p.T)
	return p
}

func TestAFormerProjectsLockedGlobsAndCriticMoveWithIt(t *testing.T) {
	t.Parallel()
	first, second, user := NewModel(t), NewModel(t), newUser(t)
	settings := func(critic *Model) string {
		return "locked: [AGENTS.md]\ncritic: {name: judge, base_url: " + critic.URL + "}\n"
	}
	shop := user.former("shop [1]", configs.Project, "CLAUDE.md", rules, "assent.yaml", settings(first))
	blog := user.former("blog", configs.Project, "CLAUDE.md", rules, "assent.yaml", settings(second))
	shop.start()
	blog.start()
	shop.Commit("assent.yaml", "")
	Mentions(t, shop.write("AGENTS.md", "x\n"), "locked")
	Mentions(t, user.repository("other", "CLAUDE.md", rules).write("AGENTS.md", "x\n"), "waits for the owner")

	check(user.Gate.FinishReview(t.Context(), 2))(t)
	if len(first.CriticRequests()) == 0 || len(second.CriticRequests()) > 0 {
		t.Error("the critic is not that of the first project")
	}
}

func TestAFormerAgentsFolderStaysGuardedAndIsLeftAsAPlainRepository(t *testing.T) {
	t.Parallel()
	user := newUser(t)
	folder := user.former(".codex", ".codex", "AGENTS.md", rules)
	Mentions(t, user.as("codex", "one").in("shop").edit("~/.codex/AGENTS.md", "One", "1"), "saved as proposal 1")
	if left := user.status().Former; len(left) != 1 || left[0] != folder.Dir {
		t.Fatalf("the former homes are %q", left)
	}
	check(user.guard().Tidy(t.Context(), folder.Dir))(t)
	user.approve(1)
	folder.expectFile("AGENTS.md", "# Rules\n\n- 1.\n- Two.\n- Three.\n")
	branches := folder.Git("branch", "--format=%(refname:short)")
	if branches != "main" || len(user.status().Former) > 0 {
		t.Errorf("it has the branches %q", branches)
	}
}
