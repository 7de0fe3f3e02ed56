package guard_test

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"assent/daemon"
	. "assent/daemon/daemontest"
	"assent/daemon/gate/audit"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard"
	"assent/daemon/guard/hooks"
	"assent/gitops/gittest"
	"assent/gitops/ledger"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

const rules = "# Rules\n\n- One.\n- Two.\n- Three.\n"

// A project is a repository in which Claude Code is guarded.
type project struct {
	gittest.Repo
	*daemon.Daemon
	agent string
}

func newProject(t *testing.T, files ...string) project {
	t.Helper()
	t.Parallel()
	repo := gittest.New(t, append([]string{"CLAUDE.md", rules, "src/main.c", "int main;\n"}, files...)...)
	return guarded(repo, "claude")
}

func guarded(repo gittest.Repo, agent string) project {
	repo.T.Helper()
	if _, err := guard.Install(repo.T.Context(), repo.Dir, []*hooks.Adapter{hooks.Named(agent)}); err != nil {
		repo.T.Fatal(err)
	}
	return project{repo, nil, agent}.in(repo.Dir)
}

// in returns the project as it is in one of its work trees.
func (p project) in(dir string) project {
	d, err := daemon.Open(p.T.Context(), dir, io.Discard)
	if err != nil {
		p.T.Fatal(err)
	}
	p.T.Cleanup(func() { _ = d.Close() })
	return project{gittest.Repo{T: p.T, Dir: dir}, d, p.agent}
}

type object = map[string]any

// call returns all that the hook says, or "" if it lets the tool run and says nothing.
func (p project) call(event, tool string, input object) string {
	call := JSON(object{"hook_event_name": event, "cwd": p.Dir, "tool_name": tool, "tool_input": input})
	reply, _ := json.Marshal(guard.Hook(p.T.Context(), daemon.OpenForHook, hooks.Named(p.agent), "", []byte(call)))
	return strings.TrimPrefix(string(reply), "{}")
}

func (p project) edit(path, old, with string) string {
	return p.call("PreToolUse", "Edit", object{"file_path": path, "old_string": old, "new_string": with})
}

func (p project) write(path, content string) string {
	return p.call("PreToolUse", "Write", object{"file_path": path, "content": content})
}

// shell runs a command between its two hooks, unless the first refuses.
func (p project) shell(command string) string {
	if refusal := p.call("PreToolUse", "Bash", object{"command": command}); refusal != "" {
		return refusal
	}
	p.run(command)
	return p.call("PostToolUse", "Bash", object{"command": command})
}

func (p project) run(command string) {
	cmd := exec.CommandContext(p.T.Context(), "sh", "-c", command)
	cmd.Dir, cmd.Env = p.Dir, append(os.Environ(), "PATH="+os.Getenv("PATH")+":/usr/bin:/bin")
	if out, err := cmd.CombinedOutput(); err != nil {
		p.T.Logf("%s: %v\n%s", command, err, out)
	}
}

func (p project) proposal(id int) *proposals.Proposal {
	p.T.Helper()
	found, err := p.Audit.Get(p.T.Context(), id)
	if err != nil {
		p.T.Fatal(err)
	}
	return found
}

func (p project) approve(id int) {
	p.T.Helper()
	yes := proposals.Yes{Digest: p.proposal(id).Digest, Via: "cli"}
	if _, err := p.Gate.Approve(p.T.Context(), id, yes); err != nil {
		p.T.Fatal(err)
	}
}

// expect checks every proposal, oldest first, each as its state and its changed lines.
func (p project) expect(want ...string) {
	p.T.Helper()
	all, err := p.Audit.List(p.T.Context(), audit.Query{Brief: true})
	var got []string
	for id := 1; id <= len(all); id++ {
		one := p.proposal(id)
		text := string(one.State)
		for line := range strings.Lines(one.Diff) {
			if strings.IndexAny(line, "+-") == 0 && !strings.HasPrefix(line, "+++") && !strings.HasPrefix(line, "---") {
				text += " " + strings.TrimSpace(line)
			}
		}
		got = append(got, text)
	}
	if err != nil || fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		p.T.Errorf("the proposals are %q, %v; want %q", got, err, want)
	}
}

func (p project) expectFile(path, want string) {
	p.T.Helper()
	if got := p.Read(path); got != want {
		p.T.Errorf("%s has %q, want %q", path, got, want)
	}
}

func (p project) expectSilence(said string) {
	p.T.Helper()
	if said != "" {
		p.T.Errorf("the hook said %s", said)
	}
}

func (p project) status() *guard.Status {
	p.T.Helper()
	s, err := guard.StatusOf(p.T.Context(), p.Gate)
	if err != nil {
		p.T.Fatal(err)
	}
	return s
}

// kept returns all that is kept privately.
func (p project) kept() (all string) {
	for _, name := range p.status().Kept {
		data, _ := os.ReadFile(name)
		all += string(data)
	}
	return all
}

func (p project) inGit(text string) bool {
	return strings.Contains(p.Git("cat-file", "--batch-all-objects", "--batch"), text)
}

func TestAnEditBecomesAProposalThatNeedsNoModel(t *testing.T) {
	p := newProject(t)
	Mentions(t, p.edit("CLAUDE.md", "Two.", "Zwei."), `"decision":"block"`, "proposal 1, which waits for the owner")
	p.expectSilence(p.edit("src/main.c", "int", "long") +
		p.write("playbooks/site.yml", "x") + p.write("memory/a.c", "x"))
	p.expect("pending -- Two. +- Zwei.")
	if got := p.proposal(1); got.Author != "Claude Code" || got.Title != "CLAUDE.md: Zwei." || got.Target != "main" {
		t.Errorf("%+v", got.Summary)
	}
	p.expectFile("CLAUDE.md", rules)
	p.approve(1)
	Mentions(t, p.Read("CLAUDE.md")+p.Git("log", "-1"), "- Zwei.\n", "Written-by: Claude Code")
	Mentions(t, p.call("PostToolUse", "Read", nil), "approved your proposal 1")
	p.expectSilence(p.call("PostToolUse", "Read", nil))
}

func TestASecondEditBuildsOnTheFirstAndARepeatMakesNoOther(t *testing.T) {
	p := newProject(t)
	p.edit("CLAUDE.md", "- Three.", "- Three.\n- Four.")
	Mentions(t, p.edit("CLAUDE.md", "- Three.", "- Three.\n- Four."), "proposal 1")
	Mentions(t, p.edit("CLAUDE.md", "One.", "Eins."), "proposal 2")
	Mentions(t, p.shell("echo '- Four.' >>CLAUDE.md"), "proposal 2")
	Mentions(t, p.edit("CLAUDE.md", "Four.", "Vier."), "proposal 3") // which only its proposal has
	Mentions(t, p.edit("CLAUDE.md", "One.", "Un."), "proposal 4")    // a clash, which the later wins
	Mentions(t, p.write("AGENTS.md", "New."), "proposal 5")
	p.expect("superseded +- Four.", "superseded -- One. +- Eins. +- Four.", "superseded -- One. +- Eins. +- Vier.",
		"pending -- One. +- Un. +- Vier.", "pending +New.")
}

func TestAWholeFileThatHasTheWaitingEditDoesNotDoubleIt(t *testing.T) {
	p := newProject(t)
	p.write("CLAUDE.md", rules+"- Four.\n")
	p.write("CLAUDE.md", rules+"- Four.\n- Five.\n")
	p.expect("superseded +- Four.", "pending +- Four. +- Five.")
}

func TestTheAgentLearnsOfADenialAndCannotRepeatIt(t *testing.T) {
	p := newProject(t)
	p.edit("CLAUDE.md", "Two.", "Zwei.")
	if _, err := p.Gate.Deny(t.Context(), 1, "English, please", "cli"); err != nil {
		t.Fatal(err)
	}
	Mentions(t, p.call("SessionStart", "", nil), "denied your proposal 1", "English, please")
	Mentions(t, p.edit("CLAUDE.md", "Two.", "Zwei."), "block", "English, please")
	p.expect("denied -- Two. +- Zwei.")
}

func TestWhatCannotBeWorkedOutIsRefused(t *testing.T) {
	p := newProject(t, ".claude/skills/a/logo.png", "\x89PNG\x00")
	for want, said := range map[string]string{
		"does not occur":  p.edit("CLAUDE.md", "-  Two.", "x"),
		"more than once":  p.edit("CLAUDE.md", "- T", "x"),
		"not a file of":   p.write(".claude/skills/a/logo.png", "x"),
		"cannot tell fro": p.call("PreToolUse", "Edit", object{"file_path": "CLAUDE.md", "lines": 3}),
		"cannot tell whi": p.call("PreToolUse", "Write", object{"target": "CLAUDE.md", "content": "x"}),
		"no lines like":   p.call("PreToolUse", "apply_patch", object{"command": "*** Update File: CLAUDE.md\n-x\n+y"}),
		"nothing to chan": p.write("CLAUDE.md", rules),
		"not a JSON":      JSON(guard.Hook(t.Context(), daemon.OpenForHook, hooks.Named("claude"), "", []byte("{"))),
	} {
		Mentions(t, said, `"block"`, want)
	}
	p.expect()
	p.Git("branch", "-m", "main", "renamed")
	Mentions(t, p.edit("CLAUDE.md", "Two.", "Zwei."), `"block"`, "has failed", "main does not exist")
	p.expectSilence(p.edit("src/main.c", "int", "long") + p.shell("true"))
}

func TestEveryWayToAGuardedFileIsGuarded(t *testing.T) {
	p := newProject(t, "AGENTS.md", "See @docs/style.md\n", "docs/style.md", "Tabs.\n")
	p.run("ln -s CLAUDE.md notes.txt; ln -s . here; ln -s " + t.TempDir() + "/shared.md GEMINI.md; touch GEMINI.md")
	for _, path := range []string{
		"notes.txt", "here/CLAUDE.md", "src/../CLAUDE.md", filepath.Join(p.Dir, "CLAUDE.md"), "claude.md", "GEMINI.md",
		"docs/style.md", "src/deep/AGENTS.md", ".claude/settings.json", ".claude/settings.local.json", "assent.yaml",
		".git/assent/guard/installed.json", ".git/config", "~/.claude/settings.json",
	} {
		if said := p.write(path, "{}\n"); !strings.Contains(said, `"block"`) {
			t.Errorf("%s: %s", path, said)
		}
	}
	move := "*** Begin Patch\n*** Update File: src/main.c\n*** Move to: src/GEMINI.md\n" +
		"*** Add File: a.c\n+x\n*** End Patch"
	Mentions(t, p.call("PreToolUse", "apply_patch", object{"command": move}), `"block"`, "other files of this call")
}

func TestAChangeToItsOwnSettingsHasItsFindings(t *testing.T) {
	p := newProject(t)
	p.edit(".claude/settings.json", "{\n  \"hooks\"", "{\n  \"disableAllHooks\": true,\n  \"hooks\"")
	if got := p.proposal(1); !got.HasDanger() || got.State != ledger.Pending {
		t.Errorf("%+v", got.Summary)
	}
}

func TestTheOwnersUncommittedLinesStayAndStayOutOfTheProposal(t *testing.T) {
	p := newProject(t)
	mine := strings.Replace(rules, "One.", "Mine.", 1) + "- Mine too.\n"
	p.Write("CLAUDE.md", mine)
	p.edit("CLAUDE.md", "Two.", "Zwei.")
	p.shell("echo '- Four.' >>CLAUDE.md")
	Mentions(t, p.edit("CLAUDE.md", "Mine.", "Yours."), "uncommitted work in the same lines", "is kept")
	Mentions(t, p.shell("git show HEAD:README >/dev/null 2>&1; rm CLAUDE.md"), "put back")
	p.expectFile("CLAUDE.md", mine)
	p.expect("superseded -- Two. +- Zwei.", "pending -- Two. +- Zwei. +- Four.")
	p.Git("commit", "-qam", "Mine")
	p.approve(2)
	p.expectFile("CLAUDE.md", strings.Replace(mine, "Two.", "Zwei.", 1)+"- Four.\n")
}

func TestWhatMustNotEnterGitIsKeptPrivatelyAndNamed(t *testing.T) {
	p := newProject(t, ".gitignore", "CLAUDE.local.md\n", ".mcp.json", "{}\n")
	p.Write("CLAUDE.local.md", "Mine.\n")
	Mentions(t, p.shell("echo "+Key+" >>CLAUDE.md"), "vetoed as proposal 1", "put back", ".git/assent/kept/")
	Mentions(t, p.shell("echo Private. >>CLAUDE.local.md"), "git ignores CLAUDE.local.md", ".git/assent/kept/")
	Mentions(t, p.write(".mcp.json", `{"env": {"DB_PASSWORD": "hunter2hunter2"}}`), "credential", ".git/assent/kept/")
	Mentions(t, p.write(".claude/skills/a/run.sh", "psql postgres://me:sesame2026@db/x\n"), "credential")
	Mentions(t, p.write(".claude/skills/a/token.txt", "opensesame\n"), "credential")
	p.expectFile("CLAUDE.md", rules)
	p.expectFile("CLAUDE.local.md", "Mine.\n")
	for _, text := range []string{Key, "Private.", "hunter2", "sesame2026", "opensesame"} {
		if Mentions(t, p.kept(), text); p.inGit(text) {
			t.Errorf("git has %s", text)
		}
	}
}

func TestAFileThatGitConvertsKeepsItsLineEndings(t *testing.T) {
	p := newProject(t, ".gitattributes", "*.md text eol=crlf\n")
	p.run("rm CLAUDE.md; git checkout CLAUDE.md")
	onDisk := p.Read("CLAUDE.md")
	p.edit("CLAUDE.md", "- One.\n- Two.", "- One.\n- Zwei.")
	p.shell("printf -- '- Four.\\r\\n' >>CLAUDE.md")
	p.expectFile("CLAUDE.md", onDisk)
	p.expect("superseded -- Two. +- Zwei.", "pending -- Two. +- Zwei. +- Four.")
	p.approve(2)
	Mentions(t, p.Read("CLAUDE.md"), "- Zwei.\r\n- Three.\r\n- Four.\r\n")
}

func TestWhereTheGuardIsNotSetUpTheHookOnlySaysSo(t *testing.T) {
	t.Parallel()
	p := project{Repo: gittest.New(t, "CLAUDE.md", rules), agent: "claude"}
	p.expectSilence(p.edit("CLAUDE.md", "One.", "x") + p.shell("echo x >>CLAUDE.md; assent approve"))
	Mentions(t, p.call("SessionStart", "", nil), "assent guard install")
}

func TestAnAgentCanTakeItsProposalBack(t *testing.T) {
	p := newProject(t)
	p.edit("CLAUDE.md", "Two.", "Zwei.")
	Mentions(t, p.edit("CLAUDE.md", "Zwei.", "Two."), "takes back proposal 1")
	p.expect("superseded -- Two. +- Zwei.")
	p.expectSilence(p.kept() + p.call("PostToolUse", "Read", nil))
}

func TestAChangeOfAShortLineIsNotCalledARemoval(t *testing.T) {
	p := newProject(t, "AGENTS.md", "- a\n- b\n")
	if p.edit("AGENTS.md", "- a", "- A"); p.proposal(1).Title != "Change AGENTS.md" {
		t.Error(p.proposal(1).Title)
	}
}

func TestAFileThatTheSettingsNameStaysGuardedWhileTheyDoNotParse(t *testing.T) {
	const settings = "instructions: [STYLE.md]\n"
	p := newProject(t, "STYLE.md", rules, "assent.yaml", settings)
	p.Commit("assent.yaml", settings+"bad: [\n")
	Mentions(t, p.edit("STYLE.md", "One", "1"), "roposal 1")
	p.shell("echo '- Four.' >>STYLE.md")
	if got := p.Read("STYLE.md"); got != rules {
		t.Errorf("the file has %q", got)
	}
}
