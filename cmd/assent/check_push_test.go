package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"assent/gitops/gittest"

	"go.yaml.in/yaml/v3"

	. "assent/daemon/daemontest"
)

// withPushHook returns a repository with the hook, whose remote was added by hand and so has no HEAD here. Its main
// branch is called trunk. The branch topic has an unsigned rule, and the branch clean has none.
func withPushHook(t *testing.T, remote, settings string) developer {
	project := gittest.New(t, "CLAUDE.md", teamsRules, "assent.yaml", settings)
	d := developer{project, gittest.Repo{T: t, Dir: t.TempDir()}}
	d.Git("branch", "--move", "trunk")
	bare := t.TempDir()
	d.Git("init", "--bare", "--initial-branch=trunk", bare)
	d.Git("remote", "add", remote, bare)
	d.Write(".git/hooks/pre-push", "#!/bin/sh\nexec assent check --require-approval --pushed \"$@\"\n")
	if err := os.Chmod(d.Dir+"/.git/hooks/pre-push", 0o755); err != nil {
		t.Fatal(err)
	}
	d.expectPush(true, remote+" trunk", "Nothing was judged")
	d.Git("switch", "-c", "clean")
	d.Commit("a.c", "a")
	d.Git("switch", "-c", "topic", "trunk")
	d.Commit("CLAUDE.md", teamsRules+"- Ten.\n")
	return d
}

func (d developer) expectPush(pass bool, args string, words ...string) {
	d.T.Helper()
	out, err := d.Try(append([]string{"push"}, strings.Fields(args)...)...)
	if (err == nil) != pass {
		d.T.Errorf("git push %s: %v\n%s", args, err, out)
	}
	Mentions(d.T, out, words...)
}

func TestThePushHookJudgesWhatIsPushedAgainstTheMainBranch(t *testing.T) {
	t.Parallel()
	key := NewSSHKey(t, "lead")
	for _, remote := range []string{"origin", "upstream"} {
		d := withPushHook(t, remote, Approvers(key))
		d.expectPush(true, remote+" clean") // although HEAD is not
		d.Git("switch", "clean")
		d.Commit("b.c", "b")
		for _, refs := range []string{"topic", "clean topic", "topic:other", "topic:trunk"} {
			d.expectPush(false, remote+" "+refs, "CLAUDE.md", "has no approval")
		}
		d.expectPush(false, d.Git("remote", "get-url", remote)+" topic:trunk", "has no approval")
		d.expectPush(true, remote+" :clean")

		d.Git("switch", "topic")
		d.Git("push", "--no-verify", remote, "topic")
		d.Commit("c.c", "c")
		d.expectPush(false, remote+" topic", "has no approval") // the branch is judged whole
		d.Git("config", "user.signingkey", key.File)
		d.run("sign", "trunk", "--yes")
		d.expectPush(true, remote+" topic", "Signed: CLAUDE.md")

		d.Git("switch", "--orphan", "pages")
		d.Commit("index.html", "Hello")
		d.expectPush(true, remote+" pages", "Nothing was judged")
	}
}

func TestThePushHookLetsThroughWhatAReviewCanStillApprove(t *testing.T) {
	t.Parallel()
	d := withPushHook(t, "origin", twoLogins)
	d.Commit(bypassPath, bypass)
	d.expectPush(true, "origin topic", "danger", "Before this can be merged, have @Approver or @author approve")
	d.expectPush(false, "origin topic:trunk", "has no approval")
	d.Commit("AGENTS.md", Key)
	d.expectPush(false, "origin topic", "secret")
}

func TestPreCommitsHookJudgesTheRefThatItNames(t *testing.T) {
	t.Parallel()
	var hooks []struct {
		Entry string
		Args  []string
	}
	manifest := gittest.Repo{T: t, Dir: "../.."}.Read(".pre-commit-hooks.yaml")
	if err := yaml.Unmarshal([]byte(manifest), &hooks); err != nil {
		t.Fatal(err)
	}
	args := slices.Concat(strings.Fields(hooks[1].Entry)[1:], hooks[1].Args)
	d := withPushHook(t, "origin", Approvers(NewSSHKey(t, "lead")))
	for _, branches := range [][2]string{{"clean", "topic"}, {"topic", "clean"}} {
		checkedOut, pushed := branches[0], branches[1]
		d.Git("switch", checkedOut)
		out, err := withEnv(d.command(args...), "PRE_COMMIT=1", "PRE_COMMIT_REMOTE_NAME=origin",
			"PRE_COMMIT_REMOTE_BRANCH=refs/heads/"+pushed, "PRE_COMMIT_TO_REF="+d.Tip(pushed)).CombinedOutput()
		if (err == nil) != (pushed == "clean") || err != nil && !strings.Contains(string(out), "has no approval") {
			t.Errorf("pushing %s: %v\n%s", pushed, err, out)
		}
	}
}
