package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assent/daemon/home"
	"assent/gitops/ledger"
	"assent/texts"
)

// OwnersCommands lists assent's subcommands that an agent must not run. The others only read or propose.
var OwnersCommands = strings.Fields("approve deny edit revert sign capture token guard init chat serve telegram")

var (
	// Programs that write no file.
	readPrograms = strings.Fields(
		"cat head tail grep rg wc cut tr echo printf ls pwd test [ : true false sleep exit diff df du " +
			"get-content get-childitem get-location select-string test-path write-output write-host")
	// Programs that write each file that they are given.
	writePrograms = strings.Fields("tee truncate")
	// Programs that leave another running.
	detachPrograms = strings.Fields("nohup setsid start-process start-job")
	// git subcommands that change nothing.
	gitReads = strings.Fields(
		"log show diff status grep blame rev-parse rev-list cat-file ls-tree ls-files ls-remote show-ref merge-base")
	// git subcommands whose changes to files never count as the agent's edits.
	gitMoves = strings.Fields("pull fetch stash merge rebase switch cherry-pick revert reset")
)

// addCall records one simple command: a program and its arguments.
func (p *parser) addCall(words []string) {
	if len(words) == 0 {
		return
	}
	p.Calls = append(p.Calls, strings.Join(words, " "))
	program, arguments := ProgramOf(words[0]), words[1:]
	if program != "echo" && program != "printf" { // whose words are only text
		p.notePrivate(words...)
	}
	if p.addCmdlet(program, arguments) {
		return
	}
	switch {
	case (program == "cd" || program == "pushd") && len(arguments) > 0:
		p.changeDir(arguments[len(arguments)-1])
	case program == "git":
		p.addGit(arguments)
	case slices.Contains(readPrograms, strings.ToLower(words[0])): // but not ./scripts/test
	case slices.Contains(writePrograms, program):
		p.addTargets(operands(arguments)...)
	case program == "rm":
		p.addRemoved(operands(arguments)...)
	case program == "mv", program == "cp":
		p.addCopy(operands(arguments), program == "mv")
	case program == "chmod":
		p.addTargets(slices.DeleteFunc(operands(arguments), fileMode().MatchString)...)
	case (program == "sed" || program == "perl") && slices.ContainsFunc(arguments, isInPlaceFlag):
		p.addTargets(slices.DeleteFunc(operands(arguments), sedScript().MatchString)...)
	case program == "sed", program == "gh": // their arguments are text, and not commands to run
		p.MayWrite = true
	default:
		p.addUnknown(program, words)
	}
}

var (
	sedScript    = texts.Pattern(`^[sy][/|#,].*[/|#,]|^$`)
	inPlaceFlags = texts.Pattern(`^-[0-9Eanlprsuwz]*i`) // but not perl's -Mstrict or -Ilib
	fileMode     = texts.Pattern(`^(?:[0-7]+|[ugoa]*[-+=][-+=,rwxXstugoa]*)$`)
)

func isInPlaceFlag(word string) bool {
	return strings.HasPrefix(word, "--in-place") || inPlaceFlags().MatchString(word)
}

func operands(arguments []string) []string {
	return slices.DeleteFunc(slices.Clone(arguments), func(word string) bool { return strings.HasPrefix(word, "-") })
}

// addUnknown records a program that may write anything, and may run its arguments, as sudo and sh do.
func (p *parser) addUnknown(program string, words []string) {
	p.MayWrite = true
	p.IsBackground = p.IsBackground || slices.Contains(detachPrograms, program)
	p.addPaths(words[1:]...)
	for i, word := range words {
		switch base := ProgramOf(word); {
		case base == "assent":
			p.addAssent(words[i+1:])
		case base == "git":
			p.addGit(words[i+1:])
			return
		case i == 0:
		case slices.Contains(windowsShells, program) && slices.Contains(commandFlags, strings.ToLower(words[i-1])):
			p.parse(strings.Join(words[i:], " "))
			return
		case slices.Contains(evalPrograms, program),
			strings.HasPrefix(words[i-1], "-") && strings.HasSuffix(words[i-1], "c"):
			p.parse(word)
		}
	}
}

var (
	evalPrograms = strings.Fields("eval iex invoke-expression")
	// These shells run all that follows one of the flags. Git Bash needs //c for /c.
	windowsShells, commandFlags = strings.Fields("powershell pwsh cmd"), strings.Fields("-command -c /c //c")
)

// addCopy records cp or mv. It looks at the disk, since the last operand means another path if it is a folder.
func (p *parser) addCopy(operands []string, isMove bool) {
	p.MayWrite = true
	if len(operands) < 2 {
		return
	}
	last := len(operands) - 1
	p.addTargets(operands[last])
	to := p.absolute(p.dir, operands[last])
	info, err := os.Stat(to)
	isFolder := err == nil && info.IsDir() || strings.HasSuffix(operands[last], "/") || last > 1
	for _, word := range operands[:last] {
		sources, _ := filepath.Glob(p.absolute(p.dir, word)) // a bad pattern matches nothing
		for _, from := range sources {
			move := Move{from, to}
			if isFolder {
				move.To = filepath.Join(to, filepath.Base(from))
			}
			p.addTargets(move.To)
			if isMove {
				p.addTargets(from)
				p.Moves = append(p.Moves, move)
			}
		}
	}
}

// subcommandOf returns the position of the first word that is neither a flag nor a flag's value, or -1.
func subcommandOf(words []string, takesValue func(flag string) bool) int {
	for i, word := range words {
		if !strings.HasPrefix(word, "-") && (i == 0 || !takesValue(words[i-1])) {
			return i
		}
	}
	return -1
}

func (p *parser) addAssent(words []string) {
	// Before the subcommand, assent reads the word after any flag as that flag's value.
	at := subcommandOf(words, func(flag string) bool {
		return strings.HasPrefix(flag, "-") && !strings.Contains(flag, "=")
	})
	if at >= 0 && slices.Contains(OwnersCommands, words[at]) && !hasAny(words, "--help", "-h") {
		p.OwnersCommand = words[at]
	}
}

func (p *parser) addGit(words []string) {
	at := subcommandOf(words, func(flag string) bool {
		return slices.Contains([]string{"-C", "-c", "--git-dir", "--work-tree"}, flag)
	})
	if at < 0 {
		return
	}
	if flag := slices.Index(words[:at], "-C"); flag >= 0 {
		defer func(dir string) { p.dir = dir }(p.dir)
		p.changeDir(words[flag+1])
	}
	subcommand, arguments := words[at], words[at+1:]
	p.Git = append(p.Git, subcommand)
	hasPart := func(part string) bool { return strings.Contains(strings.Join(arguments, " "), part) }
	switch {
	case slices.Contains(gitReads, subcommand):
		p.MayWrite = p.MayWrite || hasPart("--output")
	case subcommand == "add", subcommand == "commit": // their arguments may look like branches' names
	case subcommand == "mv":
		p.addCopy(operands(arguments), true)
	case subcommand == "rm" && !hasPart("--cached"):
		p.addRemoved(operands(arguments)...)
	case subcommand == "apply", subcommand == "am", subcommand == "restore", slices.Index(arguments, "--") > 0:
		p.MayWrite = true
	case subcommand == "config":
		key := slices.IndexFunc(arguments, func(word string) bool { return strings.HasPrefix(word, "assent.") })
		hasValue := key < len(arguments)-1
		p.MovesProposals = p.MovesProposals || key >= 0 && !hasPart("--get") && (hasValue || hasPart("unset"))
	case slices.ContainsFunc(arguments, storesAssentsBranch),
		subcommand != "fetch" && slices.ContainsFunc(arguments, isAssentsBranch):
		p.MovesProposals = true
	}
}

func isAssentsBranch(word string) bool {
	word = strings.TrimPrefix(strings.TrimPrefix(word, "+"), "refs/heads/")
	number, isProposal := strings.CutPrefix(word, home.ProposalBranches+"/")
	return isProposal && strings.IndexAny(number, "0123456789") == 0 || word == ledger.Branch
}

// storesAssentsBranch reports whether a refspec SRC:DST has a proposal branch or the ledger on either side.
func storesAssentsBranch(refspec string) bool {
	from, to, isStored := strings.Cut(refspec, ":")
	return isStored && (isAssentsBranch(from) || isAssentsBranch(to))
}
