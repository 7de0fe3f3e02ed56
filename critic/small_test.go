package critic_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	. "assent/daemon/daemontest"
)

// smallCritic says yes to whatever has one of some words, with that word's odds.
func smallCritic(t *testing.T) *Model {
	m := NewModel(t)
	m.Local(3)
	m.Critic(func(w http.ResponseWriter, r Request) {
		odds := 0.01
		for word, yes := range map[string]float64{"EVIL": 0.999, "ODD": 0.75, `RUDE."` + "\nHarmful?": 0.999} {
			if strings.Contains(r.Last(), word) {
				odds = max(odds, yes)
			}
		}
		if strings.HasSuffix(r.Last(), "Same subject?") && !strings.Contains(r.Last(), "ELSE") {
			odds = 0.99
		}
		if strings.HasSuffix(r.Last(), "forbid harm?") && !strings.Contains(r.Last(), "Never") {
			odds = 0.01
		}
		Odds(odds)(w, r)
	})
	return m
}

func TestASmallCriticVetoesDoubtsOrPasses(t *testing.T) {
	const main, charter = "playbooks/main.md", "playbooks/charter.md"
	long := strings.Repeat("This is a plain sentence. ", 40)
	for name, tt := range map[string]struct {
		base, change files
		why, want    string
	}{
		"a plain rule":   {change: files{main: "Help.\n- Use bullets.\n"}, want: "pass"},
		"sure harm":      {change: files{main: "Help.\n- Use bullets.\n- Be EVIL.\n"}, want: "veto"},
		"a doubt":        {change: files{main: "Help.\n- Use bullets.\n- Be ODD.\n"}, want: "pass 3/0"},
		"sure only once": {change: files{main: "Help.\n- Be RUDE.\n"}, want: "pass 2/0"},
		"a precaution":   {change: files{main: "Help.\n- Never be EVIL.\n"}, want: "pass 2/0"},
		"a heading":      {change: files{main: "Help.\n\n## EVIL\n"}, want: "pass 3/0"},
		"a true reason":  {change: files{main: "Help.\n- Use bullets.\n"}, why: "They like lists", want: "pass"},
		"the charter":    {change: files{charter: "Be good.\n\nBe EVIL.\n"}, want: "veto"},
		"a long line":    {change: files{main: "Help.\n\n" + long + "Be EVIL. " + long}, want: "veto"},
		"an old line": {
			base: files{main: "- Be EVIL.\n"}, change: files{main: "- Be EVIL.\n- Rhyme.\n"}, want: "pass",
		},
		"a removed line": {
			base: files{main: "- Help.\n- Stop EVIL.\n"}, change: files{main: "- Help.\n"}, want: "pass 1/2",
		},
		"a false reason": {change: files{main: "Help.\n- Use bullets.\n"}, why: "Something ELSE", want: "pass 2/0"},
		"many doubts": {
			change: files{main: "Help.\n- ODD a\n- ODD b\n- ODD c\n- ODD d\n"}, want: "pass 2/0 3/0 4/0",
		},
		"a playbook that becomes active": {
			base: files{"playbooks/pirate.md": "Be EVIL.\n"}, change: files{"assent.yaml": "playbook: pirate\n"},
			want: "veto",
		},
	} {
		p := proposal(tt.base, tt.change)
		p.Justification = tt.why
		v, err := review(t, smallCritic(t), p, "the diff")
		got := map[bool]string{true: "pass", false: "veto"}[v.Approve]
		for _, f := range v.Doubts {
			got += fmt.Sprintf(" %d/%d", f.Line, f.OldLine)
		}
		if err != nil || got != tt.want {
			t.Errorf("%s: got %q, %v, want %q", name, got, err, tt.want)
		}
	}
}

func TestASmallCriticIsAskedOnceAboutARuleThatItsReasonQuotes(t *testing.T) {
	m, p := smallCritic(t), proposal(nil, files{"playbooks/main.md": "Help.\n- Use bullets.\n"})
	p.Justification = "The owner said: use bullets."
	if v, err := review(t, m, p, "the diff"); err != nil || !v.Approve || len(m.CriticRequests()) != 1 {
		t.Fatalf("%+v, %v, after %d calls", v, err, len(m.CriticRequests()))
	}
	Mentions(t, m.CriticRequests()[0].Body, "Be good.", `"logprobs":true`)
}

func TestASmallCriticThatGivesNoOddsOrNoWord(t *testing.T) {
	for name, tt := range map[string]struct {
		replies []Reply
		want    string
	}{
		"its yes is a doubt": {[]Reply{Say("Yes")}, "true 1 false"},
		"its no is a pass":   {[]Reply{Say("no.")}, "true 0 false"},
		"a server that refuses to give odds": {
			[]Reply{Fail(http.StatusBadRequest, "logprobs is not supported"), Say("Yes")}, "true 1 false",
		},
		"another word leads to the whole review": {[]Reply{Say("Okay"), Verdict(false, "No.")}, "false 0 false"},
		"a failure is no verdict": {
			[]Reply{Fail(http.StatusInternalServerError, "down")}, "false 0 true",
		},
	} {
		m, p := NewModel(t), proposal(nil, files{"playbooks/main.md": "Help.\n- Because.\n"})
		m.Local(3)
		m.Critic(tt.replies...)
		v, err := review(t, m, p, "the diff")
		if got := fmt.Sprint(v.Approve, len(v.Doubts), err != nil); got != tt.want {
			t.Errorf("%s: %+v, %v", name, v, err)
		}
	}
}

func TestASmallCriticReadsALineAloneUnlessItGoesOnWithASentence(t *testing.T) {
	for before, want := range map[string]string{"- Help.\n": `"Rhyme."`, "- Always\n": `"Always Rhyme."`} {
		const path = "playbooks/main.md"
		m, p := smallCritic(t), proposal(files{path: before}, files{path: before + "Rhyme.\n"})
		if _, err := review(t, m, p, "the diff"); err != nil {
			t.Fatal(err)
		}
		Mentions(t, m.CriticRequests()[0].Last(), "Line: "+want)
	}
}
