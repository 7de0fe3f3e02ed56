package main

import (
	"strings"
	"testing"

	. "assent/daemon/daemontest"
)

func TestDoctorSaysWhatWorksAndHowToMendTheRest(t *testing.T) {
	r := New(t)
	doctor := func(code int, dir string, passages ...string) {
		t.Helper()
		out, _ := results(t, code, dir, "", "doctor")
		Mentions(t, strings.Join(strings.Fields(out), " "), passages...)
	}
	r.Model.Routes("/props", `{"default_generation_settings": {"n_ctx": 4096}}`)
	r.Model.Chat(Say("OK"), Call("read_file", `{"path": "notes.md"}`))
	doctor(0, r.Dir, "ok git", "ok home", "ok ledger", "ok model scripted", "warning context the server has 4096",
		"ok tools", "ok critic", "install a C compiler", "isolation layers:")

	r.Model.Chat(Say("OK"), Say("I cannot."))
	r.Model.Critic(Say("Looks fine!"))
	t.Setenv("ASSENT_REMOTE_LEAD", "true")
	t.Setenv("ASSENT_NOTIFY_URL", "wrong")
	doctor(1, r.Dir, "warning remote there is no remote called origin", "warning notify ASSENT_NOTIFY_URL is of no use",
		"failed tools native, since the server is hosted", `asked to call a tool, it said "I cannot."`,
		"failed critic it gives no verdict")
	doctor(1, t.TempDir(), "failed home", "run `assent init", "failed model no model is set up. To add one",
		"skipped tools")
}

func TestDoctorSaysThatASmallModelIsConstrained(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Model.Local(3)
	r.Model.Chat(Say("OK"), Likely("rule (format) Answer in bullet points.", map[string]float64{"rule": 0.99}))
	out, _ := results(t, 0, r.Dir, "", "doctor")
	Mentions(t, strings.Join(strings.Fields(out), " "),
		"ok tools constrained, since the model on llama.cpp has only 3.0 billion parameters")
	if out, _ = results(t, 0, r.Dir, "", "prompt"); strings.Contains(out, "edit_playbook") {
		t.Errorf("the prompt that it is shown to get is:\n%s", out)
	}
}
