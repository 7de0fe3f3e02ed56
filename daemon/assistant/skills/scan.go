package skills

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"assent/configs"
	"assent/texts"
)

// A SourceSkill is a skill in a source. Only [Importer.Available] fills in Description, Files and Installed.
type SourceSkill struct {
	Name        string `json:"name"`
	Path        string `json:"path"` // of its folder, in the source
	Description string `json:"description"`
	Files       int    `json:"files"`
	Installed   bool   `json:"installed"` // the home has a skill of that name

	names   []string // of its files, relative to its folder, with SKILL.md first
	leftOut []Omission
}

// file returns the path in the source of one of the skill's files.
func (skill *SourceSkill) file(name string) string { return path.Join(skill.Path, name) }

// workspaceFiles pairs each file of an OpenClaw or a Hermes workspace with the
// home's file that it is appended to. "" is the active playbook.
var workspaceFiles = [][2]string{
	{"SOUL.md", ""}, {"IDENTITY.md", ""}, {"AGENTS.md", ""},
	{"USER.md", configs.PinnedPath}, {"memories/USER.md", configs.PinnedPath}, {"memory/USER.md", configs.PinnedPath},
	{"MEMORY.md", configs.MemoryPath}, {"memories/MEMORY.md", configs.MemoryPath},
	{"memory/MEMORY.md", configs.MemoryPath},
}

// skippedFolders hold other programs' state, such as skills in quarantine.
var skippedFolders = []string{".git", "node_modules", ".venv", "__pycache__", ".hub", ".archive"}

// maxEntries bounds the walk of a source. A tiny commit can list one tree many times, and so have billions of paths.
const maxEntries = 500_000

// scan walks the source, and sorts its files into skills, a workspace and what is left out.
func (s *Source) scan() error {
	var paths []string
	var skipped []Omission
	entries := 0
	err := fs.WalkDir(s.files, ".", func(file string, d fs.DirEntry, err error) error {
		entries++
		switch {
		case err != nil && file == ".":
			return err
		case entries > maxEntries:
			return fmt.Errorf("%s has over %d files; import a folder of it", s.label, maxEntries)
		case err != nil:
			skipped = append(skipped, Omission{file, "it cannot be read"})
		case entries > 1 && (d.Name() == "." || d.Name() == ".." || strings.Contains(d.Name(), "/")):
			return fmt.Errorf("%s has a file called %q, which git never makes; do not trust it", s.label, d.Name())
		case d.IsDir() && slices.Contains(skippedFolders, d.Name()):
			if d.Name() != ".git" {
				skipped = append(skipped, Omission{file + "/", "it is another program's own"})
			}
			return fs.SkipDir
		case d.Name() == ".git": // the file that marks a submodule or a linked work tree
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
	if len(s.skills) == 0 && len(s.workspace) == 0 {
		return fmt.Errorf("%s has no SKILL.md, and no SOUL.md, USER.md or MEMORY.md of a workspace", s.label)
	}
	return nil
}

// findWorkspace looks for a workspace's files at the top of the source, and then in workspace/.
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

// findSkills makes a skill of each folder with a SKILL.md, at any depth, and gives each file to the nearest skill
// above it. Of several skills with one name, it keeps the first by [byNameAndPriority].
func (s *Source) findSkills(paths []string, skipped []Omission) {
	byFolder := map[string]*SourceSkill{}
	for _, file := range paths {
		if folder := path.Dir(file); path.Base(file) == configs.SkillFile {
			byFolder[folder] = &SourceSkill{Name: path.Base(folder), Path: folder, names: []string{configs.SkillFile}}
		}
	}
	if top := byFolder["."]; top != nil {
		top.Name = s.name
	}
	skillOf := func(file string) *SourceSkill {
		folder := path.Dir(strings.TrimSuffix(file, "/"))
		for byFolder[folder] == nil && folder != "." {
			folder = path.Dir(folder)
		}
		return byFolder[folder]
	}
	for _, file := range paths {
		if skill := skillOf(file); skill != nil && path.Base(file) != configs.SkillFile {
			skill.names = append(skill.names, strings.TrimPrefix(file, skill.Path+"/"))
		}
	}
	for _, omission := range skipped {
		if skill := skillOf(omission.Path); skill != nil {
			skill.leftOut = append(skill.leftOut, omission)
		} else {
			s.leftOut = append(s.leftOut, omission)
		}
	}
	var last *SourceSkill
	for _, skill := range slices.SortedFunc(maps.Values(byFolder), byNameAndPriority) {
		if last != nil && strings.EqualFold(last.Name, skill.Name) {
			reason := last.file(configs.SkillFile) + " has taken its name; to have this one, give --skill " +
				texts.ShellWord("./"+skill.Path)
			s.duplicates = append(s.duplicates, skill)
			s.leftOut = append(s.leftOut, Omission{skill.file(configs.SkillFile), reason})
		} else {
			s.skills, last = append(s.skills, skill), skill
		}
	}
}

// copyFolders matches a folder that holds archived skills, or those that came with a program.
var copyFolders = texts.Pattern(`(?i)(^|[/._ -])(archived?s?|backups?|bak|old|trash|deprecated|disabled|` +
	`quarantine|stock|bundled|built-?in|defaults?|vendor(ed)?|optional|cache|sandbox(es)?|system|` +
	`hermes-agent)([/._ -]|$)`)

func (skill *SourceSkill) isCopy() bool { return copyFolders().MatchString(path.Dir(skill.Path)) }

// byNameAndPriority sorts skills by name. Among those of one name, the likeliest to be the owner's own comes first.
func byNameAndPriority(a, b *SourceSkill) int {
	priority := func(skill *SourceSkill) []int {
		// An assistant prefers its workspace's skills to those that are installed outside the workspace.
		places := []string{"workspace/skills/", "workspace/", "skills/", ""}
		place := slices.IndexFunc(places, func(top string) bool { return strings.HasPrefix(skill.Path, top) })
		hidden := strings.Count(skill.Path, "/.") + strings.Count(skill.Path, "/_")
		return []int{map[bool]int{true: 1}[skill.isCopy()], place, hidden, strings.Count(skill.Path, "/")}
	}
	if order := strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)); order != 0 {
		return order
	}
	return cmp.Or(slices.Compare(priority(a), priority(b)), strings.Compare(a.Path, b.Path))
}

// leaveOutRest lists the files that belong to no skill and no workspace. A folder of only such files is listed once.
func (s *Source) leaveOutRest(paths []string) {
	used := map[string]bool{} // the files that do belong, and the folders above them
	markUsed := func(file string) {
		for ; file != "."; file = path.Dir(file) {
			used[file] = true
		}
	}
	for _, f := range slices.Concat(s.workspace, s.notes) {
		markUsed(f.From)
	}
	for _, skill := range slices.Concat(s.skills, s.duplicates) {
		for _, name := range skill.names {
			markUsed(skill.file(name))
		}
	}
	reported := map[string]bool{}
	for _, file := range paths {
		top, slash := file, ""
		for folder := path.Dir(top); folder != "." && !used[folder]; folder = path.Dir(top) {
			top, slash = folder, "/"
		}
		if !used[file] && !reported[top] {
			reported[top] = true
			s.leftOut = append(s.leftOut,
				Omission{top + slash, "it is no part of a skill, nor a workspace's instructions or memory"})
		}
	}
}

// find returns the skill with the given name or folder, or nil.
func (s *Source) find(name string) *SourceSkill {
	all := slices.Concat(s.skills, s.duplicates)
	i := slices.IndexFunc(all, func(skill *SourceSkill) bool { return strings.EqualFold(skill.Name, name) })
	if i < 0 {
		name = path.Clean(strings.TrimSuffix(name, "/"+configs.SkillFile))
		i = slices.IndexFunc(all, func(skill *SourceSkill) bool { return skill.Path == name })
	}
	if i < 0 {
		return nil
	}
	return all[i]
}
