package precheck

import (
	"encoding/json"
	"errors"
	"go/parser"
	"go/scanner"
	"go/token"
	"io"
	"path"
	"slices"
	"strings"

	"assent/configs"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/evanw/esbuild/pkg/api"
	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"
	"golang.org/x/mod/modfile"
	"mvdan.cc/sh/v3/syntax"
)

// A language is a kind of file and its parser. parse returns a [configs.Problem] if it knows the error's line.
type language struct {
	name  string
	files []string
	parse func(path, text string) error
}

// languages is searched in order, and the first match counts.
var languages = []language{
	{"Go", []string{"**/*.go"}, parseGo},
	{"a go.mod", []string{"**/go.mod"}, parseGoMod},
	{"JSON with comments", []string{
		"**/*.jsonc", "**/{ts,js}config*.json", "**/.*rc.json", "**/{.vscode,vscode,.zed}/*.json",
		"**/{,.}devcontainer.json", "**/deno.json", "**/{opencode,openclaw}.json", "**/.gemini/settings.json",
	}, parseJSONC},
	{"JSON", []string{"**/*.json"}, parseJSON},
	{"YAML", []string{"**/*.{yaml,yml}"}, parseYAML},
	{"TOML", []string{"**/*.toml"}, parseTOML},
	{"a shell script", []string{"**/*.{sh,bash}"}, parseShell},
	{"JavaScript", []string{"**/*.{js,jsx,mjs,cjs}"}, parseScript(api.LoaderJSX)},
	{"TypeScript", []string{"**/*.{ts,mts,cts}"}, parseScript(api.LoaderTS)},
	{"TypeScript", []string{"**/*.tsx"}, parseScript(api.LoaderTSX)},
	{"Markdown with front matter", []string{"**/*.md"}, configs.CheckFrontMatter},
}

func checkSyntax(e *Edit) *Veto {
	isTemplate := strings.Contains(e.After, "{{") && slices.Contains(folders(e.Path), "templates")
	if isFixture(e.Path) || isTemplate {
		return nil
	}
	for _, l := range languages {
		if !slices.ContainsFunc(l.files, func(glob string) bool { return doublestar.MatchUnvalidated(glob, e.Path) }) {
			continue
		}
		err := l.parse(e.Path, e.After)
		if err == nil || e.Old.Exists && l.parse(e.Path, e.Before) != nil {
			return nil
		}
		problem := configs.AsProblem(e.Path, err)
		return veto(e.Path, problem.Line, "this does not parse as %s: %.300s", l.name, problem.Message)
	}
	return nil
}

func parseGo(name, text string) error {
	_, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return configs.Problem{Line: list[0].Pos.Line, Message: list[0].Msg}
	}
	return err
}

func parseGoMod(name, text string) error {
	_, err := modfile.Parse(name, []byte(text), func(_, version string) (string, error) { return version, nil })
	if list, ok := errors.AsType[modfile.ErrorList](err); ok {
		return configs.Problem{Line: list[0].Pos.Line, Message: list[0].Err.Error()}
	}
	return err
}

func parseJSON(_, text string) error {
	err := json.Unmarshal([]byte(text), new(json.RawMessage))
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return configs.Problem{Line: lineAt(text, int(e.Offset)-1), Message: e.Error()}
	}
	return err
}

func parseJSONC(_, text string) error {
	if isTooDeep(text) {
		return nil
	}
	_, err := hujson.Parse([]byte(text + "\n"))
	return err
}

func parseYAML(_, text string) error {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		switch err := decoder.Decode(new(yaml.Node)); {
		case errors.Is(err, io.EOF):
			return nil
		case err == nil:
		default:
			return configs.YAMLProblem(text, err)
		}
	}
}

func parseTOML(_, text string) error {
	if isTooDeep(text) {
		return nil
	}
	err := toml.Unmarshal([]byte(text), new(map[string]any))
	if e, ok := errors.AsType[*toml.DecodeError](err); ok {
		row, _ := e.Position()
		return configs.Problem{Line: row, Message: e.Error()}
	}
	return err
}

func parseShell(_, text string) error {
	shebang, _, _ := strings.Cut(text, "\n")
	isOtherShell := strings.Contains(shebang, "zsh") || strings.Contains(shebang, "fish")
	if isTooDeep(text) || strings.HasPrefix(shebang, "#!") && isOtherShell {
		return nil
	}
	_, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if e, ok := errors.AsType[syntax.ParseError](err); ok && !strings.Contains(e.Text, "arithmetic") {
		return configs.Problem{Line: int(e.Pos.Line()), Message: e.Text}
	}
	return nil // shells differ, and bash may read $(( as a subshell, so other errors do not count
}

func parseScript(loader api.Loader) func(name, text string) error {
	return func(name, text string) error {
		// Type declarations, Flow code and Qt translations use the same extensions, but need other parsers.
		if isTooDeep(text) || strings.Contains(path.Base(name), ".d.") ||
			strings.Contains(text, "@flow") || strings.HasPrefix(text, "<?xml") {
			return nil
		}
		for _, m := range api.Transform(text, api.TransformOptions{Loader: loader}).Errors {
			if m.Location != nil {
				return configs.Problem{Line: m.Location.Line, Message: m.Text}
			}
		}
		return nil
	}
}

const maxParsedBytes = 64 << 10

// isTooDeep reports whether text could overflow a recursive parser's stack, which would end the process.
func isTooDeep(text string) bool {
	if len(text) > maxParsedBytes {
		return true
	}
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth = max(depth-1, 0)
		}
		if depth > 1000 {
			return true
		}
	}
	return false
}
