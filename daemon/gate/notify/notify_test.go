package notify_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"assent/gitops/gittest"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

func watched(t *testing.T, address string) *Rig {
	t.Setenv("ASSENT_NOTIFY_URL", address)
	r := New(t, "public_url: https://home.example")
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
		return strings.Contains(r.Logs.String(), "notification could not be sent")
	})
	if r.Approve(p); strings.Contains(r.Logs.String(), "averysecrettopic") {
		t.Errorf("the log is %s", r.Logs)
	}
}
