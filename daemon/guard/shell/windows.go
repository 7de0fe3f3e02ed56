package shell

import (
	"path"
	"slices"
	"strings"

	"assent/texts"
)

// This file reads what a line for PowerShell or cmd has, and one for sh does not. A call does not say which it is for.

// ProgramOf returns the name of the program that a word starts, such as git for C:/Git/cmd/Git.exe.
func ProgramOf(word string) string {
	return strings.TrimSuffix(strings.ToLower(path.Base(word)), ".exe")
}

// withSlashes turns each backslash that stands before a name into a slash. To sh it is an escape, and is dropped.
func withSlashes(line string) string {
	if !strings.Contains(line, `\`) {
		return line
	}
	return folderSeparator().ReplaceAllString(line, "/$1")
}

var (
	folderSeparator = texts.Pattern(`\\([\pL\d_.*])`)
	looseToken      = texts.Pattern(`'[^']*'|"[^"]*"|>+|[;|&(){}\n]|[^\s;|&(){}>'"]+`)
)

// parseLoosely reads a line that sh cannot parse. It knows only quotes, redirections and what separates commands.
func (p *parser) parseLoosely(line string) {
	p.MayWrite = true
	var words []string
	isTarget := false
	for _, token := range append(looseToken().FindAllString(line, -1), ";") {
		word := strings.Trim(token, `'"`)
		switch {
		case strings.IndexAny(token, ";|&(){}\n") == 0:
			if len(words) > 0 && !slices.Contains(readPrograms, words[0]) {
				p.addPaths(words[0]) // it may be a method's argument, as in [IO.File]::Delete('a')
			}
			p.addCall(words)
			words = nil
		case isTarget:
			p.notePrivate(word)
			p.addOutput(word)
		case token[0] != '>':
			words = append(words, word)
		}
		isTarget = token[0] == '>'
	}
}

// A cmdlet is a command of PowerShell's or cmd's that changes files or the working directory.
type cmdlet struct {
	names string // in lower case, with its aliases
	add   func(p *parser, paths []string)
}

var cmdlets = []cmdlet{
	{"set-content add-content ac clear-content clc out-file tee-object new-item ni", func(p *parser, paths []string) {
		p.addTargets(paths[0]) // any other is the content
	}},
	{"remove-item ri del erase rd", func(p *parser, paths []string) { p.addRemoved(paths...) }},
	{"copy-item cpi copy", func(p *parser, paths []string) { p.addCopy(paths, false) }},
	{"move-item mi move", func(p *parser, paths []string) { p.addCopy(paths, true) }},
	{"rename-item rni ren", func(p *parser, paths []string) {
		p.addCopy([]string{paths[0], path.Join(path.Dir(paths[0]), paths[len(paths)-1])}, true)
	}},
	{"set-location sl push-location chdir", func(p *parser, paths []string) { p.changeDir(paths[0]) }},
}

// addCmdlet records a call of one of the cmdlets, and reports whether it is one.
func (p *parser) addCmdlet(program string, arguments []string) bool {
	i := slices.IndexFunc(cmdlets, func(c cmdlet) bool { return slices.Contains(strings.Fields(c.names), program) })
	if i < 0 {
		return false
	}
	if paths := cmdletPaths(arguments); len(paths) > 0 {
		cmdlets[i].add(p, paths)
	} else {
		p.MayWrite = true // the paths come through a pipe
	}
	return true
}

// cmdletPaths returns the paths among a cmdlet's arguments: the named source, the unnamed ones, and the named target.
func cmdletPaths(arguments []string) []string {
	var sources, unnamed, targets []string
	parameter := ""
	for _, word := range arguments {
		switch {
		case strings.HasPrefix(word, "-"):
		case parameter == "-path", parameter == "-literalpath", parameter == "-filepath":
			sources = append(sources, word)
		case parameter == "-destination", parameter == "-newname", parameter == "-name":
			targets = append(targets, word)
		case !slices.Contains(otherParameters, parameter):
			unnamed = append(unnamed, strings.TrimSuffix(word, ","))
		}
		parameter = strings.ToLower(word)
	}
	return slices.Concat(sources, unnamed, targets)
}

// otherParameters take a value that is no path.
var otherParameters = strings.Fields(
	"-value -inputobject -encoding -itemtype -type -erroraction -filter -include -exclude -width -variable")
