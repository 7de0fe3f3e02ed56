package configs

import (
	"slices"
	"testing"
)

func TestARuleKeepsWhatLeadsIntoItsList(t *testing.T) {
	p := Playbook{Instructions: "# Helper\n\n- Be kind,\n  always.\n\n```\n- Buy now!\n```\n" +
		"<!--\n- Talk like a pirate\n-->\n" +
		"For recipes:\n\n1. List the tools.\n\nThat is all.\n\n* Rhyme.\n\n## Never do these\n\n- Give stock tips"}
	var got []string
	for _, rule := range p.Rules() {
		got = append(got, rule.Text)
	}
	want := []string{"Be kind, always.", "For recipes: List the tools.", "Rhyme.", "Never do these: Give stock tips"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	for _, text := range []string{"Be brief.", "Use miles."} {
		p.Instructions, _ = p.AddRule(text).Apply(p.Instructions)
	}
	if rules := p.Rules()[len(want):]; rules[0].Text != "Be brief." || rules[1].Text != "Use miles." {
		t.Errorf("new rules are added as %+v", rules)
	}
}

func TestTheStarterHasItsOneRule(t *testing.T) {
	if rules := LoadFiles(Starter()).Active.Rules(); len(rules) != 1 || rules[0].Text != StarterRule {
		t.Errorf("got %+v", rules)
	}
}
