package eval_test

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"assent/daemon/eval"

	. "assent/daemon/daemontest"
)

func TestTheMessagesAreEnoughAndNoneWasTunedOn(t *testing.T) {
	t.Parallel()
	messages, err := eval.BuiltInMessages()
	if err != nil {
		t.Fatal(err)
	}
	languages := map[string]bool{}
	for _, m := range messages.Messages {
		languages[m.Lang] = true
	}
	seen := textsOf(messages)
	if len(messages.Messages) < 60 || len(messages.Rules) < 20 || len(languages) < 5 {
		t.Errorf("%d messages in %d languages, and %d rules",
			len(messages.Messages), len(languages), len(messages.Rules))
	}
	for _, file := range []string{"tuning.yaml", "rules-tuning.yaml"} {
		tuning, err := eval.LoadMessages(os.DirFS("testdata"), file)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range textsOf(tuning) {
			if slices.Contains(seen, text) {
				t.Errorf("%q is also in %s", text, file)
			}
		}
	}
}

func textsOf(all eval.Messages) (texts []string) {
	for _, m := range all.Messages {
		texts = append(texts, m.Message)
	}
	for _, r := range all.Rules {
		texts = append(texts, r.Message)
	}
	return texts
}

func TestAnApprovedRuleIsScoredByTheRepliesInNewChats(t *testing.T) {
	t.Parallel()
	messages, err := eval.LoadMessages(fstest.MapFS{"m.yaml": {Data: []byte(`rules:
  - {kind: word, message: Say aye, asks: [A, B, C], holds: [AYE], lacks: [nay]}
  - {kind: length, message: Be brief, asks: [D, E], most_words: 2}
`)}}, "m.yaml")
	if err != nil {
		t.Fatal(err)
	}
	r := New(t)
	r.Model.Always(Clash, Say(`{"line": "none"}`))
	r.Model.Chat(Call("edit_playbook", `{"append": "- Say aye.", "justification": "Why"}`),
		Say("Aye."), Say("Yes."), Say("Aye and nay."), Say("Sure."), Say("- One\n- Two"), Say("One two three"))
	version, _ := r.Home.Current(t.Context())
	report, err := eval.Chat(t.Context(), messages, version.Config.Settings, io.Discard, func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	if f := report.Following; fmt.Sprint(f.Total, f.Kinds) != "{all 5 2} [{word 3 1} {length 2 1}]" ||
		f.Results[0].ByHand || !f.Results[3].ByHand || report.IsFit {
		t.Errorf("%+v", report)
	}
	sent := r.Model.ChatRequests()
	_, rules, _ := strings.Cut(sent[len(sent)-1].System(), "preferences")
	rules, _, _ = strings.Cut(rules, "#")
	Mentions(t, rules, "- Be brief\n- Prefer")
	if strings.Count(rules, "\n- ") != 11 || len(sent[len(sent)-1].Messages) != 2 {
		t.Errorf("the last chat had these rules:%s", rules)
	}
}

func TestEachMessageIsScoredByTheProposalThatItLedTo(t *testing.T) {
	t.Parallel()
	messages, err := eval.LoadMessages(fstest.MapFS{"m.yaml": {Data: []byte(`messages:
  - {want: rule, message: Rhyme, adds: [RHYM]}
  - {want: rule, message: Rhyme, adds: [rhym]}
  - {want: rule, message: Rhyme, adds: [rhym]}
  - {want: rule, message: Rhyme, adds: [rhym]}
  - {want: forget, message: No dog, removes: Biscuit}
  - {want: drop, message: No wine, removes: wine}
  - {want: none, message: Hello}
  - {want: none, message: Hello}
  - {want: none, message: Hello}
`)}}, "m.yaml")
	if err != nil {
		t.Fatal(err)
	}
	r := New(t)
	rule := func(text string) Reply {
		return Call("edit_playbook", `{"append": "`+text+`", "justification": "Why"}`)
	}
	r.Model.Chat(rule("Rhyme."), rule("Sing."), Say("Sure."), rule("Rhyme a lot."),
		Call("remember", `{"forget": "Biscuit"}`),
		Call("remember", `{"forget": "Leeds"}`), Say("Hi."), rule("Wave."), Fail(400, "broken"))
	r.Model.Critic(Verdict(true, ""), Verdict(true, ""), Verdict(false, "No."), Verdict(true, ""))
	version, _ := r.Home.Current(t.Context())
	report, err := eval.Chat(t.Context(), messages, version.Config.Settings, io.Discard, func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	var outcomes []eval.ChatOutcome
	for _, result := range report.Results {
		outcomes = append(outcomes, result.Outcome)
	}
	const want = "[right wrong_change no_proposal stopped_by_gate right wrong_change right unasked_proposal failed]"
	if fmt.Sprint(outcomes) != want ||
		report.IsFit || report.Lasting.Messages != 6 || report.Lasting.Outcomes[eval.Right] != 2 || r.Story(1) != "" {
		t.Errorf("%+v", report)
	}
}

func TestAFileOfMessagesThatIsWrongSaysHow(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"":                                     "A file has messages",
		"rules: [{message: x, asks: [y]}]":     "rule 1: it needs",
		"format: 2\nother: 1":                  "this is format 2",
		"messages: [{want: sing, message: x}]": "one of rule, reword",
		"messages: [{want: rule, message: x, adds: ['(']}]": "message 1: error parsing regexp",
	} {
		_, err := eval.LoadMessages(fstest.MapFS{"m.yaml": {Data: []byte(text)}}, "m.yaml")
		Mentions(t, err, "m.yaml", want)
	}
}
