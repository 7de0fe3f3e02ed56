package narrow_test

import (
	"strings"
	"testing"

	"assent/daemon/assistant/tools"
)

func TestOnlyALinkInTheMessageCanBeFetched(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	plan := r.read("Sum up (https://a.example/b?c=1).", "chat (page)", `{"tool":"fetch_url"}`)
	expectCall(t, plan, tools.FetchURL, `{"url":"https://a.example/b?c=1"}`)

	r.read("List your files", "chat (files)", `{"tool":"none"}`)
	if choices := r.lastSchema(); strings.Contains(choices, tools.FetchURL) || strings.Contains(choices, "edit_") {
		t.Errorf("the model could choose among %s", choices)
	}
}

func TestTheModelIsAskedOnlyForRequiredArguments(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	expectCall(t, r.read("List your files", "chat (files)", `{"tool":"list_files"}`), tools.ListFiles, "{}")
	plan := r.read("Search your files for tax", "chat (files)", `{"tool":"search_files"}`, `{"pattern":"tax"}`)
	expectCall(t, plan, tools.SearchFiles, `{"pattern":"tax"}`)
	if schema := r.lastSchema(); strings.Contains(schema, "glob") {
		t.Errorf("the model was asked for %s", schema)
	}
}

func TestAPlaybookIsReadIfTheModelSaysThatItFits(t *testing.T) {
	t.Parallel()
	r := newReader(t, "skills/trip/SKILL.md", "---\ndescription: Planning trips.\n---\nPack light.\n")
	expectCall(t, r.read("Plan a trip", "chat (trip)", `{"fits":"yes"}`), tools.ReadFile, "skills/trip/SKILL.md")
	expectCall(t, r.read("I tripped", "chat (fall)", `{"fits":"no"}`), "")
}

func TestAMessageAboutAnEarlierConversationSearchesThePast(t *testing.T) {
	t.Parallel()
	expectCall(t, newReader(t).read("What did we decide?", "chat (plan)"), tools.Recall, "What did we decide?")
}
