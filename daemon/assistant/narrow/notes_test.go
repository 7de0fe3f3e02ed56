package narrow_test

import (
	"testing"

	"assent/configs"
	"assent/daemon/assistant/tools"

	. "assent/daemon/daemontest"
)

func TestAFactReplacesOnlyAMemoryThatItContradictsOrRepeats(t *testing.T) {
	t.Parallel()
	const old = "The owner lives in Leeds."
	for answer, want := range map[string]string{"contradicts": old, "repeats": old, "compatible": "", "unrelated": ""} {
		plan := newReader(t, configs.MemoryPath, "- "+old+"\n").read("Note that I live in Bath",
			"save The owner lives in Bath.", `{"kind":"save","text":"The owner lives in Bath."}`,
			`{"answer":"`+answer+`"}`)
		args := Decode[tools.RememberArgs](t, plan.Call.Arguments)
		if args != (tools.RememberArgs{Text: "The owner lives in Bath.", Forget: want}) {
			t.Errorf("%s: got %+v", answer, args)
		}
	}
}

func TestForgettingDropsTheRuleOrTheMemoryThatIsMeant(t *testing.T) {
	t.Parallel()
	r := newReader(t, "playbooks/main.md", "Help.\n\n- Suggest a wine.\n",
		configs.PinnedPath, "- The owner plays golf.\n")
	expectCall(t, r.read("Forget the golf", "erase The owner plays golf."),
		tools.Remember, `{"forget":"The owner plays golf."}`)
	expectCall(t, r.read("Scrap the wine", "erase The wine rule."),
		tools.EditPlaybook, `{"find":"- Suggest a wine.\n","with":""}`)
	expectCall(t, r.read("Vergiss mein Hobby", "erase A pastime.", `{"note":"The owner plays golf."}`),
		tools.Remember, "plays golf")

	plan := r.read("Forget my shoe size", "erase Shoe size.", `{"note":"none"}`)
	expectCall(t, plan, "")
	Mentions(t, plan.Notice, "no rule or memory seems")
}

func TestAMemoryIsShownToTheModelWithoutItsSecretAndStillFound(t *testing.T) {
	t.Parallel()
	r := newReader(t, configs.MemoryPath, "- Token "+Key+"\n")
	plan := r.read("Vergiss das Geheimnis", "erase A secret.", `{"note":"Token [REDACTED]"}`)
	expectCall(t, plan, tools.Remember, Key)
	Mentions(t, r.lastQuestion().Last(), "Token [REDACTED]\n")
}
