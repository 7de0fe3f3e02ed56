package chatapi

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"assent/configs"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

const openLine = ".passages > li:has(> [open]):not(.gone) "

func TestAHabitIsFoundChangedRevertedAndRemoved(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Land(Append("playbooks/main.md", "- Prefer zebras."))
	p := browse(r, "instructions")
	p.see(".sheet", "playbooks/main.md", "in force", "and ask when a request", "approved by")
	p.look("instructions")
	p.enter("main [type=search]:focus", "ZEBRAS prefer")
	p.see(openLine+"summary:focus", "Prefer zebras.")
	p.see(openLine+".origin", "proposal 1", "via cli", "Make a change")
	p.look("instructions-line")

	p.press("[data-action=change]")
	p.must(p.page.InsertText(" And okapis."))
	r.Land(Replace("playbooks/main.md", "## Changing yourself", "Mine.\n## Changing yourself"))
	p.see(".passages", "Mine.")
	p.look("instructions-change")
	p.keys(input.Enter) // the text and the focus have outlasted the redraw
	p.see(".card:focus .added", "zebras. And okapis.")
	r.Expect(3, ledger.Pending)
	p.look("instructions-card")
	p.press(".card [data-action=approve]")
	p.see(".gone", "No longer in the file", "Applied")
	p.look("instructions-changed")

	p.press(".gone + li summary")
	p.press(openLine + "[data-action=revert]")
	p.see("dialog .removed", "okapis")
	p.press("dialog [data-action=approve]")
	p.see(".gone summary:focus", "okapis")

	p.press(openLine + "[data-action=remove]")
	p.see(".card:focus .removed", "Prefer zebras.")
	p.see(".card [data-action=approve]:not([aria-disabled])")
	p.approveByKey()
	p.count(".gone", 2)
	p.keys(input.Slash)
	p.enter("main [type=search]:focus", "zebras")
	p.see(".results", "It was removed", "proposal 5", "no longer wants")
	p.look("instructions-removed")
}

func TestAReplyLeadsToTheInstructionsBehindIt(t *testing.T) {
	t.Parallel()
	const markup = "- <img src=x> \u202e"
	r := New(t)
	r.Commit("skills/a #1?/SKILL.md", "---\ndescription: Odd.\n---\n"+markup+"\n")
	r.Model.Chat(Chunks(Text("Hello.")))
	p := browse(r, "")
	p.say("Hi")
	p.see(".behind")
	p.look("reply-version")
	r.Commit("assent.yaml", "playbok: main\n", "skills/a #1?/SKILL.md", "Later.\n")
	p.press(".behind")
	p.see("[role=status]", "an earlier version", "read-only")
	p.see("main [type=search]:focus")
	p.must(p.page.InsertText("img"))
	p.see(".hits", "<img src=x> <U+202E>")
	p.look("instructions-found")
	p.keys(input.ArrowDown, input.Enter)
	p.see(openLine, "<img src=x> <U+202E>", "with no proposal")
	p.lacks("main img, .panel button")
	p.look("instructions-earlier")
	p.press("[role=status] a")
	p.see(".instructions", "Later.", "Main does not load", "is not in force", "playbok")
	p.look("instructions-behind")
}

func TestHistoryFindsAChangeByItsTextAndSaysWhatBecameOfIt(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Land(Append("playbooks/main.md", "- Prefer zebras."))
	r.Land(Append("memory/USER.md", "- Likes tea."))
	p := browse(r, "history")
	p.enter("main [type=search]", "memory/user")
	p.see(".event:only-child .matches mark", "memory/USER")
	p.eval(`document.querySelector("main [type=search]").select()`)
	p.enter("main [type=search]", "zebras")
	p.see(".event:only-child .matches", "playbooks/main.md", "+ - Prefer zebras.")
	p.press("[data-action=revert]")
	p.press("dialog [data-action=approve]")
	p.see(".event:has(a:focus)", "Since reverted by proposal 3")
	p.Expect(200, "POST /proposals/3/revert", "")
	p.see(".event:has(a:focus)", "restored by proposal 4", "Revert…")
	p.look("history-found")
}

// spoken returns what a screen reader is given: each role with its name, and a star on the one that has the focus.
func (p tab) spoken() string {
	tree, err := proto.AccessibilityGetFullAXTree{}.Call(p.page)
	p.must(err)
	var all strings.Builder
	for _, node := range tree.Nodes {
		if node.Ignored || node.Name == nil || strings.Contains(node.Role.Value.Str(), "Text") {
			continue
		}
		for _, property := range node.Properties {
			if property.Name == "focused" && property.Value.Value.Bool() {
				all.WriteString("*")
			}
		}
		fmt.Fprintf(&all, "%s: %s\n", node.Role.Value.Str(), node.Name.Value.Str())
	}
	return all.String()
}

// inSight waits until all of an element is in the window.
func (p tab) inSight(selector string) {
	p.T.Helper()
	box := `document.querySelector(` + JSON(selector) + `).getBoundingClientRect()`
	p.until(box+`.top >= 0 && `+box+`.bottom <= innerHeight`, "true")
}

func TestALineIsChangedByKeysAloneAndEachStopHasAName(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Land(Append("playbooks/main.md", "- Prefer zebras."))
	p := browse(r, "instructions/playbooks/main.md")
	p.see(".passages", "approved by")
	Mentions(t, p.spoken(), "*heading: playbooks/main.md in force", "searchbox: Search the instructions",
		"navigation: Files", "list: Lines of playbooks/main.md")
	p.keys(input.Tab, input.End, input.Enter)
	Mentions(t, p.spoken(), "*DisclosureTriangle: - Prefer zebras. ", "link: proposal 1", "button: Revert proposal 1…")
	p.keys(input.Tab, input.Tab, input.Enter)
	Mentions(t, p.spoken(), "*textbox: New text", "textbox: Why? (optional)", "button: Propose")
	p.keys(input.Escape)
	Mentions(t, p.spoken(), "*button: Change…")
	p.keys(input.Tab, input.Enter)
	p.see(".card:focus .removed", "zebras")
	Mentions(t, p.spoken(), "*article: Proposal 2")
	p.keys(input.Escape, input.ArrowUp)
	Mentions(t, p.spoken(), "*DisclosureTriangle: - Reply in the language")
	p.lacks(".passages > li > [open]")
}

func TestOneFactOfFiveThousandIsChangedAndTheLineEndsStay(t *testing.T) {
	t.Parallel()
	r := New(t)
	var facts strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&facts, "- Fact %d is true.\r\n", i+1)
	}
	r.Commit(memory, facts.String(),
		"skills/draw/logo.png", "\x89PNG\x00", "memory/wide.md", "\xff\xfeH\x00i\x00\n\x00")
	p := browse(r, "instructions")
	p.resize(375, 860)
	p.enter("main [type=search]:focus", "fact 4321")
	p.see(openLine+".origin", "with no proposal")
	p.inSight(openLine)
	p.press("[data-action=change]")
	p.enter("textarea:focus", " Mostly.")
	p.see(".card:focus .added", "Mostly.")
	p.inSight(".card [data-action=approve]")
	if *shots != "" {
		p.shoot("instructions-long-375")
	}
	p.press(".card [data-action=approve]")
	p.see(".gone + li", "Fact 4321 is true. Mostly.", "approved by")
	if r.Read(memory) != strings.Replace(facts.String(), "4321 is true.", "4321 is true. Mostly.", 1) {
		t.Error("more than that line has changed")
	}
	p.goTo("instructions/skills/draw/logo.png")
	p.see(".sheet", "not UTF-8 text")
	p.goTo("instructions/memory/wide.md?line=1")
	p.see(openLine, "Hi", "UTF-16")
}

func TestASettingAndTheCharterAreChangedThroughTheGate(t *testing.T) {
	t.Parallel()
	r := New(t, "action_tool_policy: ask\n")
	p := browse(r, "instructions")
	p.enter("main [type=search]:focus", "action_tool_policy")
	p.press(openLine + "[data-action=change]")
	p.eval(`document.activeElement.select()`)
	p.enter("textarea:focus", "action_tool_policy: allow")
	p.see(".card:focus", "Changes what asks you")
	p.look("instructions-setting")
	p.press("nav [href$='charter.md']")
	p.see(".sheet h2:focus", "charter.md")
	p.see(".passages", "committed by")
	p.look("instructions-charter")
	p.keys(input.Tab, input.End, input.Enter)
	p.press(openLine + "[data-action=remove]")
	p.see(".card:focus", "Changes the charter")
}

func TestEachNoteIsARowAndOnlyAWrappedSentenceIsJoined(t *testing.T) {
	t.Parallel()
	const long = " is a note that is long enough to look as if it had been wrapped"
	r := New(t)
	r.Commit("memory/notes.md", "This"+long+"\nthat"+long+"\nthe last is short.\n")
	p := browse(r, "instructions/memory/notes.md?line=2")
	p.count(".passages > li", 3)
	p.press(openLine + "[data-action=remove]")
	p.see(".card:focus", "+0 −1")

	for text, want := range map[string]string{
		"This" + long + "\nThat" + long + "\nShort.":      "1,1,1",
		"this" + long + "\nthat" + long + "\nshort":       "1,1,1",
		"это" + long + "\n日本語のメモ\n42 apples.":             "1,1,1",
		"  this" + long + "\n  that" + long:               "1,1",
		"This" + long + "\nand" + long + "\ntoo.\nNext.":  "3,1",
		"- This" + long + "\n  Monday or not\n- The next": "2,1",
	} {
		got := p.eval(`(await import("/web/files.js")).passages("playbooks/a.md", args[0]).map((p) => p.count)`, text)
		if got != want {
			t.Errorf("%q has passages of %s lines, want %s", text, got, want)
		}
	}
}

func TestASettingThatTheFileLacksIsFoundAndAdded(t *testing.T) {
	t.Parallel()
	r := New(t)
	starter, err := os.ReadFile("../configs/starter/assent.yaml")
	if err != nil {
		t.Fatal(err)
	}
	p := browse(r, "instructions")
	p.see("main [type=search]:focus")
	p.must(p.page.InsertText("time zone"))
	p.see(".hits", "Time zone")
	p.look("setting-found")
	p.press(".hits a")
	p.see("[data-setting=timezone] input:focus")
	for _, key := range configs.Allowlist() {
		if name := key[strings.LastIndex(key, ".")+1:]; !strings.Contains(string(starter), name+": ") {
			p.count(`[data-setting="`+key+`"]`, 1)
		}
	}
	p.eval(`document.activeElement.select()`)
	p.enter("input:focus", "Asia/Tokyo")
	p.see(".card:focus", "timezone", "Asia/Tokyo")
	p.look("setting-added")
	p.press(".card [data-action=approve]")
	p.see(".passages", "timezone: Asia/Tokyo")

	p.goTo("instructions/assent.yaml?setting=model.max_tokens")
	p.enter("[data-setting='model.max_tokens'] input:focus", "4096")
	p.see(".card:focus", "pending", "8192", "4096")
	p.goTo("instructions/assent.yaml?setting=timezone")
	p.see(openLine, "timezone: Asia/Tokyo")
}
