package consent

import (
	"testing"

	"assent/configs"
)

func settings(general, own configs.Policy) configs.Settings {
	s := configs.Settings{ActionToolPolicy: general}
	if own != "" {
		s.Tools = map[string]configs.Policy{"tool": own}
	}
	return s
}

func TestWhatHappensToACall(t *testing.T) {
	off, ask, allow := settings(configs.Off, ""), settings(configs.Ask, ""), settings(configs.Allow, "")
	for name, c := range map[string]struct {
		Call
		want Decision
	}{
		"a read needs nothing":            {Call{Kind: Reads, Settings: off, Audience: Trial}, Run},
		"a read can be turned off":        {Call{Kind: Reads, Settings: settings(configs.Ask, configs.Off)}, Refuse},
		"an action asks":                  {Call{Kind: Acts, Settings: ask}, Ask},
		"an action with nobody to ask":    {Call{Kind: Acts, Settings: ask, Audience: Away}, Refuse},
		"an allowed action":               {Call{Kind: Acts, Settings: allow, Audience: Away}, Run},
		"its own setting counts first":    {Call{Kind: Acts, Settings: settings(configs.Off, configs.Allow)}, Run},
		"a yes for the conversation":      {Call{Kind: Acts, Settings: ask, Always: true}, Run},
		"off ends such a yes":             {Call{Kind: Acts, Settings: off, Always: true}, Refuse},
		"a caution always asks":           {Call{Kind: Acts, Settings: allow, NeedsYes: true, Caution: "Care."}, Ask},
		"a trial does nothing":            {Call{Kind: Acts, Settings: allow, Audience: Trial}, Refuse},
		"an allowed memory":               {Call{Kind: Remembers, Settings: allow}, Run},
		"a memory after a web page":       {Call{Kind: Remembers, Settings: allow, ReadWeb: true}, Ask},
		"another program's memory":        {Call{Kind: Remembers, Settings: allow, Audience: Program}, Leave},
		"an edit with nobody to ask":      {Call{Kind: Edits, Settings: allow, Audience: Away}, Leave},
		"an edit after too many failures": {Call{Kind: Edits, Settings: ask, FailedEdits: maxFailedEdits}, Refuse},
	} {
		c.Tool = "tool"
		if got, why := Decide(c.Call); got != c.want || (why != "") != (got == Refuse) {
			t.Errorf("%s: got %d, %q, want %d", name, got, why, c.want)
		}
	}
}

func TestNothingLetsAnEditRunUnasked(t *testing.T) {
	want := map[configs.Policy]Decision{configs.Off: Refuse, configs.Ask: Ask, configs.Allow: Ask}
	for general := range want {
		for audience := Present; audience <= Trial; audience++ {
			for _, always := range []bool{false, true} {
				s := settings(general, configs.Allow)
				got, _ := Decide(Call{Tool: "tool", Kind: Edits, Settings: s, Audience: audience, Always: always})
				if got == Run || audience == Present && got != want[general] {
					t.Errorf("under %s, for the audience %d: got %d", general, audience, got)
				}
			}
		}
	}
}
