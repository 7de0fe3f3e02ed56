package llm_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"assent/daemon/llm"

	. "assent/daemon/daemontest"
)

// askWithOptionalTools sends a request with the optional tools s__0 to s__8, and returns its notices.
func askWithOptionalTools(t *testing.T, client *llm.Client) (notices []string, err error) {
	req := request()
	for i := range 9 {
		name := fmt.Sprint("s__", i)
		req.Tools = append(req.Tools, llm.ToolSpec{Name: name, Schema: []byte(`{"type":"object"}`), IsOptional: true})
	}
	ctx := llm.WithNotices(t.Context(), func(detail string) {
		if !slices.Contains(notices, detail) {
			notices = append(notices, detail)
		}
	})
	_, err = client.Complete(ctx, req)
	return notices, err
}

func TestARefusedToolCostsOnlyItselfAndIsNamed(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		status    int
		complaint string // with the tool's name and index
		requests  int    // at most
	}{
		{400, "Invalid schema for function '%[1]s': temperature is not supported here", 5},
		{400, "tools.%[2]d.custom.input_schema: JSON schema is invalid", 5},
		{400, "GenerateContentRequest.tools[0].function_declarations[%[2]d].parameters: missing field", 5},
		{400, "Failed to initialize samplers: failed to parse grammar%.0[1]s", 17},
		{500, "template: error calling index: slice index out of range%.0[1]s", 17},
	} {
		m := NewModel(t)
		m.Chat(slices.Repeat([]Reply{func(w http.ResponseWriter, req Request) {
			reply := Say("Hi")
			for i, tool := range slices.Backward(req.Tools) {
				if name := tool.Function.Name; name == "s__3" || name == "s__8" {
					reply = Fail(c.status, fmt.Sprintf(c.complaint, name, i))
				}
			}
			reply(w, req)
		}}, 50)...)
		client := clientOf(t, m, "m")
		for _, most := range []int{c.requests, 1} {
			m.Forget()
			notices, err := askWithOptionalTools(t, client)
			sent := len(m.ChatRequests())
			if err != nil || len(notices) != 2 || sent > most || strings.Count(lastBody(m), "s__") != 7 {
				t.Fatalf("after %q and %d requests: %v, %q", c.complaint, sent, err, notices)
			}
			Mentions(t, notices, "the tool s__3 is left out", "the tool s__8 is left out")
			Mentions(t, lastBody(m), `"temperature"`)
		}
	}
}

func TestNoToolIsBlamedForAnotherFailure(t *testing.T) {
	t.Parallel()
	down, up := Fail(500, "out of memory"), Say("Hi")
	for name, replies := range map[string][]Reply{
		"the conversation is refused": {Fail(400, "the call of s__3 has no result"), up, up},
		"everything is refused":       {Fail(400, "no"), Fail(400, "no"), Fail(400, "no")},
		"an outage ends":              {down, down, down, down, up, up, up, up, up},
	} {
		m := NewModel(t)
		m.Chat(replies...)
		notices, err := askWithOptionalTools(t, clientOf(t, m, "m"))
		if err == nil || len(notices) > 0 || len(m.ChatRequests()) != len(replies) {
			t.Errorf("when %s: %v, %q, after %d requests", name, err, notices, len(m.ChatRequests()))
		}
	}
}
