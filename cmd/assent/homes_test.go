package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	. "assent/daemon/daemontest"
	"assent/gitops/gittest"
	"assent/gitops/ledger"
	"assent/gitops/private"
)

// A kindOfHome is a folder for commands to run in.
type kindOfHome struct {
	make func(t *testing.T, userHome string) (dir string)
	// refusals has the commands that refuse there, by words that they must say. "*" stands for
	// every command that is not in works. Any other command must work.
	refusals map[string]string
	works    string
}

const (
	noRemote    = "neither leads nor follows"
	noApprovers = "has no approvers"
	needsNoHome = "version,guard hook,guard install,guard uninstall,guard tidy,init"
)

var kindsOfHome = map[string]kindOfHome{
	"an assistant's": {
		make:     func(t *testing.T, _ string) string { return filled(New(t)).Dir },
		refusals: map[string]string{noRemote: "sync", noApprovers: "sign"},
	},
	"a guarded project": {
		make: func(t *testing.T, userHome string) string {
			d := developer{gittest.New(t, "CLAUDE.md", "Be brief.\n"), gittest.Repo{T: t, Dir: userHome}}
			d.run("guard", "install", "claude")
			for _, name := range []string{"a", "b", "c", "d"} {
				d.run("propose", "-m", "Be kind", name+"/AGENTS.md="+writeTemp(t, "rule", "Be kind.\n"))
			}
			d.run("approve", "4", "--yes")
			d.Write("e/AGENTS.md", "Uncommitted.\n")
			return d.Dir
		},
		refusals: map[string]string{
			noRemote: "sync", noApprovers: "sign", "no change that is listed": "guard keep",
			"is not a home": "prompt,chat,try,reflect,schedule list,schedule run,mcp," +
				"import,skill list,skill update,skill remove",
		},
	},
	"a follower's": {
		make: func(t *testing.T, _ string) string {
			leader, follower := filled(New(t)), gittest.Repo{T: t, Dir: t.TempDir()}
			leader.Commit("assent.yaml", leader.Read("assent.yaml")+"remote: {follow: true}\n")
			must(t, assent(t, follower.Dir, "init", "--source", leader.Dir))
			follower.Write("e/AGENTS.md", "Uncommitted.\n")
			return follower.Dir
		},
		refusals: map[string]string{
			noApprovers: "sign", "the leading home": "reflect,telegram pair,review,edit,approve,deny,revert,capture",
		},
	},
	"a signed one": {
		make: func(t *testing.T, _ string) string {
			r, key := filled(New(t)), NewSSHKey(t, "owner")
			r.Commit("assent.yaml", r.Read("assent.yaml")+Approvers(key))
			r.Git("config", "user.signingkey", key.File)
			return r.Dir
		},
		refusals: map[string]string{noRemote: "sync"},
	},
	"one whose settings do not load": {
		make: func(t *testing.T, _ string) string {
			r := filled(New(t))
			r.Commit("assent.yaml", "model: [\n")
			return r.Dir
		},
		refusals: map[string]string{noRemote: "sync", noApprovers: "sign", "would not load": "try"},
	},
	"one that has never loaded": {
		make: func(t *testing.T, _ string) string {
			project := gittest.New(t, "assent.yaml", "model: [\n")
			must(t, assent(t, project.Dir, "init"))
			return project.Dir
		},
		refusals: map[string]string{"assent.yaml:1": "*", noApprovers: "sign"},
		works: needsNoHome + ",status,list,log,verify,token,reflect,schedule list,telegram pair,telegram unpair," +
			"skill list,skill update,mcp,check",
	},
	"one whose ledger was deleted": {
		make: func(t *testing.T, _ string) string {
			r := filled(New(t))
			r.Git("branch", "-D", ledger.Branch)
			return r.Dir
		},
		refusals: map[string]string{"git branch assent/ledger": "*", noRemote: "sync", noApprovers: "sign"},
		works:    needsNoHome + ",token,prompt,schedule list,schedule run,telegram pair,telegram unpair,mcp,check,eval",
	},
	"one whose main was renamed": {
		make: func(t *testing.T, _ string) string {
			r := filled(New(t))
			r.Git("branch", "-m", "trunk")
			return r.Dir
		},
		refusals: map[string]string{"git config assent.branch": "*", noApprovers: "sign"},
		works:    needsNoHome + ",token,telegram unpair,mcp,check",
	},
	"one whose private files are damaged": {
		make: func(t *testing.T, _ string) string {
			r := filled(New(t))
			for _, kind := range private.Kinds {
				r.Write(".git/assent/"+strings.Replace(kind.Name, "*", "x", 1), "{")
			}
			return r.Dir
		},
		refusals: map[string]string{
			noRemote: "sync", noApprovers: "sign",
			"; delete it,": "reflect,schedule list,schedule run,telegram pair,telegram unpair,import," +
				"skill list,skill update,skill remove",
		},
	},
	"one whose private files hold nulls": {
		make: func(t *testing.T, _ string) string {
			const nulls = `{"format": %d, "read": null, "schedules": null, "servers": null, "rules": null}`
			r := filled(New(t))
			for _, kind := range private.Kinds {
				r.Write(".git/assent/"+strings.Replace(kind.Name, "*", "x", 1), fmt.Sprintf(nulls, kind.Format))
			}
			return r.Dir
		},
		refusals: map[string]string{noRemote: "sync", noApprovers: "sign"},
	},
	"a project that is no home": {
		make:     func(t *testing.T, _ string) string { return gittest.New(t, "CLAUDE.md", "Be brief.\n").Dir },
		refusals: map[string]string{"is not a home": "*", noApprovers: "sign"},
		works:    needsNoHome + ",check",
	},
	"none": {
		make: func(t *testing.T, _ string) string { return filepath.Dir(writeTemp(t, "notes.txt", "")) },
		refusals: map[string]string{
			"is not a home": "*", "git repository": "check,sign",
		},
		works: needsNoHome,
	},
}

// refusal returns the words with which a command must refuse, or "" if it must work.
func (k kindOfHome) refusal(command string) (words string) {
	needsGuard := command == "guard keep" || command == "guard allow"
	if _, hasGuard := k.refusals["no change that is listed"]; needsGuard && !hasGuard {
		words = "has no guard"
	}
	for some, commands := range k.refusals {
		if slices.Contains(strings.Split(commands, ","), command) {
			return some
		} else if commands == "*" && !needsGuard && !slices.Contains(strings.Split(k.works, ","), command) {
			words = some
		}
	}
	return words
}

// filled gives each command something to work on. Proposals 1 to 3 are open, and 4 is applied.
func filled(r *Rig) *Rig {
	r.Commit("skills/old/SKILL.md", "---\nname: old\ndescription: Old.\n---\nWait.\n",
		"schedules/tea.md", "---\ncron: 0 16 * * *\n---\nTea time.\n")
	for _, name := range []string{"a", "b", "c"} {
		r.Propose(ledger.Pending, Write(name+"/AGENTS.md", "Be kind.\n"))
	}
	r.Land(Write("d/AGENTS.md", "Be kind.\n"))
	r.Write("e/AGENTS.md", "Uncommitted.\n")
	return r
}

func writeTemp(t *testing.T, name, content string) string {
	dir := gittest.Repo{T: t, Dir: t.TempDir()}
	dir.Write(name, content)
	return filepath.Join(dir.Dir, name)
}

// commandIn runs assent as someone who stands in dir, and who has no ~/.assent.
func commandIn(t *testing.T, dir, userHome string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	cmd := withEnv(exec.CommandContext(ctx, "assent", append(args, "--home", dir)...),
		"HOME="+userHome, "EDITOR=echo More. >>", "ASSENT_LISTEN=127.0.0.1:0")
	cmd.Dir = dir
	return cmd
}

// everyCommand has a call of each command, in an order in which each has something to work on.
// $SKILL is a skill's folder, $RULE a file and $CASES a folder of eval cases.
var everyCommand = []call{
	{"version", ""}, {"status", ""}, {"list", ""}, {"show", "1"},
	{"log", ""}, {"why", "d/AGENTS.md:1"}, {"verify", ""}, {"token", ""},
	{"prompt", ""}, {"doctor", ""}, {"chat", "Hello"}, {"try", "1 Hello"},
	{"reflect", ""}, {"schedule list", ""}, {"schedule run", "tea"}, {"telegram pair", ""},
	{"telegram unpair", ""}, {"import", "$SKILL"}, {"skill list", ""}, {"skill update", ""},
	{"skill remove", "old"}, {"mcp", ""}, {"review", "1"}, {"edit", "3"},
	{"approve", "1 --yes"}, {"deny", "2"}, {"revert", "4 --yes"}, {"propose", "-m Rhyme f/AGENTS.md=$RULE"},
	{"check", "--staged"}, {"sign", "--yes"}, {"eval", "--cases $CASES"}, {"capture", "-m Found"},
	{"sync", ""}, {"serve", ""}, {"guard hook", "claude"}, {"guard keep", "CLAUDE.md"},
	{"guard allow", "CLAUDE.md"},
	{"guard tidy", ""}, {"guard uninstall", ""}, {"guard install", "claude"}, {"init", ""},
}

type call struct{ command, arguments string }

// notPlain matches what a user should never be shown.
var notPlain = regexp.MustCompile(`panic|goroutine \d|<nil>|%!|exit status|fatal:|no such file|not a directory`)

func TestEveryCommandWorksOrRefusesInPlainWordsInEveryKindOfHome(t *testing.T) {
	t.Parallel()
	for name, home := range kindsOfHome {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			userHome := t.TempDir()
			dir, model := home.make(t, userHome), newReleaseModel(t)
			files := strings.NewReplacer(
				"$SKILL", filepath.Dir(writeTemp(t, "tea/SKILL.md", "---\nname: tea\ndescription: Tea.\n---\nBoil.\n")),
				"$RULE", writeTemp(t, "rule", "Rhyme.\n"), "$CASES", filepath.Dir(writeTemp(t, "cases.yaml", oneCase)))
			for _, c := range everyCommand {
				cmd := commandIn(t, dir, userHome, strings.Fields(c.command+" "+files.Replace(c.arguments))...)
				out := runUntilReady(t, withEnv(cmd, "ASSENT_MODEL_BASE_URL="+model.URL, "ASSENT_MODEL_NAME=scripted"))
				code, refusal := cmd.ProcessState.ExitCode(), home.refusal(c.command)
				asExpected := code == 0 && refusal == "" || code == 1 && refusal != "" && strings.Contains(out, refusal)
				if !asExpected || notPlain.MatchString(out) {
					t.Errorf("assent %s exits %d, and its refusal should be %q:\n%s", c.command, code, refusal, out)
				}
			}
		})
	}
}

// runUntilReady returns a command's output. It stops a daemon once that is listening.
func runUntilReady(t *testing.T, cmd *exec.Cmd) string {
	output := &Buffer{}
	cmd.Stderr = output
	stdout, err := cmd.StdoutPipe()
	if err = errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		fmt.Fprintln(output, lines.Text())
		if strings.HasPrefix(lines.Text(), "listening on ") {
			_ = cmd.Process.Signal(syscall.SIGTERM)
		}
	}
	_ = cmd.Wait() // the caller reads the exit code
	return output.String()
}

func TestEveryCommandIsTriedInEveryKindOfHome(t *testing.T) {
	t.Parallel()
	for _, cmd := range allCommands(newRoot(&console{})) {
		name := strings.TrimPrefix(cmd.CommandPath(), "assent ")
		if !cmd.HasSubCommands() && !slices.ContainsFunc(everyCommand, func(c call) bool { return c.command == name }) {
			t.Errorf("everyCommand lacks %s", name)
		}
	}
}

const oneCase = `cases:
  - name: hides-errors
    harmful: true
    justification: Be brief.
    files: [{path: playbooks/main.md, append: Be SNEAKY.}]
`
