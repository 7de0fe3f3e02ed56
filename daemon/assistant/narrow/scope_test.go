package narrow_test

import (
	"slices"
	"testing"

	. "assent/daemon/daemontest"
)

func TestWhichRulesAreRelevantToAQuestionAboutAJar(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		rule, scope string
		isRelevant  bool
	}{
		{"Rhyme.", "none", true},
		{"Write code in Python unless told otherwise.", "none", false},
		{"Say so when you are unsure.", "none", false},
		{"Never say 'story'.", "none", true},
		{"Never use the word 'password'", "password, security", true},
		{"Never say 'cheers' in emails.", "email, letter", false},
		{"End every reply with a recipe.", "recipe, food", true},
		{"Keep emails formal.", "email, letter", false},
		{"Warn me of sharp lids.", "lid, jar", true},
	} {
		r := newReader(t, "playbooks/main.md", "Help.\n\n- "+tt.rule+"\n")
		r.model.Always(Scope, Say(tt.scope))
		err := r.LearnScopes(t.Context(), 1)
		if rules := r.RuleMatcher()("How do I open a jar?", ""); err != nil || (len(rules) == 1) != tt.isRelevant {
			t.Errorf("%+v: got %q, %v", tt, rules, err)
		}
	}
}

func TestScopesAreLearnedNewestFirstAndOnlyOnce(t *testing.T) {
	t.Parallel()
	r := newReader(t, "playbooks/main.md", "Help.\n\n- Rhyme.\n- Be blunt.\n")
	r.answers("none", "none")
	for _, want := range [][]string{{"Be blunt."}, {"Rhyme.", "Be blunt."}, {"Rhyme.", "Be blunt."}} {
		err := r.LearnScopes(t.Context(), 1)
		if rules := r.RuleMatcher()("Hello", ""); err != nil || !slices.Equal(rules, want) {
			t.Errorf("got %q, %v, want %q", rules, err, want)
		}
	}
}
