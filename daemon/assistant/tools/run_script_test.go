package tools_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"assent/daemon/assistant/tools"
	. "assent/daemon/daemontest"
	"assent/gitops/ledger"
	"assent/runner"
)

const greet = `. scripts/name.sh; echo "Hello, $name: $#"`

func withScript(t *testing.T) *Rig {
	r := New(t)
	r.Commit("skills/social/greet/SKILL.md", "Greet.\n", "skills/social/greet/scripts/greet.sh", greet,
		"skills/social/greet/scripts/name.sh", "name=approved")
	return r
}

func outcome(r *Rig, pending tools.Result) tools.Run {
	r.T.Helper()
	content := pending.Action.Run(r.T.Context()).Content
	_, _, data := tools.Unfence(tools.RunScript, content)
	return Decode[tools.Run](r.T, data)
}

func TestAScriptRunsAsItsCardShowedItWhateverChangesMeanwhile(t *testing.T) {
	r := withScript(t)
	const name = "skills/social/greet/scripts/name.sh"
	r.Propose(ledger.Pending, Write(name, "name=proposed"))
	r.Write(name, "name=uncommitted")
	pending := call(r, "run_script",
		`{"skill": "greet", "script": "greet.sh", "args": ["a b", "", 3, "x\n\u202e\u00a0é"]}`, tools.Pending)
	Mentions(t, pending.Action.Card.Fields, "skills/social/greet/scripts/greet.sh, as of "+r.Tip("main")[:10], greet,
		"Loads scripts/name.sh", "[\n  \"a b\",\n  \"\",\n  \"3\",\n  \"x\\n\\u202e\\u00a0é\"\n]")
	r.Commit(name, "name=later", "skills/social/greet/scripts/greet.sh", "echo later")
	if run := outcome(r, pending); run.Stdout != "Hello, approved: 4\n" || run.Layers[0] != "screening" {
		t.Errorf("got %+v", run)
	}
}

func TestWhileMainDoesNotLoadAScriptComesFromTheCommitInForce(t *testing.T) {
	r := withScript(t)
	const arguments = `{"skill": "social/greet", "script": "skills/social/greet/scripts/greet.sh"}`
	call(r, "run_script", arguments, tools.Pending)
	r.Commit("assent.yaml", "playbook: [", "skills/social/greet/scripts/name.sh", "name=later")
	if run := outcome(r, call(r, "run_script", arguments, tools.Pending)); run.Stdout != "Hello, approved: 0\n" {
		t.Errorf("got %+v", run)
	}
}

func TestAScriptSeesNothingElseOfTheHomeAndAsksWhereThatCannotHold(t *testing.T) {
	r := withScript(t)
	if err := os.Symlink(r.Dir+"/assent.yaml", r.Dir+"/skills/social/greet/link"); err != nil {
		t.Fatal(err)
	}
	r.Git("add", "skills")
	r.Commit("skills/social/greet/look.sh", `cat link ../../../assent.yaml "$1"`)
	arguments := fmt.Sprintf(`{"skill": "greet", "script": "look.sh", "args": [%q]}`, r.Dir+"/assent.yaml")
	run := outcome(r, call(r, "run_script", arguments, tools.Pending))
	if slices.Contains(run.Layers, runner.Files) && run.Stdout != "" {
		t.Errorf("got %+v", run)
	}
	r.Containment = func() runner.Containment { return runner.Containment{Refused: "no kernel"} }
	Mentions(t, call(r, "run_script", arguments, tools.Pending).Action.Caution, "cannot be isolated", "no kernel")
}

func TestAWrongCallOfAScriptIsExplained(t *testing.T) {
	r := withScript(t)
	r.Commit("skills/other/SKILL.md", "O.\n", "skills/other/get.sh", "true\ncurl example.com", "top.sh", "true")
	r.Write("skills/other/new.sh", "true")
	for arguments, want := range map[string]string{
		`"skill": "gret", "script": "a.sh"`:                        "the home has other, greet",
		`"skill": "greet", "script": "SKILL.md"`:                   "it has scripts/greet.sh, scripts/name.sh",
		`"skill": "other", "script": "../../top.sh"`:               "has no script",
		`"skill": "other", "script": "new.sh"`:                     "on the main branch",
		`"skill": "greet", "script": "name.sh", "args": "a b"`:     "args cannot be a JSON string",
		`"skill": "other", "script": "get.sh", "args": ["\u0000"]`: "NUL",
	} {
		call(r, "run_script", "{"+arguments+"}", tools.Failed, want)
	}
	long := JSON(map[string]any{"skill": "greet", "script": "name.sh", "args": []string{strings.Repeat("x", 17<<10)}})
	call(r, "run_script", long, tools.Failed, "send long text as stdin")
	call(r, "run_script", `{"skill": "other", "script": "get.sh"}`, tools.Refused, "skills/other/get.sh: line 2")
}

func TestOnlyAHomeWithAScriptThatCanRunOffersTheToolAndNeverToOtherAgents(t *testing.T) {
	r := New(t)
	for _, file := range []string{"notes.md", "lacks-python.py", "a.sh"} {
		r.Commit("skills/a/SKILL.md", "A.\n", "skills/a/"+file, "true\n")
		r.Model.Forget()
		r.Model.Chat(Say("Hello."))
		r.Converse("", "Hello.")
		if offered := r.Model.ChatRequests()[0].Offers("run_script"); offered != (file == "a.sh") {
			t.Errorf("with %s, offered is %t", file, offered)
		}
	}
	version, _ := r.Home.Current(t.Context())
	if tool, _ := tools.BuiltIn().Find(tools.RunScript); tool.WithheldFromAgents(version.Config) == "" {
		t.Error("other agents are offered it")
	}
}
