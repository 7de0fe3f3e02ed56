package main

import (
	"fmt"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"assent/chatapi"
	"assent/daemon/gate/proposals"
	"assent/gitops/gittest"

	. "assent/daemon/daemontest"
)

func TestManyClientsBesideTheCLITheOwnerAndGCLoseNoUpdate(t *testing.T) {
	t.Parallel()
	const clients, commands, commits = 32, 4, 8
	r := New(t)
	r.Commit("owners", "")
	r.StartWatching()
	server := httptest.NewServer(chatapi.Handler(r.Daemon))
	defer server.Close()

	var crowd sync.WaitGroup
	var numbers sync.Map
	took := func(p proposals.Proposal) proposals.Proposal {
		if _, twice := numbers.LoadOrStore(p.ID, true); twice {
			t.Errorf("the number %d was used twice", p.ID)
		}
		return p
	}
	// Each is a subtest, so that it may fail on a goroutine of its own.
	join := func(name string, work func(t *testing.T)) { crowd.Go(func() { t.Run(name, work) }) }
	for i := range clients {
		join("client", func(t *testing.T) {
			c := Client{T: t, URL: server.URL, Token: r.Home.Tokens().Owner}
			file := Append([]string{"memory/MEMORY.md", "playbooks/main.md"}[i%2], fmt.Sprintf("Update %d.", i))
			body := JSON(map[string]any{"justification": "Why", "files": []any{file}})
			p := took(Decode[proposals.Proposal](t, c.Expect(201, "POST /proposals", body)))
			c.Expect(200, fmt.Sprintf("POST /proposals/%d/approve", p.ID), `{"digest": "`+p.Digest+`"}`)
		})
	}
	for i := range commands {
		join("command", func(t *testing.T) {
			propose := assent(t, r.Dir, "propose", "--json", "-m", "Why", "--append", "memory/MEMORY.md=-")
			propose.Stdin = strings.NewReader(fmt.Sprintf("Update %d.", clients+i))
			out, _ := propose.Output()
			p := took(Decode[proposals.Proposal](t, string(out)))
			if out, err := assent(t, r.Dir, "approve", p.Branch, "--digest", p.Digest).CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
	join("owner", func(t *testing.T) {
		g := gittest.Repo{T: t, Dir: r.Dir}
		for i := range commits {
			g.Write("owners", g.Read("owners")+fmt.Sprintf("Update %d.\n", clients+commands+i))
			// Git gives up at once on a lock, so the owner tries again, as a person would.
			Eventually(t, "the owner's commit goes in", func() bool {
				_, err := g.Try("commit", "-m", "Mine", "owners")
				return err == nil
			})
			time.Sleep(100 * time.Millisecond)
		}
	})
	join("gc", func(t *testing.T) {
		for range 3 {
			_, _ = gittest.Repo{T: t, Dir: r.Dir}.Try("gc", "--quiet") // it too may meet a lock
			time.Sleep(300 * time.Millisecond)
		}
	})
	crowd.Wait()

	all := r.Git("show", "main:memory/MEMORY.md", "main:playbooks/main.md", "main:owners")
	for i := range clients + commands + commits {
		if n := strings.Count(all, fmt.Sprintf("Update %d.", i)); n != 1 {
			t.Errorf("update %d is on main %d times", i, n)
		}
	}
	if r.ExpectSound(); r.Git("status", "--porcelain")+r.Git("branch", "--list", "proposal/*") != "" {
		t.Errorf("something is left over:\n%s\n%s", r.Git("status", "--porcelain"), r.Git("branch"))
	}
}
