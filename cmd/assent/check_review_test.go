package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	. "assent/daemon/daemontest"
)

const (
	twoLogins    = "approvers: [\"@Approver\", \"@author\"]\n"
	required     = "--require-approval"
	bypassPath   = ".claude/settings.json"
	bypass       = `{"permissions": {"defaultMode": "bypassPermissions"}}`
	approvedLine = "Approved: CLAUDE.md, by @approver"
)

func approve(f *forge) object { return f.review("approver", "APPROVED") }

// Each story starts with a pull request that rewords the first rule.
func TestAnApproversReviewOfTheSameChangeIsAYes(t *testing.T) {
	t.Parallel()
	for name, story := range map[string]func(*forge){
		"at once":                     func(f *forge) { approve(f) },
		"after a request for changes": func(f *forge) { f.review("approver", "CHANGES_REQUESTED"); approve(f) },
		"before a comment and a draft": func(f *forge) {
			approve(f)
			f.review("approver", "COMMENTED")
			delete(f.review("approver", "PENDING"), "submitted_at")
		},
		"beside another's request for changes": func(f *forge) { approve(f); f.review("writer", "CHANGES_REQUESTED") },
		"on the third page": func(f *forge) {
			for range 230 {
				f.reviewOf("", "writer", "COMMENTED")
			}
			approve(f)
		},
		"before a change to source": func(f *forge) { approve(f); f.author.Commit("a.c", "a") },
		"before a merge of main": func(f *forge) {
			approve(f)
			f.editMain("Nine", "9")
			f.author.Git("merge", "origin/main")
		},
		"before two rebases, so that no clone has its commit": func(f *forge) {
			approve(f)
			for _, word := range []string{"Nine", "Five"} {
				f.editMain(word, "Other")
				f.author.Git("rebase", "origin/main")
				f.event("head_ref_force_pushed")
			}
		},
		"after a force push and a new base": func(f *forge) {
			f.event("head_ref_force_pushed")
			f.event("base_ref_changed")
			approve(f)
		},
		"of a danger and a protected setting": func(f *forge) {
			f.author.Commit(bypassPath, bypass, "assent.yaml", "approvers: [\"@next\"]\n")
			approve(f)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newForge(t, twoLogins)
			f.edit("One", "1")
			story(f)
			f.expect(true, required, approvedLine)
		})
	}
}

func TestNoOtherReviewIsAYes(t *testing.T) {
	t.Parallel()
	const none, differs = "have @Approver approve", "is not the same now"
	for name, c := range map[string]struct {
		story func(*forge)
		words string
	}{
		"none":            {func(*forge) {}, none},
		"a comment":       {func(f *forge) { f.review("approver", "COMMENTED") }, none},
		"a draft":         {func(f *forge) { f.review("approver", "PENDING") }, none},
		"a dismissed one": {func(f *forge) { approve(f); approve(f)["state"] = "DISMISSED" }, none},
		"a withdrawn one": {func(f *forge) { approve(f); f.review("approver", "CHANGES_REQUESTED") }, none},
		"one withdrawn by an older draft": {func(f *forge) {
			f.review("approver", "CHANGES_REQUESTED")["submitted_at"] = time.Unix(2e9, 0)
			approve(f)
		}, none},
		"one withdrawn on the second page": {func(f *forge) {
			approve(f)
			for range 100 {
				f.reviewOf("", "writer", "COMMENTED")
			}
			f.review("approver", "CHANGES_REQUESTED")
		}, none},
		"a deleted account's": {func(f *forge) { approve(f)["user"] = nil }, none},
		"a bot's": {func(f *forge) {
			approve(f)["user"] = object{"login": "approver", "type": "Bot"}
		}, none},
		"the author's": {func(f *forge) { f.review("Author", "APPROVED") }, "they are its author"},
		"one by someone whom only the pull request lists": {func(f *forge) {
			f.author.Commit("assent.yaml", "approvers: [\"@writer\"]\n")
			f.review("writer", "APPROVED")
		}, "not among the base's approvers"},
		"one before another edit": {func(f *forge) { approve(f); f.edit("Nine", "9") }, differs},
		"one before another file": {func(f *forge) { approve(f); f.author.Commit("AGENTS.md", "- New.\n") }, differs},
		"one before a file is left out": {func(f *forge) {
			f.author.Commit("AGENTS.md", "- New.\n")
			approve(f)
			f.author.Git("reset", "--hard", "HEAD~")
		}, differs},
		"one before an imported file is edited": {func(f *forge) {
			f.author.Commit("CLAUDE.md", "See @docs/a.md\n"+teamsRules, "docs/a.md", "Be brief.\n")
			approve(f)
			f.author.Commit("docs/a.md", "Be long.\n")
		}, differs},
		"one before a merge that undoes main's edit": {func(f *forge) {
			approve(f)
			f.editMain("Nine", "9")
			f.author.Git("merge", "--strategy=ours", "origin/main")
		}, differs},
		"one before a new base": {func(f *forge) { approve(f); f.event("base_ref_changed") }, "another base"},
		"one that GitHub has moved to a force push": {func(f *forge) {
			review := approve(f)
			f.author.Git("reset", "--hard", "HEAD~")
			f.edit("Two", "2")
			f.event("head_ref_force_pushed")
			review["commit_id"] = f.push()
		}, "no longer says which commit"},
		"one of a commit that is gone": {
			func(f *forge) { f.reviewOf(strings.Repeat("a", 40), "approver", "APPROVED") }, "cannot be fetched",
		},
		"one of no commit": {func(f *forge) { approve(f)["commit_id"] = nil }, "cannot be fetched"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newForge(t, twoLogins)
			f.edit("One", "1")
			c.story(f)
			f.expect(false, required, c.words)
		})
	}
}

func TestEveryFormatSaysWhoseReviewIsNeededAndWhoGaveIt(t *testing.T) {
	t.Parallel()
	f := newForge(t, twoLogins)
	f.author.Commit(bypassPath, bypass)
	f.expect(false, "--json", "\"reviewers\": [\n    \"@Approver\"\n  ]")
	f.expect(false, required+" --format=sarif", "A review by @Approver gives it")
	out, _ := f.author.command("check", "origin/main..").CombinedOutput()
	Mentions(t, string(out), "@Approver or @author", "No review was read here", "GITHUB_TOKEN")
	approve(f)
	for _, format := range []string{"--json", "--format=sarif"} {
		f.expect(true, format, `"by": "@approver"`, "/acme/shop/pull/1#pullrequestreview-1")
	}
	f.expect(true, "", "approved danger")
	if out, passed := f.job(nil, "check", "main..change", required, "--pull-request=1"); !passed {
		t.Error(out)
	}
	f.author.Commit("AGENTS.md", Key)
	approve(f)
	f.expect(false, required, "secret")
}

func TestWithNoApproversAWritersReviewSettlesADanger(t *testing.T) {
	t.Parallel()
	f := newForge(t, "")
	f.edit("One", "1")
	if f.expect(true, ""); len(f.requests) > 0 {
		t.Errorf("GitHub was asked for nothing: %v", f.requests)
	}
	f.author.Commit(bypassPath, bypass)
	for _, login := range []string{"author", "reader", "stranger", "ghost"} {
		f.review(login, "APPROVED")
	}
	f.expect(false, "", "@reader does not count: they have no write access", "someone else with write access")
	f.review("writer", "APPROVED")
	f.expect(true, "", "approved danger", "by @writer")
	f.expect(true, required, "by @writer")
	f.author.Commit("assent.yaml", "critic: {on_error: open}\n")
	f.review("writer", "APPROVED")
	f.expect(false, "", "protected")
}

func TestWriteAccessIsNotEnoughWhereTheBaseListsAnyone(t *testing.T) {
	t.Parallel()
	for _, settings := range []string{twoLogins, Approvers(NewSSHKey(t, "lead")), "approvers:\n  - @approver\n"} {
		f := newForge(t, settings)
		f.author.Commit(bypassPath, bypass)
		f.review("writer", "APPROVED")
		f.expect(false, "", "danger")
	}
}

func TestAFailureOfGitHubIsSaidAndPassesNothing(t *testing.T) {
	t.Parallel()
	var sentElsewhere atomic.Value
	elsewhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sentElsewhere.Store(r.Header.Get("Authorization"))
		http.Error(w, `{"message": "Moved"}`, http.StatusGone)
	}))
	defer elsewhere.Close()
	f := newForge(t, "")
	f.edit("One", "1")
	f.review("writer", "APPROVED")
	for _, c := range []struct {
		route         string
		status        int
		header, words string
	}{
		{"/pulls/1", 404, "", "may read the contents and pull requests of acme/shop"},
		{"/reviews", 403, "Retry-After 60", "rate limit"},
		{"/reviews", 307, "Location " + elsewhere.URL, "Moved"},
		{"/timeline", 500, "", "500"},
		{"/permission", 403, "", "403"},
	} {
		f.with(func() {
			f.intercept = func(w http.ResponseWriter, r *http.Request) bool {
				if !strings.HasSuffix(r.URL.Path, c.route) {
					return false
				}
				if name, value, ok := strings.Cut(c.header, " "); ok {
					w.Header().Set(name, value)
				}
				http.Error(w, JSON(object{"message": "Not for " + jobToken}), c.status)
				return true
			}
		})
		f.expect(false, required, "reviews could not be read", c.words)
	}
	if sentElsewhere.Load() != "" {
		t.Errorf("another host got %q", sentElsewhere.Load())
	}
}

// withKeyAndLogin returns a project whose approvers are the author's key and the login "approver".
func withKeyAndLogin(t *testing.T) *forge {
	key := NewSSHKey(t, "lead")
	f := newForge(t, Approvers(key)+"  - \"@approver\"\n")
	f.author.Git("config", "user.signingkey", key.File)
	return f
}

func TestAChangeThatWasReviewedStaysApprovedOnMain(t *testing.T) {
	t.Parallel()
	for _, method := range []string{"merge", "rebase", "squash"} {
		t.Run(method, func(t *testing.T) {
			t.Parallel()
			f := withKeyAndLogin(t)
			before := f.origin.Tip("main")
			f.edit("One", "1")
			f.edit("Three", "3")
			f.author.Commit("a.c", "a")
			approve(f)
			first := f.author.Tip("HEAD")
			f.open() // at the same time as the first
			f.edit("Nine", "9")
			approve(f)
			f.merge(method)
			f.number = 1
			f.author.Git("reset", "--hard", first)
			f.merge(method)

			f.number = 2
			f.open() // with a signature that an amendment has broken
			f.edit("Five", "5")
			f.author.run("sign", "--yes")
			f.author.Write("CLAUDE.md", f.author.Read("CLAUDE.md")+"- Ten.\n")
			f.author.Git("commit", "--all", "--amend", "--no-edit")
			approve(f)
			f.merge(method)
			for _, args := range [][]string{{"verify", required}, {"check", before + "..main", required}} {
				out, passed := f.job(object{"after": f.origin.Tip("main")}, args...)
				if Mentions(t, out, "by @approver"); !passed {
					t.Error(out)
				}
			}

			f.open()
			f.edit("Seven", "7")
			approve(f)
			f.edit("Eight", "8")
			f.merge(method)
			f.editMain("Two", "2")
			out, passed := f.job(nil, "verify", required)
			if Mentions(t, out, "request 4 by @approver does not count", f.origin.Tip("main")[:10]); passed {
				t.Error(out)
			}
		})
	}
}

func TestWithoutGitHubVerifyListsAReviewedChangeAndFindsNoFault(t *testing.T) {
	t.Parallel()
	f := newForge(t, twoLogins)
	f.edit("One", "1")
	approve(f)
	f.merge("squash")
	d := inClone(f.origin)
	Mentions(t, d.run("verify"), "no approver's review of it is known")
	out, err := d.command("verify", required).CombinedOutput()
	if Mentions(t, string(out), "GITHUB_TOKEN"); err == nil {
		t.Error("it passed")
	}
}

// action runs the action for an event, with the inputs that its expressions would give.
func (f *forge) action(name string, event object, base, head string) (string, error) {
	return runAction(f.t, append(f.env(event), "GITHUB_TOKEN=", "TOKEN="+jobToken, "GITHUB_RUN_ID=9",
		"GITHUB_EVENT_NAME="+name, "BASE="+base, "HEAD="+head)...)
}

func TestTheActionTakesReviewsAndSignaturesInAMergeQueue(t *testing.T) {
	t.Parallel()
	for _, method := range []string{"merge", "rebase", "squash"} {
		t.Run(method, func(t *testing.T) {
			t.Parallel()
			f := withKeyAndLogin(t)
			queue := cloneOf(f.origin)
			enqueue := func() (string, error) {
				base := queue.Tip("main")
				queue.Git("fetch", "origin", f.push()+":refs/heads/pull")
				pressMerge(queue, "pull", method)
				ref := fmt.Sprintf("refs/heads/gh-readonly-queue/main/pr-%d-%s", f.number, base)
				queue.Git("push", "origin", "main:"+ref)
				defer f.open()
				return f.action("merge_group", object{"merge_group": object{"head_ref": ref}}, base, queue.Tip("main"))
			}
			f.edit("One", "1")
			f.author.run("sign", "--yes")
			if out, err := enqueue(); err != nil {
				t.Error(out)
			}
			f.edit("Five", "5")
			approve(f)
			if out, err := enqueue(); err != nil || !strings.Contains(out, "| ` CLAUDE.md ` | ` @approver ` |") {
				t.Error(out)
			}
			f.edit("Nine", "9")
			if out, err := enqueue(); err == nil || !strings.Contains(out, "have @approver approve") {
				t.Error(out)
			}
		})
	}
}

func TestAReviewRunsTheEarlierCheckAgain(t *testing.T) {
	t.Parallel()
	f := newForge(t, twoLogins)
	f.edit("One", "1")
	approve(f)
	head, status, mayWrite := f.push(), "in_progress", true
	f.with(func() {
		f.intercept = func(w http.ResponseWriter, r *http.Request) bool {
			_, route, isActions := strings.Cut(r.URL.Path, "/actions/")
			isOfHead := r.FormValue("event") == "pull_request_target" && r.FormValue("head_sha") == head
			switch {
			case route == "runs/9":
				fmt.Fprint(w, `{"id": 9, "workflow_id": 4}`)
			case route == "workflows/4/runs" && isOfHead:
				fmt.Fprint(w, JSON(object{"workflow_runs": []object{{"id": 7, "status": status}, {"id": 6}}}))
			case route == "runs/7":
				status = "completed"
				fmt.Fprint(w, `{"id": 7, "status": "completed"}`)
			case route == "runs/7/rerun" && status == "completed" && mayWrite:
				w.WriteHeader(http.StatusCreated)
			case isActions:
				http.Error(w, `{"message": "Resource not accessible by integration"}`, http.StatusForbidden)
			}
			return isActions
		}
	})
	afterRelay := object{"workflow_run": object{"head_sha": head}}
	out, err := f.action("workflow_run", afterRelay, "", "")
	if Mentions(t, out, "runs again"); err != nil || !slices.Contains(f.requests, "POST actions/runs/7/rerun") {
		t.Error(err, f.requests)
	}
	out, err = f.action("pull_request_review", f.pullEvent(), "main", head)
	if Mentions(t, out, "runs again", approvedLine); err != nil {
		t.Error(err)
	}

	f.with(func() { mayWrite = false })
	out, err = f.action("pull_request_review", f.pullEvent(), "main", head)
	if Mentions(t, out, "::warning::Run", approvedLine); err != nil {
		t.Error(err)
	}
	out, err = f.action("workflow_run", afterRelay, "", "")
	if Mentions(t, out, "may write the actions"); err == nil {
		t.Error("it passed")
	}
}

func TestWhereAReviewWillDoAYesIsCommittedWithOrWithoutAKey(t *testing.T) {
	t.Parallel()
	key, other := NewSSHKey(t, "lead"), NewSSHKey(t, "other")
	const needsReview = "not signed. Its pull request needs a review by @"
	both := Approvers(key) + "  - \"@approver\"\n"
	for _, c := range []struct{ settings, key, words string }{
		{twoLogins, key.File, needsReview}, {both, "", needsReview}, {both, other.File, needsReview},
		{both, key.File, "signed by lead"},
	} {
		origin := newOrigin(t)
		origin.Commit("assent.yaml", c.settings)
		d := newDeveloper(origin, c.key)
		d.agentEdits("One", "Uno")
		Mentions(t, d.run("approve", "1", "--yes", "--commit"), c.words)
		if passed := d.command("check", "origin/main..", required).Run() == nil; passed == (c.words == needsReview) {
			t.Errorf("after %q, passed is %t", c.words, passed)
		}
	}
}

func TestSignSaysWhoCanReviewWhereNobodyCanSign(t *testing.T) {
	t.Parallel()
	f := newForge(t, twoLogins)
	f.edit("One", "1")
	out, _ := f.author.command("sign", "--yes").CombinedOutput()
	Mentions(t, string(out), "have @Approver or @author approve it")
}
