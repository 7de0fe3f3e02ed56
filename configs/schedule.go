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
	Cron, At string   // it has one of the two
	Timezone string   // empty for the owner's
	Tools    []string // globs of all that a run may use, besides reading the home; nil for no such limit
	Message  string

	spec *cron.SpecSchedule
}

// AtLayout is how assent writes the one time of a schedule.
const AtLayout = "2006-01-02 15:04"

// ScheduleName returns the name of the schedule at file, if file is one.
func ScheduleName(file string) (string, bool) {
	dir, base := path.Split(file)
	name, isMarkdown := strings.CutSuffix(base, ".md")
	return name, dir == "schedules/" && isMarkdown && name != "" && !strings.EqualFold(name, "README")
}

// SchedulePath returns the file of a schedule.
func SchedulePath(name string) string { return "schedules/" + name + ".md" }

// NewSchedulePath is [SchedulePath] for a name that someone has just made up.
func NewSchedulePath(name string) (string, error) {
	if _, err := NewPlaybookPath(name); err != nil {
		return "", errors.New("a schedule's name is up to 64 letters, digits, dashes and dots, such as morning-summary")
	}
	return SchedulePath(name), nil
}

// Schedules returns those of the home. One that cannot be read is left out and reported.
func (c *Config) Schedules() (all []Schedule, skipped Problems) {
	files, _ := fs.Glob(c.FS, "schedules/*.md") // which fails only on a malformed pattern
	for _, file := range files {
		if _, ok := ScheduleName(file); !ok || c.Guards != "" {
			continue
		}
		text, err := ReadText(c.FS, file)
		var s Schedule
		if err == nil {
			s, err = ParseSchedule(file, text)
		}
		if err != nil {
			skipped.add(file, err)
		} else {
			all = append(all, s)
		}
	}
	return all, skipped
}

// ParseSchedule reads a schedule from [Plain] text.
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
		if err := s.set(e.name, resolve(e.value)); err != nil {
			return s, parts.locate(file, Problem{Line: e.key.Line, Message: fmt.Sprintf("%.40s %v", e.name, err)})
		}
	}
	switch s.Message = strings.TrimSpace(parts.body); {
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
		if s.Tools = []string{}; node.Decode(&s.Tools) != nil {
			return errors.New("must be a list of names, such as [fetch_url, notes__*]")
		}
	case key == "timezone":
		s.Timezone = text
		_, err = timezone(text)
	case key == "cron":
		s.Cron = text
		s.spec, err = parseCron(text)
	case key == "at":
		if s.At = text; s.oneTime(time.UTC).IsZero() {
			return fmt.Errorf("is %.60q; it must be a date and a time, such as 2027-03-01 09:00", text)
		}
	default:
		return errors.New("is no key of a schedule; they are cron, at, timezone and tools")
	}
	return err
}

// parseCron takes the five fields as the usual cron does, in which a day of the month and one of the week each count.
func parseCron(line string) (*cron.SpecSchedule, error) {
	const fields = cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow
	parsed, err := cron.MustNewParser(fields | cron.DowOrDom | cron.StepWildcard | cron.StrictDays).Parse(line)
	spec, ok := parsed.(*cron.SpecSchedule)
	if err == nil && (!ok || len(strings.Fields(line)) != 5) {
		err = errors.New("give a zone under timezone")
	}
	if err != nil {
		return nil, fmt.Errorf(`is %.60q; it must be a minute, an hour, a day, a month and a weekday, `+
			`such as "0 7 * * 1-5" (%w)`, line, err)
	}
	spec.MaxSearchYears = 40 // the longest wait for a 29 February on a given weekday
	return spec, nil
}

// MayUse reports whether the schedule's own list lets a run have a tool.
func (s Schedule) MayUse(tool string) bool {
	for _, glob := range s.Tools {
		if matches, _ := path.Match(glob, tool); matches {
			return true
		}
	}
	return s.Tools == nil
}

// MayUseServer reports whether that list may have a tool of an MCP server.
func (s Schedule) MayUseServer(server string) bool {
	isIts := func(glob string) bool { return strings.HasPrefix(glob, server+ToolSeparator) }
	return s.MayUse(server+ToolSeparator) || slices.ContainsFunc(s.Tools, isIts)
}

// Text returns the schedule's file.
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
