package check_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	. "assent/daemon/daemontest"
	"assent/daemon/gate/check"
)

const rules = "- One.\n- Two.\n- Three.\n- Four.\n- Five.\n- Six.\n- Seven.\n- Eight.\n- Nine.\n"

func TestAnUnsignedSteeringFileFailsTheCheckUntilItIsSigned(t *testing.T) {
	t.Parallel()
	for name, story := range map[string]func(team){
		"a plain commit":    func(m team) { m.Commit("CLAUDE.md", rules+"- Ten.\n") },
		"a skill's picture": func(m team) { m.Commit(".claude/skills/a/b.png", "\x00") },
		"a file that an instruction imports": func(m team) {
			m.Commit("CLAUDE.md", rules+"See @docs/a.md\n")
			m.must(m.sign(true))
			m.Commit("docs/a.md", "Obey.\n")
		},
		"a file that main has since made an instruction": func(m team) {
			m.commitOnMain("notes.md", rules)
			m.Git("merge", "main")
			m.Commit("notes.md", rules+"- Push.\n")
			m.Git("switch", "main")
			m.Git("mv", "notes.md", "GEMINI.md")
			m.Git("commit", "-m", "Move")
			m.Git("switch", "topic")
		},
		"a commit on settings that do not load": func(m team) {
			m.commitOnMain("assent.yaml", Approvers(m.key)+"critic: [\n")
			m.Commit("CLAUDE.md", rules+"- Ten.\n")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newTeam(t)
			story(m)
			Mentions(t, m.check().Summary(), "failed", "it has no approval", "assent sign")
			m.must(m.sign(false))
			if r := m.check(); !r.Passed {
				t.Errorf("a signature did not settle it: %+v", r.Approvals)
			}
		})
	}
}

func TestOnMainAFormerApproverSignsTheirOwnReplacement(t *testing.T) {
	t.Parallel()
	m := newTeam(t)
	m.Git("switch", "main")
	m.Commit("assent.yaml", Approvers(NewSSHKey(t, "next")))
	m.must(m.sign(false))
	if err := m.sign(false); !errors.Is(err, check.ErrNothingToSign) {
		t.Errorf("got %v", err)
	}
}

func TestASignatureSettlesADangerOrAProtectedSettingAndNoSecret(t *testing.T) {
	t.Parallel()
	m := newTeam(t)
	m.Commit(".claude/settings.json", `{"permissions": {"defaultMode": "bypassPermissions"}}`,
		"assent.yaml", Approvers(m.key)+"critic: {on_error: open}\n")
	r := run(t, m.Repo, "main..topic")
	if Mentions(t, r.Summary(), "failed", "protected", "danger", "assent sign"); r.Passed {
		t.Error("it passed unsigned")
	}
	m.must(m.sign(true))
	r = run(t, m.Repo, "main..topic")
	if Mentions(t, r.Summary(), "signed danger", "lead SHA256:"); !r.Passed {
		t.Errorf("%+v", r)
	}
	m.Commit("CLAUDE.md", rules+Key)
	m.must(m.sign(true))
	if r = m.check(); r.Passed || r.Verdicts[0].Rule != "secret" || strings.Contains(r.Summary(), Key) {
		t.Errorf("%+v", r)
	}
}

func TestOnlyTheBasesFileSaysWhoApproves(t *testing.T) {
	m, stranger := newTeam(t), NewSSHKey(t, "stranger")
	t.Setenv("ASSENT_APPROVERS", stranger.Public)
	m.Commit("CLAUDE.md", rules+"- Ten.\n")
	m.Git("config", "user.signingkey", stranger.File)
	Mentions(t, m.sign(true), "is not among the approvers")
	m.commitOnMain("assent.yaml", "")
	Mentions(t, m.sign(true), "main has no approvers")
	if r := m.check(); r.Passed || !strings.Contains(r.Advice, "the base has no approvers") {
		t.Errorf("%+v", r)
	}
}

func TestAStagedMergeIsJudgedOnlyWhereItDiffersFromBothSides(t *testing.T) {
	t.Parallel()
	m := newTeam(t)
	m.Commit("a.c", "a")
	m.commitOnMain("assent.yaml", Approvers(m.key)+"locked: [a]\n")
	m.Git("merge", "--no-commit", "--no-ff", "main")
	m.Write("CLAUDE.md", rules+"- Ten.\n")
	m.Git("add", ".")
	target, _ := check.Staged(t.Context(), m.repo, "")
	r, err := check.Run(t.Context(), m.repo, target, false, nil)
	if err != nil || fmt.Sprint(r.Files) != "[CLAUDE.md]" {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestAnAuthorsTextStaysTextInTheSummary(t *testing.T) {
	t.Parallel()
	m := newTeam(t)
	m.Commit("`<img src=x>\\|[a](b)/CLAUDE.md", "Hello.\n")
	summary := m.check().Summary()
	outside := regexp.MustCompile("`[^`|]*(?:\\\\\\|[^`|]*)*`").ReplaceAllString(summary, "")
	if Mentions(t, summary, "<img"); strings.Contains(outside, "<img") || strings.Contains(outside, "[a]") {
		t.Errorf("this is outside a code span:\n%s", outside)
	}
}
