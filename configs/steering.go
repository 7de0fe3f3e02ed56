package configs

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"assent/configs/agents"
	"assent/texts"
)

// Steers reports whether file can change how an agent behaves: it is not source, or an instruction file reaches it.
func (c *Config) Steers(file string) bool { return !c.IsSource(file) || c.Reaches(file) != Unreached }

// WithFS returns a copy of c that keeps its settings, but follows imports and symlinks in another tree of files.
func (c *Config) WithFS(files fs.FS) *Config {
	clone := *c
	clone.FS, clone.folders = files, &folderCache{}
	return &clone
}

// EditTarget returns the file that an edit of path should change: path, or its target if it is an instruction file
// behind a symlink.
func (c *Config) EditTarget(files fs.FS, path string) string {
	if c.IsInstruction(path) {
		return ResolveLinks(files, path)
	}
	return path
}

// A Reach says how an instruction file makes an agent use another file.
type Reach int

// The values of a Reach.
const (
	Unreached Reach = iota
	Included        // it is imported, named in settings, or the target of a symlink
	Executed        // a hook or an MCP server runs it
)

// Reaches returns how instruction files make an agent use file. It starts only from the folders above file and the
// agents' folders in them, so a large tree costs no more.
func (c *Config) Reaches(file string) Reach {
	if agents.IsFolder(path.Base(file)) {
		return Included // a file with the name of an agent's folder is a symlink to that folder
	} else if IsScript(file) && path.Dir(c.loadedAs[file]) == outsideScripts {
		return Executed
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

// Aliases returns the other paths that file has through symlinks among the instruction files.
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

// IsProse reports whether a file's extension is one for documents, such as .md or .txt.
func IsProse(file string) bool {
	extensions := []string{".md", ".mdc", ".mdx", ".markdown", ".txt", ".rst"}
	return slices.Contains(extensions, strings.ToLower(path.Ext(file)))
}

// reached lists the files that one folder's instruction files import, link to or run.
type reached struct {
	*Config
	prose   []string          // globs that count only for files that pass IsProse
	folders []string          // globs that count for files of any kind
	links   map[string]string // each symlink's target
	scripts []string
	outside map[string]string // see [Config.ReachedOutside]
	seen    map[string]bool
}

func (c *Config) reachedFrom(dir string) *reached {
	return cached(&c.folders.reached, dir, func() *reached {
		r := &reached{Config: c, seen: map[string]bool{}, links: map[string]string{}, outside: map[string]string{}}
		r.scan(dir, 0)
		return r
	})
}

// scan follows the instruction files in dir and in any agent's folder there. It also scans subfolders that hold
// instructions, down to the given number of levels.
func (r *reached) scan(dir string, levels int) {
	for _, e := range r.entriesOf(ResolveLinks(r.FS, dir)) {
		name := path.Join(dir, e.Name())
		switch {
		case e.IsDir() && (agents.IsFolder(e.Name()) || e.Name() == ".vscode" || e.Name() == ".agents"):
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

// followSkills follows the front matter of the skill in dir. If dir has no skill, it tries the folders below.
func (r *reached) followSkills(dir string) {
	skill := path.Join(dir, SkillFile)
	text, err := ReadText(r.FS, skill)
	if err != nil { // a commit's files follow no link by themselves
		text, err = ReadText(r.FS, ResolveLinks(r.FS, skill))
	}
	if err == nil {
		r.followFrontMatter(skill, text)
		return
	}
	for _, e := range r.entriesOf(ResolveLinks(r.FS, dir)) {
		if e.IsDir() && !isHiddenOrInstalled(e.Name()) {
			r.followSkills(path.Join(dir, e.Name()))
		}
	}
}

// mayReach reports whether a file is of a type that can refer to others. It is much faster than matching globs.
func mayReach(e fs.DirEntry) bool {
	return IsProse(e.Name()) || e.Type() == fs.ModeSymlink ||
		slices.Contains([]string{".json", ".jsonc", ".toml", ".yaml", ".yml"}, path.Ext(e.Name()))
}

var imports = texts.Pattern(`(?:^|[\s(*])@(~?[\pL\pN_./-]*\pL)`)

// followFolder follows a symlink that has the name of an agent's folder, such as .claude.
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

// follow records the files that an instruction file links to, imports with @, or names in its settings.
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
		r.noteOutsideImport(path.Dir(file), m[1])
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

// isBareText reports whether name is a regular file with no extension, and is not executable or named like Makefile.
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

var scriptExtensions = []string{".sh", ".bash", ".zsh", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".ps1"}

// IsScript reports whether a file's extension is that of a scripting language.
func IsScript(file string) bool { return slices.Contains(scriptExtensions, path.Ext(file)) }

// followSettings records the files that an agent's settings name, and the scripts that their commands run.
func (r *reached) followSettings(a *agents.Agent, file, text string) {
	values, _ := agents.Parse(file, text)
	r.noteOutsideScripts(a, values)
	dirs := []string{path.Dir(file), path.Dir(path.Dir(file))} // the agent's folder, and the project
	for dir := dirs[1]; dir != "."; dir = path.Dir(dir) {
		if agents.IsFolder(path.Base(dir)) { // the file is nested in an agent's folder, whose parent is the project
			dirs = append(dirs, path.Dir(dir))
		}
	}
	for _, name := range a.NamedFiles(values) {
		r.prose = append(r.prose, path.Join(dirs[0], name), path.Join(dirs[1], name))
		if !strings.Contains(name, "/") {
			r.prose = append(r.prose, "**/"+name)
		}
	}
	dirs = slices.Compact(append(dirs, "."))
	for _, word := range wordsOf(a.Commands(values)) {
		if strings.HasPrefix(word, "$") || strings.HasPrefix(word, "~/") { // the project's folder, or the user's
			_, word, _ = strings.Cut(word, "/")
		}
		if _, inside, ok := strings.Cut("/"+word, "/"+string(r.Guards)+"/"); ok && r.Guards.IsFolder() {
			word = inside
		}
		for _, dir := range dirs {
			name := path.Join(dir, word)
			info, err := fs.Stat(r.FS, name)
			isExecutable := err == nil && info.Mode().IsRegular() && info.Mode()&0o100 != 0
			if isExecutable || IsScript(name) {
				r.scripts = append(r.scripts, name)
			}
		}
	}
}

// wordsOf returns each word of the command lines once, without its quotes.
func wordsOf(commands []string) []string {
	isSeparator := func(c rune) bool { return strings.ContainsRune(" \t\n;|&=<>()", c) }
	unquoted := strings.NewReplacer(`"`, "", "'", "").Replace(strings.Join(commands, "\n"))
	return slices.Compact(slices.Sorted(strings.FieldsFuncSeq(unquoted, isSeparator)))
}

// EscapeGlob returns a glob that matches only name.
func EscapeGlob(name string) string { return globEscapes.Replace(name) }

var globEscapes = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "{", `\{`)

// ResolveLinks follows the symlinks in a path. It returns name unchanged if a link leaves the tree or loops.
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
		hops++
		if err != nil || hops > 8 || path.IsAbs(target) || !fs.ValidPath(next) || next == "." {
			return name
		}
		done, rest = ".", path.Join(next, rest)
	}
	if fs.ValidPath(name) {
		return done
	}
	return name
}
