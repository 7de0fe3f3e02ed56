package configs

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"assent/texts"

	"github.com/netresearch/go-cron"
	"go.yaml.in/yaml/v3"
)

// A Schedule is a message that the assistant is sent at set times: schedules/NAME.md.
type Schedule struct {
	Name     string
	Cron, At string   // exactly one is set
	Timezone string   // empty for the owner's
	Tools    []string // globs of the tools that a run may use, besides those that only read; nil for no limit
	Message  string

	spec *cron.SpecSchedule
}

// AtLayout is the time layout in which assent writes [Schedule.At].
const AtLayout = "2006-01-02 15:04"

// ScheduleName returns the name of the schedule at the path file, or false if that is not a schedule's path.
func ScheduleName(file string) (string, bool) {
	dir, base := path.Split(file)
	name, isMarkdown := strings.CutSuffix(base, ".md")
	return name, dir == "schedules/" && isMarkdown && name != "" && !strings.EqualFold(name, "README")
}

// SchedulePath returns the file of a schedule.
func SchedulePath(name string) string { return "schedules/" + name + ".md" }

// NewSchedulePath returns the file for a new schedule, or an error if name is not valid.
func NewSchedulePath(name string) (string, error) {
	if _, err := NewPlaybookPath(name); err != nil {
		return "", errors.New("a schedule's name is up to 64 letters, digits, dashes and dots, such as morning-summary")
	}
	return SchedulePath(name), nil
}

// Schedules returns the home's schedules, and the problems of those that do not load. Callers must change neither.
func (c *Config) Schedules() (all []Schedule, skipped Problems) {
	if c.schedules == nil || c.Guards != "" {
		return nil, nil
	}
	return c.schedules()
}

func (c *Config) readSchedules() (all []Schedule, skipped Problems) {
	files, _ := fs.Glob(c.FS, "schedules/*.md") // which fails only on a malformed pattern
	for _, file := range files {
		name, ok := ScheduleName(file)
		if !ok {
			continue
		}
		if s, err := c.Schedule(name); err != nil {
			skipped.add(file, err)
		} else {
			all = append(all, s)
		}
	}
	return all, skipped
}

// Schedule returns one of the home's schedules. If there is none of that name, the error is [fs.ErrNotExist].
func (c *Config) Schedule(name string) (Schedule, error) {
	file := SchedulePath(name)
	if _, ok := ScheduleName(file); !ok {
		return Schedule{}, fs.ErrNotExist
	}
	text, err := ReadText(c.FS, file)
	if err != nil {
		return Schedule{}, err
	}
	return ParseSchedule(file, text)
}

// ParseSchedule parses the text of a schedule's file.
func ParseSchedule(file, text string) (s Schedule, err error) {
	s.Name, _ = ScheduleName(file)
	parts, err := splitFrontMatter(text)
	if err != nil {
		return s, AsProblem(file, err)
	}
	doc, err := parseSmallDocument(quoteLooseValues(parts.front), noSections) // a cron line often starts with a star
	if err != nil {
		return s, parts.locate(file, err)
	}
	for _, e := range doc.entries {
		if err := s.set(e.name, followAlias(e.value)); err != nil {
			return s, parts.locate(file, problemAt(e.key.Line, "%.40s %v", e.name, err))
		}
	}
	s.Message = strings.TrimSpace(parts.body)
	switch {
	case (s.Cron == "") == (s.At == ""):
		err = errors.New(`its front matter needs either cron, such as "0 7 * * 1-5", or at, such as 2027-03-01 09:00`)
	case s.Message == "":
		err = errors.New("it needs a message, below its front matter")
	default:
		return s, nil
	}
	return s, AsProblem(file, err)
}

func (s *Schedule) set(key string, node *yaml.Node) (err error) {
	switch text := texts.Collapse(node.Value); {
	case key == "description", isNull(node):
	case key == "tools" && node.Kind == yaml.ScalarNode:
		s.Tools = strings.Fields(strings.ReplaceAll(text, ",", " "))
	case key == "tools":
		s.Tools = []string{}
		if node.Decode(&s.Tools) != nil {
			return errors.New("must be a list of names, such as [fetch_url, notes__*]")
		}
	case key == "timezone":
		s.Timezone = text
		_, err = timezone(text)
	case key == "cron":
		s.Cron = text
		s.spec, err = parseCron(text)
	case key == "at":
		s.At = text
		if s.oneTime(time.UTC).IsZero() {
			return fmt.Errorf("is %.60q; it must be a date and a time, such as 2027-03-01 09:00", text)
		}
	default:
		return errors.New("is no key of a schedule; they are cron, at, timezone and tools")
	}
	return err
}

// parseCron parses the five standard cron fields, or a name for them such as @daily. If both a day of the month and a
// weekday are given, either counts. L is the month's last day, FRI#2 its second Friday and FRI#L its last.
func parseCron(line string) (*cron.SpecSchedule, error) {
	const (
		fields  = cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow
		asUsual = cron.DowOrDom | cron.StepWildcard | cron.StrictDays | cron.Descriptor
		byMonth = cron.DomL | cron.DowNth | cron.DowLast
	)
	if strings.HasPrefix(line, "@") {
		line = strings.ToLower(line)
	}
	parsed, err := cron.MustNewParser(fields | asUsual | byMonth).Parse(line)
	spec, ok := parsed.(*cron.SpecSchedule)
	if err == nil && strings.Contains(line, "TZ=") {
		err = errors.New("give a zone under timezone")
	} else if err == nil && !ok {
		err = errors.New(`for an interval, give a step, as in "*/15 * * * *"`)
	}
	if err != nil {
		return nil, fmt.Errorf(`is %.60q; it must be a minute, an hour, a day, a month and a weekday, `+
			`such as "0 7 * * 1-5" (%w)`, line, err)
	}
	spec.MaxSearchYears = 40 // the longest wait for a 29 February on a given weekday
	return spec, nil
}

// MayUse reports whether [Schedule.Tools] includes a tool. The settings must still allow the tool.
func (s Schedule) MayUse(tool string) bool {
	for _, glob := range s.Tools {
		if matches, _ := path.Match(glob, tool); matches {
			return true
		}
	}
	return s.Tools == nil
}

// UsesNoTool reports whether a run can only read the home and reply, as a plain reminder does.
func (s Schedule) UsesNoTool() bool { return s.Tools != nil && len(s.Tools) == 0 }

// maxReminder is the length in bytes of the longest message that counts as a reminder.
const maxReminder = 600

// IsReminder reports whether the schedule is a plain reminder: it runs once, uses no tool, and has a short message that
// is no command.
func (s Schedule) IsReminder() bool {
	return s.At != "" && s.UsesNoTool() && len(s.Message) <= maxReminder && !strings.HasPrefix(s.Message, "/")
}

// AsReminder returns the plain reminder in a file, if its time and message are all that the file holds. So the file
// must be just as assent writes it, under a name that has no room for a sentence.
func AsReminder(file, text string) (Schedule, bool) {
	_, isSchedule := ScheduleName(file)
	s, err := ParseSchedule(file, text)
	usualPath, _ := NewSchedulePath(s.Name)
	return s, isSchedule && err == nil && s.IsReminder() && file == usualPath && text == s.Text()
}

// MayUseServer reports whether [Schedule.Tools] could include any tool of an MCP server.
func (s Schedule) MayUseServer(server string) bool {
	namesServer := func(glob string) bool { return strings.HasPrefix(glob, server+ToolSeparator) }
	return s.MayUse(server+ToolSeparator) || slices.ContainsFunc(s.Tools, namesServer)
}

// Text returns the content of the schedule's file.
func (s Schedule) Text() string {
	text := "---\n"
	for _, pair := range [][2]string{{"cron", s.Cron}, {"at", s.At}, {"timezone", s.Timezone}} {
		if pair[1] != "" {
			text += fmt.Sprintf("%s: %q\n", pair[0], pair[1])
		}
	}
	if s.Tools != nil {
		text += "tools: " + strings.ReplaceAll(fmt.Sprintf("%q", s.Tools), `" "`, `", "`) + "\n"
	}
	return text + "---\n\n" + texts.Terminated(strings.TrimSpace(s.Message))
}
