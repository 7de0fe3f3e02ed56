package telegram

import (
	"strings"
	"testing"

	. "assent/daemon/daemontest"
)

func fetch(address string) Reply { return Call("fetch_url", `{"url": "`+address+`"}`) }

func TestAnActionRunsAfterOneYesOnItsCard(t *testing.T) {
	t.Parallel()
	p := paired(t)
	p.Model.Chat(fetch("http://news.example/today"), Say("Nothing new."))
	p.write(owner, "Any news?")
	card := p.await("Fetch this page?")
	Mentions(t, card.Text, "Address:\nhttp://news.example/today")
	expect(t, "what can be tapped", len(card.tappable()), 0)
	expect(t, "its buttons", card.labels(), "Allow all in this chat, Deny, Fetch")

	p.press(owner, card, "Fetch")
	p.await("Nothing new.")
	Mentions(t, p.Model.ChatRequests()[1].Last(), "This is news.example")
	expect(t, "its buttons afterwards", p.await("Allowed.").labels(), "")
	p.press(owner, card, "Fetch")
	p.awaitSpentButton()
}

func TestALongActionIsShownWholeAboveItsButtons(t *testing.T) {
	t.Parallel()
	p := paired(t)
	p.Model.Chat(fetch("http://news.example/"+strings.Repeat("a", 3600)+"z"), Say("Nothing new."))
	p.write(owner, "Any news?")
	card := p.await("Fetch this page?")
	Mentions(t, p.having("Question, part"), "http://news.example/aaa", "aaz")
	p.press(owner, card, "Fetch")
	p.await("Nothing new.")
}

func TestAnActionThatDoesNotFitCanOnlyBeDenied(t *testing.T) {
	t.Parallel()
	p := paired(t)
	p.Commit("skills/a/SKILL.md", "A.\n", "skills/a/a.sh", "echo")
	arguments := `{"skill": "a", "script": "a.sh", "stdin": "` + strings.Repeat("a", 40_000) + `"}`
	p.Model.Chat(Call("run_script", arguments), Say("Very well."))
	p.write(owner, "Run it")
	card := p.await("Run this script?")
	Mentions(t, card.Text, "too long to show whole", "/#/chat/"+p.state().Conversation)
	expect(t, "its buttons", card.labels(), "Deny")
	p.press(owner, card, "Deny")
	p.await("Very well.")
	p.await("Denied.")
}

func TestAnActionThatIsNotAnsweredLosesItsButtons(t *testing.T) {
	t.Parallel()
	p := paired(t)
	p.Model.Chat(fetch("http://news.example/"))
	p.write(owner, "Any news?")
	p.await("Fetch this page?")
	elsewhere := courier{newBot(p.Reopen().Daemon, newAPI(token, p.URL, p.clock))}
	err := elsewhere.Send(t.Context(), outgoing{Question: "key", Conversation: p.state().Conversation})
	Mentions(t, err, "the daemon has yet to send") // so that `assent schedule run` does not drop its place
	p.write(owner, "/stop")
	expect(t, "its buttons", p.await("Not answered").labels(), "")
}

func TestAScriptsCardHasItsCodeAndItsArguments(t *testing.T) {
	t.Parallel()
	p := paired(t)
	p.Commit("skills/a/SKILL.md", "A.\n", "skills/a/a.sh", `echo "got $#"`)
	p.Model.Chat(Call("run_script", `{"skill": "a", "script": "a.sh", "args": ["b c", "/stop"]}`), Say("Done."))
	p.write(owner, "Run it")
	card := p.await("Run this script?")
	Mentions(t, card.Text, "skills/a/a.sh", `echo "got $#"`, "[\n  \"b c\",\n  \"/stop\"\n]")
	p.press(owner, card, "Run")
	p.await("Done.")
	Mentions(t, p.Model.ChatRequests()[1].Last(), "got 2")
}
