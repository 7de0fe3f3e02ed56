package configs

import (
	"errors"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// A Playbook is a set of instructions: playbooks/NAME.md, or NAME/SKILL.md at any depth in skills/.
type Playbook struct {
	Name         string
	Path         string
	Description  string
	Instructions string
}

// PlaybookName returns the name of the playbook at file, if file is one.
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

// FindPlaybook returns the file of the playbook called name. An exact name
// beats one in another letter case, playbooks/ beats skills/, and a skill beats one that lies deeper.
func FindPlaybook(fsys fs.FS, name string) (string, bool) {
	if !strings.Contains(name, "/") {
		for _, file := range []string{"playbooks/" + name + ".md", "skills/" + name + "/SKILL.md"} {
			if _, err := fs.Stat(fsys, file); err == nil {
				return file, true
			}
		}
	}
	loose := ""
	for _, file := range playbookFiles(fsys, readSkills(fsys)) {
		if found, _ := PlaybookName(file); found == name {
			return file, true
		} else if loose == "" && strings.EqualFold(found, name) {
			loose = file
		}
	}
	return loose, loose != ""
}

func playbookFiles(fsys fs.FS, skills []Skill) []string {
	files, _ := fs.Glob(fsys, "playbooks/*.md") // which fails only on a malformed pattern
	for _, s := range skills {
		files = append(files, s.Path(SkillFile))
	}
	return files
}

// Others returns the playbooks that are neither the charter nor the active one.
// One that cannot be read does not stop the home; it is left out and reported.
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

// ParsePlaybook reads a playbook from [Plain] text. Front matter is optional,
// and keys other than description are kept for other programs and ignored.
func ParsePlaybook(file, text string) (Playbook, error) {
	p := Playbook{Path: file}
	p.Name, _ = PlaybookName(file)
	parts, err := splitFrontMatter(text)
	if err != nil {
		return p, AsProblem(file, err)
	}
	p.Instructions = strings.TrimSpace(parts.body)
	doc, err := parseDocument(parts.front, noSections)
	if err != nil {
		var still error
		if doc, still = parseDocument(quoteLooseValues(parts.front), noSections); still != nil {
			return p, parts.locate(file, err)
		}
	}
	if e, ok := doc.byName["description"]; ok {
		switch value := resolve(e.value); {
		case value.Kind != yaml.ScalarNode:
			return p, parts.locate(file, Problem{
				Line: e.key.Line, Message: "description must be text; put it in quotes",
			})
		case !isNull(value):
			p.Description = strings.TrimSpace(value.Value)
		}
	}
	return p, nil
}

// looseValue is a line that published skills often have and that is not YAML:
// "description: Use when: asked", or "argument-hint: [issue] [priority]".
var looseValue = regexp.MustCompile(`(?m)^([\w-]+): +([\pL\pN].*:(?: .*)?|\[.*\] +\S.*|[*\x60@<].*)$`)

// quoteLooseValues makes such a line mean what its author meant.
func quoteLooseValues(front string) string {
	return looseValue.ReplaceAllStringFunc(front, func(line string) string {
		key, value, _ := strings.Cut(line, ":")
		return key + ": " + quoted(strings.TrimSpace(value))
	})
}

// FrontMatter returns that of any Markdown file, as YAML where it can be read as agents do.
func FrontMatter(text string) string {
	parts, _ := splitFrontMatter(text) // one that never ends is none
	if yaml.Unmarshal([]byte(parts.front), new(yaml.Node)) != nil {
		return parts.open + quoteLooseValues(parts.front)
	}
	return parts.open + parts.front
}

// Body returns a text without its front matter.
func Body(text string) string {
	if parts, err := splitFrontMatter(text); err == nil {
		text = parts.body
	}
	return strings.TrimSpace(text)
}

// CheckFrontMatter reports whether agents can read the front matter of a Markdown file.
func CheckFrontMatter(file, text string) error {
	parts, err := splitFrontMatter(text)
	if err != nil {
		return AsProblem(file, err)
	}
	err = yaml.Unmarshal([]byte(parts.front), new(yaml.Node))
	if err != nil && yaml.Unmarshal([]byte(quoteLooseValues(parts.front)), new(yaml.Node)) != nil {
		return parts.locate(file, YAMLProblem(parts.front, err))
	}
	return nil
}

func noSections(string) bool { return false }

// markdown is a file cut at its front matter. The parts add up to the file.
type markdown struct{ open, front, end, body string }

var (
	frontOpen = regexp.MustCompile(`\A\s*---[ \t]*\n`)
	frontEnd  = regexp.MustCompile(`(?m)^(?:---|\.\.\.)[ \t]*(?:\n|\z)`)
	// A file may also open with a horizontal rule. Front matter goes on with a key.
	frontKey = regexp.MustCompile(`\A(?:[ \t]*(?:#.*)?\n)*(?:[ \t]*["']?[\w.-]+["']?[ \t]*:|\{|---)`)
)

func splitFrontMatter(text string) (markdown, error) {
	open := frontOpen.FindString(text)
	rest := text[len(open):]
	if open == "" || !frontKey.MatchString(rest) {
		return markdown{body: text}, nil
	}
	end := frontEnd.FindStringIndex(rest)
	if end == nil {
		return markdown{}, Problem{
			Line:    strings.Count(open, "\n"),
			Message: "the front matter that opens here never ends; add a line of --- after its last key",
		}
	}
	return markdown{open, rest[:end[0]], rest[end[0]:end[1]], rest[end[1]:]}, nil
}

// locate turns a line of the front matter into a line of the file.
func (m markdown) locate(file string, err error) Problem {
	p := AsProblem(file, err)
	p.Line += strings.Count(m.open, "\n")
	return p
}

var playbookName = regexp.MustCompile(`^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*$`)

// NewPlaybookPath returns the file for a new playbook called name.
func NewPlaybookPath(name string) (string, error) {
	if !playbookName.MatchString(name) || utf8.RuneCountInString(name) > 64 {
		return "", errors.New("a playbook's name is up to 64 letters, digits, dashes and dots, such as code-review")
	}
	return "playbooks/" + name + ".md", nil
}
