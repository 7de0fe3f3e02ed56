package remote_test

import (
	"encoding/json"
	"fmt"
	"testing"

	. "assent/daemon/daemontest"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"
)

func TestTheMergeQueueGetsEachPullRequestsStatus(t *testing.T) {
	t.Parallel()
	r, h := onGitHub(t)
	h.with(func() { h.rules = []json.RawMessage{[]byte(statusRule), []byte(`{"type": "merge_queue"}`)} })
	first, second := note(r, "first"), note(r, "second")
	inStep(r)
	g := h.checkout("main")
	for i, status := range []string{"", "assent/gate failure"} { // two that are no proposals
		g.Git("switch", "-c", fmt.Sprint("work", i), "main")
		p := &pull{Number: 3 + i, State: "open", Head: fmt.Sprint("work", i), sha: g.Commit(fmt.Sprint(i, ".c"), "a")}
		g.Git("push", "origin", p.Head)
		h.with(func() { h.pulls, h.statuses[p.sha] = append(h.pulls, p), status })
	}
	g.Git("switch", "--detach", "main")
	var queue []string
	for n := 1; n <= 4; n++ {
		branch := fmt.Sprintf("refs/heads/gh-readonly-queue/main/pr-%d-%s", n, g.Tip("HEAD"))
		g.Git("merge", "--no-ff", h.pull(n).sha)
		g.Git("push", "origin", "HEAD:"+branch)
		queue = append(queue, g.Tip("HEAD"))
	}
	inStep(r)
	for i, want := range []string{"success", "success", "success", "failure"} {
		Mentions(t, h.statuses[queue[i]], "assent/gate "+want)
	}

	// The queue merges the first. The second is rebuilt here, and must keep its place there.
	g.Git("push", "origin", queue[0]+":refs/heads/main")
	inStep(r)
	if h.Tip(second.Branch) != string(second.Commit) || h.statuses[queue[1]] != "assent/gate success" {
		t.Errorf("the second is at %s, with %s", h.Tip(second.Branch), h.statuses[queue[1]])
	}
	g.Git("push", "origin", queue[1]+":refs/heads/main")
	inStep(r)
	for _, p := range []*proposals.Proposal{first, second} {
		if now, err := r.Audit.Get(t.Context(), p.ID); err != nil || now.State != ledger.Applied {
			t.Errorf("proposal %d: %+v, %v", p.ID, now, err)
		}
	}
}
