package configs

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// SkillFile is the file that makes a folder a skill.
const SkillFile = "SKILL.md"

// A Skill is a folder below skills/ that has a [SkillFile].
type Skill struct {
	Name  string
	Dir   string
	Files []string // relative to Dir; a nested skill's files are not included
}

// Path returns the path from the home's root to one of the skill's files.
func (s Skill) Path(file string) string { return s.Dir + "/" + file }

// Skills returns the home's skills, the least deeply nested first.
func (c *Config) Skills() []Skill { return c.skills() }

// FindSkill finds a skill by its folder or its name. It is an error if two skills have that name.
func (c *Config) FindSkill(name string) (Skill, error) {
	name = strings.TrimSuffix(path.Clean(strings.TrimSpace(name)), "/"+SkillFile)
	for _, matches := range []func(Skill) bool{
		func(s Skill) bool { return s.Dir == name || s.Dir == "skills/"+name },
		func(s Skill) bool { return strings.EqualFold(s.Name, name) },
	} {
		found := slices.DeleteFunc(slices.Clone(c.Skills()), func(s Skill) bool { return !matches(s) })
		if len(found) > 1 {
			return Skill{}, fmt.Errorf("%.80q may be %s or %s; give the folder", name, found[0].Dir, found[1].Dir)
		} else if len(found) == 1 {
			return found[0], nil
		}
	}
	var names []string
	for _, s := range c.Skills() {
		names = append(names, s.Name)
	}
	return Skill{}, fmt.Errorf("there is no skill called %.80q; the home has %.600s",
		name, cmp.Or(strings.Join(names, ", "), "none"))
}

// isSkillFolder reports whether dir is below skills/, and not inside a hidden or installed folder there.
func isSkillFolder(dir string) bool {
	below, ok := strings.CutPrefix(dir, "skills/")
	folders := strings.Split(below, "/")
	return ok && !slices.ContainsFunc(folders[:len(folders)-1], isHiddenOrInstalled)
}

func isHiddenOrInstalled(folder string) bool {
	return strings.HasPrefix(folder, ".") || slices.Contains(installedFolders, folder)
}

func readSkills(fsys fs.FS) (skills []Skill) {
	var files []string
	_ = fs.WalkDir(fsys, "skills", func(file string, d fs.DirEntry, err error) error { // skills/ may be missing
		if err != nil || d.IsDir() {
			return nil
		}
		if name, ok := PlaybookName(file); ok {
			skills = append(skills, Skill{Name: name, Dir: path.Dir(file)})
		}
		files = append(files, file)
		return nil
	})
	slices.SortStableFunc(skills, func(a, b Skill) int { return strings.Count(a.Dir, "/") - strings.Count(b.Dir, "/") })
	byDir := map[string]*Skill{}
	for i, s := range skills {
		byDir[s.Dir] = &skills[i]
	}
	for _, file := range files {
		dir := path.Dir(file)
		for byDir[dir] == nil && dir != "." {
			dir = path.Dir(dir)
		}
		if s := byDir[dir]; s != nil {
			s.Files = append(s.Files, file[len(dir)+1:])
		}
	}
	return skills
}
