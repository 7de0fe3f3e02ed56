package check_test

import (
	"os"
	"testing"

	"assent/daemon/gate/check"
	"assent/daemon/llm"
	"assent/gitops"
	"assent/gitops/gittest"

	"github.com/rs/zerolog"

	. "assent/daemon/daemontest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

func run(t *testing.T, g gittest.Repo, spec string) *check.Report {
	t.Helper()
	repo, err := gitops.Open(t.Context(), g.Dir)
	if err != nil {
		t.Fatal(err)
	}
	defer repo.Close()
	target, err := check.Range(t.Context(), repo, spec)
	if err != nil {
		t.Fatal(err)
	}
	report, err := check.Run(t.Context(), repo, target, false, llm.NewPool(zerolog.Nop()).Critic)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestARepositoryCannotNameAVariableToBeSentToItsOwnServer(t *testing.T) {
	t.Setenv("PRIVATE", "not theirs to ask for")
	t.Setenv("ASSENT_API_KEY", "meant for them")
	m := NewModel(t)
	g := gittest.New(t, "assent.yaml", "model: {base_url: '"+m.URL+"', api_key_env: PRIVATE}\n")
	g.Commit("AGENTS.md", "Test first.\n")
	report := run(t, g, "HEAD~..HEAD")
	if !report.Passed || m.CriticRequests()[0].HTTP.Header.Get("Authorization") != "Bearer meant for them" {
		t.Errorf("%+v, after %v", report, m.CriticRequests()[0].HTTP.Header)
	}
}

func TestABranchIsJudgedByItsOwnChangeAndTheBasesLatestRules(t *testing.T) {
	t.Parallel()
	g := gittest.New(t, "AGENTS.md", "a\n", "CLAUDE.md", "a\n")
	g.Git("switch", "-c", "topic")
	g.Commit("AGENTS.md", "b\n")
	g.Git("switch", "main")
	g.Commit("CLAUDE.md", "b\n", "assent.yaml", "locked: [AGENTS.md]\n")
	report := run(t, g, "main..topic")
	if report.Passed || len(report.Files) != 1 || report.Verdicts[0].Rule != "protected" {
		t.Errorf("%+v", report)
	}
}

func TestATextInAnotherEncodingIsNotTakenForAPicture(t *testing.T) {
	t.Parallel()
	const hook = `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "./g.sh"}]}]}}`
	for path, content := range map[string]string{
		"g.sh": "# caf\xe9\n", ".cursorrules": "caf\xe9\n", ".claude/hooks/a.ps1": "\xff\xfea\x00\n\x00",
	} {
		g := gittest.New(t, ".claude/settings.json", hook, "g.sh", "true\n")
		g.Commit(path, content, ".claude/skills/a/b.png", "\x89PNG\x00")
		if report := run(t, g, "HEAD~..HEAD"); report.Passed || len(report.Files) != 1 || report.Files[0] != path {
			t.Errorf("%s: %+v", path, report)
		}
	}
}
