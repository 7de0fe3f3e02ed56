package llm_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"assent/configs"
	. "assent/daemon/daemontest"
	"assent/daemon/llm"

	"github.com/rs/zerolog"
)

func request(messages ...llm.Message) llm.Request {
	return llm.Request{
		System: "Help.", Messages: append([]llm.Message{{Role: llm.User, Content: "Hi"}}, messages...),
		MaxTokens: 9, Temperature: 1.5,
		IdleTimeout: time.Minute, Retry: true, Tools: []llm.ToolSpec{{Name: "a", Schema: []byte(`{"type":"object"}`)}},
	}
}

// everyProvider runs a test against each, with the same script behind it.
func everyProvider(t *testing.T, test func(*testing.T, *Model, *llm.Client)) {
	for _, provider := range []string{"openai", "anthropic", "llama.cpp"} {
		m := newAnthropicModel(t)
		e := configs.Endpoint{Provider: provider, BaseURL: m.URL, Name: "m"}
		if provider == "llama.cpp" {
			install(t, "llama-server", "")
			t.Setenv("STANDS_IN_FOR", strings.TrimSuffix(m.URL, "/v1"))
			e.BaseURL = ""
		}
		t.Run(provider, func(t *testing.T) {
			t.Parallel()
			pool := llm.NewPool(zerolog.Nop())
			defer pool.Close()
			client, err := pool.Get(t.Context(), e)
			if err != nil {
				t.Fatal(err)
			}
			test(t, m, client)
		})
	}
}

func TestTextIsStreamedAndCallsAndThoughtsGoBack(t *testing.T) {
	everyProvider(t, func(t *testing.T, m *Model, c *llm.Client) {
		m.Chat(Chunks(Delta(`{"reasoning_details":[{"data":"SIGNED"}]}`), Text("One "), Text("two."),
			CallChunk("a", `{"x":1}`), CallChunk("b", ""), Finish("tool_calls")), Say("Done."))
		req, deltas := request(), []string{}
		req.OnText = func(delta string) { deltas = append(deltas, delta) }
		reply, err := c.Complete(t.Context(), req)
		if err != nil || fmt.Sprint(deltas) != "[One  two.]" || reply.Content != "One two." || len(reply.Calls) != 2 ||
			reply.Calls[1].Arguments != "{}" || reply.BrokeOff {
			t.Fatalf("%+v, %v", reply, err)
		}
		result := func(i int) llm.Message {
			return llm.Message{Role: llm.Tool, CallID: reply.Calls[i].ID, Content: "Result"}
		}
		if _, err := c.Complete(t.Context(), request(reply.Message, result(0), result(1))); err != nil {
			t.Fatal(err)
		}
		sent := m.ChatRequests()[1]
		Mentions(t, fmt.Sprint(sent.Messages, sent.Tools)+sent.Body,
			"system Help.", `{"x":1}`, "tool Result "+reply.Calls[1].ID, "[{{a}}]", "SIGNED")
	})
}

func TestArgumentsThatWereCutOffAreNeitherRepairedNorReplayed(t *testing.T) {
	everyProvider(t, func(t *testing.T, m *Model, c *llm.Client) {
		m.Chat(Chunks(CallChunk("a", `{"text": "half`), Finish("length")), Say("Sorry."))
		reply, err := c.Complete(t.Context(), request())
		if err != nil || !reply.OutOfTokens || reply.Calls[0].Arguments != `{"text": "half` {
			t.Fatalf("%+v, %v", reply, err)
		}
		_, err = c.Complete(t.Context(),
			request(reply.Message, llm.Message{Role: llm.Tool, CallID: reply.Calls[0].ID, Content: "Cut off"}))
		if err != nil || m.ChatRequests()[1].Messages[2].ToolCalls[0].Function.Arguments != "{}" {
			t.Errorf("%v, after %s", err, m.ChatRequests()[1].Body)
		}
	})
}

func TestAFailureIsRetriedOnlyIfItMayPassAndNothingWasShown(t *testing.T) {
	everyProvider(t, func(t *testing.T, m *Model, c *llm.Client) {
		after := func(wait string) Reply {
			return func(w http.ResponseWriter, r Request) {
				w.Header().Set("Retry-After", wait)
				Fail(429, "slow down")(w, r)
			}
		}
		const overloaded = `{"error":{"type":"overloaded_error","code":503,"message":"overloaded"}}`
		for _, tt := range []struct {
			want    string
			replies []Reply
		}{
			{"Hi", []Reply{Fail(503, "busy"), after("0"), Say("Hi")}},
			{"Hi", []Reply{func(http.ResponseWriter, Request) { panic(http.ErrAbortHandler) }, Say("Hi")}},
			{"Hi", []Reply{Chunks(overloaded), Say("Hi")}},
			{"overloaded", []Reply{Chunks(Text("Half"), overloaded)}},
			{"429: slow down; wait", []Reply{after("0"), after("0"), after("0")}},
			{"429: slow down; wait", []Reply{after("3600")}},
			{"401: bad key; ", []Reply{Fail(401, "bad key")}},
		} {
			before := len(m.ChatRequests())
			m.Chat(tt.replies...)
			reply, err := c.Complete(t.Context(), request())
			if Mentions(t, fmt.Sprint(reply.Content, err), tt.want); len(m.ChatRequests()) != before+len(tt.replies) {
				t.Fatalf("for %q it asked %d times", tt.want, len(m.ChatRequests())-before)
			}
		}
	})
}

func TestWhatIsRejectedIsLeftOutFromThenOn(t *testing.T) {
	everyProvider(t, func(t *testing.T, m *Model, c *llm.Client) {
		m.Chat(Fail(400, "`temperature` is deprecated for this model."), Fail(400, "no structured outputs here"),
			Say("One"), Say("Two"))
		req := request()
		req.Schema = `{"type":"object"}`
		for range 2 {
			if _, err := c.Complete(t.Context(), req); err != nil {
				t.Fatal(err)
			}
		}
		if sent := m.ChatRequests(); sent[0].Temperature == nil || sent[0].ResponseFormat == nil ||
			sent[3].Temperature != nil || sent[3].ResponseFormat != nil {
			t.Errorf("it sent %s, and then %s", sent[0].Body, sent[3].Body)
		}
	})
}

func TestOnlySilenceTimesOutAndLeavingEndsTheCall(t *testing.T) {
	everyProvider(t, func(t *testing.T, m *Model, c *llm.Client) {
		never, _, _ := Stall(nil)
		m.Chat(never, func(w http.ResponseWriter, r Request) {
			w.Header().Set("Content-Type", "text/event-stream")
			for range 60 {
				fmt.Fprint(w, ": ping\n\n")
				w.(http.Flusher).Flush()
				time.Sleep(20 * time.Millisecond)
			}
			Say("At last")(w, r)
		})
		req := request()
		req.IdleTimeout = time.Second
		_, err := c.Complete(t.Context(), req)
		reply, slowErr := c.Complete(t.Context(), req)
		if slowErr != nil {
			t.Fatalf("a slow answer failed, after %d requests: %v", len(m.ChatRequests()), slowErr)
		}
		Mentions(t, fmt.Sprint(err, reply.Content), "said nothing for 1s", "At last")

		ctx, leave := context.WithCancel(t.Context())
		ended := make(chan struct{})
		m.Chat(func(_ http.ResponseWriter, r Request) {
			leave()
			<-r.HTTP.Context().Done()
			close(ended)
		})
		if _, err := c.Complete(ctx, request()); !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
		<-ended
	})
}

func TestAnOverflowTeachesTheContextsSize(t *testing.T) {
	everyProvider(t, func(t *testing.T, m *Model, c *llm.Client) {
		for want, message := range map[int]string{
			8192:   "This model's maximum context length is 8192 tokens. However, you requested 9000",
			4096:   "request (5000 tokens) exceeds the available context size (4096 tokens), try increasing it",
			200000: "prompt is too long: 210000 tokens > 200000 maximum",
		} {
			m.Chat(Fail(400, message))
			_, err := c.Complete(t.Context(), request())
			if !errors.Is(err, llm.ErrOverflow) || c.Profile(t.Context()).Tokens != want {
				t.Errorf("%v, and then %d", err, c.Profile(t.Context()).Tokens)
			}
		}
	})
}

func TestAnthropicIsAskedToCacheAndGetsOnlyItsOwnKey(t *testing.T) {
	m := newAnthropicModel(t)
	m.Chat(Say("Hi"))
	t.Setenv("MY_KEY", "mine")
	t.Setenv("ANTHROPIC_AUTH_TOKEN", "another")
	reply, err := complete(t, configs.Endpoint{Provider: "anthropic", BaseURL: m.URL, APIKeyEnv: "MY_KEY"})
	sent := m.ChatRequests()[0]
	header := sent.HTTP.Header
	if err != nil || header.Get("X-Api-Key") != "mine" || header.Get("Authorization") != "" {
		t.Errorf("%v, with %v", err, header)
	}
	if strings.Count(sent.Body, `"cache_control":{"type":"ephemeral"}`) != 2 || reply.PromptTokens != 100000 {
		t.Errorf("%+v, after %s", reply, sent.Body)
	}
}
