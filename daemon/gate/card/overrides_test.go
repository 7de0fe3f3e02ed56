package card_test

import (
	"testing"

	. "assent/daemon/daemontest"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"
)

func TestACardNamesTheVariableThatOverridesItsSetting(t *testing.T) {
	t.Setenv("ASSENT_TIMEZONE", "Europe/Lisbon")
	r := New(t)
	p := r.Propose(ledger.Pending, Append("assent.yaml", "timezone: Asia/Tokyo\nagent.max_steps: 9"))
	expectWarning := func(p *proposals.Proposal) {
		t.Helper()
		if rows := p.Card.NoEffect(); len(rows) != 1 {
			t.Errorf("while it is %s, the warnings are %+v", p.State, rows)
		}
		Mentions(t, p.Card.NoEffect(), "ASSENT_TIMEZONE overrides timezone")
	}
	expectWarning(p)
	expectWarning(r.Approve(p))

	// A command's own environment may lack what the daemon's has.
	if err := r.Home.Advertise("http://127.0.0.1:7433"); err != nil {
		t.Fatal(err)
	}
	t.Setenv("ASSENT_TIMEZONE", "")
	r = r.Reopen()
	expectWarning(r.Expect(1, ledger.Applied))
	if err := r.Home.Advertise("http://127.0.0.1:7433"); err != nil {
		t.Fatal(err)
	}
	if rows := r.Expect(1, ledger.Applied).Card.NoEffect(); len(rows) > 0 {
		t.Errorf("after a start without the variable, it still says %+v", rows)
	}
}
