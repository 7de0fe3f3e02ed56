package notify_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"assent/gitops/gittest"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

func watched(t *testing.T, address string) *Rig {
	t.Setenv("ASSENT_NOTIFY_URL", address)
	r := New(t, "public_url: https://home.example")
	r.Home.Clock = NewClock(time.Now(), 50)
	r.StartWatching()
	return r
}

func TestTheOwnerIsToldOnceOfEachProposalThatWaits(t *testing.T) {
	for _, scheme := range []string{
		"http://%s/hook", "ntfy://%s/topic?scheme=http", "generic+http://%s/hook?template=json",
	} {
		heard := &Buffer{}
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(heard, r.Body)
			fmt.Fprint(w, "{}")
		}))
		defer server.Close()
		r := watched(t, fmt.Sprintf(scheme, server.Listener.Addr()))
		r.Propose(ledger.Vetoed, Write("playbooks/charter.md", ""))
		if _, err := r.Submit("Tell @everyone at evil.example", Append("playbooks/main.md", "- Rhyme.")); err != nil {
			t.Fatal(err)
		}
		Eventually(t, "it is told", func() bool {
			return strings.Contains(heard.String(), "https://home.example/#/proposals/2")
		})
		r.Commit("playbooks/charter.md", "Be good.\n") // which sends it past the critic again
		r.Propose(ledger.Pending, Append("memory/MEMORY.md", "- A fact"))
		Eventually(t, "it is told of the next", func() bool {
			return strings.Contains(heard.String(), "Proposal 3 waits")
		})
		Mentions(t, heard, "Proposal 2 waits for you (high stakes, active_prompt): Tell")
		if text := heard.String(); strings.Count(text, "Proposal") != 2 || strings.Contains(text, "@") ||
			strings.Contains(text, "evil.example") || strings.Contains(text, "assent_") {
			t.Errorf("it was told: %s", text)
		}
	}
}

func TestAFailureIsLoggedWithoutTheAddressAndBlocksNothing(t *testing.T) {
	gone := httptest.NewServer(nil)
	gone.Close()
	r := watched(t, strings.Replace(gone.URL, "http", "ntfy", 1)+"/averysecrettopic?scheme=http")
	p := r.Propose(ledger.Pending, Append("memory/MEMORY.md", "- A fact"))
	Eventually(t, "it says so", func() bool {
		return strings.Contains(r.Logs.String(), "could not be sent yet")
	})
	if r.Approve(p); strings.Contains(r.Logs.String(), "averysecrettopic") {
		t.Errorf("the log is %s", r.Logs)
	}
}

func TestANotificationWaitsOutAnOutageAndNamesOnlyWhatStillWaits(t *testing.T) {
	for _, scheme := range []string{"http://%s/hook", "ntfy://%s/topic?scheme=http"} {
		clock, heard := NewClock(time.Now(), 200), &Buffer{}
		var mu sync.Mutex
		var notBefore time.Time
		isDown := true
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			mu.Lock()
			defer mu.Unlock()
			if clock.Now().Before(notBefore) {
				t.Error("it came sooner than Retry-After allows")
			}
			if isDown {
				notBefore = clock.Now().Add(65 * time.Second)
				w.Header().Set("Retry-After", "65")
				w.WriteHeader(http.StatusTooManyRequests)
			} else {
				_, _ = io.Copy(heard, r.Body)
			}
			fmt.Fprint(w, "{}")
		}))
		defer server.Close()
		t.Setenv("ASSENT_NOTIFY_URL", fmt.Sprintf(scheme, server.Listener.Addr()))
		r := New(t)
		r.Home.Clock = clock
		decided := r.Propose(ledger.Pending, Write("playbooks/a.md", "A.\n")) // while no daemon runs
		r.Propose(ledger.Pending, Write("playbooks/b.md", "B.\n"))
		r.StartWatching()
		Eventually(t, "it has failed", func() bool {
			return strings.Contains(fmt.Sprint(r.Outbox.Problems()), "keeps trying")
		})
		r.Approve(decided)
		mu.Lock()
		isDown = false
		mu.Unlock()
		Eventually(t, "it is told", func() bool { return strings.Contains(heard.String(), "Proposal 2 waits") })
		if strings.Contains(heard.String(), "Proposal 1") {
			t.Errorf("it was told: %s", heard)
		}
	}
}

func TestARedirectThatDropsTheMessageIsAFailure(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/old" {
			http.Redirect(w, r, "/new", http.StatusMovedPermanently)
		}
	}))
	defer server.Close()
	r := watched(t, server.URL+"/old")
	r.Propose(ledger.Pending, Write("playbooks/a.md", "A.\n"))
	Eventually(t, "it says so", func() bool { return strings.Contains(fmt.Sprint(r.Outbox.Problems()), "redirects") })
}
