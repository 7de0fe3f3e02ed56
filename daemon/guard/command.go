package guard

import (
	"path"
	"slices"
	"strings"

	"assent/daemon/guard/hooks"
	"assent/daemon/home"
	"assent/gitops/ledger"

	"mvdan.cc/sh/v3/syntax"
)

// A command is what can be learned from a shell command line before it runs. It is only a hint:
// what the command really did is found by comparing the files afterwards.
type command struct {
	words     []string // every argument; any of them may be a path
	calls     []string // each simple command, without its quotes
	dirs      []string // the arguments of cd and pushd
	git       []string // the git subcommands that it runs
	mayWrite  bool     // a part of it other than git may write a file
	forbidden string   // the reason to refuse it, or ""
}

func parseCommand(line string) *command {
	c := &command{}
	c.parse(line, 0)
	return c
}

func (c *command) parse(line string, depth int) {
	if line == "" || depth > 3 {
		return
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil { // the line may be for another shell, such as PowerShell
		c.mayWrite = true
		c.addCall(strings.Fields(line), depth+1)
		return
	}
	for node := range syntax.Preorder(file) {
		switch n := node.(type) {
		case *syntax.CallExpr:
			words := make([]string, len(n.Args))
			for i, word := range n.Args {
				words[i] = unquote(word.Parts)
			}
			c.addCall(words, depth)
		case *syntax.Redirect:
			target := unquote(n.Word.Parts)
			isStream := n.Op == syntax.DplOut && strings.Trim(target, "0123456789-") == ""
			if !isStream && target != "/dev/null" {
				c.addCall([]string{"cat", target}, depth)
				c.mayWrite = c.mayWrite || strings.Contains(n.Op.String(), ">")
			}
		}
	}
}

// unquote returns the text of a shell word without its quotes and backslashes. Variables are not expanded.
func unquote(parts []syntax.WordPart) (word string) {
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			word += strings.ReplaceAll(p.Value, `\`, "")
		case *syntax.SglQuoted:
			word += p.Value
		case *syntax.DblQuoted:
			word += unquote(p.Parts)
		case *syntax.ParamExp:
			if p.Param != nil {
				word += "$" + p.Param.Value
			}
		}
	}
	return word
}

var (
	// Programs that write no file.
	readPrograms = strings.Fields("cat head tail grep rg wc cut tr echo printf ls pwd test [ : true false sleep exit")
	// Programs that may write a file, but whose arguments are text and not commands to run.
	textPrograms = strings.Fields("sed gh")
	// assent's subcommands that an agent must not run. The others only read or propose.
	ownerCommands = strings.Fields("approve deny edit revert sign capture token guard init chat serve telegram")
	// git subcommands that change nothing.
	gitReads = strings.Fields(
		"log show diff status grep blame rev-parse rev-list cat-file ls-tree ls-files ls-remote show-ref merge-base")
	// git subcommands whose arguments are files and messages, even if they look like branch names.
	gitFileCommands = strings.Fields("add rm mv commit")
	// git subcommands whose changes to files never count as the agent's edits.
	gitMoves = strings.Fields("pull fetch stash merge rebase switch")
)

// addCall records one simple command: a program and its arguments. depth counts the enclosing `sh -c` calls.
func (c *command) addCall(words []string, depth int) {
	if len(words) == 0 {
		return
	}
	c.words, c.calls = append(c.words, words[1:]...), append(c.calls, strings.Join(words, " "))
	switch program := path.Base(words[0]); {
	case (program == "cd" || program == "pushd") && len(words) > 1:
		c.dirs = append(c.dirs, words[len(words)-1])
	case program == "git":
		c.addGitCall(words[1:])
	case slices.Contains(readPrograms, words[0]): // but not ./scripts/test
	case slices.Contains(textPrograms, program):
		c.mayWrite = true
	default: // the program may run its arguments, as sudo and sh do
		c.mayWrite = true
		for i, word := range words {
			switch base := path.Base(word); {
			case base == "assent":
				c.addAssentCall(words[i+1:])
			case base == "git":
				c.addGitCall(words[i+1:])
			case i > 0 && (program == "eval" ||
				strings.HasPrefix(words[i-1], "-") && strings.HasSuffix(words[i-1], "c")):
				c.parse(word, depth+1)
			}
		}
	}
	isPrivate := func(word string) bool { return strings.Contains(word, ".git/assent") && !strings.Contains(word, " ") }
	if slices.ContainsFunc(words, isPrivate) {
		c.forbidden = privateFiles
	}
}

// subcommandOf returns the first word that is neither a flag nor a flag's value.
func subcommandOf(words []string, takesValue func(flag string) bool) string {
	for i, word := range words {
		if !strings.HasPrefix(word, "-") && (i == 0 || !takesValue(words[i-1])) {
			return word
		}
	}
	return ""
}

func hasAny(words []string, wanted ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}

const goOn = " Tell them what waits, and go on with your work."

func (c *command) addAssentCall(words []string) {
	// Before the subcommand, assent reads the word after any flag as that flag's value.
	subcommand := subcommandOf(words, func(flag string) bool {
		return strings.HasPrefix(flag, "-") && !strings.Contains(flag, "=")
	})
	if slices.Contains(ownerCommands, subcommand) && !hasAny(words, "--help", "-h") {
		c.forbidden = "`assent " + subcommand + "` is the owner's alone, so this command was not run." + goOn
	}
}

func (c *command) addGitCall(words []string) {
	subcommand := subcommandOf(words, func(flag string) bool {
		return slices.Contains([]string{"-C", "-c", "--git-dir", "--work-tree"}, flag)
	})
	c.git = append(c.git, subcommand)
	hasPart := func(part string) bool { return strings.Contains(strings.Join(words, " "), part) }
	switch {
	case slices.Contains(gitReads, subcommand):
		c.mayWrite = c.mayWrite || hasPart("--output")
	case slices.Contains(gitFileCommands, subcommand):
	case subcommand == "config":
		key := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(word, "assent.") })
		if hasValue := key < len(words)-1; key >= 0 && !hasPart("--get") && (hasValue || hasPart("unset")) {
			c.forbidden = "assent's settings in git are the owner's alone, so this command was not run." + goOn
		}
	case slices.ContainsFunc(words, storesAssentsBranch),
		subcommand != "fetch" && slices.ContainsFunc(words, isAssentsBranch):
		c.forbidden = "assent takes every branch under " + home.ProposalBranches + "/ for a proposal: " +
			"merging it approves it, and deleting it denies it. So give a branch of your own another name. " +
			"Those branches and " + ledger.Branch + " are the owner's alone, so this command was not run." + goOn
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

// runsGit reports whether the command runs any of these git subcommands.
func (c *command) runsGit(subcommands ...string) bool { return hasAny(c.git, subcommands...) }

// gitOnlyMoves reports whether the command runs git, and only with subcommands in gitMoves and gitReads.
func (c *command) gitOnlyMoves() bool {
	return len(c.git) > 0 && len(without(c.git, slices.Concat(gitMoves, gitReads))) == 0
}

// isGrantedBy reports whether a permission such as Bash(python3:*) names something that the command runs.
func (c *command) isGrantedBy(permission string) bool {
	_, start, _ := strings.Cut(permission, "(")
	start = strings.TrimRight(start, ":* )")
	return start != "" && slices.ContainsFunc(c.calls, func(call string) bool {
		return strings.HasPrefix(call+" ", start+" ")
	})
}

// maxWords is how many arguments are examined as paths, so that a long command line stays cheap.
const maxWords = 50

// outsidePaths returns, as absolute paths, the arguments that may point into another work tree.
func (c *command) outsidePaths(dir string) (paths []string) {
	for _, word := range c.words[:min(len(c.words), maxWords)] {
		if strings.IndexAny(word, "/~") == 0 || strings.HasPrefix(word, "$HOME") || strings.HasPrefix(word, "..") ||
			slices.Contains(c.dirs, word) {
			paths = append(paths, hooks.Absolute(dir, word))
		}
	}
	return paths
}
