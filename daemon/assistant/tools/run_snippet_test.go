package tools_test

import (
	"slices"
	"strings"
	"testing"

	"assent/daemon/assistant/tools"
	. "assent/daemon/daemontest"
	"assent/runner"
)

func runShell(r *Rig, code string) tools.Run {
	r.T.Helper()
	arguments := JSON(map[string]string{"lang": "sh", "code": code})
	content := call(r, "run_snippet", arguments, tools.Pending).Action.Run(r.T.Context()).Content
	_, object, _ := strings.Cut(content, "```assent-run\n")
	if object = strings.TrimSuffix(object, "\n```"); strings.Contains(object, "`") {
		r.T.Errorf("a backtick could close the fence:\n%s", content)
	}
	return Decode[tools.Run](r.T, object)
}

func TestARunIsAFenceThatNoBacktickCanClose(t *testing.T) {
	const code = "printf '```\\n'; echo '```' >&2; exit 2"
	got := runShell(New(t), code)
	if got.Lang != "shell" || got.Code != code || got.Stdout != "```\n" || got.Stderr != "```\n" || got.ExitCode != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestASnippetHasTheOwnersTimeoutAndNoSightOfTheHome(t *testing.T) {
	r := New(t, "snippets.timeout: 300ms")
	got := runShell(r, "cat "+r.Dir+"/.git/*/owner.token "+r.Dir+"/assent.yaml; sleep 60")
	if !got.TimedOut || slices.Contains(got.Layers, runner.Files) && got.Stdout != "" {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyTheLanguagesThatArePresentAreOffered(t *testing.T) {
	r := New(t)
	tool, _ := tools.BuiltIn().Find("run_snippet")
	Mentions(t, string(tool.Spec().Schema), `"enum":["shell"]`)
	call(r, tool.Name, `{"lang": "rust", "code": "fn main() {}"}`, tools.Refused, "install Rust")
	call(r, tool.Name, `{"lang": "shell", "code": "sudo id"}`, tools.Refused, "screening", "line 1")
}
