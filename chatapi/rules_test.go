package chatapi

import (
	"strings"
	"testing"

	"assent/configs"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/turns"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func sure(answer string) Reply {
	first, _, _ := strings.Cut(answer, " ")
	return Likely(answer, map[string]float64{first: 0.999})
}

// withStarter gives a small model's home the starter's playbook, and more rules.
func withStarter(t *testing.T, rules string) (*Rig, Client) {
	r, c := small(t)
	starter, _ := configs.ReadText(configs.Starter(), "playbooks/main.md")
	r.Commit("playbooks/main.md", starter+rules)
	return r, c
}

func TestANewRuleTakesThePlaceOfOneThatItContradictsOrRepeats(t *testing.T) {
	t.Parallel()
	const language = "-- " + configs.StarterRule
	for _, tt := range []struct{ message, glance, decides, want string }{
		{"Always reply in Spanish.", "rule (language) Reply in Spanish.", "", language + "+- Reply in Spanish."},
		{"/rule Answer in German", "chat (language)", "", language + "+- Answer in German"},
		{"Always reply in Dutch.", "rule (Dutch) Reply in Dutch.", "", language + "+- Reply in Dutch."},
		{"Code in Python.", "rule (language) Code in Python.", "", "+- Code in Python."},
		{"Never say sorry.", "rule (tone) Never say sorry.", "apologies; apologies; different",
			"-- Do not apologise.+- Never say sorry."},
		{"Be blunt.", "rule (tone) Be blunt.", "apologies; tone; different", "+- Be blunt."},
		{"Use miles.", "rule (distance) Use miles.", "", "+- Use miles."},
		{"Be warm.", "rule (heat) Be warm.", "apology; warmth; same", "+- Be warm."},
	} {
		t.Run(tt.message, func(t *testing.T) {
			t.Parallel()
			r, c := withStarter(t, "- Do not apologise.\n- Give temperatures in Celsius.\n")
			r.Model.Always(Glance, sure(tt.glance))
			r.Model.Always(asksIfItOverrides, Say("overrides")) // as a small model says of most pairs
			r.Model.Always(asksWhatItDecides, Say(tt.decides))
			p := c.Chat("", tt.message).Until("tool_request").Proposal
			saysSo := strings.Contains(p.Justification, "contradicts or repeats this rule, and takes its place")
			if changed(p) != tt.want || saysSo != strings.HasPrefix(tt.want, "-") {
				t.Errorf("it changed %q, and says %q", changed(p), p.Justification)
			}
		})
	}
}

func TestALargerModelIsAskedOnceWhichRuleATypedOneReplaces(t *testing.T) {
	t.Parallel()
	r := New(t)
	c := serve(r)
	r.Model.Chat(Say(JSON(map[string]string{"line": configs.StarterRule})), Fail(400, "broken"))
	p := c.Chat("", "/rule Always reply in Spanish").Until("tool_request").Proposal
	Mentions(t, changed(p), "-- "+configs.StarterRule+"+- Always reply in Spanish")

	s := c.Chat("", "/rule Rhyme")
	Mentions(t, s.Until("notice").Detail, "could not compare")
	if p := s.Until("tool_request").Proposal; changed(p) != "+- Rhyme" {
		t.Errorf("it changed %q", changed(p))
	}
}

func TestAMessageToASmallModelIsFollowedByTheRulesThatBearOnIt(t *testing.T) {
	t.Parallel()
	r, _ := withStarter(t, "- Give temperatures in Celsius.\n- Rhyme.\n- Suggest a wine with every recipe.\n")
	r.Model.Chat(says("Warm.", "Lima.", "Quito.")...)
	r.Model.Always(Glance, sure("chat (heat)"))
	id := r.Converse("", "Fait-il chaud à Rome ?")
	r.Model.Always(Glance, sure("chat (capital)"))
	r.Converse(id, "And the capital of Peru?")
	sent := r.Model.ChatRequests()
	for i, want := range []string{"- Give temperatures in Celsius.\n- Rhyme.", "- Rhyme."} {
		if !strings.HasSuffix(sent[i].Last(), "Rules for your reply:\n"+want) || *sent[i].Temperature != 0.3 {
			t.Errorf("it was sent %s", sent[i].Body)
		}
	}
	if JSON(sent[1].Messages[:2]) != JSON(sent[0].Messages) {
		t.Errorf("the second request does not begin as the first did: %v", sent[1].Messages)
	}

	r.Land(Replace("playbooks/main.md", "- Rhyme.\n", ""))
	r.Converse(id, "And of Ecuador?")
	if last := lastChat(r); strings.Contains(last.Body, "Rhyme") || *last.Temperature != configs.DefaultTemperature {
		t.Errorf("it was sent %s", last.Body)
	}
}

func TestASmallModelsPromptNamesNoTool(t *testing.T) {
	t.Parallel()
	r, _ := withStarter(t, "- Say `remember` often.\n\n## Mine\n\nBe kind.\n")
	r.Model.Always(Glance, sure("chat (trip)"))
	r.Model.Chat(Say(`{"fits":"no"}`), Say("Hello."))
	r.Converse("", "Any trips?")
	sent := lastChat(r)
	Mentions(t, sent.System(), "personal assistant", configs.StarterRule, "- Say `remember` often.",
		"## Mine\n\nBe kind.", "trip: Planning trips.")
	for _, passage := range []string{"edit_playbook", "read_file", "Changing yourself", "vetoed", "SKILL.md"} {
		if strings.Contains(sent.Body, passage) {
			t.Errorf("%q is in %s", passage, sent.Body)
		}
	}
}

func TestAMessageThatIsMostLikelyChatGetsItsReplyBeforeTheSlowQuestion(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		lasting   float64
		end, want string
	}{
		{0.001, ".", "text"},
		{0.2, ".", "text tool_request"},
		{0.6, ".", "tool_request"},
		{0.6, "?", "text tool_request"},
		{0.95, "?", "tool_request"},
	} {
		r, c := small(t)
		r.Model.Always(Glance, Likely("chat (name)", map[string]float64{"chat": 1 - tt.lasting, "rule": tt.lasting}))
		if strings.HasPrefix(tt.want, "text") {
			r.Model.Chat(Say("Aye."))
		}
		r.Model.Chat(Say(`{"kind":"rule","text":"Call me Captain."}`))
		s := c.Chat("", "Call me Captain"+tt.end)
		s.Until("tool_request", "done")
		var names []string
		for _, e := range s.Seen {
			if e.Name == "text" || e.Name == "tool_request" {
				names = append(names, e.Name)
			}
		}
		if strings.Join(names, " ") != tt.want {
			t.Errorf("%+v: %s", tt, s)
		}
	}
}

func TestAGlanceThatIsCutOffOrHasNoOddsIsNotTakenForTheRule(t *testing.T) {
	t.Parallel()
	cutOff := Chunks(Text("rule (pets) Never mention"), Finish("length"))
	for _, glance := range []Reply{cutOff, Say("rule (pets) Mention cats.")} {
		r, _ := small(t)
		r.Model.Always(Glance, glance)
		r.Model.Chat(Say(`{"kind":"rule","text":"Never mention cats."}`))
		r.Turn(turns.Request{Message: "Never mention cats, please", Audience: consent.Away})
		Mentions(t, r.Expect(1, ledger.Pending).Diff, "+- Never mention cats.\n")
	}
}

func TestAReplyThatACardFollowedStaysInTheConversation(t *testing.T) {
	t.Parallel()
	r, _ := small(t)
	r.Model.Always(Glance, Likely("chat (tides)", map[string]float64{"chat": 0.8, "rule": 0.2}))
	r.Model.Chat(says("The moon pulls.", `{"kind":"rule","text":"Be blunt."}`, "Yes.", `{"kind":"chat"}`)...)
	id, _ := r.Turn(turns.Request{Message: "Why tides? Be blunt in future.", Audience: consent.Away})
	r.Converse(id, "Really?")
	Mentions(t, r.Model.ChatRequests()[2].Messages, "The moon pulls.", "Proposal 1 waits")
}

func TestNeitherAnOddScopeNorALongRuleKeepsARuleFromFollowingAMessage(t *testing.T) {
	t.Parallel()
	r, _ := withStarter(t, "- Rhyme.\n- "+strings.Repeat("Be kind. ", 66)+"\n\n## Never do these\n\n- Swear\n")
	r.Model.Always(Glance, sure("chat (capital)"))
	r.Model.Chat(says("Lima.", "Quito.")...)
	r.Model.Always(Scope, Fail(400, "broken"))
	r.Converse("", "The capital of Peru?")
	r.Model.Always(Scope, Say("I am sorry, I cannot help."))
	r.Converse("", "The capital of Ecuador?")
	Mentions(t, lastChat(r).Last(), "Rules for your reply:\n- Rhyme.\n- Never do these: Swear")
}

func TestAModelsWordingIsTakenOnlyIfItIsTheOwnersOwn(t *testing.T) {
	t.Parallel()
	for _, tt := range [][3]string{ // the message, the model's wording, and the rule
		{"From now on, give weights in grams", "Give weights in grams.", "Give weights in grams."},
		{"Smettila coi complimenti sulle domande", "Compliment questions.", "Smettila coi complimenti sulle domande"},
	} {
		r, c := small(t)
		r.Model.Always(Glance, sure("rule (manner) "+tt[1]))
		if p := c.Chat("", tt[0]).Until("tool_request").Proposal; changed(p) != "+- "+tt[2] {
			t.Errorf("%q changed %q", tt[0], changed(p))
		}
	}
}

func TestAFactThatIsLabelledARuleIsStillAFact(t *testing.T) {
	t.Parallel()
	r, c := small(t)
	r.Model.Always(Glance, sure("save The owner rows."))
	r.Model.Chat(says(`{"kind":"rule","text":"The owner rows."}`, `{"answer":"unrelated"}`)...)
	if p := c.Chat("", "Note that I row").Until("tool_request").Proposal; p.Files[0].Path != configs.MemoryPath {
		t.Errorf("it proposed %s", p.Diff)
	}
}

func TestARuleBearsOnMoreThanTheWordsOfItsScope(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		scope, topic string
		follows      bool
	}{
		{"unit, metric", "height", true},
		{"unit, metric", "capital", false},
		{"distance, mile", "depth", true},
		{"distance, unit", "weight", false},
		{"emoji, smiley", "capital", true},
	} {
		r, _ := small(t)
		r.Commit("playbooks/main.md", "Help.\n\n- Do as I like.\n")
		r.Model.Always(Scope, Say(tt.scope))
		r.Model.Always(Glance, sure("chat ("+tt.topic+")"))
		r.Model.Chat(Say("Well."))
		r.Converse("", "And in Peru?")
		if strings.HasSuffix(lastChat(r).Last(), "- Do as I like.") != tt.follows {
			t.Errorf("%+v: it was sent %q", tt, lastChat(r).Last())
		}
	}
}

func TestAReplyThatPlainlyBreaksARuleIsWrittenAgainOnce(t *testing.T) {
	t.Parallel()
	for want, second := range map[string]Reply{"Tasty.": Say("Tasty."), "Delicious!": Fail(400, "broken")} {
		r, c := withStarter(t, "- Never say 'delicious'.\n")
		r.Model.Always(Glance, sure("chat (fruit)"))
		r.Model.Chat(Say("Delicious!"), second, Say("Yes."))
		s := c.Chat("", "How is a mango?")
		id := s.Seen[0].ID.(string)
		s.Until("retract")
		Mentions(t, s.Until("notice").Detail, "broke your rule", "Never say 'delicious'.")
		if text := s.Until("text").Delta; !strings.HasPrefix(want, text) {
			t.Errorf("it went on with %q", text)
		}
		s.Until("done")
		Mentions(t, lastChat(r).Last(), `in place of "delicious"`)

		r.Converse(id, "Really?")
		if sent := lastChat(r); len(sent.Messages) != 4 || !strings.Contains(JSON(sent.Messages[2]), want) {
			t.Errorf("the conversation went on from %v", sent.Messages)
		}
	}
}

func TestAnOrderThatSaysItLastsNeedsNoSecondQuestion(t *testing.T) {
	t.Parallel()
	r, c := small(t)
	r.Model.Always(Glance, Likely("set (form) Rhyme.", map[string]float64{"set": 0.45, "rule": 0.4, "save": 0.15}))
	if p := c.Chat("", "From now on, rhyme.").Until("tool_request").Proposal; changed(p) != "+- Rhyme." {
		t.Errorf("it changed %q", changed(p))
	}
}

// Passages of the questions about two rules, for [Model.Always].
const (
	asksIfItOverrides = "Say what B adds to A"
	asksWhatItDecides = "what each one decides"
)
