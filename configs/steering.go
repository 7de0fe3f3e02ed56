package configs

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"assent/configs/agents"
)

// Steers reports whether a file is one of the home's own, is an instruction file, or is reached from one.
func (c *Config) Steers(file string) bool { return !c.IsSource(file) || c.Reaches(file) != Unreached }

// WithFS returns the same rules for other files.
func (c *Config) WithFS(files fs.FS) *Config {
	over := *c
	over.FS, over.reached = files, &sync.Map{}
	return &over
}

// EditTarget returns the file that an edit of path is meant for: where an instruction file is a link, its target.
func (c *Config) EditTarget(files fs.FS, path string) string {
	if c.IsInstruction(path) {
		return ResolveLinks(files, path)
	}
	return path
}

// A Reach says how an instruction file brings another file into force.
type Reach int

// The ways.
const (
	Unreached Reach = iota
	Included        // it is imported, named in settings, or behind a link
	Executed        // a hook or an MCP server runs it
)

// Reaches returns how the instruction files reach a file. It starts from those in the
// agents' folders and in the folders above the file, so it costs no more in a large tree.
func (c *Config) Reaches(file string) Reach {
	if agents.IsFolder(path.Base(file)) {
		return Included // it is a link that stands for the folder
	}
	for dir := path.Dir(file); fs.ValidPath(dir); dir = path.Dir(dir) {
		switch r := c.reachedFrom(dir); {
		case slices.Contains(r.scripts, file):
			return Executed
		case IsProse(file) && Match(r.prose, file), Match(r.folders, file):
			return Included
		case dir == ".":
			return Unreached
		}
	}
	return Unreached
}

// Aliases returns the names that links among the instruction files give to a file.
func (c *Config) Aliases(file string) (names []string) {
	for dir := path.Dir(file); fs.ValidPath(dir); dir = path.Dir(dir) {
		for name, target := range c.reachedFrom(dir).links {
			if below, ok := strings.CutPrefix(file+"/", target+"/"); ok {
				names = append(names, path.Join(name, below))
			}
		}
		if dir == "." {
			break
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// IsProse reports whether a file's name is that of plain text for people.
func IsProse(file string) bool {
	extensions := []string{".md", ".mdc", ".mdx", ".markdown", ".txt", ".rst"}
	return slices.Contains(extensions, strings.ToLower(path.Ext(file)))
}

// reached is what the instruction files of one folder reach.
type reached struct {
	*Config
	prose   []string          // globs, of which only prose counts
	folders []string          // globs of folders and files that count whatever their kind
	links   map[string]string // to their targets
	scripts []string
	seen    map[string]bool
}

func (c *Config) reachedFrom(dir string) *reached {
	found, _ := c.reached.LoadOrStore(dir, sync.OnceValue(func() *reached {
		r := &reached{Config: c, seen: map[string]bool{}, links: map[string]string{}}
		r.scan(dir, 0)
		return r
	}))
	return found.(func() *reached)()
}

// scan follows the instruction files of a folder, and of an agent's folder in it to so many levels.
func (r *reached) scan(dir string, levels int) {
	entries, _ := fs.ReadDir(r.FS, ResolveLinks(r.FS, dir)) // a folder that is not there reaches nothing
	for _, e := range entries {
		name := path.Join(dir, e.Name())
		switch {
		case e.IsDir() && (agents.IsFolder(e.Name()) || e.Name() == ".vscode"):
			r.scan(name, 1)
		case e.Type() == fs.ModeSymlink && agents.IsFolder(e.Name()):
			r.followFolder(name)
		case e.IsDir() && levels > 0 && r.IsInstruction(name):
			r.scan(name, levels-1)
		case e.IsDir() && path.Base(dir) == "skills":
			r.followSkills(name)
		case e.IsDir(), !mayReach(e), !r.IsInstruction(name):
		default:
			r.follow(name)
		}
	}
}

// followSkills follows the skill in a folder or, if it has none, those in the folders below.
func (r *reached) followSkills(dir string) {
	skill := path.Join(dir, SkillFile)
	if text, err := ReadText(r.FS, ResolveLinks(r.FS, skill)); err == nil {
		r.followFrontMatter(skill, text)
		return
	}
	entries, _ := fs.ReadDir(r.FS, ResolveLinks(r.FS, dir))
	for _, e := range entries {
		if e.IsDir() && !isSetAside(e.Name()) {
			r.followSkills(path.Join(dir, e.Name()))
		}
	}
}

// mayReach spares most files the globs.
func mayReach(e fs.DirEntry) bool {
	return IsProse(e.Name()) || e.Type() == fs.ModeSymlink ||
		slices.Contains([]string{".json", ".jsonc", ".toml", ".yaml"}, path.Ext(e.Name()))
}

var imports = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[\s(*])@([\pL\pN_./-]*\pL)`) })

// followFolder follows a link that stands for an agent's folder.
func (r *reached) followFolder(link string) {
	target := ResolveLinks(r.FS, link)
	if target == link || r.seen[target] {
		return
	}
	r.seen[target], r.links[link] = true, target
	for _, glob := range agents.GlobsIn(path.Base(link)) {
		r.folders = append(r.folders, EscapeGlob(target)+"/"+glob)
	}
	r.scan(link, 1)
	delete(r.seen, target) // another agent's folder may lead there too
}

func (r *reached) follow(file string) {
	if r.seen[file] {
		return
	}
	r.seen[file] = true
	target, a := ResolveLinks(r.FS, file), r.Reading(file)
	if target != file {
		r.links[file] = target
		info, err := fs.Stat(r.FS, target)
		if a == nil && r.Loading(file) == nil && (err != nil || !info.IsDir()) {
			r.prose = append(r.prose, EscapeGlob(target))
			r.follow(target)
			return
		}
		r.folders = append(r.folders, EscapeGlob(target))
	}
	text, _ := ReadText(r.FS, target) // what cannot be read reaches nothing
	if a != nil {
		r.followSettings(a, file, text)
		return
	}
	r.followFrontMatter(file, text)
	for _, m := range imports().FindAllStringSubmatch(text, -1) {
		for _, name := range []string{path.Join(path.Dir(file), m[1]), path.Clean(m[1])} {
			if IsProse(name) && fs.ValidPath(name) {
				r.prose = append(r.prose, EscapeGlob(name))
				r.follow(name)
			} else if r.isBareText(name) {
				r.folders = append(r.folders, EscapeGlob(name))
				r.follow(name)
			}
		}
	}
}

// isBareText reports a file with no extension that is no program, nor a Makefile or its like.
func (r *reached) isBareText(name string) bool {
	if !fs.ValidPath(name) || path.Ext(name) != "" || strings.HasSuffix(name, "file") {
		return false
	}
	info, err := fs.Lstat(r.FS, name)
	return err == nil && info.Mode().IsRegular() && info.Mode()&0o100 == 0
}

func (r *reached) followFrontMatter(file, text string) {
	front, _, _ := strings.Cut(text, "\n---")
	if strings.HasPrefix(front, "---") && (strings.Contains(front, "hooks") || strings.Contains(front, "mcpServers")) {
		r.followSettings(agents.FrontMatter, file, FrontMatter(text))
	}
}

var scripts = []string{".sh", ".bash", ".zsh", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".ps1"}

func (r *reached) followSettings(a *agents.Agent, file, text string) {
	values, _ := agents.Parse(file, text)
	dirs := []string{path.Dir(file), path.Dir(path.Dir(file))} // the agent's folder, and the project
	for dir := dirs[1]; dir != "."; dir = path.Dir(dir) {
		if agents.IsFolder(path.Base(dir)) { // the file lies deeper in it
			dirs = append(dirs, path.Dir(dir))
		}
	}
	for _, name := range a.NamedFiles(values) {
		r.prose = append(r.prose, path.Join(dirs[0], name), path.Join(dirs[1], name))
		if !strings.Contains(name, "/") {
			r.prose = append(r.prose, "**/"+name)
		}
	}
	isGap := func(c rune) bool { return strings.ContainsRune(" \t\n;|&=<>()", c) }
	for _, command := range a.Commands(values) {
		for word := range strings.FieldsFuncSeq(strings.NewReplacer(`"`, "", "'", "").Replace(command), isGap) {
			if strings.HasPrefix(word, "$") || strings.HasPrefix(word, "~/") { // the project's folder, or the user's
				_, word, _ = strings.Cut(word, "/")
			}
			if _, inside, ok := strings.Cut("/"+word, "/"+string(r.Guards)+"/"); ok && r.Guards.IsFolder() {
				word = inside
			}
			for _, dir := range append(dirs, ".") {
				name := path.Join(dir, word)
				info, err := fs.Stat(r.FS, name)
				isExecutable := err == nil && info.Mode().IsRegular() && info.Mode()&0o100 != 0
				if slices.Contains(scripts, path.Ext(name)) || isExecutable {
					r.scripts = append(r.scripts, name)
				}
			}
		}
	}
}

// EscapeGlob returns the glob that matches just one name.
func EscapeGlob(name string) string { return globEscapes.Replace(name) }

var globEscapes = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "{", `\{`)

// ResolveLinks returns the file that a path leads to, through any links that stay in the tree.
// It returns the path itself if one does not.
func ResolveLinks(fsys fs.FS, name string) string {
	done, rest := ".", name
	for hops := 0; rest != ""; {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		here := path.Join(done, part)
		if info, err := fs.Lstat(fsys, here); err != nil || info.Mode()&fs.ModeSymlink == 0 {
			done = here
			continue
		}
		target, err := fs.ReadLink(fsys, here)
		next := path.Join(done, target)
		if hops++; err != nil || hops > 8 || path.IsAbs(target) || !fs.ValidPath(next) || next == "." {
			return name
		}
		done, rest = ".", path.Join(next, rest)
	}
	if done != path.Clean(name) && fs.ValidPath(name) {
		return done
	}
	return name
}
