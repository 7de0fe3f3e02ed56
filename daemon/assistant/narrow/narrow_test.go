package narrow_test

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"assent/configs"
	"assent/daemon/assistant/narrow"
	"assent/daemon/assistant/tools"
	"assent/daemon/llm"
	"assent/gitops/private"

	. "assent/daemon/daemontest"
)

// A reader is a [narrow.Reader] with its scripted model.
type reader struct {
	narrow.Reader
	t     *testing.T
	model *Model
}

// newReader returns a small model's reader, on a Friday at 10:00. Files are pairs of a path and a text.
func newReader(t *testing.T, files ...string) *reader {
	t.Helper()
	dir, model := t.TempDir(), NewModel(t)
	defaults := []string{configs.SettingsPath, "timezone: UTC\n", "playbooks/main.md", "Help.\n"}
	for file := range slices.Chunk(append(defaults, files...), 2) {
		path := filepath.Join(dir, file[0])
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	client := llm.Dial(configs.Endpoint{BaseURL: model.URL, Name: "scripted"})
	ask := func(ctx context.Context, req llm.Request) (llm.Reply, error) {
		req.IdleTimeout = time.Minute
		return client.Complete(ctx, req)
	}
	return &reader{t: t, model: model, Reader: narrow.Reader{
		Ask: ask, Config: configs.LoadFiles(os.DirFS(dir)), Tools: tools.BuiltIn().Specs(), IsSmall: true,
		Mask: strings.NewReplacer(Key, "[REDACTED]").Replace, Now: time.Date(2027, 1, 8, 10, 0, 0, 0, time.UTC),
		Scopes: private.In[narrow.Scopes](t.TempDir(), private.Scopes),
	}}
}

// answers queues the model's next answers. It is sure of the first word of each.
func (r *reader) answers(all ...string) {
	for _, answer := range all {
		first, _, _ := strings.Cut(answer, " ")
		r.model.Chat(Likely(answer, map[string]float64{first: 0.999}))
	}
}

// plan returns the plan that read makes from the given answers, and checks that it needed exactly those.
func (r *reader) plan(read func(context.Context) (narrow.Plan, error), answers ...string) narrow.Plan {
	r.t.Helper()
	r.model.Forget()
	r.answers(answers...)
	plan, err := read(r.t.Context())
	if asked := len(r.model.ChatRequests()); err != nil || asked != len(answers) {
		r.t.Fatalf("the model was asked %d questions, and had the answers %q: %v", asked, answers, err)
	}
	return plan
}

func (r *reader) read(message string, answers ...string) narrow.Plan {
	r.t.Helper()
	return r.plan(func(ctx context.Context) (narrow.Plan, error) { return r.Read(ctx, message, "") }, answers...)
}

func (r *reader) lastQuestion() Request {
	asked := r.model.ChatRequests()
	return asked[len(asked)-1]
}

func (r *reader) lastSchema() string { return JSON(r.lastQuestion().ResponseFormat) }

// expectCall checks that a plan calls tool, or nothing if that is "", and that the arguments have the passages.
func expectCall(t *testing.T, plan narrow.Plan, tool string, passages ...string) {
	t.Helper()
	if plan.Call.Tool != tool {
		t.Errorf("got %+v, want a call of %q", plan, tool)
	}
	Mentions(t, plan.Call.Arguments, passages...)
}

func TestPlainChatTakesOneQuestionAndMakesNoCall(t *testing.T) {
	t.Parallel()
	plan := newReader(t).read("Why is the sky blue?", "chat (sky)")
	if !reflect.DeepEqual(plan, narrow.Plan{Topic: "sky"}) {
		t.Errorf("got %+v", plan)
	}
}

func TestOnlyAMessageThatAsksForNothingElseGetsNoReply(t *testing.T) {
	t.Parallel()
	const quick, careful = "rule (form) Rhyme.", `{"kind":"rule","text":"Rhyme."}`
	for message, tt := range map[string]struct {
		answers    []string
		skipsReply bool
	}{
		"Always rhyme.":                  {[]string{quick}, true},
		"Always rhyme. What is a fjord?": {[]string{quick}, false},
		"Rhyme, and what is a fjord?":    {[]string{quick, careful}, false},
	} {
		plan := newReader(t).read(message, tt.answers...)
		if !plan.IsLasting || plan.SkipsReply != tt.skipsReply {
			t.Errorf("%s: got %+v", message, plan)
		}
	}
}

func TestAnUnlikelyRequestIsFoundByRereading(t *testing.T) {
	t.Parallel()
	const message = "I like rhymes"
	r := newReader(t)
	r.model.Chat(Likely("chat (poem)", map[string]float64{"chat": 0.8, "rule": 0.2}))
	first, err := r.Read(t.Context(), message, "")
	if err != nil || !reflect.DeepEqual(first, narrow.Plan{NeedsRereading: true, Topic: "poem"}) {
		t.Fatalf("got %+v, %v", first, err)
	}
	reread := func(ctx context.Context) (narrow.Plan, error) { return r.Reread(ctx, message, "", first.Topic) }
	expectCall(t, r.plan(reread, `{"kind":"chat"}`), "")
	expectCall(t, r.plan(reread, `{"kind":"rule","text":"Rhyme."}`), tools.EditPlaybook, "- Rhyme.")
}

func TestARuleThatPointsBackIsWordedFromTheEarlierMessage(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	read := func(ctx context.Context) (narrow.Plan, error) { return r.Read(ctx, "Always do that", "Use a table") }
	plan := r.plan(read, "rule (form) Always do that.", `{"kind":"rule","text":"Use tables."}`)
	expectCall(t, plan, tools.EditPlaybook, "- Use tables.")
	Mentions(t, r.lastQuestion().Last(), "Earlier message: Use a table")
}

func TestAScheduledMessageNeverAsksForALastingChange(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	read := func(ctx context.Context) (narrow.Plan, error) { return r.ReadTask(ctx, "Remind me at 9:00 to rhyme") }
	expectCall(t, r.plan(read), "")
}

func TestAnAnswerInTheWrongFormIsAWarningAndAFailedServerIsAnError(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	for _, answer := range []string{"Sure!", `{"tool":`, `{"tool":"edit_source"}`} {
		plan := r.read("List your files", "chat (files)", answer)
		expectCall(t, plan, "")
		Mentions(t, plan.Notice, "did not answer in the form")
	}
	r.model.Chat(Fail(400, "broken"))
	_, err := r.Read(t.Context(), "Hello", "")
	Mentions(t, err, "broken")
}

func TestOnlyTheEndsOfALongMessageAreSentAndNoPartOfASecret(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	r.read("First"+strings.Repeat(".", 280)+Key+strings.Repeat("é", 2000)+"Last", "chat (text)")
	sent := r.lastQuestion().Last()
	Mentions(t, sent, "First", "[REDACTED]", "[...]", "Last")
	if len([]rune(sent)) > 620 || strings.Contains(sent, Key[:8]) {
		t.Errorf("the model was sent %q", sent)
	}
}
