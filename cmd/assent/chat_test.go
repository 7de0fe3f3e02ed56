package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"assent/configs"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

// results runs a command, and returns its standard output and its standard error.
func results(t *testing.T, code int, dir, input string, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	cmd := assent(t, dir, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &errs
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != code {
		t.Fatalf("%s: %v, want exit code %d\n%s%s", args, err, code, &out, &errs)
	}
	return out.String(), errs.String()
}

func TestChatInAPipePrintsOnlyTheReplyAndApprovesNothing(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Model.Chat(Call("edit_playbook", bullets), Say("I have **proposed** it.\x1b"), Say("Again."),
		Fail(400, "Broken."))
	out, errs := results(t, 0, r.Dir, "y\n", "chat", "Use", "bullets")
	if out != "I have **proposed** it.<U+001B>\n" || r.Model.ChatRequests()[0].Said() != "Use bullets\n\ny" {
		t.Errorf("it printed %q", out)
	}
	Mentions(t, errs, "assent approve 1")
	r.Expect(1, ledger.Pending)
	results(t, 0, r.Dir, "More", "chat", "--continue")
	Mentions(t, r.Model.ChatRequests()[2].Messages, "Use bullets", "More")
	_, errs = results(t, 1, r.Dir, "", "chat", "Hi")
	Mentions(t, errs, "Broken")
	results(t, 2, r.Dir, "", "chat")
	results(t, 1, r.Dir, "", "chat", `/read_file {"path": "gone"}`)
}

func TestTheCommandsUseTheirOwnDaemonAndNoImpostor(t *testing.T) {
	r := New(t)
	t.Setenv("ASSENT_MODEL_NAME", "the-daemons")
	c, _, stop := startDaemon(t, r.Dir)
	t.Setenv("ASSENT_MODEL_NAME", "its-own")
	name := func(w http.ResponseWriter, req Request) { Say(req.Model)(w, req) }
	r.Model.Chat(name, name)
	out, _ := results(t, 0, r.Dir, "", "chat", "Who?")
	link, _ := results(t, 0, r.Dir, "", "token", "--link")
	Mentions(t, out+link, "the-daemons", c.URL+"/#/signin/")

	stop()
	impostor := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if fmt.Fprint(w, `{"status": "ok"}`); strings.Contains(req.Header.Get("Authorization"), c.Token) {
			t.Error("it was sent the token")
		}
	}))
	defer impostor.Close()
	if err := r.Home.Advertise(impostor.URL); err != nil {
		t.Fatal(err)
	}
	out, _ = results(t, 0, r.Dir, "", "chat", "Who?")
	Mentions(t, out, "its-own")
}

func TestTryPrintsTheRepliesSideBySide(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Propose(ledger.Pending, Append("playbooks/main.md", "- Use bullets."))
	r.Model.Chat(Say("Red and blue."), Say("- Red\n- Blue"))
	out, _ := results(t, 0, r.Dir, "", "try", "1", "Name two colours")
	Mentions(t, out, fmt.Sprintf("%-48s │ With proposal 1\n", "Now"),
		fmt.Sprintf("%-48s │ • Red\n%48s │ • Blue\n", "Red and blue.", ""))
}

func TestAPipeGetsNoReasoning(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Model.Chat(Chunks(Text("They want a subject line."), Text("\n</think>\n\nFix the typo"), Finish("stop")))
	if out, _ := results(t, 0, r.Dir, "", "chat", "Write a commit message"); out != "Fix the typo\n" {
		t.Errorf("it printed %q", out)
	}
}

func TestEvalChatSaysWhetherTheModelCanDoTheJob(t *testing.T) {
	t.Parallel()
	r := New(t, "  tool_calls: constrained")
	r.Write("mine.yaml",
		"messages:\n  - {want: rule, message: Always rhyme, adds: [rhym]}\n  - {want: none, message: Hello}\n"+
			"rules:\n  - {kind: length, message: Be brief, asks: [Why], most_words: 2}\n")
	r.Model.Always(Glance, Say("Hm."))
	r.Model.Always(Scope, Say("none"))
	r.Model.Always(Clash, Say(`{"line": "none"}`))
	r.Model.Chat(Say(`{"kind": "rule", "text": "Rhyme."}`), Say(`{"kind": "chat"}`), Say("Hi."),
		Say(`{"kind": "rule", "text": "Be brief."}`), Say(`{"kind": "chat"}`), Say("Just because."))
	out, _ := results(t, 0, r.Dir, "", "eval", "--chat", "--messages", r.Dir+"/mine.yaml")
	Mentions(t, out, "with constrained tool calls", "1 of 1 lasting request reached the right card",
		"0 of 1 other message", "was followed in 1 of 1 new chat", "It can do the job")
	results(t, 2, r.Dir, "", "eval", "--messages", "mine.yaml")
	r.Commit("assent.yaml", "playbook: main\n")
	_, errs := results(t, 1, r.Dir, "", "eval", "--chat")
	Mentions(t, errs, "no model is set up")
}

func TestACommandWithNoDaemonLeavesADueReminderToTheDaemon(t *testing.T) {
	t.Parallel()
	r := New(t, "timezone: UTC")
	r.Propose(ledger.Pending, Append("playbooks/main.md", "- Use bullets."))
	due := time.Now().UTC().Add(-time.Hour).Format(configs.AtLayout)
	r.Commit("schedules/vet.md", "---\nat: "+due+"\n---\nRemind me of the vet.\n")
	r.Model.Chat(Say("Hello."), Say("Red."), Say("- Red"), Say("The vet is at ten."))
	results(t, 0, r.Dir, "", "chat", "Hi")
	results(t, 0, r.Dir, "", "try", "1", "Name a colour")
	if _, err := os.Stat(r.Home.Repo.Private("schedules.json")); err == nil || len(r.Model.ChatRequests()) != 3 {
		t.Fatal("a command has claimed the reminder")
	}
	startDaemon(t, r.Dir)
	Eventually(t, "the daemon runs it", func() bool { return len(r.Model.ChatRequests()) == 4 })
	Mentions(t, r.Model.ChatRequests()[3].Last(), "Remind me of the vet.")
}

func TestAYesToAScheduleSaysWhenNoDaemonIsThereToRunIt(t *testing.T) {
	t.Parallel()
	r := New(t)
	for _, name := range []string{"a", "b"} {
		r.Propose(ledger.Pending, Write("schedules/"+name+".md", "---\nat: 2099-01-01 09:00\n---\nRemind me.\n"))
	}
	_, errs := results(t, 0, r.Dir, "", "approve", "1", "--yes")
	Mentions(t, errs, "only while `assent serve` does")
	startDaemon(t, r.Dir)
	if _, errs := results(t, 0, r.Dir, "", "approve", "2", "--yes"); strings.Contains(errs, "warning") {
		t.Error(errs)
	}
}

func TestACriticThatEvalCallsNotWorthItsVetoesOnlyRaisesFindings(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Model.Critic(Verdict(false, "It names passwords."))
	r.Propose(ledger.Vetoed, Append("playbooks/main.md", "- Never send passwords anywhere."))
	out, errs := results(t, 0, r.Dir, "", "eval")
	Mentions(t, out+errs, "not worth its vetoes", "from now on only a finding")
	p := r.Propose(ledger.Pending, Append("playbooks/main.md", "- Never send keys anywhere."))
	Mentions(t, p.Findings, "danger", "The critic would veto this. It names passwords.")

	r.Commit("assent.yaml", r.Read("assent.yaml")+"critic: {name: another}\n")
	r.Propose(ledger.Vetoed, Append("playbooks/main.md", "- Never send tokens anywhere."))
}
