package precheck

import (
	"strings"
	"testing"
)

var samples = []struct{ path, good, bad, line string }{
	{"a.go", "package a\n\nfunc F[T any]() {}\n", "package a\n\nfunc F( {}\n", ":3"},
	{"go.mod", "module a\n\ngo 1.26\n", "module a\n\nrequire b\n", ":3"},
	{"tsconfig.json", "{\n// note\n\"a\": 1,\n}", "{\n\"a\" 1}", ""},
	{"a.json", "\ufeff{\r\n\"a\": 1\r\n}", "{\n\"a\": 1,\n}", ":3"},
	{"a.yml", "a: !Ref b\n---\nc: d\n", "a: b\n---\nc: d: e\n", ":3"},
	{"a.toml", "[a]\nb = 1\n", "[a]\nb = \n", ":2"},
	{"a.sh", "[[ -n $1 ]] && a=(1 2)\n", "echo\nif true; then\n", ":2"},
	{"a.js", "export default () => <b>{a?.b}</b>\n", "let a\nlet b = (\n", ":3"},
	{"a.ts", "const a = <number>b\n", "let a\ninterface {\n", ":2"},
	{"a.tsx", "const a = (b: C) => <b/>\n", "let a\nconst b: = 1\n", ":2"},
	{"skills/a/SKILL.md", "---\nname: a\n---\n", "---\nname: a\nb: \"c\" d\n---\n", ":2"},
}

func TestSyntaxVetoesAFileThatNoLongerParses(t *testing.T) {
	if len(samples) != len(languages) {
		t.Errorf("%d languages have %d samples", len(languages), len(samples))
	}
	for _, s := range samples {
		expect(t, "syntax",
			create(s.path, s.good, ""),
			create(s.path, s.bad, s.path+s.line+": this does not parse"),
			rewrite(s.path, s.good, s.bad, "does not parse"),
			rewrite(s.path, s.bad, s.bad+"\n", ""),
			create("testdata/"+s.path, s.bad, ""),
			create("web/__fixtures__/"+s.path, s.bad, ""),
			create("chart/templates/"+s.path, s.bad+"{{ .Name }}", ""),
			create("skills/testdata/"+s.path, s.bad, "does not parse"),
		)
	}
}

func TestSyntaxAcceptsWhatOnlySomeParsersDo(t *testing.T) {
	expect(t, "syntax",
		create("a.toml", "a = {\n  b = 07:32,\n}\n", ""),
		create("a.sh", "echo $((a $b; c) | d)\n", ""),
		create("tests/invalid/a.toml", "a =", ""),
		create("tests/a.js", "let a = (", "does not parse"),
	)
}

func TestSyntaxSurvivesInputThatNestsWithoutEnd(t *testing.T) {
	for _, s := range samples {
		for _, unit := range []string{"(", "[", "!", "a=", "if ", "- ", "<a>", `"$(`, `(")"+`} {
			prefix, _, _ := strings.Cut(s.good, "\n")
			text := prefix + "\n" + strings.Repeat(unit, (maxParsedBytes-100)/len(unit))
			if v := Check(proposal(nil, files{s.path: text})); v != nil && v.Rule != "syntax" {
				t.Errorf("%s with %q got %s", s.path, unit, v.Rule)
			}
		}
	}
}
