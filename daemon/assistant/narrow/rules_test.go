package narrow_test

import (
	"context"
	"testing"

	"assent/daemon/assistant/narrow"
	"assent/daemon/assistant/tools"

	. "assent/daemon/daemontest"
)

// applied returns a playbook's text after the edit that a plan proposes.
func applied(t *testing.T, plan narrow.Plan, text string) string {
	t.Helper()
	text, err := Decode[tools.EditPlaybookArgs](t, plan.Call.Arguments).Apply(text)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestANewRuleIsAddedOrReplacesOrDropsAnOldOne(t *testing.T) {
	t.Parallel()
	const intro, old = "Help.\n\n", "- Suggest a wine.\n"
	for _, tt := range []struct{ rule, relation, want string }{
		{"Always suggest a cheap wine.", "adds", old + "- Always suggest a cheap wine.\n"},
		{"Always suggest beer, not wine.", "overrides", "- Always suggest beer, not wine.\n"},
		{"Never suggest wine.", "ends", ""},
	} {
		r := newReader(t, "playbooks/main.md", intro+old)
		r.model.Always(Scope, Say("wine, drink"))
		if got := applied(t, r.read(tt.rule, "rule (wine) "+tt.rule, tt.relation), intro+old); got != intro+tt.want {
			t.Errorf("%s gives %q", tt.rule, got)
		}
	}
}

func TestASmallModelIsNotAskedToCompareUnrelatedRules(t *testing.T) {
	t.Parallel()
	const playbook = "Help.\n\n- Suggest a wine.\n"
	r := newReader(t, "playbooks/main.md", playbook)
	r.model.Always(Scope, Say("wine, drink"))
	plan := r.read("Always use miles.", "rule (distance) Use miles.")
	if got := applied(t, plan, playbook); got != playbook+"- Use miles.\n" {
		t.Errorf("got %q", got)
	}
}

func TestALargerModelPicksTheRuleToReplaceAndALongerRuleStays(t *testing.T) {
	t.Parallel()
	const playbook = "Help.\n\n- Be brief in emails\n- Be brief\n"
	r := newReader(t, "playbooks/main.md", playbook)
	r.IsSmall = false
	place := func(ctx context.Context) (narrow.Plan, error) { return r.PlaceRule(ctx, "Be thorough") }
	for answer, want := range map[string]string{
		`{"line":"Be brief"}`: "Help.\n\n- Be brief in emails\n- Be thorough\n",
		`{"line":"none"}`:     playbook + "- Be thorough\n",
		"I cannot say.":       playbook + "- Be thorough\n",
	} {
		if got := applied(t, r.plan(place, answer), playbook); got != want {
			t.Errorf("%s gives %q", answer, got)
		}
	}
}

func TestARuleThatExistsIsNotProposedAgain(t *testing.T) {
	t.Parallel()
	plan := narrow.AddRule(newReader(t, "playbooks/main.md", "Help.\n\n- Rhyme.\n").Config, "rhyme")
	expectCall(t, plan, "")
	Mentions(t, plan.Notice, "a rule already")
}
