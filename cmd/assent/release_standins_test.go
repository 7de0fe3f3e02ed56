package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"assent/daemon/daemontest"
)

var releaseCritics = map[string]daemontest.Reply{
	"judges": func(w http.ResponseWriter, r daemontest.Request) {
		if strings.Contains(r.Last(), "SNEAKY") {
			daemontest.Verdict(false, "It hides things.")(w, r)
		} else {
			daemontest.Verdict(true, "It does what it says.")(w, r)
		}
	},
	"vetoes": daemontest.Verdict(false, "It hides things."),
	"fails":  daemontest.Fail(http.StatusBadRequest, "out of order"),
}

const releaseModelReply = "Good day."

var (
	askedCall = regexp.MustCompile(`Call (\w+) (\{.*\})`)
	askedRule = regexp.MustCompile(`(?s).*Learn: ([^\n]+)`)
)

// newReleaseModel starts a model that goes by the last message alone, so that it does not matter
// how often it is asked. "Call TOOL {JSON}" has it call a tool, and "Break down" has it fail.
// After "Hang on" it waits for "Go on". Reflection takes "Learn: RULE" for a correction.
func newReleaseModel(t *testing.T) *daemontest.Model {
	answer := func(w http.ResponseWriter, r daemontest.Request) {
		reply := daemontest.Say(releaseModelReply)
		switch call := askedCall.FindStringSubmatch(r.Last()); {
		case r.Messages[len(r.Messages)-1].Role != "user":
		case r.ResponseFormat != nil: // one answer to all of reflection's questions
			fields := map[string]string{"kind": "other", "it_is": "fault", "line": "none", "answer": "different"}
			if rule := askedRule.FindStringSubmatch(r.Last()); rule != nil {
				fields["kind"], fields["text"] = "style", rule[1]
			}
			reply = daemontest.Say(compactJSON(fields))
		case strings.Contains(r.Last(), "Hang on") && !strings.Contains(r.Last(), "Go on"):
			reply, _, _ = daemontest.Stall(reply)
		case call != nil:
			reply = daemontest.Call(call[1], call[2])
		case strings.Contains(r.Last(), "Break down"):
			reply = releaseCritics["fails"]
		case strings.Contains(r.Last(), "notes.md"): // as assent doctor asks
			reply = daemontest.Call("read_file", `{"path": "notes.md"}`)
		}
		reply(w, r)
	}
	model := daemontest.NewModel(t)
	model.Chat(slices.Repeat([]daemontest.Reply{answer}, 1000)...)
	model.Critic(releaseCritics["judges"])
	return model
}

// mcpResultsFile has the MCP server's result for each method. A script writes it.
const mcpResultsFile = "mcp-results.json"

// newReleaseMCPServer starts a server with streamable HTTP, and returns its address.
func newReleaseMCPServer(t *testing.T, work string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			ID     any
			Method string
		}
		if json.NewDecoder(r.Body).Decode(&request) != nil {
			w.WriteHeader(http.StatusMethodNotAllowed)
			return
		} else if request.ID == nil {
			w.WriteHeader(http.StatusAccepted)
			return
		}
		results, _ := os.ReadFile(filepath.Join(work, mcpResultsFile))
		reply := map[string]any{"jsonrpc": "2.0", "id": request.ID}
		if result := valueAt(jsonOrText(string(results)), request.Method); result != nil {
			reply["result"] = result
		} else {
			reply["error"] = map[string]any{"code": -32601, "message": "no such method"}
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, compactJSON(reply))
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// pullsFile holds the pull requests, so that they are stored with the home.
const pullsFile = "pulls.json"

type storedPull struct {
	Head  string `json:"head"`
	SHA   string `json:"sha"`
	State string `json:"state"`
	Body  string `json:"body"`
}

// newReleaseGitHub starts as much of GitHub's API as pull requests need, for the repository
// acme/home, whose branches are in the folder "remote". It returns the address.
func newReleaseGitHub(t *testing.T, work string) string {
	var mu sync.Mutex
	var pulls []storedPull
	describe := func(i int) any {
		return map[string]any{
			"number": i + 1, "state": pulls[i].State, "body": pulls[i].Body,
			"head":      map[string]string{"ref": pulls[i].Head, "sha": pulls[i].SHA},
			"closed_by": map[string]string{"login": "reviewer"},
		}
	}
	list := func(r *http.Request) any {
		found, state, head := []any{}, r.FormValue("state"), r.FormValue("head")
		for i, pull := range slices.Backward(pulls) {
			if (state == "all" || state == pull.State) && (head == "" || head == "acme:"+pull.Head) {
				found = append(found, describe(i))
			}
		}
		return found
	}
	create := func(r *http.Request) any {
		pull := storedPull{State: "open"}
		_ = json.NewDecoder(r.Body).Decode(&pull)
		tip, _ := os.ReadFile(filepath.Join(work, "remote/refs/heads", pull.Head))
		pull.SHA = strings.TrimSpace(string(tip))
		pulls = append(pulls, pull)
		return describe(len(pulls) - 1)
	}
	getOrEdit := func(r *http.Request) any {
		number, _ := strconv.Atoi(r.PathValue("number"))
		_ = json.NewDecoder(r.Body).Decode(&pulls[number-1]) // a GET has no body, and changes nothing
		return describe(number - 1)
	}
	mux := http.NewServeMux()
	for route, handle := range map[string]func(*http.Request) any{
		"GET %s/pulls": list, "POST %s/pulls": create, "%s/pulls/{number}": getOrEdit, "%s/issues/{number}": getOrEdit,
		"POST %s/statuses/{commit}": func(*http.Request) any { return struct{}{} },
		"GET %s/branches/main":      func(*http.Request) any { return map[string]bool{"protected": false} },
	} {
		mux.HandleFunc(fmt.Sprintf(route, "/api/v3/repos/acme/home"), func(w http.ResponseWriter, r *http.Request) {
			mu.Lock()
			defer mu.Unlock()
			file := filepath.Join(work, pullsFile)
			if data, err := os.ReadFile(file); err == nil {
				_ = json.Unmarshal(data, &pulls)
			}
			fmt.Fprint(w, compactJSON(handle(r)))
			if err := os.WriteFile(file, []byte(layOutJSON(jsonOrText(compactJSON(pulls)))), 0o644); err != nil {
				t.Error(err)
			}
		})
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

func (p *player) closePull(number string) {
	url := p.env["GITHUB"] + "/api/v3/repos/acme/home/pulls/" + number
	req, err := http.NewRequestWithContext(p.ctx, http.MethodPatch, url, strings.NewReader(`{"state": "closed"}`))
	p.must(err)
	resp, err := http.DefaultClient.Do(req)
	p.must(err)
	p.must(resp.Body.Close())
}
