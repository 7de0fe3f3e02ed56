package skills_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"assent/daemon/gate/proposals"
	"assent/gitops/gittest"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func prompt(r *Rig) string {
	r.Model.Forget()
	r.Model.Chat(Say("Hello."))
	r.Converse("", "Hello.")
	return r.Model.ChatRequests()[0].System()
}

func TestAWorkspaceIsAddedToWhatTheHomeHas(t *testing.T) {
	t.Parallel()
	for _, from := range []gittest.Repo{
		gittest.New(t, "openclaw.json", "{}", "workspace/SOUL.md", "---\nsummary: x\n---\nBe warm.\n",
			"workspace/AGENTS.md", "Plan first.\n", "workspace/USER.md", "- Lives by the sea\n",
			"workspace/MEMORY.md", "- Likes tea\n- Has a dog\n", "workspace/memory/2030-01-02.md", "A day.\n",
			"workspace/skills/trip/SKILL.md", skill),
		gittest.New(t, ".env", Key, "SOUL.md", "Be warm.\n\nPlan first.\n", "memories/USER.md", "- Lives by the sea",
			"memories/MEMORY.md", "Likes\ntea\n§\nHas a dog",
			"skills/travel/trip/SKILL.md", skill, "skills/.hub/quarantine/bad/SKILL.md", skill),
	} {
		r := New(t)
		r.Commit("memory/MEMORY.md", "- Mine")
		bring(r, from.Dir, 2+len(strings.Fields(from.Git("ls-files", "*/2030-*"))))
		Mentions(t, r.Read("playbooks/main.md"), "personal assistant", "writes in.\n\nBe warm.\n\nPlan first.\n")
		Mentions(t, r.Read("memory/MEMORY.md")+r.Read("memory/USER.md"),
			"- Mine\n\n- Likes tea\n- Has a dog", "- Lives by the sea\n")
		got := r.Git("ls-files", "skills/*.md")
		if got != "skills/trip/SKILL.md" || len(r.Model.CriticRequests()) != 2 {
			t.Errorf("the skills are %s", got)
		}
		bring(r, from.Dir, 0)
		soul := from.Git("ls-files", "*SOUL.md")
		from.Write(soul, from.Read(soul)+"Hum.\n")
		bring(r, from.Dir, 1)
		Mentions(t, r.Read("playbooks/main.md"), "Plan first.\nHum.\n")
	}
}

func TestTheFactsAtTheTopOfAMemoryFileAreTheLastToLeaveThePrompt(t *testing.T) {
	t.Parallel()
	code := "```sh\n# not a heading\n" + strings.Repeat("Echo a line of the backup script\n", 30) + "```\n"
	text := "# Long-term memory\n\n## Core\n\n- Allergic to penicillin\n- Her daughter is Ana\n\n## Log\n\n"
	for n := range 2000 {
		text += fmt.Sprintf("- Something happened on day %d.\n", n)
	}
	text += "\n## Backups\n\n" + code
	r, from := New(t), gittest.New(t, "MEMORY.md", text)
	bring(r, from.Dir, 1)
	r.Land(Append("memory/MEMORY.md", strings.Repeat("- A later memory of the home's own.\n", 20)))
	got := prompt(r)
	Mentions(t, got, "## Core\n\n- Allergic to penicillin\n- Her daughter is Ana\n")
	if strings.Contains(got, "day 1999") {
		t.Error("the end of the log is in the prompt")
	}
	memory := r.Read("memory/MEMORY.md")
	Mentions(t, memory, code)
	lines := slices.Collect(strings.Lines(memory))
	for line := range strings.Lines(text) {
		if !slices.Contains(lines, line) {
			t.Fatalf("%q is lost", line)
		}
	}
	bring(r, from.Dir, 0)
}

func TestWhatTheOwnerHasChangedStandsWhenAWorkspaceComesAgain(t *testing.T) {
	t.Parallel()
	r, from := New(t), gittest.New(t, "SOUL.md", "Be warm.\nUse emoji.\nTell jokes.\n", "USER.md", "- Lives in Leeds\n",
		"MEMORY.md", "- Likes tea\n- Has a dog\n", "memory/2030-01-02.md", "A day.\n", "skills/trip/SKILL.md", skill)
	made := propose(r, planned(r, from.Dir), 3)
	edits, _ := proposals.Edits([]proposals.FileEdit{
		Append("playbooks/main.md", "Be warm.\nUse emoji.\n"), Append("memory/USER.md", "- Lives in Leeds\n"),
		Append("memory/MEMORY.md", "- Likes tea\n- Has a dog\n"),
	}, "")
	revised, err := r.Gate.Revise(t.Context(), made[0].ID, proposals.Revision{Digest: made[0].Digest, Edits: edits})
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range append(made[1:], revised) {
		r.Approve(r.Expect(p.ID, ledger.Pending))
	}
	own := []string{
		"playbooks/main.md", "Be brief.\n", "memory/USER.md", "- Lives in York\n",
		"memory/MEMORY.md", "- owns a BIKE.\n",
		"skills/trip/SKILL.md", skill + "Go by train.\n",
	}
	r.Git("rm", "-q", "memory/2030-01-02.md")
	r.Git("commit", "-qm", "Forget that day")
	r.Commit(own...)
	bring(r, from.Dir, 0)

	from.Commit("MEMORY.md", "- Likes tea\n- Owns a bike\n- Has a dog\n- Is learning to play the cello on Sundays\n")
	bring(r, from.Dir, 1)
	own[5] += "- Is learning to play the cello on Sundays\n"
	expect(r, append(own, "memory/2030-01-02.md", gittest.Missing)...)
}
