package configs

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"assent/configs/agents"
	"assent/texts"

	"go.yaml.in/yaml/v3"
)

// A Playbook is a set of instructions: playbooks/NAME.md, or NAME/SKILL.md at any depth in skills/.
type Playbook struct {
	Name         string
	Path         string
	Description  string
	Instructions string
}

// PlaybookName returns the name of the playbook at the path file, or false if that is not a playbook's path.
func PlaybookName(file string) (string, bool) {
	dir, base := path.Split(file)
	switch {
	case dir == "playbooks/" && path.Ext(base) == ".md":
		return strings.TrimSuffix(base, ".md"), true
	case base == SkillFile && isSkillFolder(path.Clean(dir)):
		return path.Base(dir), true
	}
	return "", false
}

// FindPlaybook returns the file of the playbook called name. If several match, it prefers the exact letter case, then
// playbooks/ to skills/, and then the skill that is least deeply nested.
func FindPlaybook(fsys fs.FS, name string) (string, bool) {
	if !strings.Contains(name, "/") {
		for _, file := range []string{"playbooks/" + name + ".md", "skills/" + name + "/SKILL.md"} {
			if _, err := fs.Stat(fsys, file); err == nil {
				return file, true
			}
		}
	}
	otherCase := ""
	for _, file := range playbookFiles(fsys, readSkills(fsys)) {
		if found, _ := PlaybookName(file); found == name {
			return file, true
		} else if otherCase == "" && strings.EqualFold(found, name) {
			otherCase = file
		}
	}
	return otherCase, otherCase != ""
}

func playbookFiles(fsys fs.FS, skills []Skill) []string {
	files, _ := fs.Glob(fsys, "playbooks/*.md") // which fails only on a malformed pattern
	for _, s := range skills {
		files = append(files, s.Path(SkillFile))
	}
	return files
}

// Others returns all playbooks but the charter and the active one, and the problems of those that do not load.
func (c *Config) Others() (playbooks []Playbook, skipped Problems) { return c.others() }

func (c *Config) readOthers() (playbooks []Playbook, skipped Problems) {
	for _, file := range playbookFiles(c.FS, c.Skills()) {
		if file == CharterPath || file == c.Active.Path {
			continue
		}
		if p, err := ReadPlaybook(c.FS, file); err != nil {
			skipped.add(file, err)
		} else {
			playbooks = append(playbooks, p)
		}
	}
	return playbooks, skipped
}

// ReadPlaybook reads the playbook at file.
func ReadPlaybook(fsys fs.FS, file string) (Playbook, error) {
	text, err := ReadText(fsys, file)
	if err != nil {
		return Playbook{Path: file}, err
	}
	return ParsePlaybook(file, text)
}

// ParsePlaybook parses a playbook's text. Front matter is optional, and only its description is used.
func ParsePlaybook(file, text string) (Playbook, error) {
	p := Playbook{Path: file}
	p.Name, _ = PlaybookName(file)
	parts, err := splitFrontMatter(text)
	if err != nil {
		return p, AsProblem(file, err)
	}
	p.Instructions = strings.TrimSpace(parts.body)
	doc, err := parseDocument(parts.frontAsYAML(), noSections)
	if err != nil {
		return p, parts.locate(file, err)
	}
	if e, ok := doc.byName["description"]; ok {
		switch value := followAlias(e.value); {
		case value.Kind != yaml.ScalarNode:
			return p, parts.locate(file, problemAt(e.key.Line, "description must be text; put it in quotes"))
		case !isNull(value):
			p.Description = strings.TrimSpace(value.Value)
		}
	}
	return p, nil
}

// looseValue matches a line of front matter that published skills often have, though it is not valid YAML:
// "description: Use when: asked", or "argument-hint: [issue] [priority]".
var looseValue = texts.Pattern(`(?m)^([\w-]+): +([\pL\pN].*:(?: .*)?|\[.*\] +\S.*|[*\x60@<].*)$`)

// quoteLooseValues puts the value of each line that looseValue matches in quotes, which makes the line valid YAML.
func quoteLooseValues(front string) string {
	return looseValue().ReplaceAllStringFunc(front, func(line string) string {
		key, value, _ := strings.Cut(line, ":")
		return key + ": " + quoted(strings.TrimSpace(value))
	})
}

// frontAsYAML returns the front matter, with its loose values quoted if that turns invalid YAML into valid YAML.
func (m markdown) frontAsYAML() string {
	if checkYAML(m.front) != nil && checkYAML(quoteLooseValues(m.front)) == nil {
		return quoteLooseValues(m.front)
	}
	return m.front
}

func checkYAML(text string) error { return yaml.Unmarshal([]byte(text), new(yaml.Node)) }

// FrontMatter returns a Markdown file's front matter, with its opening line, repaired as other agents repair it.
func FrontMatter(text string) string {
	parts, _ := splitFrontMatter(text) // front matter that never ends counts as none
	return parts.open + parts.frontAsYAML()
}

// FrontMatterValues returns the values in the front matter of a Markdown file. Most files have none.
func FrontMatterValues(text string) agents.Values {
	values, _ := agents.Parse(".md", FrontMatter(text)) // [CheckFrontMatter] reports a fault
	return values
}

// Body returns a Markdown file's text without its front matter.
func Body(text string) string {
	if parts, err := splitFrontMatter(text); err == nil {
		text = parts.body
	}
	return strings.TrimSpace(text)
}

// CheckFrontMatter returns a [Problem] if other agents could not read the front matter of a Markdown file.
func CheckFrontMatter(file, text string) error {
	parts, err := splitFrontMatter(text)
	if err != nil {
		return AsProblem(file, err)
	}
	if err := checkYAML(parts.frontAsYAML()); err != nil {
		return parts.locate(file, YAMLProblem(parts.front, err))
	}
	return nil
}

func noSections(string) bool { return false }

// markdown is a file split into the opening ---, the front matter, the closing --- and the body.
type markdown struct{ open, front, end, body string }

var (
	frontOpen = texts.Pattern(`\A\s*---[ \t]*\n`)
	frontEnd  = texts.Pattern(`(?m)^(?:---|\.\.\.)[ \t]*(?:\n|\z)`)
	// frontKey tells front matter, which starts with a key, from text after a horizontal rule.
	frontKey = texts.Pattern(`\A(?:[ \t]*(?:#.*)?\n)*(?:[ \t]*["']?[\w.-]+["']?[ \t]*:|\{|---)`)
)

func splitFrontMatter(text string) (markdown, error) {
	open := frontOpen().FindString(text)
	rest := text[len(open):]
	if open == "" || !frontKey().MatchString(rest) {
		return markdown{body: text}, nil
	}
	end := frontEnd().FindStringIndex(rest)
	if end == nil {
		return markdown{}, problemAt(strings.Count(open, "\n"),
			"the front matter that opens here never ends; add a line of --- after its last key")
	}
	return markdown{open, rest[:end[0]], rest[end[0]:end[1]], rest[end[1]:]}, nil
}

// locate turns an error in the front matter into a Problem whose line counts from the top of the file.
func (m markdown) locate(file string, err error) Problem {
	p := AsProblem(file, err)
	p.Line += strings.Count(m.open, "\n")
	return p
}

var playbookName = texts.Pattern(`^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*$`)

// NewPlaybookPath returns the file for a new playbook called name.
func NewPlaybookPath(name string) (string, error) {
	if !playbookName().MatchString(name) || utf8.RuneCountInString(name) > 64 {
		return "", errors.New("a playbook's name is up to 64 letters, digits, dashes and dots, such as code-review")
	}
	return "playbooks/" + name + ".md", nil
}
