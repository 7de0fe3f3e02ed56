package agents

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"assent/texts"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"
)

// Values is the parsed content of one settings file.
type Values map[string]any

// Parse parses a settings file in the format that the extension of name gives. For any other
// extension, such as .md, text must be YAML: the caller passes only the front matter.
func Parse(name, text string) (v Values, err error) {
	var tree map[string]any
	switch ext := strings.ToLower(path.Ext(name)); {
	case strings.TrimSpace(text) == "":
	case strings.Count(text, "[")+strings.Count(text, "{") > 20_000: // could overflow a parser's stack
		err = errors.New("it has too many brackets")
	case ext == ".env":
		tree = parseEnv(text)
	case ext == ".rules":
		tree, err = parsePrefixRules(text)
	case ext == ".toml":
		err = toml.Unmarshal([]byte(text), &tree)
		if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := bad.Position()
			err = fmt.Errorf("line %d: %w", line, err)
		}
		addPolicyGrants(tree)
		applyProfile(tree)
	case ext == ".json" || ext == ".jsonc":
		tree, err = parseJSON(text)
	default:
		var root yaml.Node
		if err := yaml.Unmarshal([]byte(text), &root); err != nil {
			return nil, err
		}
		tagKeysAsStrings(&root)
		err = root.Decode(&tree)
		splitTools(tree)
		for _, top := range root.Content {
			applyRuleOrder(tree, top)
		}
	}
	return tree, err
}

func parseJSON(text string) (tree map[string]any, _ error) {
	root, err := hujson.Parse([]byte(text + "\n"))
	if err != nil {
		return nil, err
	}
	root.Standardize()
	err = json.Unmarshal(root.Pack(), &tree)
	applyRuleOrder(tree, keysAsYAML(root))
	return tree, err
}

// tagKeysAsStrings makes a key such as 365 a string, so that its mapping decodes to a map[string]any like any other.
func tagKeysAsStrings(node *yaml.Node) {
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 && child.Tag != "!!merge" {
			child.Tag = "!!str"
		}
		tagKeysAsStrings(child)
	}
}

func parseEnv(text string) map[string]any {
	env := map[string]any{}
	for _, m := range regexp.MustCompile(`(?m)^\s*(?:export\s+)?(\w+)\s*[=:](.*)`).FindAllStringSubmatch(text, -1) {
		env[m[1]] = strings.Trim(m[2], ` "'`)
	}
	return map[string]any{"env": env}
}

// grantLists maps a decision, such as "allow", to a list of permission entries.
type grantLists = map[string]any

func addGrant(l grantLists, decision, grant string) {
	list, _ := l[decision].([]any)
	l[decision] = append(list, grant)
}

// applyProfile copies the settings of the selected Codex profile over the top-level settings.
func applyProfile(tree map[string]any) {
	name, _ := tree["profile"].(string)
	if profile, ok := Values(tree).At("profiles", name).(map[string]any); ok {
		maps.Copy(tree, profile)
	}
}

// addPolicyGrants adds the key "policy" to a Gemini CLI policy file. It has the file's rules as [grantLists].
func addPolicyGrants(tree map[string]any) {
	policy := grantLists{}
	for _, s := range Values(tree).find("rule") {
		rule, _ := s.value.(map[string]any)
		commands := Values(rule).texts("commandPrefix commandRegex argsPattern", setting.text)
		if len(commands) == 0 {
			commands = []string{""}
		}
		for tool := range strings.FieldsSeq(cmp.Or(s.field("toolName"), "*")) {
			for _, command := range commands {
				addGrant(policy, s.field("decision"), tool+"("+strings.TrimSuffix(command, ".*")+")")
			}
		}
		tree["policy"] = policy
	}
}

var toolName = texts.Pattern(`[^\s,(\[\]]+(?:\([^)]*\))?`)

// splitTools turns a tool list that is written as one string, such as "Read, Bash(git add:*)", into a list.
func splitTools(tree map[string]any) {
	for _, key := range []string{"allowed-tools", "tools", "disallowedTools"} {
		if text, ok := tree[key].(string); ok {
			delete(tree, key)
			for _, tool := range toolName().FindAllString(text, -1) {
				addGrant(tree, key, tool)
			}
		}
	}
}

// A setting is one value in a settings file, with its path of keys.
type setting struct {
	keys   []string
	value  any
	parent map[string]any // the object that contains the last key
	isItem bool           // the value is one item of a list
	isLost bool           // the value is in the old file and not in the new one
}

// find returns the settings that match keys, a glob of dotted keys. Each item of a list is a setting of its own.
func (v Values) find(keys string) (found []setting) {
	glob := strings.ReplaceAll(keys, ".", "/")
	var walk func(s setting, name string)
	walk = func(s setting, name string) {
		list, isList := s.value.([]any)
		if isList && !isCommandLine(s.keys) {
			for _, item := range list {
				walk(setting{keys: s.keys, value: item, parent: s.parent, isItem: true}, name)
			}
			return
		} else if name != "" && doublestar.MatchUnvalidated(glob, name) {
			found = append(found, s)
		}
		if object, _ := s.value.(map[string]any); len(s.keys) < maxDepth {
			for _, key := range slices.Sorted(maps.Keys(object)) {
				inner := strings.TrimPrefix(name+"/"+strings.ReplaceAll(key, "/", "_"), "/")
				walk(setting{keys: append(slices.Clip(s.keys), key), value: object[key], parent: object}, inner)
			}
		}
	}
	walk(setting{value: map[string]any(v)}, "")
	return found
}

const maxDepth = 6 // as in projects.DIR.mcpServers.NAME.env.VARIABLE

func isCommandLine(keys []string) bool { return slices.Equal(keys, []string{"notify"}) }

// texts returns of(s) for each setting s that matches keys, which is globs of dotted keys separated by spaces.
func (v Values) texts(keys string, of func(setting) string) (texts []string) {
	for glob := range strings.FieldsSeq(keys) {
		for _, s := range v.find(glob) {
			texts = append(texts, of(s))
		}
	}
	return texts
}

// At returns the value at a path of keys, or nil if there is none.
func (v Values) At(keys ...string) any {
	var value any = map[string]any(v)
	for _, key := range keys {
		value = asObject(value)[key]
	}
	return value
}

func (v Values) textAt(keys []string) string { return setting{value: v.At(keys...)}.text() }

// effectivePermission returns the permission that opencode applies at a path of keys. If no key matches exactly,
// that is the value of a parent key, or of the longest wildcard pattern that matches.
func (v Values) effectivePermission(keys []string) (permission string) {
	object := map[string]any(v)
	for i, key := range append(slices.Clip(keys), "*") {
		isBelow := slices.Contains(keys[:i], "permission")
		longest := 0
		for _, name := range slices.Sorted(maps.Keys(object)) {
			text, isText := object[name].(string)
			if isText && name == key && (isBelow || key == "permission") {
				return text
			} else if isText && isBelow && len(name) > longest && matchesWildcard(name, key) {
				permission, longest = text, len(name)
			}
		}
		object, _ = object[key].(map[string]any)
	}
	return permission
}

// without returns a copy of v that lacks every object, at any depth, in which key has this value.
func (v Values) without(key string, value bool) map[string]any {
	kept := maps.Clone(v)
	for name := range v {
		if object, ok := v[name].(map[string]any); ok && object[key] == value {
			delete(kept, name)
		} else if ok {
			kept[name] = Values(object).without(key, value)
		}
	}
	return kept
}

func (s setting) name() string { return s.keys[len(s.keys)-1] }

// field returns the value of key in the object s, as text. It is "" if s is not an object.
func (s setting) field(key string) string { return setting{value: asObject(s.value)[key]}.text() }

// asObject returns value if it is an object, and otherwise nil.
func asObject(value any) map[string]any {
	fields, _ := value.(map[string]any)
	return fields
}

func (s setting) text() string {
	switch value := s.value.(type) {
	case nil:
		return ""
	case []any:
		words := make([]string, len(value))
		for i, item := range value {
			words[i] = setting{value: item}.text()
		}
		return strings.Join(words, " ")
	case map[string]any:
		text, _ := json.Marshal(value) // an object that JSON cannot encode is shown as ""
		return string(text)
	}
	return fmt.Sprint(s.value)
}

func (s setting) isOff() bool { return s.value == nil || s.value == false }

// commandKeys are the fields of a hook or a server that say what it runs or calls, on any system.
var commandKeys = strings.Fields("command cmd args bash powershell commandWindows command_windows windows linux osx " +
	"url uri httpUrl serverUrl headersHelper")

// command returns the command line or the URL of the hook or server s, or "" if it has neither.
func (s setting) command() string {
	if s.isOff() || s.value == true {
		return ""
	} else if _, isObject := s.value.(map[string]any); !isObject {
		return s.text()
	}
	var words []string
	for _, key := range commandKeys {
		if text := s.field(key); text != "" {
			words = append(words, text)
		}
	}
	return strings.Join(words, " ")
}
