package guard_test

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"assent/daemon"
	. "assent/daemon/daemontest"
	"assent/daemon/gate/audit"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard"
	"assent/daemon/guard/hooks"
	"assent/gitops"
	"assent/gitops/gittest"
)

// attended is the one conversation of Claude Code's at which a person sits.
const attended = "attended"

func TestMain(m *testing.M) {
	_ = os.Setenv("CLAUDE_CODE_SESSION_ID", attended)
	_ = os.Setenv("CLAUDE_CODE_SESSION_ATTENDED", "1")
	os.Exit(gittest.Main(m))
}

const rules = "# Rules\n\n- One.\n- Two.\n- Three.\n"

// A project is one conversation of an agent, in a folder of a user who has installed the guard.
type project struct {
	gittest.Repo
	*daemon.Daemon              // the guard's home
	user           gittest.Repo // the user's home folder

	agent, conversation string
	clock               time.Duration // how far the hook's clock is ahead
	fields              object        // more fields for each call
}

// newProject returns a repository at ~/shop, in which Claude Code has started.
func newProject(t *testing.T, files ...string) project {
	t.Helper()
	t.Parallel()
	return newUser(t).repository("shop", append([]string{"CLAUDE.md", rules, "src/main.c", "int main;\n"}, files...)...)
}

// newUser returns a user's home folder, where the guard is installed for Claude Code.
func newUser(t *testing.T) project {
	t.Helper()
	user := gittest.Repo{T: t, Dir: t.TempDir()}
	p := project{Repo: user, user: user, agent: "claude", conversation: "one"}
	p.install("", "claude")
	return p.open()
}

func (p project) open() project {
	p.T.Helper()
	p.Daemon = check(daemon.Open(p.T.Context(), guard.HomeDir(p.user.Dir), io.Discard))(p.T)
	p.T.Cleanup(func() { _ = p.Close() })
	return p
}

// check returns a function that ends a test if err is set, and otherwise returns the value.
func check[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (p project) guard() *guard.Guard {
	g := guard.New(p.user.Dir, daemon.OpenGate)
	g.Now = func() time.Time { return time.Now().Add(p.clock) }
	p.T.Cleanup(func() { _ = g.Close() })
	return g
}

func adapters(names ...string) (all []*hooks.Adapter) {
	for _, name := range names {
		all = append(all, hooks.Named(name))
	}
	return all
}

func (p project) install(inProject string, agents ...string) *guard.Setup {
	p.T.Helper()
	g := p.guard()
	setup := check(g.PlanInstall(p.T.Context(), adapters(agents...), inProject))(p.T)
	check(setup, g.Install(p.T.Context(), setup, p.Dir))(p.T)
	return setup
}

// in returns the conversation as it is in another folder, given from the user's home.
func (p project) in(dir string) project {
	p.Dir = filepath.Join(p.user.Dir, dir)
	check(0, os.MkdirAll(p.Dir, 0o777))(p.T)
	return p
}

// repository makes a repository with these files in the user's home, and has the agent start there.
func (p project) repository(dir string, files ...string) project {
	p = p.in(dir)
	p.Git("init", "-q")
	p.Commit(files...)
	p.start()
	return p
}

// as returns another conversation in the same folder.
func (p project) as(agent, conversation string) project {
	p.agent, p.conversation = agent, conversation
	return p
}

// after returns the conversation as it is some time later.
func (p project) after(d time.Duration) project {
	p.clock += d
	return p
}

// with returns the conversation with more fields in each call.
func (p project) with(more object) project {
	fields := object{}
	maps.Copy(fields, p.fields)
	maps.Copy(fields, more)
	p.fields = fields
	return p
}

type object = map[string]any

// call returns all that the hook says, or "" if it lets the tool run and says nothing.
func (p project) call(event, tool string, input object) string {
	call := object{
		"hook_event_name": event, "cwd": p.Dir, "session_id": p.conversation, "tool_name": tool, "tool_input": input,
	}
	maps.Copy(call, p.fields)
	g := p.guard()
	defer g.Close()
	reply, _ := json.Marshal(g.Hook(p.T.Context(), hooks.Named(p.agent), []byte(JSON(call))))
	return strings.TrimPrefix(string(reply), "{}")
}

func (p project) start() string { return p.call("SessionStart", "", nil) }

func (p project) edit(path, old, with string) string {
	return p.call("PreToolUse", "Edit", object{"file_path": path, "old_string": old, "new_string": with})
}

func (p project) write(path, content string) string {
	return p.call("PreToolUse", "Write", object{"file_path": path, "content": content})
}

func (p project) begin(command string) string {
	return p.call("PreToolUse", "Bash", object{"command": command})
}

func (p project) end(command string) string {
	return p.call("PostToolUse", "Bash", object{"command": command})
}

// shell runs a command between its two hooks, unless the first refuses.
func (p project) shell(command string) string {
	said := p.begin(command)
	if strings.Contains(said, `"block"`) {
		return said
	}
	p.run(command)
	return said + p.end(command)
}

// script is shell for a command whose line shows nothing of what it does.
func (p project) script(command string) string {
	said := p.begin("make")
	p.run(command)
	return said + p.end("make")
}

func (p project) run(command string) {
	cmd := exec.CommandContext(p.T.Context(), "sh", "-c", command)
	cmd.Dir, cmd.Env = p.Dir, append(os.Environ(), "PATH="+os.Getenv("PATH")+":/usr/bin:/bin", "HOME="+p.user.Dir)
	if out, err := cmd.CombinedOutput(); err != nil {
		p.T.Logf("%s: %v\n%s", command, err, out)
	}
}

// settings commits the settings of the guard's home.
func (p project) settings(text string) {
	gittest.Repo{T: p.T, Dir: p.Home.Repo.Dir()}.Commit("assent.yaml", text)
}

func (p project) proposal(id int) *proposals.Proposal {
	p.T.Helper()
	return check(p.Audit.Get(p.T.Context(), id))(p.T)
}

func (p project) tryApprove(id int, digest string) error {
	_, err := p.Gate.Approve(p.T.Context(), id, proposals.Yes{Digest: digest, Via: "cli"})
	return err
}

func (p project) approve(id int) {
	p.T.Helper()
	check(0, p.tryApprove(id, p.proposal(id).Digest))(p.T)
}

func (p project) deny(id int, reason string) {
	p.T.Helper()
	check(p.Gate.Deny(p.T.Context(), id, reason, "cli"))(p.T)
}

func (p project) revert(path string) {
	p.T.Helper()
	g := p.guard()
	undoing := check(g.PlanRevert(p.T.Context(), p.Dir, path))(p.T)
	check(g.Revert(p.T.Context(), undoing, proposals.Yes{Via: "cli"}))(p.T)
}

func (p project) revertProposal(id int) {
	p.T.Helper()
	_, digest, err := p.Gate.PlanRevert(p.T.Context(), id)
	check(0, err)(p.T)
	check(p.Gate.Revert(p.T.Context(), id, proposals.Yes{Digest: digest, Via: "cli"}))(p.T)
}

// expect checks every proposal, oldest first, each as its state and its changed lines.
func (p project) expect(want ...string) {
	p.T.Helper()
	all, err := p.Audit.List(p.T.Context(), audit.Query{Brief: true})
	var got []string
	for id := 1; id <= len(all); id++ {
		one := p.proposal(id)
		text := string(one.State)
		for _, line := range gitops.ChangedLines(one.Diff) {
			text += " " + strings.TrimSpace(line)
		}
		got = append(got, text)
	}
	if err != nil || !slices.Equal(got, want) {
		p.T.Errorf("the proposals are %q, %v; want %q", got, err, want)
	}
}

// expectListed checks the changes that the status lists, each as its way and its file.
func (p project) expectListed(want ...string) {
	p.T.Helper()
	var got []string
	for _, c := range p.status().Changes {
		got = append(got, fmt.Sprint(c.Way, " ", strings.TrimPrefix(c.File, p.Dir+"/")))
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		p.T.Errorf("the status lists %q; want %q", got, want)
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
	return check(p.guard().Status(p.T.Context(), p.Dir))(p.T)
}

// kept returns all that is kept privately.
func (p project) kept() (all string) {
	for _, name := range p.status().Kept {
		data, _ := os.ReadFile(name)
		all += string(data)
	}
	return all
}

// inGit reports whether any object of the guard's home has the text.
func (p project) inGit(text string) bool {
	objects := gittest.Repo{T: p.T, Dir: p.Home.Repo.Dir()}.Git("cat-file", "--batch-all-objects", "--batch")
	return strings.Contains(objects, text)
}
