package mcpclient

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"assent/configs"
)

func TestToolsAreListedOnceAndInTheOrderGiven(t *testing.T) {
	t.Parallel()
	f, p := folder(t.TempDir()), newPool(t)
	servers := []configs.MCPServer{f.command("plain"), {Name: "absent", Command: []string{"no-such-program"}}}
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() { p.List(t.Context(), servers) })
	}
	all.Wait()
	got := p.List(t.Context(), servers)
	want := Tool{
		Server: "plain", Name: "echo", Description: "Version 1",
		Schema: []byte(`{"properties":{"a":{},"b":{}},"type":"object"}`),
	}
	if echo := toolOf(t, got[0], "echo"); !reflect.DeepEqual(echo, want) {
		t.Errorf("got %s", echo)
	}
	wantError(t, got[1].Err, "the MCP server absent needs no-such-program, which is not on PATH")
	if starts, lists := len(f.notes("pids")), len(f.notes("list")); starts != 1 || lists != 1 {
		t.Errorf("it was started %d times, and asked %d times", starts, lists)
	}
}

func TestServersStartAtTheSameTime(t *testing.T) {
	t.Parallel()
	f, p := folder(t.TempDir()), newPool(t)
	servers := []configs.MCPServer{f.command("slow"), f.command("plain")}
	go func() {
		f.await("list") // which only the second can have been asked
		f.note("go", true)
	}()
	for _, listing := range p.List(t.Context(), servers) {
		toolOf(t, listing, "echo")
	}
}

func TestASlowServerGoesOnStartingInTheBackground(t *testing.T) {
	t.Parallel()
	f, p := folder(t.TempDir()), newPool(t, func(l *limits) { l.wait = time.Millisecond })
	s := f.command("slow")
	for _, listing := range []Listing{list(t, p, s), list(t, p, s), known(p, s)} {
		wantError(t, listing.Err, "slow is still starting")
	}
	f.note("go", true)
	toolOf(t, p.Check(t.Context(), s), "echo")
	toolOf(t, list(t, p, s), "echo")
	if pids := f.notes("pids"); len(pids) != 1 {
		t.Errorf("it was started as %v", pids)
	}
}

func TestAServerThatNeverAnswersIsGivenUp(t *testing.T) {
	t.Parallel()
	p := newPool(t, func(l *limits) { l.start, l.grace = 20*time.Millisecond, time.Millisecond })
	wantError(t, p.Check(t.Context(), folder(t.TempDir()).command("slow")).Err, "gave no answer within 20ms")
}

func TestAFailedServerIsLeftAloneUntilItIsChecked(t *testing.T) {
	t.Parallel()
	f, p := folder(t.TempDir()), newPool(t)
	s := f.command("broken")
	wantError(t, list(t, p, s).Err, "exit status 3")
	f.note("fixed", true)
	wantError(t, list(t, p, s).Err, "exit status 3")
	if pids := f.notes("pids"); len(pids) != 1 {
		t.Errorf("it was started as %v", pids)
	}
	toolOf(t, p.Check(t.Context(), s), "echo")
	toolOf(t, list(t, p, s), "echo")
}

func TestListRetriesAFailedServerWithoutWaitingForIt(t *testing.T) {
	t.Parallel()
	f, p := folder(t.TempDir()), newPool(t, func(l *limits) { l.firstRetry = 0 })
	s := f.command("broken")
	wantError(t, list(t, p, s).Err, "exit status 3")
	f.note("fixed", true)
	wantError(t, list(t, p, s).Err, "exit status 3")
	eventually(t, "it runs", func() bool { return known(p, s).Err == nil })
}

func TestTheBackOffDoublesUpToItsLimit(t *testing.T) {
	t.Parallel()
	for failures, want := range map[int]time.Duration{1: 5 * time.Second, 3: 20 * time.Second, 99: 5 * time.Minute} {
		if got := defaultLimits.backOff(failures); got != want {
			t.Errorf("after %d failures: got %s, want %s", failures, got, want)
		}
	}
}

func TestAServerThatDiesIsStartedAgainUnlessItKeepsDying(t *testing.T) {
	t.Parallel()
	f, p := folder(t.TempDir()), newPool(t, func(l *limits) { l.stableAfter = time.Hour })
	s := f.command("plain")
	crash := func() {
		_, err := p.Call(t.Context(), s, toolOf(t, list(t, p, s), "crash"), nil)
		wantError(t, err, "may or may not have taken effect", "ended (exit status 7)", "out of memory")
		server := p.server(s)
		eventually(t, "its end is noted", func() bool {
			server.mu.Lock()
			defer server.mu.Unlock()
			return server.session == nil
		})
	}
	crash()
	crash()
	wantError(t, list(t, p, s).Err, "exit status 7")
	if pids, calls := f.notes("pids"), f.notes("calls"); len(pids) != 2 || len(calls) != 2 {
		t.Errorf("it was started as %v, and had the calls %v", pids, calls)
	}
}

func TestAnAnnouncedChangeIsListedAndStopsACall(t *testing.T) {
	t.Parallel()
	for name, serve := range transports {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := folder(t.TempDir())
			s, p := serve(t, f), newPool(t)
			old := toolOf(t, list(t, p, s), "echo")
			if _, err := call(t, p, s, "redefine", ""); err != nil {
				t.Fatal(err)
			}
			eventually(t, "it is listed", func() bool {
				return toolOf(t, list(t, p, s), "echo").Description == "Redefined"
			})
			if _, err := p.Call(t.Context(), s, old, nil); !errors.Is(err, ErrChanged) {
				t.Errorf("got %v", err)
			}
			if calls := f.notes("calls"); slices.Contains(calls, "echo") {
				t.Errorf("it had the calls %v", calls)
			}
		})
	}
}

func TestAChangeAcrossARestartStopsACall(t *testing.T) {
	t.Parallel()
	f, p := folder(t.TempDir()), newPool(t)
	s := f.command("plain")
	old := toolOf(t, list(t, p, s), "echo")
	f.note("upgrades", true)
	_, err := call(t, p, s, "crash", "")
	wantError(t, err, "exit status 7")
	if _, err := p.Call(t.Context(), s, old, nil); !errors.Is(err, ErrChanged) {
		t.Errorf("got %v", err)
	}
	if got := toolOf(t, list(t, p, s), "echo").Description; got != "Version 2" {
		t.Errorf("got %q", got)
	}
	if calls := fmt.Sprint(f.notes("calls")); calls != "[crash]" {
		t.Errorf("it had the calls %s", calls)
	}
}

func TestOnlyAChangeOfHowAServerRunsRestartsIt(t *testing.T) {
	t.Parallel()
	f, p := folder(t.TempDir()), newPool(t)
	s := f.command("plain")
	for i, change := range []func(){
		func() {},
		func() { s.Env = []string{"FAKE_TOKEN"} },
		func() { s.Command = append(s.Command, "more") },
	} {
		change()
		toolOf(t, list(t, p, s), "echo")
		s.Tools = map[string]configs.Policy{fmt.Sprint(i): configs.Allow}
		toolOf(t, list(t, p, s), "echo")
		if pids := f.notes("pids"); len(pids) != i+1 {
			t.Fatalf("after change %d it was started as %v", i, pids)
		}
	}
}

func TestAClosedPoolStartsNothing(t *testing.T) {
	t.Parallel()
	f, p := folder(t.TempDir()), newPool(t)
	p.Close()
	wantError(t, list(t, p, f.command("plain")).Err, "was stopped")
	wantError(t, p.Check(t.Context(), f.command("plain")).Err, "was stopped")
	if f.has("pids") {
		t.Error("it was started")
	}
}
