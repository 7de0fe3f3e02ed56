package remote_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"assent/gitops/gittest"

	. "assent/daemon/daemontest"
)

const token = "a-token-of-no-known-shape"

// A hub stands in for a GitHub Enterprise server, over a real bare repository.
// As GitHub's REST reference has it: lists are paged by a Link header and name
// nobody who merged or closed; an ETag gets a 304; a second open pull request
// for a branch, or one with no commits, gets a 422; and one whose commit
// reaches main by a push counts as merged.
type hub struct {
	gittest.Repo
	URL string

	mu          sync.Mutex
	pulls       []*pull
	statuses    map[string]string
	protected   bool // in the older way
	rules       []json.RawMessage
	intercept   func(http.ResponseWriter, *http.Request) bool // answers a request in the hub's place
	full, saved int                                           // answers with a body, and with a 304
}

type pull struct {
	Number                  int
	Title, Body, Head, Base string
	State, sha, by, merge   string
	fromFork                bool
}

func newHub(t *testing.T) *hub {
	root := t.TempDir()
	h := &hub{Repo: gittest.Repo{T: t, Dir: root}, statuses: map[string]string{}}
	h.Git("init", "--bare", "acme/home.git")
	h.Dir += "/acme/home.git"
	h.Git("config", "http.receivepack", "true")
	git, _ := exec.LookPath("git")
	backend := &cgi.Handler{
		Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + root, "GIT_HTTP_EXPORT_ALL=1"},
	}

	api := http.NewServeMux()
	for pattern, handle := range map[string]func(http.Header, *http.Request) (int, any){
		"GET /pulls": h.list, "POST /pulls": h.create, "GET /pulls/{n}": h.get, "GET /issues/{n}": h.get,
		"PATCH /pulls/{n}":     h.edit,
		"POST /statuses/{sha}": h.setStatus,
		"GET /branches/main": func(http.Header, *http.Request) (int, any) {
			protection := map[string]bool{"enabled": h.protected}
			return 200, map[string]any{"protected": h.protected || len(h.rules) > 0, "protection": protection}
		},
		"GET /rules/branches/main": func(http.Header, *http.Request) (int, any) {
			return 200, append([]json.RawMessage{}, h.rules...)
		},
		"GET /commits/{sha}/status": func(_ http.Header, r *http.Request) (int, any) {
			context, state, _ := strings.Cut(h.statuses[r.PathValue("sha")], " ")
			return 200, map[string]any{"statuses": []any{map[string]string{"context": context, "state": state}}}
		},
	} {
		route := strings.Replace(pattern, " ", " /api/v3/repos/acme/home", 1)
		api.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) {
			status, value := handle(w.Header(), r)
			tag := fmt.Sprintf(`"%x"`, sha256.Sum256([]byte(JSON(value))))
			if w.Header().Set("ETag", tag); r.Header.Get("If-None-Match") == tag {
				h.saved++
				w.Header().Del("Link")
				w.WriteHeader(http.StatusNotModified)
				return
			}
			h.full++
			w.WriteHeader(status)
			fmt.Fprint(w, JSON(value))
		})
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		defer h.mu.Unlock()
		_, password, _ := r.BasicAuth()
		switch isAPI := strings.HasPrefix(r.URL.Path, "/api/"); {
		case h.intercept != nil && h.intercept(w, r):
		case isAPI && r.Header.Get("Authorization") == "Bearer "+token:
			api.ServeHTTP(w, r)
		case !isAPI && password == token:
			if backend.ServeHTTP(w, r); strings.HasSuffix(r.URL.Path, "receive-pack") {
				h.notePush()
			}
		default:
			w.Header().Set("WWW-Authenticate", `Basic realm="GitHub"`)
			http.Error(w, `{"message": "Bad credentials"}`, http.StatusUnauthorized)
		}
	}))
	t.Cleanup(server.Close)
	h.URL = server.URL
	return h
}

func (h *hub) with(change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change()
}

func (h *hub) notePush() {
	for _, p := range h.pulls {
		if p.State != "open" || p.fromFork {
			continue
		}
		if !h.Has(p.Head) {
			p.State = "closed"
			continue
		}
		p.sha = h.Tip(p.Head)
		if _, unmerged := h.Try("merge-base", "--is-ancestor", p.sha, "main"); unmerged == nil {
			p.State, p.merge, p.by = "closed", p.sha, "bot"
		}
	}
}

func (p *pull) json() map[string]any {
	all := map[string]any{
		"number": p.Number, "state": p.State, "body": p.Body,
		"html_url": fmt.Sprint("https://hub.example/pull/", p.Number),
		"head": map[string]any{
			"ref": p.Head, "sha": p.sha, "repo": map[string]int{"id": map[bool]int{false: 1, true: 2}[p.fromFork]},
		},
		"base": map[string]any{"ref": p.Base, "repo": map[string]int{"id": 1}},
	}
	if p.merge != "" {
		all["merged_at"] = time.Unix(0, 0)
	}
	return all
}

func (h *hub) list(header http.Header, r *http.Request) (int, any) {
	const perPage = 2
	query, found := r.URL.Query(), []any{}
	for _, p := range slices.Backward(h.pulls) {
		if slices.Contains([]string{"all", p.State}, query.Get("state")) &&
			(query.Get("head") == "" || query.Get("head") == "acme:"+p.Head && !p.fromFork) {
			found = append(found, p.json())
		}
	}
	page, _ := strconv.Atoi(query.Get("page"))
	if page*perPage < len(found) {
		query.Set("page", strconv.Itoa(page+1))
		header.Set("Link", fmt.Sprintf(`<%s%s?%s>; rel="next"`, h.URL, r.URL.Path, query.Encode()))
	}
	return 200, found[min((page-1)*perPage, len(found)):min(page*perPage, len(found))]
}

func (h *hub) create(_ http.Header, r *http.Request) (int, any) {
	p := &pull{Number: len(h.pulls) + 1, State: "open"}
	err := json.NewDecoder(r.Body).Decode(p)
	exists := slices.ContainsFunc(h.pulls, func(o *pull) bool {
		return o.Head == p.Head && o.State == "open" && !o.fromFork
	})
	if err != nil || exists || !h.Has(p.Head) || h.Git("rev-list", p.Base+".."+p.Head) == "" {
		return 422, map[string]string{"message": "Validation Failed"}
	}
	p.sha, h.pulls = h.Tip(p.Head), append(h.pulls, p)
	return 201, p.json()
}

func (h *hub) numbered(r *http.Request) *pull {
	n, _ := strconv.Atoi(r.PathValue("n"))
	return h.pulls[n-1]
}

func (h *hub) get(_ http.Header, r *http.Request) (int, any) {
	p := h.numbered(r)
	all, who := p.json(), "merged_by"
	if strings.Contains(r.URL.Path, "/issues/") {
		who = "closed_by"
	}
	all[who], all["merge_commit_sha"] = map[string]string{"login": p.by}, p.merge
	return 200, all
}

func (h *hub) edit(_ http.Header, r *http.Request) (int, any) {
	p := h.numbered(r)
	if err := json.NewDecoder(r.Body).Decode(p); err != nil || p.merge != "" {
		return 422, map[string]string{"message": "Validation Failed"}
	}
	return 200, p.json()
}

func (h *hub) setStatus(_ http.Header, r *http.Request) (int, any) {
	var status struct{ State, Context, Description string }
	err := json.NewDecoder(r.Body).Decode(&status)
	_, missing := h.Try("cat-file", "-e", r.PathValue("sha"))
	if err != nil || missing != nil || len(status.Description) > 140 {
		return 422, map[string]string{"message": "Validation Failed"}
	}
	h.statuses[r.PathValue("sha")] = status.Context + " " + status.State
	return 201, struct{}{}
}

// pull returns a copy of a pull request.
func (h *hub) pull(n int) (p pull) {
	h.with(func() { p = *h.pulls[n-1] })
	return p
}

// checkout returns a reviewer's clone.
func (h *hub) checkout(branch string) gittest.Repo {
	g := gittest.Repo{T: h.T, Dir: h.T.TempDir()}
	g.Git("clone", "--branch", branch, h.Dir, ".")
	g.Git("config", "committer.name", "GitHub")
	return g
}

// merge presses the button, with one of its three methods.
func (h *hub) merge(n int, method, by string) {
	p, g := h.pull(n), h.checkout("main")
	switch head := "origin/" + p.Head; method {
	case "merge":
		g.Git("merge", "--no-ff", head)
	case "squash":
		g.Git("merge", "--squash", head)
		g.Git("commit", "-m", fmt.Sprintf("%s (#%d)", p.Title, n))
	case "rebase":
		g.Git("cherry-pick", head)
	}
	g.Git("push")
	h.with(func() { h.pulls[n-1].State, h.pulls[n-1].merge, h.pulls[n-1].by = "closed", g.Tip("main"), by })
}
