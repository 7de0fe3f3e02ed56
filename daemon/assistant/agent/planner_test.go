package agent_test

import (
	"testing"

	. "assent/daemon/daemontest"
)

func TestThePlannerFollowsTheSettingOrElseTheModelsSize(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		setting       string
		billions      float64
		isConstrained bool
	}{{"auto", 3, true}, {"auto", 30, false}, {"native", 3, false}, {"constrained", 30, true}} {
		r := New(t, "  tool_calls: "+tt.setting)
		r.Model.Local(tt.billions)
		if r.Agent.IsConstrained(t.Context()) != tt.isConstrained {
			t.Errorf("%+v is wrong", tt)
		}
	}
}

func TestAMissedCallIsMadeForALocalModelWhichIsThenConstrained(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	s.Model.Local(8)
	s.Model.Always(Glance, Say("rule (form) Always rhyme."))
	s.Model.Always(Clash, Say(`{"line":"none"}`))
	s.say("Always rhyme.", Say("I have updated my instructions."))
	s.expect("text notice ask ok")
	Mentions(t, s.Read("playbooks/main.md"), "- Always rhyme.")
	if !s.Agent.IsConstrained(t.Context()) {
		t.Error("the model is still offered tools")
	}
}
