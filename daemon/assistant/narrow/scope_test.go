package narrow

import (
	"context"
	"testing"

	"assent/daemon/llm"
)

func TestWhichRulesBearOnAQuestionAboutAJar(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		rule, answer string
		bears        bool
	}{
		{"Rhyme.", "none", true},
		{"Write code in Python unless told otherwise.", "none", false},
		{"Say so when you are unsure.", "none", false},
		{"Never say 'story'.", "none", true},
		{"Never use the word 'password'", "password, security", true},
		{"Never say 'cheers' in emails.", "email, letter", false},
		{"End every reply with a recipe.", "recipe, food", true},
		{"Keep emails formal.", "email, letter", false},
	} {
		r := Reader{Ask: func(context.Context, llm.Request) (llm.Reply, error) {
			return llm.Reply{Message: llm.Message{Content: tt.answer}}, nil
		}}
		scope, err := r.askScope(t.Context(), tt.rule)
		if err != nil || scope.widened().covers("How do I open a jar?") != tt.bears {
			t.Errorf("%+v has the scope %q: %v", tt, scope, err)
		}
	}
}
