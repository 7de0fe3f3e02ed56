package configs

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"
)

// loadSettings layers the defaults, the text of assent.yaml and, if withEnv is set, the environment.
func loadSettings(text string, withEnv bool) (Settings, Problems) {
	s := Settings{Tools: map[string]Policy{}, values: map[string]any{}, origins: map[string]Problem{}}
	given, problems := s.readFile(text)
	for _, row := range settings {
		raw, value := given[row.key], row.defaultValue
		if name := EnvName(row.key); withEnv && row.access != fileOnly && os.Getenv(name) != "" {
			raw = os.Getenv(name)
			s.origins[row.key] = Problem{Path: name}
		}
		if raw != nil && raw != "" {
			if parsed, err := row.parse(raw); err != nil {
				problems = append(problems, s.problem(row.key, row.key+" "+err.Error()))
			} else {
				value = parsed
			}
		}
		s.set(row.key, value)
	}
	return s, problems
}

// set stores a setting's value, also in the field of the same name: model.base_url goes to Model.BaseURL.
func (s *Settings) set(key string, value any) {
	s.values[key] = value
	if tool, isTool := strings.CutPrefix(key, "tools."); isTool {
		s.Tools[tool] = Policy(value.(string))
		return
	}
	field := reflect.ValueOf(s).Elem()
	for part := range strings.SplitSeq(strings.ReplaceAll(key, "_", ""), ".") {
		field = field.FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, part) })
	}
	field.Set(reflect.ValueOf(value).Convert(field.Type()))
}

// IsFromEnv reports whether the environment gives a setting this value.
func IsFromEnv(key, value string) bool {
	raw := os.Getenv(EnvName(key))
	i := slices.IndexFunc(settings, func(s setting) bool { return s.key == key })
	if raw == "" || i < 0 {
		return false
	}
	parsed, err := settings[i].parse(raw)
	return err == nil && parsed == value
}

// CheckEnv reports the environment's overrides that are not valid.
func CheckEnv() error {
	_, problems := loadSettings("", true)
	return problems.Err()
}

// readFile returns the raw value of each key in the text of assent.yaml, and records its line in s.origins.
func (s *Settings) readFile(text string) (given map[string]any, problems Problems) {
	doc, err := parseSmallDocument(text, isSection)
	if err != nil {
		s.Unread = true
		problems.add(SettingsPath, err)
		return nil, problems
	}
	given = map[string]any{}
	for _, e := range doc.entries {
		if raw, err := rawValue(e); err != nil {
			problems.add(SettingsPath, problemAt(e.key.Line, "%v", err))
		} else if raw != nil {
			given[e.name] = raw
			s.origins[e.name] = Problem{Path: SettingsPath, Line: e.key.Line}
		}
	}
	return given, problems
}

// rawValue returns an entry's value in the form that a [parser] takes, or nil if the entry sets nothing.
func rawValue(e entry) (any, error) {
	value := followAlias(e.value)
	if isSection(e.name) {
		if key, rest, _ := strings.Cut(value.Value, ":"); isSetting(e.name + "." + key) {
			return nil, fmt.Errorf("%s needs a space after its colon, as in %[1]s: %s", key, rest)
		}
		if value.Kind != yaml.MappingNode && !isNull(value) {
			return nil, fmt.Errorf("%s is a section; put its keys under it, such as %s", e.name, sectionKeys(e.name)[0])
		}
		return nil, nil
	}
	if !isSetting(e.name) {
		return nil, unknownKey(e.name)
	}
	switch {
	case isNull(value):
		return nil, nil
	case e.name == mcpKey:
		text, err := yaml.Marshal(value)
		return string(text), err
	case value.Kind == yaml.ScalarNode:
		return value.Value, nil
	case value.Kind == yaml.MappingNode:
		return nil, fmt.Errorf("%s takes a value, not keys; put text that contains \": \" in quotes", e.name)
	}
	items := []string{}
	for _, item := range value.Content {
		item = followAlias(item)
		if item.Kind != yaml.ScalarNode {
			return nil, fmt.Errorf("%s must be a list of plain values; put each in quotes", e.name)
		}
		items = append(items, item.Value)
	}
	return items, nil
}

func isSection(name string) bool { return len(sectionKeys(name)) > 0 }

func sectionKeys(name string) []string {
	prefix := name + "."
	return keysWhere(func(s setting) bool { return strings.HasPrefix(s.key, prefix) })
}

func unknownKey(name string) error {
	switch {
	case strings.HasPrefix(name, "tools.edit_"):
		return fmt.Errorf("%s cannot be set: an edit always asks, and only action_tool_policy: off withholds it", name)
	case strings.HasSuffix(name, ".api_key"):
		return fmt.Errorf("%s would store a key in git; export the key, and name its variable in %s_env", name, name)
	case name == "":
		return errors.New("this key has no name")
	}
	bare := strings.TrimLeft(name, "\u00a0 ")
	if under := keysWhere(func(s setting) bool { return strings.HasSuffix(s.key, "."+bare) }); len(under) > 0 {
		return fmt.Errorf("there is no setting %q; did you mean %s? "+
			"In the file, indent it under its section, with spaces", name, under[0])
	}
	if guess := nearestKey(name); guess != "" {
		return fmt.Errorf("there is no setting %q; did you mean %s?", name, guess)
	}
	return fmt.Errorf("there is no setting %q; remove it, or turn it into a comment", name)
}

// nearestKey returns the key or section that a misspelt or misplaced name probably means, or "".
func nearestKey(name string) string {
	last := func(key string) string { return key[strings.LastIndex(key, ".")+1:] }
	best, least := "", 4
	for _, key := range Keys() {
		section, _, _ := strings.Cut(key, ".")
		for _, candidate := range []string{key, section} {
			distance := levenshtein.ComputeDistance(name, candidate)
			if last(name) == last(candidate) {
				distance = min(distance, 3)
			}
			if distance < least && distance < len(name)-1 {
				best, least = candidate, distance
			}
		}
	}
	return best
}
