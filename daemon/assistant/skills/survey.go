package skills

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"assent/configs"
	"assent/texts"
)

// contents are a source's files, sorted by what they are.
type contents struct {
	offers    []*Offer // by name
	doubles   []*Offer // those whose name another has taken
	workspace []File   // with no To where that is the active playbook
	notes     []File
	rest      []Omission
}

// An Offer is a skill that a source has.
type Offer struct {
	Name        string `json:"name"`
	Path        string `json:"path"` // of its folder, in the source
	Description string `json:"description"`
	Files       int    `json:"files"`
	Installed   bool   `json:"installed"` // the home has a skill of that name

	names   []string // of its files, from its folder, with SKILL.md first
	leftOut []Omission
}

func (o *Offer) from(name string) string { return path.Join(o.Path, name) }

// workspaceFiles says what the files of an OpenClaw or a Hermes workspace are
// added to. "" is the active playbook.
var workspaceFiles = [][2]string{
	{"SOUL.md", ""}, {"IDENTITY.md", ""}, {"AGENTS.md", ""},
	{"USER.md", configs.PinnedPath}, {"memories/USER.md", configs.PinnedPath}, {"memory/USER.md", configs.PinnedPath},
	{"MEMORY.md", configs.MemoryPath}, {"memories/MEMORY.md", configs.MemoryPath},
	{"memory/MEMORY.md", configs.MemoryPath},
}

// unvisited folders hold other programs' state, such as skills in quarantine.
var unvisited = []string{".git", "node_modules", ".venv", "__pycache__", ".hub", ".archive"}

// maxEntries ends the walk of a commit whose folders hold each other many times over.
const maxEntries = 500_000

func (s *Source) survey() error {
	var paths []string
	var skipped []Omission
	entries := 0
	err := fs.WalkDir(s.files, ".", func(file string, d fs.DirEntry, err error) error {
		switch entries++; {
		case err != nil && file == ".":
			return err
		case entries > maxEntries:
			return fmt.Errorf("%s has over %d files; import a folder of it", s.Origin, maxEntries)
		case err != nil:
			skipped = append(skipped, Omission{file, "it cannot be read"})
		case entries > 1 && (d.Name() == "." || d.Name() == ".." || strings.Contains(d.Name(), "/")):
			return fmt.Errorf("%s has a file called %q, which git never makes; do not trust it", s.Origin, d.Name())
		case d.IsDir() && slices.Contains(unvisited, d.Name()):
			if d.Name() != ".git" {
				skipped = append(skipped, Omission{file + "/", "it is another program's own"})
			}
			return fs.SkipDir
		case d.Name() == ".git": // that of a submodule or a linked work tree
		case d.Type().IsRegular():
			paths = append(paths, file)
		case !d.IsDir():
			skipped = append(skipped,
				Omission{file, "it is a link, a submodule or a device, and those are not followed"})
		}
		return nil
	})
	if err != nil {
		return err
	}
	if !slices.Contains(paths, configs.SkillFile) {
		s.findWorkspace(paths)
	}
	s.findSkills(paths, skipped)
	s.leaveOutRest(paths)
	if len(s.offers) == 0 && len(s.workspace) == 0 {
		return fmt.Errorf("%s has no SKILL.md, and no SOUL.md, USER.md or MEMORY.md of a workspace", s.Origin)
	}
	return nil
}

func (s *Source) findWorkspace(paths []string) {
	for _, top := range []string{"", "workspace/"} {
		var files []File
		for _, known := range workspaceFiles {
			if slices.Contains(paths, top+known[0]) {
				files = append(files, File{From: top + known[0], To: known[1], Appended: true})
			}
		}
		// By itself, AGENTS.md is a repository's guide for contributors, and not a workspace.
		if len(files) == 0 || len(files) == 1 && files[0].From == top+"AGENTS.md" {
			continue
		}
		for _, file := range paths {
			isKnown := slices.ContainsFunc(files, func(f File) bool { return f.From == file })
			if strings.HasPrefix(file, top+"memory/") && path.Ext(file) == ".md" && !isKnown {
				s.notes = append(s.notes, File{From: file, To: strings.TrimPrefix(file, top), Appended: true})
			}
		}
		s.workspace = files
		return
	}
}

// findSkills takes each SKILL.md, at any depth, since collections have category folders.
func (s *Source) findSkills(paths []string, skipped []Omission) {
	byFolder := map[string]*Offer{}
	for _, file := range paths {
		if folder := path.Dir(file); path.Base(file) == configs.SkillFile {
			byFolder[folder] = &Offer{Name: path.Base(folder), Path: folder, names: []string{configs.SkillFile}}
		}
	}
	if top := byFolder["."]; top != nil {
		top.Name = s.name
	}
	ownerOf := func(file string) *Offer {
		folder := path.Dir(strings.TrimSuffix(file, "/"))
		for byFolder[folder] == nil && folder != "." {
			folder = path.Dir(folder)
		}
		return byFolder[folder]
	}
	for _, file := range paths {
		if o := ownerOf(file); o != nil && path.Base(file) != configs.SkillFile {
			o.names = append(o.names, strings.TrimPrefix(file, o.Path+"/"))
		}
	}
	for _, omission := range skipped {
		if o := ownerOf(omission.Path); o != nil {
			o.leftOut = append(o.leftOut, omission)
		} else {
			s.rest = append(s.rest, omission)
		}
	}
	var last *Offer
	for _, o := range slices.SortedFunc(maps.Values(byFolder), byNameAndClaim) {
		if last != nil && strings.EqualFold(last.Name, o.Name) {
			reason := last.from(configs.SkillFile) + " has taken its name; to have this one, give --skill " +
				texts.ShellWord("./"+o.Path)
			s.doubles, s.rest = append(s.doubles, o), append(s.rest, Omission{o.from(configs.SkillFile), reason})
		} else {
			s.offers, last = append(s.offers, o), o
		}
	}
}

// spare matches a folder that holds retired skills, or those that came with a program.
var spare = regexp.MustCompile(`(?i)(^|[/._ -])(archived?s?|backups?|bak|old|trash|deprecated|disabled|quarantine|` +
	`stock|bundled|built-?in|defaults?|vendor(ed)?|optional|cache|sandbox(es)?|system|hermes-agent)([/._ -]|$)`)

func (o *Offer) isSpare() bool { return spare.MatchString(path.Dir(o.Path)) }

// byNameAndClaim puts first, among skills of one name, the one that is likeliest to be the owner's own.
func byNameAndClaim(a, b *Offer) int {
	claim := func(o *Offer) []int {
		// An assistant prefers its workspace's skills to those that it has installed beside that.
		places := []string{"workspace/skills/", "workspace/", "skills/", ""}
		place := slices.IndexFunc(places, func(top string) bool { return strings.HasPrefix(o.Path, top) })
		hidden := strings.Count(o.Path, "/.") + strings.Count(o.Path, "/_")
		return []int{map[bool]int{true: 1}[o.isSpare()], place, hidden, strings.Count(o.Path, "/")}
	}
	if order := strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)); order != 0 {
		return order
	}
	return cmp.Or(slices.Compare(claim(a), claim(b)), strings.Compare(a.Path, b.Path))
}

// leaveOutRest reports the paths that are nothing to import. A folder with only such files is reported once.
func (s *Source) leaveOutRest(paths []string) {
	accounted := map[string]bool{}
	account := func(file string) {
		for ; file != "."; file = path.Dir(file) {
			accounted[file] = true
		}
	}
	for _, f := range slices.Concat(s.workspace, s.notes) {
		account(f.From)
	}
	for _, o := range slices.Concat(s.offers, s.doubles) {
		for _, name := range o.names {
			account(o.from(name))
		}
	}
	reported := map[string]bool{}
	for _, file := range paths {
		top, mark := file, ""
		for folder := path.Dir(top); folder != "." && !accounted[folder]; folder = path.Dir(top) {
			top, mark = folder, "/"
		}
		if !accounted[file] && !reported[top] {
			reported[top] = true
			s.rest = append(s.rest,
				Omission{top + mark, "it is no part of a skill, nor a workspace's instructions or memory"})
		}
	}
}

// find returns the skill that has a folder or a name, or nil.
func (s *Source) find(name string) *Offer {
	all := slices.Concat(s.offers, s.doubles)
	i := slices.IndexFunc(all, func(o *Offer) bool { return strings.EqualFold(o.Name, name) })
	if i < 0 {
		name = path.Clean(strings.TrimSuffix(name, "/"+configs.SkillFile))
		i = slices.IndexFunc(all, func(o *Offer) bool { return o.Path == name })
	}
	if i < 0 {
		return nil
	}
	return all[i]
}
