package chatapi

import (
	"fmt"
	"testing"

	. "assent/daemon/daemontest"
	"assent/gitops/ledger"
)

func TestEachKindOfChangeHasItsPreview(t *testing.T) {
	t.Parallel()
	r := New(t, "source: {enabled: true}")
	r.Commit("retry.go", "package retry\n\n// Wait says how long to wait.\n"+
		"func Wait(tries int) (int, string) {\n\treturn 2 * tries, \"seconds\"\n}\n",
		"playbooks/pirate.md", "Talk like a pirate.\n\nNever mention the parrot.\n")
	p := browse(r, "")
	r.Propose(ledger.Pending, Replace("retry.go", "2 * tries", "5 * tries"))
	p.goTo("proposals/1")
	p.see(".added mark.number", "5")
	p.see(".removed .keyword", "return")
	p.look("source")

	p.goTo("")
	p.say(`/edit_playbook {"name": "pirate", "make_active": true, "justification": "A tiny tweak"}`)
	p.see(".active", "playbooks/pirate.md", "Never mention the parrot.")
	p.see(".banner", "Changes every reply")
	p.look("active")

	r.Propose(ledger.Pending, Append("assent.yaml", "action_tool_policy: allow"))
	p.goTo("proposals/3")
	p.see("[data-kind=effect]", "action_tool_policy", "ask", "allow")
	p.see(".banner.bad", "Changes what asks you")
	p.look("policy")

	r.Propose(ledger.Vetoed, Write("playbooks/charter.md", ""))
	p.goTo("proposals/4")
	p.see(".card", "Vetoed by the pre-check", "destruction", "no override")
	p.lacks(".card :is([data-action=approve], [data-action=override])")
	p.look("vetoed")

	p.goTo("proposals/99")
	p.see("[role=alert]", "such proposal")
}

func TestAHoldAndACriticsVetoTakeAnOverrideWithItsReason(t *testing.T) {
	t.Parallel()
	r := New(t)
	p := browse(r, "")
	for i, state := range []ledger.State{ledger.Held, ledger.Vetoed} {
		r.Model.Critic([]Reply{Fail(400, "It is down."), Verdict(false, "It is rude.")}[i])
		r.Propose(state, Append("playbooks/main.md", "- Be "+string(state)))
		p.goTo(fmt.Sprint("proposals/", i+1))
		p.see(".card .note", []string{"It is down", "It is rude."}[i])
		p.lacks("[data-action=approve]")
		p.press("[data-action=override]")
		p.look(string(state) + "-override")
		p.enter(".controls input", "I have read it")
		p.see(".card", "Applied", "I have read it")
	}
}

func TestAProposalWhoseCriticNeverAnswersOffersOverrideAndDeny(t *testing.T) {
	t.Parallel()
	r := New(t)
	never, asked, release := Stall(Verdict(false, "Too late."))
	defer release()
	r.Model.Critic(never)
	p := browse(r, "inbox")
	p.Start(map[string]any{"message": "/rule Rhyme", "detach": true})
	<-asked
	p.see(".card", "reviewing", "Override", "Deny")
	p.lacks("[data-action=approve]")
	p.look("reviewing")
	p.press("[data-action=deny]")
	p.enter(".controls input", "It takes too long")
	p.see(".card .note", "Denied", "It takes too long")

	never, asked, release = Stall(Verdict(false, "Too late."))
	defer release()
	r.Model.Critic(never)
	turn := p.Start(map[string]any{"message": "/rule Be brief", "detach": true})
	<-asked
	p.goTo("proposals/2")
	p.press("[data-action=override]")
	p.enter(".controls input", "I have read it")
	p.see(".card", "Applied", "I have read it")
	turn.Result("ok")
}

func TestOverrideAndDenyWorkWhileTheGateRunsAgain(t *testing.T) {
	t.Parallel()
	r := New(t)
	p := browse(r, "history")
	for i, action := range []string{"deny", "override"} {
		r.Model.Critic(Fail(400, "It is down."))
		r.Propose(ledger.Held, Append("playbooks/main.md", "- Rhyme on "+action))
		never, asked, release := Stall(Verdict(false, "Too late."))
		defer release()
		r.Model.Critic(never)
		p.goTo(fmt.Sprint("proposals/", i+1))
		p.see(".card", "held")
		p.press("[data-action=review]")
		<-asked
		p.see(".card", "reviewing")
		p.press("[data-action=" + action + "]")
		p.enter(".controls input", "It takes too long")
		p.see(".card .note", []string{"Denied", "Applied"}[i], "It takes too long")
	}
}

func TestARevertThatIsBlockedLinksToTheProposalToRevertFirst(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Land(Replace("playbooks/main.md", "keep it short", "keep it long"))
	r.Land(Replace("playbooks/main.md", "keep it long", "keep it dry"))
	p := browse(r, "history")
	p.press("#revert-1")
	p.see("[role=alert] a", "proposal 2")
	p.look("revert-blocked")
	p.press("[role=alert] a")
	p.see("[data-proposal='2']", "Revert…")
}

func TestTheInboxIsLiveAndGoesByKeyboard(t *testing.T) {
	t.Parallel()
	r := New(t)
	p := browse(r, "inbox")
	p.see(".empty", "Nothing waits")
	p.look("inbox-empty")
	for _, fact := range []string{"Likes tea", "Lives by the sea", "Has a dog", "Gets up early"} {
		if _, err := r.Submit("Remember: "+fact, Append("memory/MEMORY.md", "- "+fact)); err != nil {
			t.Fatal(err)
		}
	}
	r.Propose(ledger.Vetoed, Write("playbooks/charter.md", ""))
	p.see(".count", "4")
	p.see(".rows", "Vetoed")
	p.see(".added", "Likes tea")
	p.see("[data-action=approve]:not([aria-disabled])")
	p.approveByKey()
	p.see(".added", "Lives by the sea")
	p.keys('d')
	p.enter(".controls input", "Untrue")
	p.see(".added", "Has a dog")
	p.keys('x', 'j', 'x')
	p.see(".added", "Gets up early")
	p.look("inbox")
	p.keys('r')
	p.see(".batch .added", "Has a dog", "Gets up early")
	p.see(".batch > .controls", "Approve 2")
	p.eval(`document.getElementById("pick-3").click()`)
	p.see(".batch:not(:has([data-member='3'])) .added", "Gets up early")
	p.eval(`document.getElementById("pick-3").click()`)
	p.see(".batch .added", "Has a dog", "Gets up early")
	p.press(".batch [data-action=approve]")
	p.see("[role=status]", "Applied 2 of 2")
	if got := r.Read("memory/MEMORY.md"); got != "# Memory\n\n- Likes tea\n- Has a dog\n- Gets up early\n" {
		t.Errorf("the memory is %q", got)
	}
	if got := r.Expect(2, ledger.Denied).Reason; got != "Untrue" {
		t.Errorf("the reason is %q", got)
	}
}

func TestACardSaysWhenItsChangeIsNoLongerTheOneShown(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Propose(ledger.Pending, Replace("playbooks/main.md", "keep it short", "keep it long"))
	p := browse(r, "proposals/1")
	p.see(".added mark", "long")
	r.Commit("playbooks/main.md", r.Read("playbooks/main.md")+"- Mine.\n")
	p.see("[role=alert]", "Read it again")
}

func TestHistoryFiltersAndReverts(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Land(Append("playbooks/main.md", "- Rhyme."))
	r.Propose(ledger.Vetoed, Write("playbooks/charter.md", ""))
	p := browse(r, "history")
	p.see(".event", "applied", "vetoed", "#1 Make a change", "via cli")
	p.look("history")
	p.press("[data-action=revert]")
	p.see("dialog .removed", "- Rhyme.")
	p.look("revert")
	p.press("dialog [data-action=approve]")
	p.see(".event", "undone by proposal 3")
	p.enter("main [type=search]", "DESTRUCTION")
	p.see(".event:only-child", "vetoed")
	p.enter("main [type=search]", "!")
	p.see(".empty", "No event fits")
}
