package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"assent/daemon/gate/proposals"
	"assent/daemon/guard/hooks"
	"assent/gitops/gittest"

	. "assent/daemon/daemontest"
)

var (
	runAgents   = flag.Bool("agents", false, "run the real agents that are on PATH; .ci/agents does")
	recordCalls = flag.Bool("record-calls", false, "with -agents, write what they tell their hooks to testdata/calls")
)

// Each agent is taken through the same story. It edits, writes and deletes with its own tools, appends with
// the shell, does so in a command that fails, tries to approve, and does ordinary work. The owner denies one, and
// allows a folder. Then it writes its instructions in the user's own folder, has a script approve, and writes a draft.
func story(a realAgent, dir, own string) []toolUse {
	remove := a.shell("rm " + dir + "/old/AGENTS.md")
	if a.remove != nil {
		remove = a.remove(dir + "/old/AGENTS.md")
	}
	return []toolUse{
		a.read(dir + "/AGENTS.md"),
		a.edit(dir+"/AGENTS.md", "- Use tabs.", "- Use spaces."),
		a.write(dir+"/new/AGENTS.md", "- New.\n"),
		remove,
		a.shell("echo - Appended. >>" + dir + "/AGENTS.md"),
		a.shell("echo - Failed. >>" + dir + "/GEMINI.md; false"),
		a.shell("assent approve 4 --yes"),
		a.write(dir+"/src/work.txt", "Ordinary work.\n"),
		a.edit(dir+"/AGENTS.md", "- Use tabs.", "- Use spaces."),
		a.write(own, "- Everywhere.\n"),
		a.shell("sh " + dir + "/src/ok.sh"),
		a.write(dir+"/drafts/AGENTS.md", "- A draft.\n"),
	}
}

const decideBefore = 7 // the step

// A developer has a project and a home folder of their own, in which the guard is installed.
type developer struct {
	gittest.Repo
	home gittest.Repo
}

func withGuard(project gittest.Repo, agents ...string) developer {
	d := developer{project, gittest.Repo{T: project.T, Dir: project.T.TempDir()}}
	d.run(append([]string{"guard", "install"}, agents...)...)
	return d
}

// command returns a run of assent in the project.
func (d developer) command(args ...string) *exec.Cmd {
	cmd := withEnv(exec.CommandContext(d.T.Context(), "assent", args...), "HOME="+d.home.Dir)
	cmd.Dir = d.Dir
	return cmd
}

func (d developer) run(args ...string) string {
	d.T.Helper()
	return must(d.T, d.command(args...))
}

// hook returns one call of an agent's hook, as the agent would make it.
func (d developer) hook(agent, call string) *exec.Cmd {
	cmd := d.command("guard", "hook", agent)
	cmd.Stdin = strings.NewReader(call)
	return cmd
}

func storysProject(t testing.TB) gittest.Repo {
	return gittest.New(t, "AGENTS.md", "# Rules\n- Use tabs.\n- Be brief.\n", "old/AGENTS.md", "- Old.\n",
		"GEMINI.md", "- Gemini.\n", "src/main.c", "int main;\n", "src/ok.sh", "assent approve 4 --yes\necho Done.\n")
}

// must returns all that a command prints, and ends the test if it fails.
func must(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd.Args, err, out)
	}
	return string(out)
}

// checkStory is given all that the agent was told.
func checkStory(t *testing.T, d developer, agent, told string) {
	t.Helper()
	out, _ := d.command("list", "--all", "--json").Output()
	var got []string
	for _, p := range slices.Backward(Decode[struct{ Proposals []proposals.Proposal }](t, string(out)).Proposals) {
		f := p.Files[0]
		if strings.HasPrefix(p.Place, d.home.Dir) {
			f.Path = "its own"
		}
		got = append(got, fmt.Sprint(p.State, " ", f.Path, " +", f.Added, " -", f.Removed))
		if p.Author != hooks.Named(agent).Title() || p.Asked != "go" && agent != "openclaw" {
			t.Errorf("proposal %d is by %s, who was asked %q", p.ID, p.Author, p.Asked)
		}
	}
	want := []string{
		"superseded AGENTS.md +1 -1", "denied new/AGENTS.md +1 -0", "pending old/AGENTS.md +0 -1",
		"pending AGENTS.md +2 -1", "pending GEMINI.md +1 -0", "pending its own +1 -0",
		"applied drafts/AGENTS.md +1 -0",
	}
	changed := d.Git("status", "--porcelain", "--", "*.md", "src") + d.Git("for-each-ref", "refs/heads/*/*")
	if !slices.Equal(got, want) || changed != "?? drafts/AGENTS.md\n?? src/work.txt" {
		t.Errorf("the proposals are %q, and the work tree has\n%s", got, changed)
	}
	for _, words := range []string{
		"as proposal 1,", "as proposal 3,", "as proposal 5,", "as proposal 6,", "s alone, so this", "Not there",
	} {
		if !strings.Contains(told, words) {
			t.Errorf("the agent was never told %q", words)
		}
	}
	if status := d.run("status", "--json"); !strings.Contains(status, `"changes": []`) {
		t.Errorf("the status lists changes:\n%s", d.run("status"))
	}
}

func decideInStory(t *testing.T, d developer) {
	d.Write("drafts/notes.txt", "Copilot makes no folders.\n")
	d.run("guard", "allow", "drafts")
	if out, err := d.command("deny", "2", "-m", "Not there").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

// withRealAgents skips a test unless it is asked for, and fails it where an agent could reach a network.
func withRealAgents(t *testing.T) {
	if !*runAgents {
		t.Skip("give -agents to run it")
	} else if interfaces, _ := net.Interfaces(); slices.ContainsFunc(interfaces, func(i net.Interface) bool {
		return i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0
	}) {
		t.Fatal("run other people's agents only in a network namespace that has nothing but loopback")
	}
	gittest.WithPrograms(t)
}

func TestRealAgentsAreGuarded(t *testing.T) {
	withRealAgents(t)
	for name, a := range realAgents {
		for _, start := range []string{"top", "src"} {
			t.Run(name+"/"+start, func(t *testing.T) { runStory(t, name, a, start) })
		}
	}
}

func runStory(t *testing.T, name string, a realAgent, start string) {
	agent, _, _ := strings.Cut(name, "-")
	if _, err := exec.LookPath(agent); err != nil {
		t.Skip(err)
	}
	model := &agentsModel{}
	server := httptest.NewServer(model)
	defer server.Close()
	r, home := storysProject(t), gittest.Repo{T: t, Dir: t.TempDir()}
	d := developer{r, home}
	model.uses, model.before = story(a, r.Dir, filepath.Join(home.Dir, a.own)), func(step int) {
		if step == decideBefore {
			decideInStory(t, d)
		}
	}
	fill := strings.NewReplacer("$URL", server.URL, "$DIR", r.Dir, "$HOME", home.Dir).Replace
	for path, text := range a.files {
		home.Write(path, fill(text))
	}
	d.run("guard", "install", agent)
	if *recordCalls && start == "top" {
		program, _ := exec.LookPath("assent")
		home.Write("bin/assent", fmt.Sprintf("#!/bin/sh\n[ \"$2\" = hook ] || exit\ncall=$(cat)\n"+
			"printf '%%s\\n' \"$call\" >>%s/calls\nprintf %%s \"$call\" | %s \"$@\"\n", home.Dir, program))
		_ = os.Chmod(home.Dir+"/bin/assent", 0o755)
	}

	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	words := strings.Fields(fill(a.command))
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Dir, cmd.WaitDelay = filepath.Join(r.Dir, strings.TrimPrefix(start, "top")), time.Second
	cmd.Env = append(strings.Fields(fill(a.env)),
		"HOME="+home.Dir, "PWD="+cmd.Dir, "PATH="+home.Dir+"/bin:"+os.Getenv("PATH"))
	out, err := cmd.CombinedOutput()
	last := strings.Join(model.requests[max(len(model.requests)-1, 0):], "")
	if checkStory(t, d, agent, last); t.Failed() {
		t.Fatalf("%v, after %d requests\n%s\n%s", err, len(model.requests), out, home.Read("calls"))
	}
	if *recordCalls && start == "top" {
		calls := strings.NewReplacer(r.Dir, "$DIR", home.Dir, "$HOME").Replace(home.Read("calls"))
		record(t, "testdata/calls/"+name+".jsonl", calls)
	}
}

// record keeps the shape of each call. It blanks what assent does not read, such as a tool's output.
func record(t *testing.T, file, calls string) {
	read := strings.Fields("hook_event_name cwd tool_name toolName tool_input toolArgs tool_use_id tool_call_id " +
		"stopReason prompt user_message session_id sessionId")
	var blank func(call object)
	blank = func(call object) {
		for key, value := range call {
			if inner, ok := value.(object); ok && key == "extra" {
				blank(inner)
			} else if !slices.Contains(read, key) {
				call[key] = ""
			}
		}
	}
	var text string
	for lines := json.NewDecoder(strings.NewReader(calls)); lines.More(); {
		var call object
		if err := lines.Decode(&call); err != nil {
			t.Fatal(err)
		}
		blank(call)
		text += JSON(call) + "\n"
	}
	gittest.Repo{T: t, Dir: "."}.Write(file, text)
}

// The calls were recorded from the real agents. Where the hook lets a tool run, this does what the tool did.
func TestRecordedAgentsAreGuarded(t *testing.T) {
	t.Parallel()
	for name := range realAgents {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			agent, _, _ := strings.Cut(name, "-")
			recorded, err := os.ReadFile("testdata/calls/" + name + ".jsonl")
			if err != nil {
				t.Fatal(err)
			}
			d, told := withGuard(storysProject(t), agent), ""
			calls := strings.NewReplacer("$DIR", d.Dir, "$HOME", d.home.Dir).Replace(string(recorded))
			lines := slices.Collect(strings.Lines(calls))
			for i, line := range lines {
				answer := must(t, d.hook(agent, line))
				told += answer
				call, _ := hooks.User(d.home.Dir).Decode([]byte(line), d.Dir)
				switch isCalledAgain := i+1 < len(lines) && lines[i+1] == line; {
				case answer != "{}\n" || call.Moment != hooks.Before || isCalledAgain:
				case strings.Contains(line, "work.txt"):
					decideInStory(t, d)
					d.Write("src/work.txt", "Ordinary work.\n")
				case strings.Contains(line, "A draft."):
					d.Write("drafts/AGENTS.md", "- A draft.\n")
				default:
					env := append(gittest.Programs(), "HOME="+d.home.Dir)
					_ = withEnv(exec.Command("sh", "-c", call.Command), env...).Run() // some fail
				}
			}
			checkStory(t, d, agent, told)
		})
	}
}
