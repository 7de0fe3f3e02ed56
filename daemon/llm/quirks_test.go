package llm_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"assent/configs"
	"assent/daemon/llm"

	"github.com/rs/zerolog"

	. "assent/daemon/daemontest"
)

func clientOf(t *testing.T, m *Model, name string) *llm.Client {
	t.Helper()
	client, err := llm.NewPool(zerolog.Nop()).Get(t.Context(), configs.Endpoint{BaseURL: m.URL, Name: name})
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func lastBody(m *Model) string {
	sent := m.ChatRequests()
	return sent[len(sent)-1].Body
}

func TestWhatAServerAsksForIsSentFromThenOn(t *testing.T) {
	t.Parallel()
	slashCall := []llm.Message{
		{Role: llm.Assistant, Calls: []llm.Call{{ID: "1", Tool: "a"}}}, {Role: llm.Tool, CallID: "1", Content: "Done"},
		{Role: llm.User, Content: "Next"},
	}
	for want, complaint := range map[string]string{
		`"reasoning_effort":"none"`: "Function tools with reasoning_effort are not supported for m. " +
			"Use /v1/responses or set reasoning_effort to 'none'.",
		`"reasoning_content":"(none)"`: "The `reasoning_content` in the thinking mode must be passed back to the API.",
		`"tool_call_id":"1"},{"role":"assistant","content":"(The turn ended here.)"},` +
			`{"role":"user"`: "Unexpected role 'user' after role 'tool'",
	} {
		m := NewModel(t)
		m.Chat(Fail(400, complaint), Say("One"), Say("Two"))
		client := clientOf(t, m, "m")
		for range 2 {
			if reply, err := client.Complete(t.Context(), request(slashCall...)); err != nil || reply.NoTools {
				t.Fatalf("%+v, %v", reply, err)
			}
			Mentions(t, lastBody(m), want, `"tools":`)
		}
	}
}

func TestTheDefaultOpenAIModelGetsItsToolsAtTheFirstRequest(t *testing.T) {
	m := NewModel(t)
	m.Chat(Say("Hi"))
	t.Setenv("OPENAI_API_KEY", "a dummy")
	t.Setenv("OPENAI_BASE_URL", m.URL)
	_, err := complete(t, configs.Endpoint{})
	Mentions(t, fmt.Sprint(err, lastBody(m)), "<nil>", `"model":"gpt-6-luna"`, `"reasoning_effort":"none"`,
		`"max_completion_tokens":9`, `"tools":`)
}

func TestAnOddRejectionTurnsNothingOffForGood(t *testing.T) {
	t.Parallel()
	for _, complaint := range []string{
		"Invalid schema for response_format 'reply'", "failed to parse grammar",
		`could not read the input "the temperature in Oslo"`,
		"the system message is too long", "roles must alternate",
	} {
		m := NewModel(t)
		m.Chat(Fail(400, complaint), Say("One"), Say("Two"))
		client, req := clientOf(t, m, "m"), request()
		req.Schema = `{"type":"object"}`
		for range 2 {
			if _, err := client.Complete(t.Context(), req); err != nil {
				t.Fatal(err)
			}
		}
		if first := m.ChatRequests()[0].Body; lastBody(m) != first {
			t.Errorf("after %q it sends\n%s, and before\n%s", complaint, lastBody(m), first)
		}
	}
}

func TestReasoningGoesBackUnderTheNameThatItCameBy(t *testing.T) {
	t.Parallel()
	detail := func(fields string) string {
		return Delta(`{"reasoning":"x","reasoning_details":[{"type":"reasoning.text","index":0,` + fields + `}]}`)
	}
	for want, chunks := range map[string][]string{
		`"content":"Hi","reasoning":"Hm."`: {Delta(`{"reasoning":"Hm."}`), Text("Hi")},
		`"content":"Hi","reasoning_content":"Hm."`: {
			Delta(`{"content":[{"type":"thinking","thinking":[{"type":"text","text":"Hm."}]},` +
				`{"type":"text","text":"H"}]}`),
			Text("i"),
		},
		`"reasoning_details":[{"index":0,"signature":"S","text":"One two","type":"reasoning.text"},` +
			`{"data":"D","type":"reasoning.encrypted"}]`: {
			detail(`"text":"One ","signature":null`), detail(`"text":"two"`), detail(`"signature":"S"`),
			Delta(`{"reasoning_details":[{"type":"reasoning.encrypted","data":"D"}]}`),
		},
	} {
		m := NewModel(t)
		m.Chat(Chunks(chunks...), Say("Bye"))
		client := clientOf(t, m, "m")
		reply, _ := client.Complete(t.Context(), request())
		_, err := client.Complete(t.Context(), request(reply.Message))
		Mentions(t, fmt.Sprint(err, lastBody(m)), "<nil>", want)
	}
}

func TestAnthropicGetsItsBlocksBackInTheirOrder(t *testing.T) {
	t.Parallel()
	thought := func(text string) string { return Delta(`{"reasoning_details":["` + text + `"]}`) }
	m := newAnthropicModel(t)
	m.Chat(Chunks(thought("FIRST"), Text("SECOND"), thought("THIRD"), CallChunk("a", `{"x":"FOURTH"}`),
		Finish("tool_calls")), Say("Bye"))
	client, _ := llm.NewPool(zerolog.Nop()).Get(t.Context(), configs.Endpoint{Provider: "anthropic", BaseURL: m.URL})
	reply, _ := client.Complete(t.Context(), request())
	_, err := client.Complete(t.Context(),
		request(reply.Message, llm.Message{Role: llm.Tool, CallID: reply.Calls[0].ID, Content: "Done"}))
	if err != nil {
		t.Fatal(err)
	}
	rest := lastBody(m)
	for _, next := range []string{"FIRST", "SECOND", "THIRD", "FOURTH"} {
		Mentions(t, rest, next)
		_, rest, _ = strings.Cut(rest, next)
	}
}

func TestAStreamThatEndsBadlyIsAnError(t *testing.T) {
	t.Parallel()
	call := "data: " + CallChunk("a", "{}") + "\n\n"
	for _, end := range [][2]string{
		{"event: error\ndata: {\"message\":\"It broke\"}\n\ndata: [DONE]\n\n", "It broke"},
		{"event: error\ndata: {\"error\":{\"message\":\"It broke\"}}\n\n", "It broke"},
		{"event: error\ndata: {\"detail\":{\"error\":\"It broke\"}}\n\n", "It broke"},
		{": still here\n\ndata: {\"error\":{\"message\":\"It broke\"}}\n\ndata: [DONE]\n\n", "It broke"},
		{": still here\n{\"error\":{\"message\":\"It broke\"}}\ndata: [DONE]\n\n", "It broke"},
		{"error: {\"message\":\"It broke\"}\n\n", "It broke"},
		{"data: " + Finish("content_filter") + "\n\ndata: " + Finish("stop"), "content filter"},
		{"data: " + Finish("error"), "ended the reply early"},
		{"data: " + Delta(`{"refusal":"I will not."}`) + "\n\ndata: " + Finish("stop"),
			"declined to answer: I will not."},
	} {
		m := NewModel(t)
		m.Chat(raw("text/event-stream", call+end[0]))
		_, err := complete(t, configs.Endpoint{BaseURL: m.URL})
		Mentions(t, err, end[1])
	}
}

func TestAQuotaByTheMinuteIsWaitedForAndOneByTheDayIsNot(t *testing.T) {
	t.Parallel()
	for quota, want := range map[string]string{
		"PerMinute": "Hi<nil> [the server of m is busy", "PerDay": "check the account's quota []",
	} {
		m := NewModel(t)
		m.Chat(func(w http.ResponseWriter, _ Request) {
			w.WriteHeader(http.StatusTooManyRequests)
			fmt.Fprintf(w, `[{"error":{"code":429,"message":"You exceeded your current quota.",
				"details":[{"violations":[{"quotaId":"Requests%s"}]},{"retryDelay": "0.01s"}]}}]`, quota)
		}, Say("Hi"))
		var notices []string
		ctx := llm.WithNotices(t.Context(), func(detail string) { notices = append(notices, detail) })
		reply, err := clientOf(t, m, "m").Complete(ctx, request())
		Mentions(t, fmt.Sprint(reply.Content, err, notices), want)
	}
}
