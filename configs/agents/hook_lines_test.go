package agents

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const hookCall = `{"tool_input": "it's \"é\" $HOME"}`

// A launch is how an agent hands a line, and its call, to a shell.
type launch struct {
	agent, field   string
	shells         string
	prefix, suffix string // around the line. If they lack the call, it is on standard input
}

const (
	posixShells = "sh bash zsh"
	pipedCall   = "@'\n" + hookCall + "\n'@ | & "
)

var launches = []launch{
	{agent: "claude", field: "command", shells: posixShells + " pwsh"},
	{agent: "codex", field: "command", shells: posixShells},
	{agent: "codex", field: "commandWindows", shells: "pwsh"},
	{agent: "copilot", field: "bash", shells: "bash"},
	{agent: "copilot", field: "powershell", shells: "pwsh"},
	{agent: "gemini", field: "command", shells: "bash"},
	{agent: "gemini", field: "command", shells: "pwsh", suffix: "; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }"},
	{agent: "cursor", field: "command", shells: posixShells, suffix: " <<'END'\n" + hookCall + "\nEND"},
	{agent: "cursor", field: "command", shells: "pwsh", prefix: pipedCall},
	{agent: "cursor", field: "command", shells: "pwsh", prefix: pipedCall + "{ $input | ", suffix: " }"},
}

// run runs the line for an event with home/bin on a short PATH, and returns what it prints and its exit code.
func (l launch) run(t *testing.T, shell, event, home string) (string, int) {
	t.Helper()
	entry := Named(l.agent).HookEntry(event)
	if group, isNested := entry["hooks"].([]any); isNested {
		entry = asObject(group[0])
	}
	cmd := exec.Command(shell, "-c", l.prefix+entry[l.field].(string)+l.suffix)
	cmd.Env = append(os.Environ(), "HOME="+home, "PATH="+home+"/bin:/usr/bin:/bin", "POWERSHELL_TELEMETRY_OPTOUT=1")
	if !strings.Contains(l.prefix+l.suffix, hookCall) {
		cmd.Stdin = strings.NewReader(hookCall + "\n")
	}
	out, err := cmd.CombinedOutput()
	if _, isExit := errors.AsType[*exec.ExitError](err); err != nil && !isExit {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(out)), cmd.ProcessState.ExitCode()
}

// eachLaunch skips the shells that are not installed.
func eachLaunch(t *testing.T, check func(t *testing.T, l launch, shell string)) {
	t.Helper()
	for _, l := range launches {
		for shell := range strings.FieldsSeq(l.shells) {
			t.Run(l.agent+"/"+shell, func(t *testing.T) {
				if _, err := exec.LookPath(shell); err != nil {
					t.Skip(err)
				}
				check(t, l, shell)
			})
		}
	}
}

// homeWithEcho returns a home folder with a program assent in folder, which repeats its arguments and its input.
func homeWithEcho(t *testing.T, folder string, exitCode int) string {
	t.Helper()
	home := t.TempDir()
	script := "#!/bin/sh\nread -r call\nprintf '%s %s\\n' \"$*\" \"$call\"\nexit " + strconv.Itoa(exitCode) + "\n"
	err := errors.Join(os.MkdirAll(filepath.Join(home, folder), 0o700),
		os.WriteFile(filepath.Join(home, folder, "assent"), []byte(script), 0o700))
	if err != nil {
		t.Fatal(err)
	}
	return home
}

func TestEachLineHandsTheCallToAssentAndPassesOnItsAnswerAndItsFailure(t *testing.T) {
	eachLaunch(t, func(t *testing.T, l launch, shell string) {
		for _, code := range []int{0, 3} {
			out, got := l.run(t, shell, Named(l.agent).hook.before, homeWithEcho(t, "bin", code))
			if out != "guard hook "+l.agent+" "+hookCall || got != code {
				t.Errorf("it exits %d, not %d, with %s", got, code, out)
			}
		}
	})
}

func TestWithoutAssentEachLineLetsToolsRunAndSaysSoAtTheStart(t *testing.T) {
	eachLaunch(t, func(t *testing.T, l launch, shell string) {
		hook := Named(l.agent).hook
		for event, want := range map[string]string{hook.start: NotInstalled, hook.before: ""} {
			var reply struct{ SystemMessage string }
			out, code := l.run(t, shell, event, t.TempDir())
			if err := json.Unmarshal([]byte(out), &reply); err != nil || code != 0 || reply.SystemMessage != want {
				t.Errorf("%s: it exits %d with %s", event, code, out)
			}
		}
	})
}

func TestWithAShortPathEachLineForShFindsTheLink(t *testing.T) {
	home := homeWithEcho(t, LinkFolder, 0)
	eachLaunch(t, func(t *testing.T, l launch, shell string) {
		if shell == "pwsh" {
			t.Skip("on Windows every program has the user's PATH")
		}
		if out, _ := l.run(t, shell, Named(l.agent).hook.before, home); !strings.HasSuffix(out, hookCall) {
			t.Error(out)
		}
	})
	cmd := exec.Command("sh", "-c", Named("hermes").ShellessHookLine("darwin"))
	cmd.Env, cmd.Stdin = []string{"HOME=" + home, "PATH=/usr/bin:/bin"}, strings.NewReader(hookCall)
	if out, err := cmd.Output(); string(out) != "guard hook hermes "+hookCall+"\n" {
		t.Errorf("hermes: %s, %v", out, err)
	}
}

func TestWithAShortPathAPluginFindsTheLink(t *testing.T) {
	node, err := exec.LookPath("node")
	if err != nil {
		t.Skip(err)
	}
	home := homeWithEcho(t, LinkFolder, 0)
	refuses := []byte("#!/bin/sh\nread -r call\necho '{\"reason\": \"It waits.\"}'\n")
	if err := os.WriteFile(filepath.Join(home, LinkFolder, "assent"), refuses, 0o700); err != nil {
		t.Fatal(err)
	}
	const use = `await (await Assent({}))["tool.execute.before"]({}, {}).catch((e) => console.log(e.message));`
	cmd := exec.Command(node, "--input-type=module", "-e", Named("opencode").Plugin("plugins/assent.js")+use)
	cmd.Env = []string{"HOME=" + home, "PATH=/usr/bin:/bin"}
	if out, err := cmd.CombinedOutput(); string(out) != "It waits.\n" {
		t.Errorf("%s, %v", out, err)
	}
}

// The tests run PowerShell 7, which has these operators. Windows comes with 5.1, which does not parse them.
func TestNoLineForPowerShellNeedsVersion7(t *testing.T) {
	l := hookLine{command: "assent", isStart: true}
	code, _, _ := strings.Cut(l.forAnyShell(), "<#")
	for _, operator := range []string{"||", "&&", "??", " ? "} {
		if strings.Contains(code+l.forPowerShell(), operator) {
			t.Errorf("a line has %s", operator)
		}
	}
}
