package chatapi

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"assent/daemon/assistant/turns"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

// slowly replies with some text, and then with each piece that is sent, until the channel is closed.
func slowly(text string, more <-chan string) Reply {
	return func(w http.ResponseWriter, req Request) {
		for piece, isOpen := text, true; isOpen; {
			fmt.Fprintf(w, "data: %s\n\n", Text(piece))
			w.(http.Flusher).Flush()
			select {
			case piece, isOpen = <-more:
			case <-req.HTTP.Context().Done():
				return
			}
		}
		fmt.Fprintf(w, "data: %s\n\n", Finish("stop"))
	}
}

// chatID waits until the tab's chat has an ID.
func (p tab) chatID() string {
	p.T.Helper()
	p.until(`location.hash.startsWith("#/chat/")`, "true")
	return p.eval(`location.hash.split("/")[2]`)
}

// onAnotherDevice opens the same chat in a browser profile of its own.
func (p tab) onAnotherDevice() tab { return open(p.Client, "chat/"+p.chatID()) }

func (p tab) count(selector string, want int) {
	p.T.Helper()
	p.until(`document.querySelectorAll(`+JSON(selector)+`).length`, fmt.Sprint(want))
}

// setHidden does to the page what locking or unlocking a phone does.
func (p tab) setHidden(hidden bool) {
	p.eval(`(Object.defineProperty(document, "hidden", {value: args[0], configurable: true}),
		document.dispatchEvent(new Event("visibilitychange")))`, hidden)
}

// A relay is one address for a home, across broken connections and restarts.
type relay struct {
	*httptest.Server
	daemon     atomic.Value // its http.Handler
	streams    atomic.Int32 // how many times the page has opened its stream
	open       atomic.Int32 // how many requests are under way
	cutsRender atomic.Bool  // a request to parse Markdown loses its connection
}

func newRelay(r *Rig) *relay {
	via := &relay{}
	via.daemon.Store(Handler(r.Daemon))
	via.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if req.URL.Path == "/web/render" && via.cutsRender.Load() {
			panic(http.ErrAbortHandler)
		}
		if req.URL.Path == "/web/live" {
			via.streams.Add(1)
		}
		via.open.Add(1)
		defer via.open.Add(-1)
		via.daemon.Load().(http.Handler).ServeHTTP(w, req)
	}))
	r.T.Cleanup(via.Close)
	return via
}

func (via *relay) client(r *Rig) Client {
	return Client{T: r.T, URL: via.URL, Token: r.Home.Tokens().Owner}
}

func browseByRelay(r *Rig) (tab, *relay) {
	via := newRelay(r)
	return open(via.client(r), ""), via
}

// afterAFrame goes before an expression that must wait for the page to be laid out and scrolled.
const afterAFrame = `await new Promise((go) => requestAnimationFrame(() => setTimeout(go))), `

const askToFetch = `/fetch_url {"url": "http://a.example/page"}`

func TestAWaitingCardOutlivesAReloadAndAnotherDeviceAnswersIt(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Model.Chat(Chunks(Text("I will propose it."), CallChunk("edit_playbook", rule)), Say("It is done."))
	p := browse(r, "")
	p.say("Use bullet points")
	p.see(".card", "pending")
	p.reload()
	other := p.onAnotherDevice()
	for _, p := range []tab{p, other} {
		p.see(".chat", "Use bullet points", "I will propose it.", "waits until", "Approve", "Stop")
	}
	other.press("[data-action=approve]")
	for _, p := range []tab{p, other} {
		p.see(".chat", "applied", "It is done.", "Send")
		p.count(".markdown", 2)
	}
	if via := r.Expect(1, ledger.Applied).Approval.Via; via != "chat" {
		t.Errorf("it came via %s", via)
	}

	p.say(askToFetch) // which the other device finds by itself
	other.see(".card", "Fetch this page?", "http://a.example/page", "Allow all in this chat")
	other.look("fetch")
	other.press("[data-action=always]")
	p.see(".call:last-child .state", "ok")
	p.say(askToFetch)
	p.count(".state [data-word=ok]", 2)
}

func TestAReplyGoesOnAfterALockedPhoneOrABrokenConnection(t *testing.T) {
	t.Parallel()
	r, more := New(t), make(chan string)
	r.Model.Chat(slowly(strings.Repeat("A line.\n\n", 50)+"One", more))
	p, via := browseByRelay(r)
	p.say("Count")
	p.see(".markdown", "One")
	p.must(p.page.InsertText("A draft"))
	p.eval(`window.first = document.querySelector(".markdown p"), window.box = document.querySelector(".scroller")`)
	p.until(afterAFrame+`box.scrollTop > 100`, "true")
	p.eval(afterAFrame + `box.scrollTo(0, 100), ` + afterAFrame + `0`)

	p.setHidden(true)
	more <- " two"
	p.setHidden(false)
	p.see(".markdown", "One two")
	via.CloseClientConnections()
	more <- " three"
	p.see(".markdown", "One two three")

	p.setHidden(true)
	more <- " four."
	close(more)
	Eventually(t, "the turn ends", r.Turns.IsIdle)
	p.setHidden(false)
	p.see(".chat", "One two three four.", "Send")
	p.count(".markdown", 1)
	p.until(afterAFrame+`[first.isConnected, box.scrollTop, document.activeElement.value]`, "true,100,A draft")
}

func TestAReplyIsDrawnOnceTheNetworkIsBack(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Model.Chat(Say("It is **bold**."))
	p, via := browseByRelay(r)
	via.cutsRender.Store(true)
	p.say("Hello")
	p.see(".markdown pre", "**bold**")
	via.cutsRender.Store(false)
	p.see(".markdown strong", "bold")
}

func TestOnAPhoneADoubleTapOnlySendsAndApproveIsInView(t *testing.T) {
	t.Parallel()
	p := browse(New(t), "")
	p.resize(375, 600)
	p.must(p.page.InsertText("/rule " + strings.Repeat("Always answer at great length. ", 40)))
	p.eval(`[1, 2].map((detail) => document.querySelector(".composer button:not([hidden])")
		.dispatchEvent(new MouseEvent("click", {detail})))`)
	p.see(".diff .added", "great length")
	p.until(afterAFrame+`box = document.querySelector("[data-action=approve]").getBoundingClientRect(),
		document.elementFromPoint(box.x + 9, box.bottom - 9)?.dataset.action`, "approve")
	p.look("long-card")
	p.press("[data-action=approve]")
	p.see(".chat", "applied", "Send")
	p.lacks(".stopped")
}

func TestCatchingUpKeepsAReasonThatIsBeingTypedAndThePlace(t *testing.T) {
	t.Parallel()
	p, via := browseByRelay(New(t))
	p.resize(375, 600)
	p.say("/run_snippet " + JSON(map[string]string{"lang": "sh", "code": strings.Repeat("true\n", 80)}))
	p.see(".card", "Run this code?")
	p.press("[data-action=deny]")
	const isInSight = `box = document.activeElement.getBoundingClientRect(), box.top > 0 && box.bottom < innerHeight`
	p.until(afterAFrame+isInSight, "true")
	p.write("not")
	via.CloseClientConnections()
	Eventually(t, "the page comes back", func() bool { return via.streams.Load() > 1 })
	p.until(afterAFrame+isInSight, "true")
	p.write(" now\n")
	p.see(".note", "not now")
}

func TestAChatSaysThatARestartCutItsTurnOff(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Model.Chat(slowly("So far", nil), Say("All of it."))
	p, via := browseByRelay(r)
	p.say("Go on")
	p.see(".markdown", "So far")
	via.daemon.Store(Handler(r.Reopen().Daemon))
	via.CloseClientConnections()
	p.see(".chat", "answering in another process")
	r.Turns.Drain(t.Context())
	for range 2 {
		p.see(".transcript", "So far", "cut off, because assent stopped", "Retry")
		p.lacks(".problem > *")
		p.look("cut-off")
		p.reload()
	}
	p.press("[data-action=retry]")
	p.see(".markdown", "All of it.")
}

func TestErrorsWarningsAndTheDraftSurviveAReloadAndATurnIsRetried(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Write("playbooks/main.md", "Not committed.\n")
	unfinished := func(w http.ResponseWriter, _ Request) { fmt.Fprintf(w, "data: %s\n\n", Text("It breaks")) }
	r.Model.Chat(Fail(400, "It is down."), Chunks(Text("Half a"), Finish("length")), unfinished, unfinished)
	p := browse(r, "")
	p.say("Hello")
	p.see("[role=alert]", "It is down")
	p.press("[data-action=retry]")
	p.see("[role=alert]", "ran out of tokens")
	p.must(p.page.InsertText("A draft"))
	for range 2 {
		p.see(".transcript", "Hello", "playbooks/main.md", "It is down", "Half a", "ran out of tokens", "Retry")
		p.until(`document.querySelector("textarea").value`, "A draft")
		p.look("failed")
		p.reload()
	}
	p.press("[data-action=retry]")
	p.see(".markdown + .warn", "may be incomplete")
	p.count(".said", 1)
	p.lacks("[data-action=retry]")

	p.say("")
	for range 2 {
		p.count(".unchanged", 2)
		p.count(".markdown + .warn", 2) // each reply has its own, and the home's is there once
		p.count(".transcript .warn", 3)
		p.until(`document.querySelector("textarea").value`, "")
		p.reload()
	}
}

func TestARunningSnippetOffersStopAndNotDenyOnEveryDevice(t *testing.T) {
	t.Parallel()
	p := browse(New(t, "snippets.timeout: 10m"), "")
	p.say(`/run_snippet {"lang": "sh", "code": "sleep 600", "stdin": "Some input"}`)
	p.see(".card", "Run this code?", "sleep 600", "Some input")
	p.press("[data-action=approve]")
	p.see(".card [data-action=stop]")
	other := p.onAnotherDevice()
	for _, p := range []tab{p, other} {
		p.see(".card", "sleep 600", "it is running", "Stop")
		p.lacks("[data-action=deny], [data-action=approve]")
	}
	other.look("running")
	other.press(".card [data-action=stop]")
	p.see(".chat", "You stopped this turn", "Send")
	p.lacks(".card")
}

func TestACardThatNobodyAnswersIsDeniedAndCanBeAskedAgain(t *testing.T) {
	t.Parallel()
	r := New(t)
	settings := r.Read("assent.yaml")
	r.Commit("assent.yaml", settings+"approval: {timeout: 1s}\n")
	p := browse(r, "")
	p.say(askToFetch)
	p.see(".call", "unanswered", "It was not run")
	p.lacks(".card")
	r.Commit("assent.yaml", settings)
	p.see("[data-action=send]")
	p.press(".note button")
	p.press("[data-action=approve]")
	p.see(".call:last-child .state", "ok")
}

func TestTheCardOfAnActionNeedsNoKnowledgeOfItsTool(t *testing.T) {
	t.Parallel()
	p := browse(New(t), "inbox")
	p.eval(`document.querySelector("main").replaceChildren((await import("/web/action.js")).actionCard(
		{question: "Send this letter?", yes: "Post", fields: [{label: "To", text: "Ada"}]},
		"It cannot be called back.", async (answer) => window.answer = answer).element)`)
	p.see(".card", "Send this letter?", "It cannot be called back.", "To", "Ada", "Post", "Deny")
	p.lacks("[data-action=always]")
	p.press("[data-action=approve]")
	p.until(`JSON.stringify(window.answer)`, `{"approved":true}`)
}

func TestAChatShowsWhatBecameOfItsChange(t *testing.T) {
	t.Parallel()
	r := New(t)
	p := browse(r, "")
	p.say("/rule Rhyme")
	p.see(".card", "pending")
	p.press("[data-action=stop]") // which leaves the proposal open
	p.see(".stopped")
	p.press("[data-action=approve]")
	p.see(".card", "Applied")
	p.say(`/remember {"text": "Likes tea"}`)
	p.press("[data-action=approve]")
	p.see("[data-fence=assent-edit]", "applied")
	for _, id := range []int{1, 2} {
		if _, err := r.Gate.Revert(t.Context(), id, proposals.Yes{Via: "cli"}); err != nil {
			t.Fatal(err)
		}
	}
	for range 2 {
		p.see(".card", "Reverted by proposal 3")
		p.see("[data-fence=assent-edit]", "Reverted by proposal 4")
		p.lacks("[data-word=applied], [data-action=revert]")
		p.look("reverted")
		p.reload()
	}
}

func TestChatsAreListedByLastUseAndCanBeFoundRenamedAndDeleted(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Model.Chat(Say("Take a towel."), Say("Boil it."), Say("And a hat."))
	beach, _ := r.Turn(turns.Request{Message: "The beach"})
	r.Turn(turns.Request{Message: "An egg"})
	p := browse(r, "chat/"+beach)
	const titles = `[...document.querySelectorAll("aside .conversation a")].map((a) => a.innerText)`
	p.until(titles, "An egg,The beach")
	p.say("What else?")
	p.until(titles, "The beach,An egg")
	p.count("aside .conversation time", 2)

	p.press("aside [data-action=rename]")
	p.look("rename")
	p.enter("dialog input", "Packing")
	p.until(titles, "Packing,An egg")
	p.until(`document.activeElement.ariaLabel`, "Rename Packing")
	p.press("aside [data-action=delete]")
	p.see("dialog", "Packing", "for good")
	p.look("delete")
	p.press("dialog [data-action=confirm]")
	p.until(titles, "An egg")
	p.see("main", "What can I do")
	p.Expect(404, "GET /conversations/"+beach, "")

	r.Turn(turns.Request{Message: "/read_file {}"})
	p.goTo("chats")
	p.count("main .conversation", 2)
	p.look("chats")
	p.enter("main [type=search]", "BOIL")
	p.see("main .conversation:only-child", "An egg")
	p.press("main .conversation a")
	p.see(".markdown", "Boil it.")
	p.eval("history.back()")
	p.see("main .conversation:only-child", "An egg")
	p.enter("main [type=search]", "x")
	p.see("main", "No chat has these words")
}
