package configs

import (
	"errors"
	"io"
	"strconv"
	"strings"

	"assent/texts"

	"go.yaml.in/yaml/v3"
)

// A document is parsed YAML that knows where each key is in the text. It serves settings and front matter.
type document struct {
	text    string
	root    *yaml.Node // nil if the text holds only comments
	entries []entry
	byName  map[string]entry
}

// An entry is one key of a document, at any depth.
type entry struct {
	name       string // dotted and in lower case, however it was written
	key, value *yaml.Node
	inFlow     bool // the key is inside { }, in YAML's flow style
}

// parseDocument parses text and lists its keys, with those of each nested mapping for which isSection is true. Its
// error is a [Problem].
func parseDocument(text string, isSection func(name string) bool) (*document, error) {
	d := &document{text: text, byName: map[string]entry{}}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var node yaml.Node
		if err := decoder.Decode(&node); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, YAMLProblem(text, err)
		}
		switch top := node.Content[0]; {
		case isNull(top):
		case d.root != nil:
			return nil, problemAt(node.Line, "a second YAML document starts here; remove the --- line and join the two")
		case top.Kind != yaml.MappingNode:
			return nil, problemAt(top.Line, "expected lines of the form `key: value`, with a space after the colon")
		default:
			d.root = top
		}
	}
	if d.root == nil {
		return d, nil
	}
	return d, d.index(d.root, "", isSection)
}

func (d *document) index(mapping *yaml.Node, prefix string, isSection func(string) bool) error {
	for i := 0; i < len(mapping.Content); i += 2 {
		key, value := mapping.Content[i], mapping.Content[i+1]
		if key.Kind != yaml.ScalarNode || key.Tag == "!!merge" {
			return problemAt(key.Line, "merged and computed keys hide what a file sets; write each key out")
		}
		name := prefix + strings.ToLower(strings.TrimSpace(key.Value))
		if first, ok := d.byName[name]; ok {
			return problemAt(key.Line, "%s is already set on line %d; keep one of the two", name, first.key.Line)
		}
		e := entry{name, key, value, mapping.Style&yaml.FlowStyle != 0}
		d.entries = append(d.entries, e)
		d.byName[name] = e
		if target := followAlias(value); target.Kind == yaml.MappingNode && isSection(name) {
			if err := d.index(target, name+".", isSection); err != nil {
				return err
			}
		}
	}
	return nil
}

// maxKeys limits the size of settings and front matter, since the YAML library decodes a mapping in quadratic time.
const maxKeys = 1000

// parseSmallDocument is parseDocument for text of at most maxKeys keys, at any depth.
func parseSmallDocument(text string, isSection func(name string) bool) (*document, error) {
	d, err := parseDocument(text, isSection)
	if err == nil && d.hasTooManyKeys() {
		return nil, problemAt(1, "this has over %d keys; remove those that are not needed", maxKeys)
	}
	return d, err
}

func (d *document) hasTooManyKeys() bool { return d.root != nil && countKeys(d.root) > maxKeys }

func countKeys(n *yaml.Node) (keys int) {
	if n.Kind == yaml.MappingNode {
		keys = len(n.Content) / 2
	}
	for _, child := range n.Content {
		keys += countKeys(child)
	}
	return keys
}

func followAlias(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

var (
	yamlError = texts.Pattern(`^yaml: (?:line (\d+): )?`)
	tabIndent = texts.Pattern(`(?m)^ *\t[ \t]*[^\s#]`)
)

// YAMLProblem restates the YAML parser's error with a line and a likely fix.
func YAMLProblem(text string, err error) Problem {
	p := Problem{Line: 1, Message: err.Error()}
	if m := yamlError().FindStringSubmatch(p.Message); m != nil {
		p.Message = p.Message[len(m[0]):]
		if line, err := strconv.Atoi(m[1]); err == nil {
			p.Line = line
		}
	}
	tab := tabIndent().FindStringIndex(text)
	switch {
	case tab != nil && (strings.Contains(p.Message, "tab") || strings.Contains(p.Message, "cannot start any token")):
		p.Line = 1 + strings.Count(text[:tab[0]], "\n")
		p.Message = "this line is indented with a tab; YAML needs spaces"
	case strings.Contains(text, ":\u00a0"):
		before, _, _ := strings.Cut(text, ":\u00a0")
		p.Line = 1 + strings.Count(before, "\n")
		p.Message = "the colon is followed by a no-break space, as in text copied from a web page; " +
			"type an ordinary space"
	case strings.HasPrefix(strings.TrimSpace(text), "```"):
		p.Message = "the text is inside a Markdown code fence; remove the lines of backticks"
	case strings.Contains(p.Message, "cannot start any token") && strings.Contains(text, "@"):
		p.Message += `; put a value that starts with @ in quotes, as in "@approver"`
	case strings.Contains(p.Message, "mapping values are not allowed"):
		p.Message += "; check the indentation, and put a value that contains \": \" in quotes"
	case strings.Contains(p.Message, "escape"), strings.Contains(p.Message, "hexdecimal"):
		p.Message += "; a backslash is special inside double quotes, so use single ones"
	case strings.Contains(p.Message, "alphabetic or numeric"), strings.Contains(p.Message, "unknown anchor"):
		p.Message += "; put a value that starts with * or & in quotes"
	default:
		p.Message += "; check the indentation and the quotes here and just below"
	}
	return p
}
