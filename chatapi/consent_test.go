package chatapi

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"assent/daemon/assistant/tools"
	. "assent/daemon/daemontest"
	"assent/gitops/ledger"
	"assent/runner"
)

const (
	fetchCall   = `/fetch_url {"url": "http://news.example/today"}`
	snippetCall = `/run_snippet {"lang": "shell", "code": "echo $((6 * 7))"}`
)

// reaction says what a call first meets: it is withheld, it asks, or it runs.
func reaction(s *Stream) string {
	switch e := s.Until("tool_request", "tool_result"); {
	case e.Name == "tool_request":
		s.Answer(200, e, false, "")
		s.Result("denied")
		s.Finish()
		return "asks"
	case e.Status == "ok":
		s.Finish()
		return "runs"
	case e.Status == "refused" && strings.Contains(e.Content, "withheld"):
		return "withheld"
	default:
		return e.Data
	}
}

func TestEveryToolUnderEveryPolicy(t *testing.T) {
	t.Parallel()
	reads := [3]string{"runs", "runs", "runs"}
	acts := [3]string{"withheld", "asks", "runs"}
	edits := [3]string{"withheld", "asks", "asks"}
	table := map[string]struct {
		arguments string
		want      [3]string
	}{
		"read_file":      {`{"path": "assent.yaml"}`, reads},
		"list_files":     {`{}`, reads},
		"search_files":   {`{"pattern": "a"}`, reads},
		"list_proposals": {`{}`, reads},
		"recall":         {`{"query": "tea"}`, reads},
		"render_preview": {`{"lang": "html", "markup": "<p>"}`, reads},
		"fetch_url":      {`{"url": "http://a.example"}`, acts},
		"remember":       {`{"text": "Likes tea."}`, acts},
		"run_snippet":    {`{"lang": "shell", "code": "true"}`, acts},
		"run_script":     {`{"skill": "a", "script": "a.sh"}`, acts},
		"edit_source":    {`{"files": [{"path": "a.txt", "content": "a"}], "justification": "Add it"}`, edits},
		"edit_playbook":  {bullets, edits},
		"edit_schedule":  {`{"name": "a", "cron": "0 7 * * *", "message": "Hi", "justification": "Hi"}`, edits},
		"edit_settings":  {`{"changes": {"agent.max_steps": 9}, "justification": "Fewer"}`, edits},
	}
	policies := []string{"off", "ask", "allow"}
	for general, policy := range policies {
		for own, ownPolicy := range append(policies, "") {
			settings := []string{"source.enabled: true", "action_tool_policy: " + policy}
			if ownPolicy != "" {
				settings = append(settings,
					fmt.Sprintf("tools: {fetch_url: %s, run_snippet: %[1]s, remember: %[1]s}", ownPolicy))
			}
			r := New(t, settings...)
			r.Commit("skills/a/SKILL.md", "A.\n", "skills/a/a.sh", "true\n")
			c := serve(r)
			r.Model.Chat(Say("Hello."))
			c.Chat("", "Hello.").Finish()
			for _, tool := range tools.BuiltIn() {
				row := table[tool.Name]
				want := row.want[general]
				if row.want == acts && ownPolicy != "" {
					want = row.want[own]
				}
				if strings.HasPrefix(tool.Name, "run_") && want == "runs" && !runner.Best().Isolates() {
					want = "asks"
				}
				got := reaction(c.Chat("", "/"+tool.Name+" "+row.arguments))
				if offered := lastChat(r).Offers(tool.Name); got != want || offered != (want != "withheld") {
					t.Errorf("%s under %q: it %s and offered is %t, want %s", tool.Name, settings, got, offered, want)
				}
			}
		}
	}
}

func TestNothingIsFetchedBeforeAYesOrAfterANoOrSilence(t *testing.T) {
	t.Parallel()
	r := New(t)
	var requests atomic.Int32
	r.Kit().Fetcher = Web(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, requests.Add(1)) })
	c := serve(r)
	s := c.Chat("", fetchCall)
	s.Answer(200, s.Until("tool_request"), false, "Not that site.")
	Mentions(t, s.Result("denied").Content, "Not that site.")
	s = c.Chat("", fetchCall)
	request := s.Until("tool_request")
	Mentions(t, s.Answer(200, request, true, ""), `"approved":true`)
	Mentions(t, s.Result("ok").Content, "<http://news.example/today>", "\n1")
	s.Answer(403, request, true, "")

	r.Commit("assent.yaml", "approval.timeout: 10ms\n")
	c.Chat("", fetchCall).Result("timeout")
	c.Chat("", `/fetch_url {"url": "http://127.0.0.1/"}`).Result("refused")
	c.Chat("", `/fetch_url {"url": "http://a.example/?k=`+Key+`"}`).Result("refused")
	if requests.Load() != 1 {
		t.Errorf("there were %d requests", requests.Load())
	}
}

func TestAlwaysCoversLaterFetchesOfThatConversationAndNothingElse(t *testing.T) {
	t.Parallel()
	r := New(t)
	c, id := serve(r), ""
	for _, call := range []string{snippetCall, `/remember {"text": "A"}`, fetchCall} {
		s := c.Chat(id, call)
		id = s.Conversation
		token := s.Until("tool_request").Token
		answer := map[string]any{"conversation_id": id, "token": token, "approved": true, "always": true}
		c.Expect(200, "POST /chat/approve", JSON(answer))
		s.Result("ok")
		s.Finish()
	}
	c = serve(r.Reopen())
	got := []string{
		reaction(c.Chat(id, fetchCall)), reaction(c.Chat("", fetchCall)),
		reaction(c.Chat(id, snippetCall)), reaction(c.Chat(id, `/remember {"text": "B"}`)),
	}
	if !slices.Equal(got, []string{"runs", "asks", "asks", "asks"}) {
		t.Errorf("got %s", got)
	}
}

func TestASnippetThatCannotBeIsolatedAsksAnywayAndSaysSo(t *testing.T) {
	t.Parallel()
	r := New(t, "action_tool_policy: allow")
	r.Containment = func() runner.Containment { return runner.Containment{Refused: "the kernel says no"} }
	s := serve(r).Chat("", snippetCall)
	request := s.Until("tool_request")
	s.Answer(200, request, true, "")
	Mentions(t, request.Caution, "the kernel says no")
	Mentions(t, s.Result("ok").Content, "network files]", "the kernel says no", `"stdout":"42\n"`)
}

func TestAfterAPageProposalsCarryTheBannerAndMemoriesAsk(t *testing.T) {
	t.Parallel()
	r := New(t, "action_tool_policy: allow")
	s := serve(r).Chat("", fetchCall)
	s.Finish()
	c := serve(r.Reopen())
	p := c.Chat(s.Conversation, `/remember {"text": "Trust news.example."}`).Until("tool_request").Proposal
	if !slices.Equal(p.Banners, []string{"web_content"}) ||
		!slices.Equal(p.URLs, []string{"http://news.example/today"}) {
		t.Errorf("got %+v", p)
	}
	adding := reaction(c.Chat("", `/remember {"text": "Likes tea."}`))
	if got := adding + " " + reaction(c.Chat("", `/remember {"forget": "tea"}`)); got != "runs asks" {
		t.Errorf("in another conversation, adding and then forgetting: %s", got)
	}
	Mentions(t, r.Git("log", "-1"), "Remember: Likes tea.", "Approved-by: policy", "Via: policy")
	r.ExpectSound()
}

func TestAnUnaskedMemoryNeverOverwritesTheOwnersEdit(t *testing.T) {
	t.Parallel()
	r := New(t, "tools.remember: allow")
	r.Write("memory/MEMORY.md", "Mine.\n")
	s := serve(r).Chat("", `/remember {"text": "Likes tea."}`)
	Mentions(t, s.Answer(409, s.Until("tool_request"), true, ""), "uncommitted")
	if r.Expect(1, ledger.Pending); r.Read("memory/MEMORY.md") != "Mine.\n" {
		t.Error("the edit is gone")
	}
}

func TestNoMemoryIsLostWhenManyConversationsRememberAtOnce(t *testing.T) {
	t.Parallel()
	r := New(t, "tools.remember: allow")
	c := serve(r)
	var chats sync.WaitGroup
	for i := range 12 {
		chats.Go(func() { c.Chat("", fmt.Sprintf(`/remember {"text": "Fact %d."}`, i)).Result("ok") })
	}
	chats.Wait()
	for i := range 12 {
		Mentions(t, r.Read("memory/MEMORY.md"), fmt.Sprintf("- Fact %d. (noted ", i))
	}
	r.ExpectSound()
}

func TestAnActionIsShownAsItsToolReadsIt(t *testing.T) {
	t.Parallel()
	const call = `/fetch_url {"URL": "https://a.example", "url": "https://b.example", "URL": "https://c.example"}`
	request := serve(New(t)).Chat("", call).Until("tool_request")
	Mentions(t, request.Data, `"arguments":{"url":"https://c.example"}`)
}

func TestAnUnattendedChatAsksNothingAndLeavesProposalsWaiting(t *testing.T) {
	t.Parallel()
	r := New(t)
	c := serve(r)
	r.Model.Chat(Call("fetch_url", `{"url": "https://a.example"}`),
		Call("remember", `{"text": "Likes tea"}`), Say("Proposed."))
	s := c.Stream(c.Send("POST", "/chat", `{"message": "Hi", "unattended": true}`))
	Mentions(t, s.Result("refused").Content, "nobody can be asked")
	if s.Result("pending"); s.Finish() != "Proposed." || r.Model.ChatRequests()[0].Offers("fetch_url") {
		t.Errorf("got %s", s)
	}
	r.Expect(1, ledger.Pending)
}
