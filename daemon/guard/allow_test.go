package guard_test

import (
	"strings"
	"testing"
	"time"

	. "assent/daemon/daemontest"
)

const skill = ".claude/skills/tea"

func (p project) allow(path string) {
	p.T.Helper()
	check(p.guard().Allow(p.T.Context(), p.Dir, path, time.Hour))(p.T)
}

// unattended returns a conversation of an agent that cannot ask.
func (p project) unattended() project { return p.attended().as("codex", "alone") }

func TestAnAllowedChangeLandsAtOnceAndIsOnRecord(t *testing.T) {
	p := newProject(t, "make.sh", "echo Made. >"+skill+"/made.md\n")
	p.allow(skill)
	for _, p := range []project{p.attended(), p.unattended()} {
		p.expectSilence(p.use(p.writing(skill+"/"+p.agent+".sh", "echo tea\n"), nil))
	}
	p.expectSilence(p.shell("chmod +x "+skill+"/codex.sh") + p.shell("sh make.sh") + p.stop())
	p.expect("applied +echo tea", "applied +echo tea", "applied", "applied +Made.")
	p.expectVia(4, "allow")
	p.expectListed()
	p.revertProposal(4)
	p.expectFile(skill+"/made.md", missing)
	p.unattended().use(p.writing(skill+"/claude.sh", "echo coffee\n"), nil)
	p.revert(skill)
	p.expectFile(skill+"/claude.sh", missing)
	p.expectFile(skill+"/codex.sh", missing)
}

func TestAnAllowanceCoversNoFindingNoVetoAndNoOtherPath(t *testing.T) {
	p := newProject(t).unattended()
	p.allow(skill)
	p.expectRefusal(p.use(p.writing(skill+"/a.md", download+"\n"), nil), "as proposal 1,")
	p.expectRefusal(p.use(p.writing(skill+"-pot/a.md", "Tea.\n"), nil), "as proposal 2,")
	p.expectRefusal(p.use(p.writing(skill+"/b.md", "Hid\u202eden.\n"), nil), "vetoed")
	Mentions(t, p.shell("mkdir -p "+skill+"; echo '"+download+"' >"+skill+"/c.md"), "was put back")
	p.run("mkdir -p " + skill + "; ln -s ../../../CLAUDE.md " + skill + "/link.md")
	p.expectRefusal(p.use(p.writing(skill+"/link.md", rules+"- Four.\n"), nil), "as proposal")
	p.expectRefusal(p.begin("assent guard allow ."), "the owner's alone")
	p.expectFile(skill+"/c.md", missing)
	p.expectFile("CLAUDE.md", rules)
}

func TestAnAllowanceEndsWithOneSummary(t *testing.T) {
	p := newProject(t).unattended()
	p.allow(skill)
	p.use(p.writing(skill+"/a.md", "One.\n"), nil)
	p.use(p.writing(skill+"/a.md", "Two.\nThree.\n"), nil)
	p.expectSilence(p.after(59 * time.Minute).stop())

	later := p.after(61 * time.Minute)
	p.expectSilence(later.as("claude", "headless").start()) // nobody would read it
	Mentions(t, later.stop(), "need your yes again", "2 changes: "+skill+"/a.md (+3 -1)", "1, 2")
	p.expectSilence(later.stop())
	p.expectRefusal(later.use(p.writing(skill+"/a.md", "Four.\n"), nil), "as proposal 3,")
	if s := later.status(); len(s.Allowed)+len(s.Ended) > 0 {
		t.Errorf("the status has %v and %v", s.Allowed, s.Ended)
	}
}

func TestEndingAnAllowanceSaysWhatIsStillAllowed(t *testing.T) {
	p := newProject(t)
	end := func(path string) error { return p.guard().EndAllowances(t.Context(), p.Dir, path) }
	p.allow(".claude/skills")
	if err := end(skill); err == nil || !strings.Contains(err.Error(), "still allowed, as a part of .claude/skills") {
		t.Error(err)
	}
	check(0, end("."))(t)
	Mentions(t, strings.Join(p.status().Ended, ""), "They made none")
	for _, path := range []string{"skils", ".claude/skills/*"} {
		if _, err := p.guard().Allow(t.Context(), p.Dir, path, time.Hour); err == nil || end(".") == nil {
			t.Errorf("%s was allowed, or an allowance was ended twice", path)
		}
	}
}
