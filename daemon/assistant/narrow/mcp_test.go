package narrow_test

import (
	"context"
	"testing"

	"assent/daemon/assistant/narrow"
	"assent/daemon/llm"

	. "assent/daemon/daemontest"
)

func withNotesServer(t *testing.T) *reader {
	r := newReader(t)
	takes := func(field string) []byte {
		return []byte(`{"properties":{"` + field + `":{"type":"string","format":"odd"}},"required":["` + field + `"]}`)
	}
	r.MCPTools = []llm.ToolSpec{
		{Name: "notes__list_directory", Description: "List notes.", Schema: takes("path")},
		{Name: "notes__read_file", Description: "Read notes.", Schema: takes("path")},
		{Name: "notes__find", Description: "Find notes.", Schema: takes("query")},
	}
	return r
}

func (r *reader) nextCall(steps []narrow.Step, answers ...string) narrow.Plan {
	r.t.Helper()
	next := func(ctx context.Context) (narrow.Plan, error) { return r.NextMCPCall(ctx, "Sum up my notes", steps) }
	return r.plan(next, answers...)
}

func TestASmallModelCanReadOnlyAFileThatAListingHasNamed(t *testing.T) {
	t.Parallel()
	r := withNotesServer(t)
	list := r.nextCall(nil, `{"tool":"notes__list_directory"}`, `{"path":"."}`)
	expectCall(t, list, "notes__list_directory")
	Mentions(t, JSON(r.model.ChatRequests()[0].ResponseFormat), `["notes__find","notes__list_directory","none"]`)
	Mentions(t, r.lastSchema(), `"enum":["."]`)

	steps := []narrow.Step{{Call: list.Call, Result: "tax.md\nroof.md"}}
	expectCall(t, r.nextCall(steps, `{"tool":"notes__read_file"}`, `{"path":"roof.md"}`), "notes__read_file", "roof.md")
	Mentions(t, JSON(r.model.ChatRequests()[0].ResponseFormat), `["notes__read_file"]`)
	Mentions(t, r.lastSchema(), `"enum":["roof.md","tax.md"]`)
}

func TestTheCallsEndWhenTheResultsAreEnoughOrACallIsRepeated(t *testing.T) {
	t.Parallel()
	r := withNotesServer(t)
	steps := []narrow.Step{{Call: llm.Call{Tool: "notes__find", Arguments: `{"query":"a"}`}, Result: "Nothing"}}
	expectCall(t, r.nextCall(steps, `{"enough":"yes"}`), "")
	expectCall(t, r.nextCall(steps, `{"enough":"no"}`, `{"tool":"notes__find"}`, `{"query":"a"}`), "")
	expectCall(t, r.nextCall(steps, `{"enough":"no"}`, `{"tool":"notes__find"}`, `{"query":"b"}`), "notes__find")
	Mentions(t, r.lastSchema(), `"query":{"type":"string"}`)
}
