package chatapi

import (
	"net/http"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

// signedIn opens a view in a new browser profile. Unlike [open], it puts the token there only once.
func signedIn(c Client, view string) tab {
	p := blankTab(c)
	p.must(p.page.Navigate(c.URL + "/#/" + view))
	p.enter(".signin input", c.Token)
	p.see("main > *")
	return p
}

func TestEightWindowsWithWaitingCardsShareOneStreamOnPlainHTTP(t *testing.T) {
	t.Parallel()
	r := New(t)
	via := newRelay(r)
	c := via.client(r)
	c.URL = strings.Replace(c.URL, "127.0.0.1", plainHost, 1)
	windows := []tab{signedIn(c, "")}
	windows[0].until("isSecureContext", "false")
	for range 7 {
		windows = append(windows, windows[0].inAnotherWindow(""))
	}
	for _, p := range windows {
		p.say(askToFetch)
	}
	for _, p := range windows {
		p.see(".chat", "Fetch this page?", "Stop")
	}
	hasOneRequest := func() bool { return via.open.Load() == 1 }
	Eventually(t, "only the stream is open", hasOneRequest)

	windows[7].must(windows[7].page.Close()) // the newest window has the stream
	windows[0].press("[data-action=approve]")
	windows[0].see(".call .state", "ok")

	holder := windows[6]
	holder.setHidden(false) // a window that comes into view takes the stream
	holder.setLifecycle(proto.PageSetWebLifecycleStateStateFrozen)
	defer holder.setLifecycle(proto.PageSetWebLifecycleStateStateActive)
	windows[1].press(".composer [data-action=stop]")
	windows[1].see(".chat", "You stopped this turn", "Send")
	r.Propose(ledger.Pending, Write("playbooks/a.md", "A.\n"))
	for _, p := range windows[:6] {
		p.until("document.title", "(1) assent")
	}
	Eventually(t, "the frozen window's stream ends", hasOneRequest)
	r.Turns.Drain(t.Context())
}

func (p tab) setLifecycle(state proto.PageSetWebLifecycleStateState) {
	p.must(proto.PageSetWebLifecycleState{State: state}.Call(p.page))
}

func TestSlowRequestsLeaveRoomForApproveAndStop(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Propose(ledger.Pending, Write("playbooks/a.md", "A.\n"))
	p, via := browseByRelay(r)
	released := make(chan struct{})
	slow := func(w http.ResponseWriter, req Request) {
		select {
		case <-released:
			Say("Tried.")(w, req)
		case <-t.Context().Done():
		}
	}
	for range 16 {
		r.Model.Chat(slow)
	}
	p.eval(`window.tries = await import("/web/api.js").then(({call}) =>
		Array.from({length: 8}, () => call("proposals/1/try", {message: "Hello"})))`)
	p.say(askToFetch)
	p.press(".composer [data-action=stop]")
	p.see(".chat", "You stopped this turn")
	p.goTo("proposals/1")
	p.press("[data-action=approve]")
	p.see(".card", "Applied")
	via.CloseClientConnections() // the answers still arrive
	close(released)
	p.until(`(await Promise.all(tries)).map((t) => t.after).join("")`, strings.Repeat("Tried.", 8))
}

func TestSigningOutEmptiesEveryWindow(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Model.Chat(Say("In the drawer."))
	id := r.Converse("", "Where is the key?")
	p := signedIn(serve(r), "inbox")
	other := p.inAnotherWindow("chat/" + id)
	other.see(".markdown", "In the drawer.")
	other.must(other.page.InsertText("A draft"))
	p.press("aside > button.quiet")
	other.see("h1", "Sign in")
	other.until(`/drawer|A draft/.test(document.body.innerText + JSON.stringify(localStorage))`, "false")
}

func TestADraftIsKeptForItsOwnHomeOnly(t *testing.T) {
	t.Parallel()
	const draft = `document.querySelector("textarea")?.value`
	first, second := New(t), New(t)
	via := newRelay(first)
	p := signedIn(via.client(first), "")
	p.eval(`localStorage["assent draft for / "] = "From an earlier release"`)
	p.reload()
	p.until(draft, "From an earlier release")
	p.goTo("inbox")
	p.see(".inbox")
	p.eval("history.back()")
	p.until(draft, "From an earlier release")
	for _, next := range []struct {
		home  *Rig
		draft string
	}{{second, ""}, {first, "From an earlier release"}} {
		via.daemon.Store(Handler(next.home.Daemon))
		via.CloseClientConnections()
		p.enter(".signin input", next.home.Home.Tokens().Owner)
		p.until(draft, next.draft)
	}
}

func TestBackKeepsTheNewWordsOfALineAndAReason(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Propose(ledger.Pending, Write("playbooks/a.md", "A.\n"))
	p := browse(r, "instructions/playbooks/main.md?line=1")
	p.press("[data-action=change]")
	p.write("My words")
	p.goTo("proposals/1")
	deny := func() {
		p.see(".page > .card")
		p.eval(`document.querySelector("[data-action=deny]").click()`) // just after typing, a key would not press it
	}
	deny()
	p.write("My reason")
	p.eval("history.back()")
	p.see(".rewording")
	p.until(`document.querySelector(".rewording textarea").value.includes("My words")`, "true")
	p.eval("history.forward()")
	deny()
	p.until("document.activeElement.value", "My reason")
}
