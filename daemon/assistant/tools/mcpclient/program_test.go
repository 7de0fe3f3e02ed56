package mcpclient

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"assent/configs"
)

func TestAProgramIsGivenOnlyWhatIsNamedForIt(t *testing.T) {
	t.Parallel()
	s, p := folder(t.TempDir()).command("plain"), newPool(t)
	s.Env, s.Command = []string{"FAKE_TOKEN", "FAKE_UNSET"}, append(s.Command, "~/notes", "a~/b")
	result, err := call(t, p, s, "look", "")
	var got surroundings
	if err != nil || json.Unmarshal([]byte(result.Text), &got) != nil {
		t.Fatal(result, err)
	}
	home, _ := os.UserHomeDir()
	want := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "FAKE_TOKEN=" + testToken}
	if runtime.GOOS != "windows" && !slices.Equal(got.Env, want) {
		t.Errorf("its variables are %q", got.Env)
	}
	if !slices.Equal(got.Args, []string{filepath.Join(home, "notes"), "a~/b"}) {
		t.Errorf("its arguments are %q", got.Args)
	}
	if string(got.Capabilities) != "[null,null,null]" {
		t.Errorf("roots, sampling and elicitation are offered as %s", got.Capabilities)
	}
	p.Close()
	if _, err := os.Stat(got.Dir); got.Files != 0 || !os.IsNotExist(err) {
		t.Errorf("its folder %s had %d files, and after Close: %v", got.Dir, got.Files, err)
	}
}

func TestABadProgramCostsOnlyItsOwnTools(t *testing.T) {
	t.Parallel()
	for role, want := range map[string][]string{
		"broken":        {"ended (exit status 3)", "FAKE_UNSET is not set", "the key $FAKE_TOKEN is wrong"},
		"chatty":        {"ended (exit status 0)", `it wrote "Listening on port 3000" on stdout`},
		"endless-line":  {"sent a message of more than 64 KiB"},
		"endless-pings": {"floods its output"},
		"endless-log":   {"floods its output", "again\nagain"},
	} {
		t.Run(role, func(t *testing.T) {
			t.Parallel()
			f, p := folder(t.TempDir()), newPool(t, smallOutput)
			bad := f.command(role)
			bad.Env = []string{"FAKE_TOKEN", "FAKE_UNSET"}
			got := p.List(t.Context(), []configs.MCPServer{bad, f.command("plain")})
			wantError(t, got[0].Err, want...)
			if strings.Contains(got[0].Err.Error(), "\x1b") {
				t.Errorf("an escape is in %q", got[0].Err)
			}
			toolOf(t, got[1], "echo")
		})
	}
}

func TestARelativePathIsExplained(t *testing.T) {
	t.Parallel()
	s := configs.MCPServer{Name: "near", Command: []string{"./server"}}
	wantError(t, list(t, newPool(t), s).Err, "./server", "give its full path")
}

func smallOutput(l *limits) { l.message, l.burst, l.perSecond = 64<<10, 256<<10, 1 }
