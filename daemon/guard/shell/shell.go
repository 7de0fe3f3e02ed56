// Package shell reads what a command line shows of itself before it runs: where it works, what it plainly writes, and
// what it has git do. All of that is only a hint. What a command really did is found by comparing the files afterwards.
package shell

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"assent/configs/agents"

	"mvdan.cc/sh/v3/syntax"
)

// A Command is what a command line shows. Its paths are absolute.
type Command struct {
	Calls []string `json:"calls,omitempty"` // each simple command, without its quotes
	Dirs  []string `json:"dirs,omitempty"`  // the folders that it changes to
	Git   []string `json:"git,omitempty"`   // the git subcommands that it runs

	Targets []string `json:"targets,omitempty"` // the files that it plainly writes or removes
	Paths   []string `json:"paths,omitempty"`   // those, and every other word that may name a file that it writes
	Code    []string `json:"code,omitempty"`    // the words that may have such a name inside, as a script or a glob has
	Moves   []Move   `json:"moves,omitempty"`

	MayWrite     bool `json:"may_write,omitempty"` // it may write text of its own, and not only what git has
	IsBackground bool `json:"background,omitempty"`

	Removed        []string `json:"-"` // those of the targets that it plainly removes
	OwnersCommand  string   `json:"-"` // a subcommand of assent that it runs, and that is the owner's alone
	GoesTooDeep    bool     `json:"-"` // it may write a steering file below [MaxDepth]
	NamesPrivate   bool     `json:"-"` // it names assent's private files
	MovesProposals bool     `json:"-"` // it has git move a branch such as proposal/1-x, or change assent's settings
}

// A Move is one file or folder that mv is given, and the path that it will have.
type Move struct {
	From string `json:"from"`
	To   string `json:"to"`
}

const (
	maxNesting = 3 // how many `sh -c` inside each other are read
	// MaxDepth is how many folders deep a path may be, for the guard to look there.
	MaxDepth = 100
)

// IsTooDeep reports whether a path is more than [MaxDepth] folders deep.
func IsTooDeep(name string) bool { return strings.Count(filepath.ToSlash(name), "/") > MaxDepth }

// A parser reads one command line.
type parser struct {
	Command
	absolute   func(dir, name string) string
	start, dir string // the working directory at first, and after the latest cd
	depth      int
}

// Parse reads a command line that starts in dir. absolute resolves a word against a working directory.
func Parse(line, dir string, absolute func(dir, name string) string) Command {
	p := &parser{absolute: absolute, start: dir, dir: dir}
	p.parse(line)
	if other := withSlashes(line); other != line { // it may have paths of Windows
		p.dir = dir
		p.parse(other)
	}
	for _, list := range []*[]string{&p.Dirs, &p.Targets, &p.Paths} {
		*list = slices.Compact(slices.Sorted(slices.Values(*list)))
	}
	return p.Command
}

func (p *parser) parse(line string) {
	if line == "" || p.depth > maxNesting {
		return
	}
	p.depth++
	defer func() { p.depth-- }()
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil { // the line may be for another shell, such as PowerShell
		p.parseLoosely(line)
		return
	}
	for node := range syntax.Preorder(file) {
		switch n := node.(type) {
		case *syntax.Stmt:
			p.IsBackground = p.IsBackground || n.Background
		case *syntax.CallExpr:
			words := make([]string, len(n.Args))
			for i, word := range n.Args {
				words[i] = unquote(word.Parts)
			}
			p.addCall(words)
		case *syntax.Redirect:
			p.addRedirect(n)
		}
	}
}

func (p *parser) addRedirect(r *syntax.Redirect) {
	target := unquote(r.Word.Parts)
	isStream := r.Op == syntax.DplOut && strings.Trim(target, "0123456789-") == ""
	p.notePrivate(target)
	if r.Hdoc != nil {
		p.Code = append(p.Code, unquote(r.Hdoc.Parts))
	} else if strings.Contains(r.Op.String(), ">") && !isStream {
		p.addOutput(target)
	}
}

// addOutput records the file to which a command's output goes.
func (p *parser) addOutput(target string) {
	if target != "/dev/null" && target != "$null" {
		p.addTargets(target)
	}
}

// unquote returns the text of a shell word without its quotes and backslashes. Variables are not expanded.
func unquote(parts []syntax.WordPart) string {
	var word strings.Builder
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			word.WriteString(strings.ReplaceAll(p.Value, `\`, ""))
		case *syntax.SglQuoted:
			word.WriteString(p.Value)
		case *syntax.DblQuoted:
			word.WriteString(unquote(p.Parts))
		case *syntax.ParamExp:
			if p.Param != nil {
				word.WriteString("$" + p.Param.Value)
			}
		}
	}
	return word.String()
}

// resolve returns the paths that a word may mean. A cd may have failed or been in a subshell, so there can be two.
func (p *parser) resolve(word string) []string {
	paths := slices.Compact([]string{p.absolute(p.dir, word), p.absolute(p.start, word)})
	if slices.ContainsFunc(paths, IsTooDeep) && agents.IsSteering(path.Base(word)) {
		p.GoesTooDeep = true
	}
	return slices.DeleteFunc(paths, IsTooDeep)
}

func (p *parser) changeDir(word string) {
	if dir := p.absolute(p.dir, word); IsTooDeep(dir) {
		p.GoesTooDeep = true
	} else {
		p.dir, p.Dirs = dir, append(p.Dirs, dir)
	}
}

func (p *parser) addPaths(words ...string) {
	for _, word := range words {
		if strings.ContainsAny(word, " \n'\"*$=(") {
			p.Code = append(p.Code, word)
		}
		if word != "" && !strings.HasPrefix(word, "-") && !strings.Contains(word, "\n") {
			p.Paths = append(p.Paths, p.resolve(word)...)
		}
	}
}

func (p *parser) addTargets(words ...string) {
	p.MayWrite = true
	p.addPaths(words...)
	for _, word := range words {
		p.Targets = append(p.Targets, p.resolve(word)...)
	}
}

func (p *parser) addRemoved(words ...string) {
	p.addTargets(words...)
	for _, word := range words {
		p.Removed = append(p.Removed, p.absolute(p.dir, word))
	}
}

func (p *parser) notePrivate(words ...string) {
	p.NamesPrivate = p.NamesPrivate || slices.ContainsFunc(words, func(word string) bool {
		return IsPrivate(word) && !strings.Contains(word, " ")
	})
}

// IsPrivate reports whether a path is in the guard's home, or among the private files of another.
func IsPrivate(name string) bool {
	name = strings.ToLower(strings.ReplaceAll(name, `\`, "/")) + "/"
	return strings.Contains(name, ".git/assent/") || strings.Contains(name, ".assent-guard/")
}

// RunsGit reports whether the command runs any of these git subcommands.
func (c Command) RunsGit(subcommands ...string) bool { return hasAny(c.Git, subcommands...) }

// HasWord reports whether any of the words is an argument in the command line.
func (c Command) HasWord(words ...string) bool {
	return slices.ContainsFunc(c.Calls, func(call string) bool { return hasAny(strings.Fields(call), words...) })
}

// OnlyReads reports whether the command can change no file in a work tree.
func (c Command) OnlyReads() bool { return !c.MayWrite && c.runsGitOnly(gitReads) }

// OnlyMovesGit reports whether the command runs git, and only to read, or to move between what git has.
func (c Command) OnlyMovesGit() bool {
	return len(c.Git) > 0 && c.runsGitOnly(slices.Concat(gitMoves, gitReads))
}

func (c Command) runsGitOnly(subcommands []string) bool {
	return !slices.ContainsFunc(c.Git, func(name string) bool { return !slices.Contains(subcommands, name) })
}

// IsGrantedBy reports whether a permission such as Bash(python3:*) names something that the command runs.
func (c Command) IsGrantedBy(permission string) bool {
	_, start, _ := strings.Cut(permission, "(")
	start = strings.TrimRight(start, ":* )")
	return start != "" && slices.ContainsFunc(c.Calls, func(call string) bool {
		return strings.HasPrefix(call+" ", start+" ")
	})
}

// Mentions reports whether the file's name occurs in a script or a pattern on the command line.
func (c Command) Mentions(file string) bool {
	return slices.ContainsFunc(c.Code, func(word string) bool { return strings.Contains(word, path.Base(file)) })
}

func hasAny(words []string, wanted ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}
