package render

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Span is a piece of code that has one style.
type Span struct {
	Text    string `json:"text"`
	Class   string `json:"class,omitempty"`   // comment, string, number, keyword or name
	Changed bool   `json:"changed,omitempty"` // in a diff, these words are the changed part of the line
}

// A language holds the patterns that highlight it. This table stands in for
// a library of lexers, which would be loaded at every start of the program.
type language struct {
	names             string // its name, then its aliases and file extensions
	comments, strings string // regular expressions
	keywords          string
	keys              string // a regular expression for the keys of a data file
}

const (
	slashes = `//.*|/\*(?s:.*?)\*/`
	hash    = `(?:^|\s)#.*`
	double  = `"(?:\\.|[^"\\\n])*"`
	quotes  = double + `|\B'(?:\\.|[^'\\\n])*'`
	ticks   = quotes + "|`[^`]*`"
	flow    = "if else for while do switch case default break continue return true false "
	cWords  = flow + "const static struct enum union typedef sizeof void int char long " +
		"unsigned float double bool include define "
)

var languages = []language{
	{"go golang", slashes, ticks,
		"if else for switch case default break continue return true false package import func var const " +
			"type struct interface map chan go defer select range nil", ""},
	{"c h", slashes, quotes, cWords, ""},
	{"cpp c++ cc cxx hpp", slashes, quotes,
		cWords + "auto class namespace using template typename " +
			"public private virtual new delete nullptr try catch throw", ""},
	{"rust rs", slashes, double + `|'(?:\\.|[^'\\])'`,
		flow + "fn let mut pub use mod impl trait struct enum match loop in as ref self " +
			"const static async await move where unsafe", ""},
	{"java kotlin kt csharp cs swift", slashes, quotes,
		cWords + "class interface public private protected final new null this import package extends " +
			"try catch throw var val let fun func", ""},
	{"javascript js jsx mjs typescript ts tsx", slashes, ticks,
		flow + "function const let var class extends new this import export from of in async await " +
			"try catch finally throw typeof null undefined type interface", ""},
	{"python py", hash, `"""(?s:.*?)"""|'''(?s:.*?)'''|` + double + `|'(?:\\.|[^'\\\n])*'`,
		"if elif else for while break continue return def class import from as with in is not and or " +
			"lambda try except finally raise yield pass async await None True False", ""},
	{"erlang erl escript", `%.*`, quotes,
		"case of if end fun when receive after try catch begin module export andalso orelse true false", ""},
	{"shell sh bash zsh", hash, quotes,
		"if then elif else fi for in do done while until case esac function return export local set", ""},
	{"sql", `--.*`, quotes,
		"SELECT FROM WHERE JOIN LEFT ON GROUP ORDER BY LIMIT INSERT INTO VALUES " +
			"UPDATE SET DELETE CREATE TABLE AS AND OR NOT NULL", ""},
	{"json jsonc", slashes, double, "true false null", double + `\s*:`},
	{"yaml yml", hash, quotes, "true false null", `^[ -]*[\w.-]+:`},
	{"toml ini", hash, quotes, "true false", `^\[.*\]$|^[\w.-]+ *=`},
	{"html xml svg", `<!--(?s:.*?)-->`, double, "", `</?[\w:-]+`},
	{"css", `/\*(?s:.*?)\*/`, quotes, "", `[a-z-]+: `},
}

// languageCalled returns the language with this name or file ending, or nil.
func languageCalled(name string) *language {
	for i, l := range languages {
		if slices.Contains(strings.Fields(l.names), strings.ToLower(name)) {
			return &languages[i]
		}
	}
	return nil
}

var (
	classes  = []string{"name", "comment", "string", "keyword", "number"}
	compiled sync.Map // by language, its regular expression, which has a group for each of classes
)

func (l *language) tokens() *regexp.Regexp {
	if known, ok := compiled.Load(l); ok {
		return known.(*regexp.Regexp)
	}
	const never = `[^\s\S]`
	keywords := never
	if l.keywords != "" {
		keywords = `\b(?:` + strings.Join(strings.Fields(l.keywords), "|") + `)\b`
	}
	groups := []string{cmp.Or(l.keys, never), l.comments, l.strings, keywords, `\b\d[\w.]*`}
	tokens := regexp.MustCompile(`(?m)(` + strings.Join(groups, ")|(") + `)`)
	compiled.Store(l, tokens)
	return tokens
}

// maxHighlighted limits the size of highlighted code, since unclosed comments make the search slow.
const maxHighlighted = 64 << 10

// Code splits code into highlighted spans. Joined together, they always equal code.
func Code(lang, code string) []Span {
	var spans []Span
	at := 0
	add := func(end int, class string) {
		if end > at {
			spans, at = append(spans, Span{Text: code[at:end], Class: class}), end
		}
	}
	if l := languageCalled(lang); l != nil && len(code) <= maxHighlighted {
		for _, match := range l.tokens().FindAllStringSubmatchIndex(code, -1) {
			add(match[0], "")
			add(match[1], classes[slices.Index(match[2:], match[0])/2])
		}
	}
	add(len(code), "")
	return spans
}

// splitLines splits spans into lines, and drops the newlines.
func splitLines(spans []Span) [][]Span {
	lines := [][]Span{{}}
	for _, span := range spans {
		for i, part := range strings.Split(span.Text, "\n") {
			if i > 0 {
				lines = append(lines, []Span{})
			}
			span.Text = part
			if part != "" {
				lines[len(lines)-1] = append(lines[len(lines)-1], span)
			}
		}
	}
	return lines
}
