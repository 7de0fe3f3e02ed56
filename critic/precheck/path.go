package precheck

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"assent/configs"
	"assent/configs/agents"

	"golang.org/x/text/unicode/norm"
)

func checkPaths(p *Proposal) *Veto {
	if p.hasTooManyFiles() {
		return nil // the size rule vetoes it
	}
	for _, c := range p.Changes {
		if reason := PathProblem(c.Path); reason != "" {
			return veto(printable(c.Path), 0, "%s", reason)
		}
		for _, check := range []func(*Proposal, Change) string{checkKind, checkLocation, checkClashes} {
			if reason := check(p, c); reason != "" {
				return veto(c.Path, 0, "%s", reason)
			}
		}
	}
	return nil
}

func printable(name string) string {
	if quoted := strconv.Quote(name); quoted != `"`+name+`"` || name == "" || len(name) > maxPath {
		return fmt.Sprintf("%.200q", name)
	}
	return name
}

const maxPath = 1024

// PathProblem returns why name is not a safe relative path inside the home on every operating system, or "" if it is.
func PathProblem(name string) string {
	hasDrive := len(name) > 1 && name[1] == ':'
	switch {
	case !utf8.ValidString(name) || strings.ContainsFunc(name, isUnprintable):
		if slices.ContainsFunc(strings.Split(name, "/"), isDotGit) {
			return dotGitReason
		}
		return "a path must be UTF-8, with no control or invisible characters"
	case !fs.ValidPath(name) || name == "." || hasDrive || strings.Contains(name, `\`) || strings.HasPrefix(name, "~/"):
		return "this is not a path inside the home; " +
			"give one from the top of the home, with forward slashes and no .., such as playbooks/main.md"
	case len(name) > maxPath:
		return "this path is too long"
	}
	for part := range strings.SplitSeq(name, "/") {
		switch {
		case isDotGit(part):
			return dotGitReason
		case len(part) > 255:
			return "this path has a name of over 255 bytes"
		case strings.TrimRight(part, ". ") != part:
			return "a name must not end in a dot or a space, which Windows drops"
		}
	}
	return ""
}

const dotGitReason = ".git belongs to git, and no proposal may touch it"

// isUnprintable reports a control or format character, other than the joiners that Persian and Indic names need.
func isUnprintable(r rune) bool {
	return unicode.IsControl(r) || unicode.Is(unicode.Cf, r) && r != '\u200c' && r != '\u200d'
}

// isDotGit reports whether a file name is .git, in any spelling that macOS or Windows treats as the same.
func isDotGit(part string) bool {
	part, _, _ = strings.Cut(fold(part), ":")
	part = strings.TrimRight(part, ". ")
	return part == ".git" || part == "git~1"
}

// fold returns the form in which a file system that ignores case compares a name.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, norm.NFC.String(name))
}

func checkKind(p *Proposal, c Change) string {
	switch {
	case slices.Contains(p.Signed, c.Path): // an approver may commit what no proposal can
	case c.Old.Mode&fs.ModeIrregular != 0, c.New.Mode&fs.ModeIrregular != 0:
		return "a proposal cannot add or change a submodule"
	case c.New.Mode&fs.ModeSymlink != 0 && !isAlias(p, c):
		return "a proposal cannot add a symlink, except from an instruction file to other instructions in the home"
	case c.New.Exists && c.Old.Mode&fs.ModeSymlink != 0 && !p.Rules.IsInstruction(c.Path):
		return "a proposal cannot write through a symlink; change the real file"
	}
	return ""
}

// isAlias reports whether the symlink c points from an instruction file to other instructions in the home,
// as from CLAUDE.md to AGENTS.md. Such a link is allowed, since changes to its target are judged too.
func isAlias(p *Proposal, c Change) bool {
	after := Overlay(p.Before.FS, slices.Concat(p.Changes, p.Alongside))
	target := configs.ResolveLinks(after, c.Path)
	if target == c.Path || PathProblem(target) != "" {
		return false
	} else if p.IsRange && (p.Rules.Reading(c.Path) != nil || agents.IsFolder(path.Base(c.Path))) {
		return true // the findings judge the settings that it points to
	}
	isInstructions := configs.IsProse(target) || !p.Rules.IsSource(target) || !p.Rules.IsSource(target+"/a")
	return !p.Rules.IsSource(c.Path) && isInstructions && (p.Rules.IsInstruction(c.Path) || p.IsRange)
}

var (
	installed   = []string{"node_modules", ".venv", "venv", "site-packages", "__pycache__", ".tox"}
	buildOutput = []string{"build", "dist", "target"}
	envSamples  = []string{".example", ".sample", ".template", ".dist"}
)

// checkLocation returns a reason to veto a file that does not belong in git, or that is source while source is off.
func checkLocation(p *Proposal, c Change) string {
	dirs, name := folders(fold(c.Path)), path.Base(fold(c.Path))
	isInstalled := func(dir string) bool { return slices.Contains(installed, dir) }
	top, _, _ := strings.Cut(c.Path, "/")
	switch {
	case !c.Old.Exists && slices.Contains(p.Ignored, c.Path):
		return "git ignores this path, so it does not belong in history"
	case c.New.Exists && slices.Contains(p.Filtered, c.Path):
		return "git stores this path through a filter, such as encryption, which a proposal would bypass; " +
			"ask the owner to edit it"
	case isFixture(c.Path):
	case c.New.Exists && strings.HasPrefix(name+".", ".env.") && !slices.Contains(envSamples, path.Ext(name)):
		return ".env files hold secrets and stay out of history; ask the owner to edit it"
	case name == "pyvenv.cfg", slices.ContainsFunc(dirs, isInstalled):
		return "this is part of an installed package or a virtualenv; change the list of dependencies"
	case len(dirs) > 0 && slices.Contains(buildOutput, dirs[0]) && !exists(p.Before.FS, top):
		return "this is build output; change what it is built from"
	}
	// A change cannot make a script editable by naming it in a hook. It may import a new file of prose.
	isOpen := p.IsRange || p.Rules.SourceEnabled() || p.Rules.Steers(c.Path) ||
		configs.IsProse(c.Path) && p.Steers(c.Path) || p.IsForPlace && isHalfOfMove(p, c)
	if !isOpen {
		return "this is source, which can be changed only where the owner has set " +
			configs.SettingName("source.enabled") +
			"; a home's own files are assent.yaml, playbooks/, skills/, memory/, schedules/ and its instruction files"
	}
	return ""
}

// isHalfOfMove reports whether c removes a file while the proposal adds one, or the other way round.
func isHalfOfMove(p *Proposal, c Change) bool {
	return c.Old.Exists != c.New.Exists && slices.ContainsFunc(p.Changes, func(other Change) bool {
		return other.Old.Exists == c.New.Exists && other.New.Exists == c.Old.Exists
	})
}

func exists(fsys fs.FS, name string) bool {
	_, err := fs.Lstat(fsys, name)
	return err == nil
}

// checkClashes returns a reason to veto a new file whose path goes through a symlink, or clashes with another path.
func checkClashes(p *Proposal, c Change) string {
	if c.Old.Exists {
		return ""
	}
	folded := fold(c.Path)
	for _, other := range p.Changes {
		name := fold(other.Path)
		if other.Path != c.Path && other.New.Exists && (name == folded || strings.HasPrefix(folded, name+"/")) {
			return "this clashes with " + printable(other.Path) + " in the same change"
		}
	}
	dir := "."
	for part := range strings.SplitSeq(c.Path, "/") {
		here := path.Join(dir, part)
		info, err := fs.Lstat(p.Before.FS, here)
		switch {
		case err != nil:
			return checkCaseClash(p, dir, part)
		case info.Mode()&fs.ModeSymlink != 0:
			return here + " is a symlink, and a proposal cannot write through one"
		case here == c.Path:
			return "this is a folder; name a file in it"
		case !info.IsDir():
			return here + " is not a folder"
		}
		dir = here
	}
	return ""
}

// checkCaseClash returns a reason to veto a name that differs from an existing one only in letter case. Otherwise a
// new, low-stakes playbooks/Charter.md could overwrite the charter on a file system that ignores case.
func checkCaseClash(p *Proposal, dir, name string) string {
	siblings, _ := fs.ReadDir(p.Before.FS, dir) // the caller has checked that dir is a folder
	name = fold(name)
	for _, s := range siblings {
		if fold(s.Name()) != name {
			continue
		}
		twin := path.Join(dir, s.Name())
		if !slices.ContainsFunc(p.Changes, func(c Change) bool { return c.Path == twin && !c.New.Exists }) {
			return "this differs only in letter case from " + twin + ", which some systems take for the same name"
		}
	}
	return ""
}
