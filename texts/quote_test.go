package texts

import (
	"os/exec"
	"testing"
)

func TestAShellReadsAQuotedWordAsItWas(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Skip("it needs bash")
	}
	for _, word := range []string{
		"plain", "", "a b", "it's", `"$HOME"`, `a\b`, "~", "{a,b}", "[a]*", "a\nb", "`id`;", "é 日本", "#x", "!",
	} {
		got, err := exec.Command(bash, "-c", "printf '%s|' "+ShellWord(word)).Output()
		if err != nil || string(got) != word+"|" {
			t.Errorf("%q came back as %q: %v", word, got, err)
		}
	}
}

func TestJSONIsLeftReadable(t *testing.T) {
	value := map[string][]string{"a": {"<b> & c"}}
	if got, want := JSON(value), `{"a":["<b> & c"]}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := IndentedJSON(value), "{\n  \"a\": [\n    \"<b> & c\"\n  ]\n}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
