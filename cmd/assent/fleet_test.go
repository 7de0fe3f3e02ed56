package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"assent/daemon/gate/proposals"
	"assent/gitops/gittest"

	. "assent/daemon/daemontest"
)

func TestTenFollowersConvergeOnAnApprovalAndThenOnItsRevert(t *testing.T) {
	t.Parallel()
	r, remote := New(t, "remote: {follow: true, poll: 500ms}"), gittest.Repo{T: t, Dir: t.TempDir() + "/remote"}
	r.Git("clone", "--bare", "--single-branch", ".", remote.Dir)
	r.Git("remote", "add", "origin", remote.Dir)
	var followers []Client
	var logs []*Buffer
	for range 10 {
		dir := t.TempDir()
		results(t, 0, dir, "", "init", "--source", remote.Dir)
		c, log, _ := startDaemon(t, dir)
		followers, logs = append(followers, c), append(logs, log)
	}
	leader, _, _ := startDaemon(t, r.Dir, "ASSENT_REMOTE_LEAD=true")
	converge := func(hasRule bool) {
		t.Helper()
		tip := r.Tip("main")
		for _, c := range followers {
			Eventually(t, "a follower has "+tip, func() bool {
				return strings.Contains(c.Expect(200, "GET /healthz", ""), `"commit":"`+tip)
			})
			r.Model.Chat(Say("Hi."))
			c.Chat("", "Hello").Finish()
			sent := r.Model.ChatRequests()
			if strings.Contains(sent[len(sent)-1].System(), "bullet points") != hasRule {
				t.Errorf("its prompt is %s", sent[len(sent)-1].System())
			}
		}
	}

	Mentions(t, followers[3].Chat("", "/edit_playbook "+bullets).Result("pending").Content, "leading home")
	Eventually(t, "the leader has judged it", func() bool {
		return strings.Contains(leader.Expect(200, "GET /proposals?state=pending", ""), "bullet")
	})
	digest := Decode[proposals.Proposal](t, leader.Expect(200, "GET /proposals/1", "")).Digest
	leader.Expect(200, "POST /proposals/1/approve", `{"digest": "`+digest+`"}`)
	converge(true)

	if err := os.Rename(remote.Dir, remote.Dir+"-away"); err != nil {
		t.Fatal(err)
	}
	leader.Expect(200, "POST /proposals/1/revert", "")
	Eventually(t, "all of them say that it is away", func() bool {
		return !slices.ContainsFunc(logs, func(log *Buffer) bool {
			return !strings.Contains(log.String(), "not in step with the remote")
		})
	})
	Mentions(t, followers[0].Expect(200, "GET /metrics", ""), "assent_remote_failing 1")
	if err := os.Rename(remote.Dir+"-away", remote.Dir); err != nil {
		t.Fatal(err)
	}
	converge(false)
	if remote.Git("branch") != "* main" {
		t.Errorf("the remote has %s", remote.Git("branch"))
	}
}

func TestAChatWithNoDaemonSendsAFollowersMemoryOnABranchWithoutItsWords(t *testing.T) {
	t.Parallel()
	r, remote := New(t, "remote: {follow: true}"), gittest.Repo{T: t, Dir: t.TempDir() + "/remote"}
	r.Git("clone", "--bare", "--single-branch", ".", remote.Dir)
	r.Git("remote", "add", "origin", remote.Dir)
	results(t, 0, r.Dir, "", "chat", "/remember I keep bees")
	if sent := remote.Git("branch", "--list", "proposal/*"); !strings.HasSuffix(sent, "-memory") {
		t.Errorf("the remote has %q", sent)
	}
}
