package agents

import "strings"

// This file has the command lines that make an agent call assent's hook. They name no machine's paths, since a project
// shares them between systems. Without assent each lets every tool run.

// NotInstalled is the message for someone whose agent calls the hook, on a machine where assent is not set up.
const NotInstalled = "assent is not set up on this machine, so the files that steer this agent are not guarded. " +
	"Put the program assent on your PATH (go install ./cmd/assent, in its source), and run: assent guard install"

// LinkFolder is where `assent guard install` puts a link to assent, relative to the user's home folder. The hook looks
// there after PATH, because a program that is started from the Dock or as a service has a short PATH.
const LinkFolder = ".assent-guard/.git/assent/bin"

const extendsPath = `PATH="$PATH:$HOME/` + LinkFolder + `"; `

// HookCommand returns the command that answers the agent's hook. A line for sh always ends with it.
func (a *Agent) HookCommand() string { return "assent guard hook " + a.Name }

// ShellessHookLine returns the line for an agent that splits it into words itself, and has no project's settings.
// goos is the system, as [runtime.GOOS] names it.
func (a *Agent) ShellessHookLine(goos string) string {
	if goos == "windows" {
		return a.HookCommand()
	}
	return `sh -c '` + extendsPath + `exec "$@"' sh ` + a.HookCommand()
}

// IsFormerHookLine reports whether a command line is one that a314b83 wrote into a project's settings.
func (a *Agent) IsFormerHookLine(line string) bool {
	return strings.HasPrefix(line, "command -v assent >/dev/null || ") && strings.HasSuffix(line, "; "+a.HookCommand())
}

// A hookLine is the command line for one event, which can be written for each shell.
type hookLine struct {
	command string
	isStart bool // a conversation begins, so a missing assent is reported
}

// forSh returns the line for sh, bash and zsh.
func (l hookLine) forSh() string { return l.shCheck() + l.command }

// shCheck returns the statements for sh that find assent, or else answer in its place and exit.
func (l hookLine) shCheck() string {
	reply := "{}" // Cursor takes no output for a failure
	if l.isStart {
		reply = `{"systemMessage": "` + NotInstalled + `"}`
	}
	return extendsPath + "command -v assent >/dev/null || { echo '" + reply + "'; exit 0; }; "
}

// forPowerShell returns the line for PowerShell 5.1 and later.
func (l hookLine) forPowerShell() string { return l.inPowerShell(l.command) }

// inPowerShell returns statements that do run if assent is there, and exit with its code. They have no double quote.
func (l hookLine) inPowerShell(run string) string {
	reply := "'{}'"
	if l.isStart {
		reply = "ConvertTo-Json @{systemMessage = '" + NotInstalled + "'}"
	}
	return "if (-not (Get-Command assent -Type Application -ErrorAction Ignore)) { " + reply + "; exit 0 }; " +
		"trap { exit 1 }; " + run + "; exit $LASTEXITCODE"
}

// forAnyShell returns one line for both, for an agent that has a single command for all systems.
//
// To PowerShell "\" is a whole string, so it runs the statements that follow, and takes <# ... #> for a comment. To sh
// that string goes on to the next double quote, so it skips those statements. set is harmless in both.
//
// Neither end of the line is a comment, because Cursor joins the call to it: in sh as a here-document at the end, and
// in PowerShell as a pipe into the start, where set stores it in $call.
func (l hookLine) forAnyShell() string {
	powerShell := l.inPowerShell("if ($call) { $call | " + l.command + " } else { " + l.command + " }")
	return `set call -Description "\"; ` + powerShell + `; <#"; ` + l.shCheck() + `: \#>/dev/null; ` + l.command
}
