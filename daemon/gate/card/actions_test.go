package card_test

import (
	"regexp"
	"strings"
	"testing"

	. "assent/daemon/daemontest"
	"assent/daemon/gate/card"
	"assent/gitops/ledger"
)

func TestEachStateAndKindOfHomeAllowsItsOwnActions(t *testing.T) {
	want := map[string]string{
		"pending":   "approve edit deny try",
		"reviewing": "review override edit deny",
		"held":      "review override edit deny try",
		"conflict":  "resolve redo deny",
		"applied":   "revert",
		"denied":    "",
		"reverted":  "",
		"revised":   "",

		"the critic's veto":                      "review override edit try",
		"verify's veto":                          "review edit",
		"the pre-check's veto":                   "edit",
		"a veto that kept its change out of git": "",
		"with every warning and effect":          "approve edit deny try",
		"a conflict after reading the web":       "resolve deny",

		"in a signed home":  "approve (assent approve 7 --digest d1d1d1d1d1d1d1d1 --home ~/pal) edit deny try",
		"in a guard's home": "approve edit deny",
		"in a follower":     "try",
	}
	cards := Cards()
	if len(cards) != len(want) {
		t.Errorf("there are %d cases, and answers for %d", len(cards), len(want))
	}
	for name, p := range cards {
		var got []string
		for _, a := range p.Card.Actions {
			got = append(got, string(a.Verb))
			if a.Command != "" {
				got = append(got, "("+a.Command+")")
			}
		}
		if strings.Join(got, " ") != want[name] {
			t.Errorf("%s: the card allows %v, want [%s]", name, got, want[name])
		}
	}
}

func TestEveryCommandNamesTheHomeAndEveryYesTheDigest(t *testing.T) {
	for name, p := range Cards() {
		for _, command := range regexp.MustCompile("`assent .*?`").FindAllString(p.Card.Advice, -1) {
			isYes := strings.HasPrefix(command, "`assent approve")
			if !strings.HasSuffix(command, " --home ~/pal`") || isYes != strings.Contains(command, " --digest d1d1") {
				t.Errorf("%s: the advice has %s", name, command)
			}
		}
	}
	Mentions(t, Cards()["pending"].Card.AdviceWithoutDigest(), "`assent approve 7 --home ~/pal`")
}

func TestAdviceNamesNoCommandForAChangeThatIsNotInGit(t *testing.T) {
	summary := &ledger.Summary{ID: 7, State: ledger.Vetoed, Verdicts: []ledger.Verdict{{By: ledger.Critic}}}
	c := card.Of(card.Proposal{Summary: summary, LacksChange: true})
	if len(c.Actions) > 0 || strings.Contains(c.Advice, "assent ") || c.Rows[0].Text != "by the critic" {
		t.Errorf("got %+v", c)
	}
}
