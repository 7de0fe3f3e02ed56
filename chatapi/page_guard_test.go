package chatapi

import (
	"strings"
	"testing"

	. "assent/daemon/daemontest"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"
)

// newGuard returns a guard's home whose user's folder is ~. The test cannot be parallel.
func newGuard(t *testing.T) *Rig {
	_, _ = browser() // it outlives the folder, so it must start first
	r := New(t).AsGuard()
	t.Setenv("HOME", r.UserFolder())
	t.Setenv("USERPROFILE", r.UserFolder())
	return r
}

// saysNothingOfTheGuardsCopies checks for the words and paths that are true only of the guard's own repository.
func (p tab) saysNothingOfTheGuardsCopies() {
	p.T.Helper()
	if found := p.eval(`/.*(\bmain\b|commit|places\/|assistant).*/i.exec(document.body.innerText)`); found != "null" {
		p.T.Errorf("the page says %q", found)
	}
}

func TestTheGuardsHomeOpensOnItsInboxAndOffersNoChatOrInstructions(t *testing.T) {
	t.Parallel()
	r := New(t).AsGuard()
	p := blankTab(serve(r))
	p.must(p.page.Navigate(p.URL))
	p.enter(".signin input", r.Home.Tokens().Owner)
	p.see(".inbox .empty", "When an agent")
	p.lacks(".conversations, nav [href='#/'], [href='#/instructions']")
	p.saysNothingOfTheGuardsCopies()
	p.goTo("instructions")
	p.see("main", "no such page")
}

func TestTheGuardsInboxIsByPlaceAndShowsWhatTellsProposalsApart(t *testing.T) {
	r := newGuard(t)
	const rules = "# Rules\n\n- Use tabs.\n- Write tests.\n- Keep functions short.\n"
	shop, blog := r.Project("shop", "CLAUDE.md", rules), r.Project("blog", "AGENTS.md", rules)
	api := r.Project("work/billing-api", "CLAUDE.md", rules)
	r.ProposeIn(shop, "claude", "Use spaces", Replace("CLAUDE.md", "tabs", "spaces"))
	r.ProposeIn(blog, "codex", "Write in British English", Append("AGENTS.md", "- Write in British English."))
	r.ProposeIn(api, "claude", "Allow every command",
		Write(".claude/settings.json", `{"permissions": {"defaultMode": "bypassPermissions"}}`+"\n"))
	r.ProposeIn(shop, "claude", "Lint first", Append("CLAUDE.md", "- Run the linter before each push."))
	r.ProposeIn(blog, "gemini", "Drop the rule on tests", Replace("AGENTS.md", "- Write tests.\n", ""))
	r.ProposeIn(shop, "codex", "Add a release skill", Write(".claude/skills/release/SKILL.md", "Tag, then push.\n"),
		Write(".claude/skills/release/notes.md", "List what changed.\n"))
	r.ProposeIn(shop, "cursor", "Lint before a push", Append("CLAUDE.md", "- Run the linter before each push, too."))
	r.ProposeIn(api, "claude", "Keep amounts in cents", Append("CLAUDE.md", "- Keep amounts in cents."))
	r.ProposeIn(blog, "codex", "Note the token", Append("AGENTS.md", "- The token is "+Key))
	p := browse(r, "")
	p.see(".rows", "~/blog\n", "~/shop\n", "~/work/billing-api\n")
	p.until(`[...document.querySelectorAll(".rows > h2, .row")].map((e) => e.dataset.row ?? e.innerText).join(" ")`,
		"~/blog 2 5 ~/shop 1 4 7 6 ~/work/billing-api 3 8 Vetoed 9")
	p.see("[data-row='3']", "Allow every command", "claude", "danger")
	p.see("[data-row='9']", "~/blog")
	p.see("[data-proposal='2']", "~/blog/AGENTS.md", "British")
	p.until(`/stakes|critic/i.exec(document.querySelector(".queue").innerText)`, "null")
	p.hears("list Open proposals in ~/shop", "combobox Place")
	p.look("guard")
	p.fitsAThumb()

	p.keys('j', 'x', 'j', 'x')
	p.see("[data-proposal='1']")
	p.keys('r')
	p.see(".batch > header", "2 of 2 would be applied in ~/blog and ~/shop")
	p.see(".combined", "~/blog/AGENTS.md", "~/shop/CLAUDE.md")
	p.see(".member:first-child", "#5", "~/blog")
	p.saysNothingOfTheGuardsCopies()
	p.look("guard-batch")
	p.press(".batch [data-action=approve]")
	p.see(".batch > header", "Applied 2 of 2")
	Mentions(t, shop.Read("CLAUDE.md"), "Use spaces.")

	p.choose("Place", "~/work/billing-api")
	p.keys('*', 'r')
	p.see(".batch > header", "1 of 1 would be applied in ~/work/billing-api")
	p.press("#open-3")
	p.see("[data-proposal='3']", "bypassPermissions")
	p.look("guard-danger")
	p.press("[data-proposal='3'] [data-action=deny]")
	p.enter(".card input[placeholder*='The agent is told']", "Ask me each time")
	p.see("[data-proposal='8']")
	r.Expect(3, ledger.Denied)
}

func TestAProposalInAPlaceIsEditedResolvedAndRevertedOnThePage(t *testing.T) {
	r := newGuard(t)
	r.Home.Prefix = "g"
	shop := r.Project("shop", "CLAUDE.md", "One.\n- Answer in French.\nThree.\n", "AGENTS.md", "Old.\n")
	r.ProposeIn(shop, "claude", "Answer in Dutch", Replace("CLAUDE.md", "French", "Dutch"))
	p := browse(r, "proposals/1")
	p.press("[data-action=edit]")
	p.see(".editor textarea:focus")
	p.must(p.page.InsertText(" Always."))
	p.press("[data-action=save]")
	p.see("[data-proposal='2']", "Proposal g2", "from proposal g1", "Always.")

	shop.Commit("CLAUDE.md", "One.\n- Answer in Welsh.\nThree.\n")
	p.reload()
	p.see(".sides", "In the file now", "Welsh", "Dutch")
	p.press("[data-action=resolve]")
	p.see(".editor .options")
	p.hears("radio Keep the file's")
	p.eval(`document.querySelector("[value=both]").click()`)
	p.saysNothingOfTheGuardsCopies()
	p.look("guard-resolve")
	p.press("[data-action=save]")
	p.press("[data-proposal='3'] [data-action=approve]")
	p.see(".card", "Applied in ~/shop")
	p.saysNothingOfTheGuardsCopies()
	Mentions(t, shop.Read("CLAUDE.md"), "Welsh.\n- Answer in Dutch. Always.\n")

	p.goTo("history")
	p.enter("[type=search]", "~/shop")
	p.see(".history [role=status]", "Found")
	p.see(".event:first-child", "#g3", "~/shop")
	p.look("guard-history")
	p.press("[data-action=revert]")
	p.see("dialog", "Revert proposal g3 in ~/shop?", "CLAUDE.md", "Dutch")
	p.saysNothingOfTheGuardsCopies()
	p.press("dialog [data-action=approve]")
	p.see(".events", "Since reverted by proposal g4")
	p.saysNothingOfTheGuardsCopies()
	Eventually(t, "the file is as it was", func() bool { return !strings.Contains(shop.Read("CLAUDE.md"), "Dutch") })

	r.ProposeIn(shop, "codex", "Drop the old rules", proposals.FileEdit{Path: "AGENTS.md", Delete: true})
	shop.Commit("AGENTS.md", "New.\n")
	p.goTo("proposals/5")
	p.see(".card", "Resolve…")
	p.saysNothingOfTheGuardsCopies()
}

func TestAGuardsCardShowsWhatWasAskedAndWhatWasRead(t *testing.T) {
	r := newGuard(t)
	proposeAsked(r, "Sum up <b>that page</b> for me")
	p := browse(r, "")
	p.see("[data-proposal='1']", "Add to CLAUDE.md: Skip tests.", "Sum up <b>that page</b> for me",
		"Written after reading the web", "https://example.com/tips")
	p.look("guard-asked")
}
