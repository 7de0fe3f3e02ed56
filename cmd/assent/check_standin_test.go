package main

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"assent/gitops/gittest"

	. "assent/daemon/daemontest"
)

const jobToken = "a-job-token-of-no-known-shape"

// A forge stands in for the parts of GitHub that the check reads, over a real repository whose work tree is the merge
// button. As GitHub's REST reference has it, lists come in pages with a Link header, and a dismissal changes the state
// of the review itself. Every pull request is by "author".
type forge struct {
	t      *testing.T
	URL    string
	origin gittest.Repo
	author developer // has the branch of the current pull request checked out
	number int       // the current pull request

	mu        sync.Mutex
	clock     time.Time
	lists     map[string][]object // by route
	roles     map[string]string   // by login
	requests  []string
	intercept func(http.ResponseWriter, *http.Request) bool // answers a request in the forge's place
}

// newForge returns a project with the given assent.yaml, and an open pull request with no commits yet.
func newForge(t *testing.T, settings string) *forge {
	f := &forge{t: t, origin: newOrigin(t), clock: time.Unix(1e9, 0), lists: map[string][]object{}}
	f.roles = map[string]string{"author": "admin", "writer": "write", "reader": "read"}
	f.origin.Commit("assent.yaml", settings)
	f.author = inClone(f.origin)
	git := &cgi.Handler{
		Path: program(t, "git"), Args: []string{"http-backend"}, Stderr: t.Output(),
		Env: []string{"GIT_PROJECT_ROOT=" + f.origin.Dir, "GIT_HTTP_EXPORT_ALL=1"},
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.mu.Lock()
		defer f.mu.Unlock()
		route, isAPI := strings.CutPrefix(r.URL.Path, "/api/v3/repos/acme/shop/")
		_, password, _ := r.BasicAuth()
		switch {
		case isAPI && r.Header.Get("Authorization") == "Bearer "+jobToken:
			f.requests = append(f.requests, r.Method+" "+route)
			if f.intercept == nil || !f.intercept(w, r) {
				f.answer(w, r, route)
			}
		case !isAPI && password == jobToken:
			r.URL.Path = strings.TrimPrefix(strings.TrimPrefix(r.URL.Path, "/acme/shop"), ".git")
			git.ServeHTTP(w, r)
		default:
			w.Header().Set("WWW-Authenticate", `Basic realm="GitHub"`)
			http.Error(w, `{"message": "Bad credentials"}`, http.StatusUnauthorized)
		}
	}))
	t.Cleanup(server.Close)
	f.URL = server.URL
	f.open()
	return f
}

func (f *forge) answer(w http.ResponseWriter, r *http.Request, route string) {
	parts := strings.Split(route, "/")
	switch {
	case len(parts) == 2 && parts[0] == "pulls":
		fmt.Fprintf(w, `{"number": %s, "user": {"login": "author"}}`, parts[1])
	case parts[0] == "collaborators" && f.roles[parts[1]] != "":
		fmt.Fprint(w, JSON(object{"permission": f.roles[parts[1]]}))
	case parts[0] == "pulls", parts[0] == "issues", parts[0] == "commits":
		list := append([]object{}, f.lists[route]...)
		page, _ := strconv.Atoi(r.FormValue("page"))
		size, _ := strconv.Atoi(cmp.Or(r.FormValue("per_page"), "30"))
		if page*size < len(list) {
			w.Header().Set("Link", fmt.Sprintf(`<%s%s?page=%d>; rel="next"`, f.URL, r.URL.Path, page+1))
		}
		fmt.Fprint(w, JSON(list[(page-1)*size:min(page*size, len(list))]))
	default:
		http.Error(w, `{"message": "Not Found"}`, http.StatusNotFound)
	}
}

func (f *forge) with(change func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change()
}

// add puts an item at the end of a list, a minute after the last, and returns it.
func (f *forge) add(route string, item object) object {
	f.with(func() {
		f.clock = f.clock.Add(time.Minute)
		item["id"], item["created_at"], item["submitted_at"] = len(f.lists[route])+1, f.clock, f.clock
		f.lists[route] = append(f.lists[route], item)
	})
	return item
}

// open starts the next pull request, from main.
func (f *forge) open() {
	f.number++
	f.author.Git("fetch")
	f.author.Git("switch", "-C", "topic", "origin/main")
}

// push sends the author's branch, as a fork's is kept, and returns its tip.
func (f *forge) push() string {
	f.author.Git("push", "--force", "origin", fmt.Sprintf("HEAD:refs/pull/%d/head", f.number))
	return f.author.Tip("HEAD")
}

// edit rewords a rule on the author's branch.
func (f *forge) edit(old, with string) {
	f.author.Commit("CLAUDE.md", strings.Replace(f.author.Read("CLAUDE.md"), old, with, 1))
}

// editMain rewords a rule on main, and has the author fetch that.
func (f *forge) editMain(old, with string) {
	f.origin.Commit("CLAUDE.md", strings.Replace(f.origin.Read("CLAUDE.md"), old, with, 1))
	f.author.Git("fetch")
}

func (f *forge) review(login, state string) object {
	return f.reviewOf(f.push(), login, state)
}

func (f *forge) reviewOf(commit, login, state string) object {
	return f.add(fmt.Sprintf("pulls/%d/reviews", f.number),
		object{"user": object{"login": login, "type": "User"}, "state": state, "commit_id": commit})
}

// event adds to the pull request's timeline.
func (f *forge) event(name string) {
	f.add(fmt.Sprintf("issues/%d/timeline", f.number), object{"event": name, "commit_id": f.push()})
}

// merge merges the pull request by a method of pressMerge.
func (f *forge) merge(method string) {
	before := f.origin.Tip("main")
	f.origin.Git("branch", "pull", f.push())
	pressMerge(f.origin, "pull", method)
	for commit := range strings.FieldsSeq(f.origin.Git("rev-list", before+"..main")) {
		f.add("commits/"+commit+"/pulls", object{
			"number": f.number, "user": object{"login": "author"},
			"merged_at": time.Unix(0, 0), "merge_commit_sha": f.origin.Tip("main"),
		})
	}
}

// env returns the variables of a job that an event has started.
func (f *forge) env(event object) []string {
	files := gittest.Repo{T: f.t, Dir: f.t.TempDir()}
	files.Write("event.json", JSON(event))
	return []string{
		"GITHUB_TOKEN=" + jobToken, "GITHUB_REPOSITORY=acme/shop", "GITHUB_API_URL=" + f.URL + "/api/v3",
		"GITHUB_SERVER_URL=" + f.URL, "GITHUB_EVENT_PATH=" + files.Dir + "/event.json",
	}
}

func (f *forge) pullEvent() object {
	return object{"pull_request": object{"number": f.number, "head": object{"sha": f.push()}}}
}

// job runs assent in a new clone that has main and the pull request's latest commit, as the branch "change".
func (f *forge) job(event object, args ...string) (out string, passed bool) {
	ci := inClone(f.origin)
	ci.Git("fetch", "origin", f.push()+":refs/heads/change")
	text, err := withEnv(ci.command(args...), f.env(event)...).CombinedOutput()
	if strings.Contains(string(text), jobToken) {
		f.t.Errorf("the token is in the output:\n%s", text)
	}
	return string(text), err == nil
}

// expect checks the pull request, and fails the test unless that has the given result and words.
func (f *forge) expect(pass bool, flag string, words ...string) {
	f.t.Helper()
	out, passed := f.job(f.pullEvent(), append([]string{"check", "main..change"}, strings.Fields(flag)...)...)
	if passed != pass {
		f.t.Errorf("passed is %t:\n%s", passed, out)
	}
	Mentions(f.t, out, words...)
}
