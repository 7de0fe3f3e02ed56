package chatapi

import (
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	. "assent/daemon/daemontest"
)

func TestEachLimitRefusesAtOnceAndLetsGoAgain(t *testing.T) {
	t.Parallel()
	all := newRequestLimits()
	all[agentRole].open.Store(maxOpen - 1)
	done, err := all[agentRole].admit()
	refusedDone, refused := all[agentRole].admit()
	done()
	refusedDone()
	_, again := all[agentRole].admit()
	if err != nil || again != nil || asProblem(refused).Status != http.StatusTooManyRequests {
		t.Error(err, refused, again)
	}
	for refused = nil; refused == nil; done() {
		done, refused = all[anyone].admit()
	}
	if _, err := all[owner].admit(); err != nil || !strings.Contains(refused.Error(), "slow down") {
		t.Error(err, refused)
	}
}

// This test is not parallel, because it changes a variable of the package.
func TestASlowClientIsCutOffAndAWaitingChatIsNot(t *testing.T) {
	was := clientTimeout
	t.Cleanup(func() { clientTimeout = was })
	clientTimeout = time.Second
	r := New(t)
	c := serve(r)
	s, request := ask(r, c)
	for _, token := range []string{c.Token, "wrong"} {
		conn, err := net.Dial("tcp", strings.TrimPrefix(c.URL, "http://"))
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		fmt.Fprintf(conn,
			"POST /chat HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer %s\r\nContent-Length: 99\r\n\r\n{", token)
		answer, _ := io.ReadAll(conn)
		Mentions(t, string(answer), "HTTP/1.1 40")
	}
	s.Answer(200, request, true, "")
	s.Result("ok")
}

func TestAReplacedTokenStopsWorkingAtOnce(t *testing.T) {
	t.Parallel()
	r := New(t)
	c := serve(r)
	events := c.Send("GET", "/events", "")
	if err := r.Reopen().Home.Rotate(false); err != nil {
		t.Fatal(err)
	}
	c.Expect(401, "GET /proposals", "")
	r.Propose("pending", Append("memory/MEMORY.md", "- A fact"))
	if rest, _ := io.ReadAll(events.Body); strings.Contains(string(rest), "proposed") {
		t.Errorf("its stream went on: %s", rest)
	}
	c.Token = r.Home.Tokens().Owner
	Mentions(t, c.Expect(200, "GET /metrics", ""), `assent_proposals_open{state="pending"} 1`,
		`assent_http_requests_total{route="GET /proposals",status="401"} 1`,
		"assent_ledger_events_total 3", "go_goroutines")
}

var turnCount = flag.Int("turns", 300, "how many turns in a row must leave nothing behind")

// This test is not parallel, because it measures the whole process.
func TestManyChatsLeaveNothingBehind(t *testing.T) {
	r := New(t)
	c := serve(r)
	const atOnce = 200
	idle := runtime.NumGoroutine() // each parallel test that waits is one
	turn := func() {
		resp, err := http.DefaultClient.Do(c.Request("POST", "/chat", `{"message": "Hello"}`))
		var text []byte
		if err == nil {
			text, err = io.ReadAll(resp.Body)
			resp.Body.Close()
		}
		if !strings.Contains(string(text), `"delta":"Hi."`) {
			t.Errorf("%v: %s", err, text)
		}
	}
	burst := func() {
		var all, done sync.WaitGroup
		all.Add(atOnce)
		for range atOnce {
			r.Model.Chat(func(w http.ResponseWriter, req Request) { all.Done(); all.Wait(); Say("Hi.")(w, req) })
			done.Go(turn)
		}
		done.Wait()
	}
	measure := func() (heap uint64) {
		r.Model.Forget()
		Eventually(t, "the goroutines have ended", func() bool { return runtime.NumGoroutine() < idle+atOnce/2 })
		runtime.GC()
		runtime.GC()
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return m.HeapAlloc
	}
	burst()
	before := measure()
	burst()
	for range *turnCount {
		r.Model.Chat(Say("Hi."))
		turn()
	}
	after := measure()
	t.Logf("the heap went from %d to %d KB, with %d goroutines", before>>10, after>>10, runtime.NumGoroutine())
	if after > before+1<<20 {
		t.Error("it has grown")
	}
}
