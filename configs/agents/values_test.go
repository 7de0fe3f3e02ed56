package agents

import (
	"encoding/json"
	"strings"
	"testing"
)

func parse(t *testing.T, file, text string) Values {
	t.Helper()
	values, err := Parse(file, text)
	if err != nil {
		t.Fatalf("%s: %q: %v", file, text, err)
	}
	return values
}

func TestEachFormatIsParsedToTheSameKindOfValues(t *testing.T) {
	t.Parallel()
	for _, c := range [][3]string{
		{"a.json", " \n", `null`},
		{"a.yaml", "# nothing", `null`},
		{"a.JSON", `{"a": [1,], /* why */ "b": {"c": true}} // end`, `{"a":[1],"b":{"c":true}}`},
		{"a.toml", "[a]\nb = 'c'", `{"a":{"b":"c"}}`},
		{"a.yaml", "a: &x {b: c}\nd: {<<: *x}", `{"a":{"b":"c"},"d":{"b":"c"}}`},
		{"a.yaml", "a: [{365: b, true: c}]", `{"a":[{"365":"b","true":"c"}]}`},
		{".env", "# B=2\nexport A=\"1\"\nC = x", `{"env":{"A":"1","C":"x"}}`},
		{"a.md", "allowed-tools: Read, Bash(git add:*) Grep", `{"allowed-tools":["Read","Bash(git add:*)","Grep"]}`},
		{
			"a.rules", `prefix_rule(pattern=["go", ["vet", "test"]])` + "\n" + `prefix_rule(["rm"], "forbidden")`,
			`{"prefix_rule":{"allow":["shell(go vet)","shell(go test)"],"forbidden":["shell(rm)"]}}`,
		},
	} {
		if got, err := json.Marshal(parse(t, c[0], c[1])); string(got) != c[2] {
			t.Errorf("%s: %q: got %s, %v", c[0], c[1], got, err)
		}
	}
}

func TestSettingsThatCannotBeReadAreAnError(t *testing.T) {
	t.Parallel()
	for _, c := range [][3]string{
		{"a.json", `{"a": `, "EOF"},
		{"a.json", `[1]`, "array"},
		{"a.json", strings.Repeat("[", 30_000), "too many brackets"},
		{"a.toml", "a = 1\nb =\n", "line 2"},
		{"a.yaml", "a: 1\na: 2", "line 2"},
		{"a.rules", "prefix_rule([" + strings.Repeat(`["a", "b"], `, 11) + "])", "too many alternatives"},
	} {
		if _, err := Parse(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: %.40q: got %v, want %s", c[0], c[1], err, c[2])
		}
	}
}
