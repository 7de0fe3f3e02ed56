package llm_test

import (
	"net/http"
	"strings"
	"testing"

	"assent/configs"
	"assent/daemon/llm"

	. "assent/daemon/daemontest"
)

const reasonFirst = `{"type":"object","properties":{"reason":{"type":"string"},"approve":{"type":"boolean"}}}`

// narrowAnswer asks a question under a schema, with few tokens.
func narrowAnswer(t *testing.T, m *Model, provider string) string {
	t.Helper()
	c := llm.Dial(configs.Endpoint{Provider: provider, BaseURL: m.URL, Name: "m"})
	c.Profile(t.Context())
	req := request()
	req.Tools, req.Schema, req.MaxTokens, req.ThinkTokens = nil, reasonFirst, 200, 4096
	reply, err := c.Complete(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	return reply.Answer()
}

func TestASchemasPropertiesKeepTheirOrder(t *testing.T) {
	for _, provider := range []string{"openai", "anthropic"} {
		m := newAnthropicModel(t)
		m.Chat(Say("{}"))
		narrowAnswer(t, m, provider)
		if body := m.ChatRequests()[0].Body; !strings.Contains(body, `{"reason":{"type":"string"},"approve":`) {
			t.Errorf("%s was sent %s", provider, body)
		}
	}
}

func TestReasoningIsTheAnswerOnlyIfItIsAllThereIsAndIsJSON(t *testing.T) {
	const answer = `{"approve": true}`
	reasoning := func(text string) string { return Delta(`{"reasoning_content":` + JSON(text) + `}`) }
	for want, replies := range map[string][]Reply{
		answer: {Chunks(reasoning(answer), Finish("stop"))},
		"{}":   {Chunks(reasoning(answer), Text("{}"), Finish("stop"))},
		"":     {Chunks(reasoning("I could say "+answer), Finish("stop")), Chunks(reasoning(answer), Finish("length"))},
	} {
		for _, reply := range replies {
			m := NewModel(t)
			m.Chat(reply)
			if got := narrowAnswer(t, m, "openai"); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}

func TestAModelThatReasonsFirstGetsRoomToAnswer(t *testing.T) {
	thinksFor1000 := func(w http.ResponseWriter, req Request) {
		if req.MaxTokens < 1000 {
			Chunks(Text("<think>Well"), Finish("length"))(w, req)
		} else {
			Say("<think>Well.</think>{}")(w, req)
		}
	}
	for billions, calls := range map[float64]int{0: 1, 8: 2} { // a hosted one, and a local one
		m := NewModel(t)
		m.Local(billions)
		m.Chat(thinksFor1000, thinksFor1000)
		if got := narrowAnswer(t, m, "openai"); got != "{}" || len(m.ChatRequests()) != calls {
			t.Errorf("%v billion: %q after %d calls", billions, got, len(m.ChatRequests()))
		}
	}
}
