package narrow_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"assent/daemon/assistant/narrow"
	"assent/daemon/assistant/tools"

	. "assent/daemon/daemontest"
	"assent/runner/snippet"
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

func TestOnlyAScriptThatTheSkillNamesCanBeChosen(t *testing.T) {
	t.Parallel()
	if !slices.Contains(snippet.Present(), "shell") {
		Skip(t, "there is no shell")
	}
	r := newReader(t, "skills/count/SKILL.md", "---\ndescription: Counting.\n---\nRun count.sh WORDS.\n",
		"skills/count/count.sh", "echo $#\n", "skills/count/other.sh", "echo other\n")
	script := func(ctx context.Context) (narrow.Plan, error) { return r.Script(ctx, "Count a", r.Config.Skills()[0]) }
	expectCall(t, r.plan(script, `{"script":"none"}`), "")
	Mentions(t, r.lastSchema(), `["count.sh","none"]`)

	plan := r.plan(script, `{"script":"count.sh"}`, `{"args":["a"],"stdin":"","script":"other.sh"}`)
	expectCall(t, plan, tools.RunScript, `{"args":["a"],"script":"count.sh","skill":"skills/count","stdin":""}`)
}
