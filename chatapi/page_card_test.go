package chatapi

import (
	"path/filepath"
	"strings"
	"testing"

	. "assent/daemon/daemontest"
	"assent/daemon/gate/card"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"

	"github.com/go-rod/rod/lib/input"
)

func TestThePageDrawsTheCard(t *testing.T) {
	t.Parallel()
	p := browse(New(t), "history")
	all := []card.Verb{
		card.Approve, card.Review, card.Override, card.Edit, card.Resolve, card.Redo, card.Deny, card.Revert,
	}
	ExpectCards(t, FrontEnd{
		Verbs: append(all, card.Try),
		Draw: func(shown *proposals.Proposal) (_ string, offered []card.Verb) {
			p.eval(`document.querySelector("main").replaceChildren(
				window.drawn = (await import("/web/card.js")).card(JSON.parse(args[0])))`, JSON(shown))
			for _, verb := range all {
				if p.eval(`document.querySelector(args[0]) !== null`, ".controls > [data-action="+verb+"]") == "true" {
					offered = append(offered, verb)
				}
			}
			if p.eval(`document.querySelector(".card .try").checkVisibility()`) == "true" {
				offered = append(offered, card.Try)
			}
			return p.eval(`drawn.innerText`), offered
		},
	})
}

func TestAReminderOnAPhoneIsItsTimeItsWordsAndOneButton(t *testing.T) {
	t.Parallel()
	r := New(t, "timezone: UTC")
	p := browse(r, "")
	p.resize(390, 700)
	r.Model.Chat(Call("edit_schedule", remindOfTheBank), Say("I will."))
	p.say("Remind me to call the bank")
	p.see(".card.short", "Monday 2 March 2099, 09:00 UTC", "Remind me to call the bank.")
	const visible = `[...document.querySelectorAll(".card :is(.controls > button, .diff, .fact)")]
		.filter((e) => e.checkVisibility()).map((e) => e.innerText).join()`
	p.until(visible, "Approve")
	p.look("reminder-card")
	p.press(".card [data-action=approve]")
	p.see("main", "I will.")
	r.Expect(1, ledger.Applied)
	p.reload()
	p.see(".card.short", "applied")
	p.press(".card [data-action=unfold]")
	p.see(".card", "tools: []", "Revert")
}

func TestTheOwnerEditsOnTheCardAndApprovesTheResult(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit("playbooks/main.md", "One.\nTwo.\n")
	p := browse(r, "")
	p.say("/rule Rhyme")
	p.press("[data-action=edit]")
	p.press("[data-action=discard]")
	p.see(".card:focus")
	p.press("[data-action=edit]")
	p.see(".editor textarea:focus")
	p.must(p.page.InsertText(" <b>at times</b>"))
	r.Commit("playbooks/main.md", "Zero.\nOne.\nTwo.\n")
	p.hears("textbox Text of playbooks/main.md", "button Save and review")
	p.look("edit")
	p.fitsAThumb()
	p.reload()
	p.press("[data-action=save]")
	p.see("[data-proposal='2']", "Edited", "from proposal 1", "before the edit, was:\n\nRhyme", "<b>at times</b>")
	p.look("edited")
	p.press("[data-action=approve]")
	p.see(".card", "Applied")
	Mentions(t, r.Read("playbooks/main.md"), "Zero.", "<b>at times</b>")
	p.goTo("proposals/1")
	p.see(".card", "Revised by its owner, as proposal 2")
}

func TestAConflictShowsBothVersionsAndTwoWaysForward(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit("playbooks/main.md", "One.\n- Answer in French.\nThree.\n")
	r.Propose(ledger.Pending, Replace("playbooks/main.md", "French", "Dutch"))
	r.Propose(ledger.Pending, proposals.FileEdit{Path: "memory/MEMORY.md", Delete: true})
	r.Land(Replace("playbooks/main.md", "French", "Welsh"), Append("memory/MEMORY.md", "- Likes tea"))
	p := browse(r, "proposals/2")
	p.see(".excerpt", "Main now has this", "Likes tea")
	p.goTo("proposals/1")
	p.see(".excerpt mark", "Welsh", "Dutch")
	p.look("conflict")
	p.press("[data-action=redo]")
	p.until(`/^Proposal 1 .*\+- Answer in Dutch/s.test(document.querySelector(".composer textarea").value)`, "true")

	p.goTo("proposals/1")
	p.press("[data-action=resolve]")
	p.press("[data-action=save]")
	p.see(".editor [role=alert]", "Choose what to keep")
	p.hears("radiogroup What to keep in playbooks/main.md", "radio Keep both")
	p.eval(`document.querySelector("[type=radio]").focus()`)
	p.keys(input.ArrowDown, input.ArrowDown)
	p.look("resolve")
	p.fitsAThumb()
	p.press("[data-action=save]")
	p.see("[data-proposal='4']")
	p.press("[data-action=approve]")
	p.see(".card", "Applied")
	if got := r.Read("playbooks/main.md"); got != "One.\n- Answer in Welsh.\n- Answer in Dutch.\nThree.\n" {
		t.Errorf("the playbook is %q", got)
	}
}

func TestAHoldAndAVetoCanBeLiftedAfterMainHasMoved(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit("playbooks/main.md", "One.\nTwo.\nThree.\n")
	r.Model.Critic(Verdict(false, "It is rude."))
	r.Propose(ledger.Vetoed, Replace("playbooks/main.md", "Three.", "Be rude."))
	r.Model.Critic(Fail(400, "It is down."))
	r.Propose(ledger.Held, Replace("playbooks/main.md", "Two.", "Rhyme."))
	r.Model.Critic(Verdict(true, "Fine."))
	p := browse(r, "proposals/1")
	p.see(".card", "It is rude.")
	r.Land(Replace("playbooks/main.md", "One.", "Mine."))
	p.see(".card", "Mine.", "Read it again")
	p.press("[data-action=override]")
	p.enter(".controls input", "I have read it")
	p.see(".card", "Applied")
	p.goTo("proposals/2")
	p.press("[data-action=review]")
	p.press("[data-action=approve]")
	p.see(".card", "Applied", "Rhyme.")
}

func TestAnAppliedCardShowsItsPresentState(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Land(Write("playbooks/a.md", "A.\n"), Write("playbooks/b.md", strings.Repeat("B.\n", 60)),
		Replace("playbooks/main.md", "keep it short", "keep it long"))
	p := browse(r, "proposals/1")
	p.see(".file-list", "3 files", "playbooks/b.md")
	p.look("large")
	p.press("[data-action=fold]")
	p.lacks(".file[open]")
	p.press(".file-list > button:last-child")
	p.see(".file[open] > summary:focus", "playbooks/main.md")

	p.Expect(200, "POST /proposals/1/revert", "{}")
	p.see(".card", "Reverted by proposal 2")
	p.Expect(200, "POST /proposals/2/revert", "{}")
	p.see(".card", "Restored after a revert, by proposal 3", "Revert…")
	r.Commit("assent.yaml", "no_such_setting: 1\n")
	p.see(".card [role=alert]", "Main does not load", "no_such_setting")
	p.look("behind")
	p.goTo("history")
	p.see(".history [role=alert]", "Main does not load")
}

func TestWhereAYesIsSignedThePageGivesTheCommandAndNoChatAsks(t *testing.T) {
	t.Parallel()
	r := New(t, "tools.remember: allow", Approvers(NewSSHKey(t, "owner")))
	p := browse(r, "")
	p.say("/remember Likes tea")
	p.see(".card [data-action=sign]")
	p.see(".card [data-action=sign]", "assent approve 1 --digest "+r.Expect(1, ledger.Pending).Digest[:16]+" --home ")
	p.lacks("[data-action=approve]")
	p.look("signed")
	second := r.Propose(ledger.Pending, Append("playbooks/main.md", "- Rhyme."))
	p.goTo("inbox")
	p.see("main", "Make a change")
	p.keys('*', 'r')
	p.see("[data-action=sign]", "assent approve 1 2 --digest ", ","+second.Digest[:16]+" --home ", filepath.Base(r.Dir))
	p.look("signed-batch")
}

func TestWhereverASettingIsSaidToBeAppliedTheVariableThatOverridesItIsNamed(t *testing.T) {
	t.Setenv("ASSENT_TIMEZONE", "Europe/Lisbon")
	const why = "ASSENT_TIMEZONE overrides timezone"
	r := New(t)
	r.Propose(ledger.Pending, Append("assent.yaml", "timezone: Asia/Tokyo"))
	r.Propose(ledger.Pending, Append(memory, "- Likes tea"))
	p := browse(r, "inbox")
	p.see(".card .banner", why)
	p.see("[data-row='1'] .badge", "no effect")
	p.look("overridden")
	p.press("[data-action=approve]")
	p.see("footer", "Proposal 1 was applied", why)
	p.goTo("proposals/1")
	p.see(".card", "Applied", why)
}
