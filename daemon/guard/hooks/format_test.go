package hooks

import (
	"path/filepath"
	"strings"
	"testing"

	"assent/configs/agents"
	"assent/texts"

	"github.com/rogpeppe/go-internal/txtar"
)

func TestAnEarlierHookIsRecognisedUpgradedAndRemoved(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/earlier.txtar")
	if err != nil {
		t.Fatal(err)
	}
	earlier := map[string]string{}
	for _, f := range archive.Files {
		earlier[f.Name] = string(f.Data)
	}
	for _, a := range All {
		h := a.hooksIn(a.Folder, a.FolderFiles)[0]
		text := earlier[filepath.ToSlash(h.File)]
		if !h.IsIn(text) || h.IsCurrentIn(text) {
			t.Errorf("%s: it is there: %t, and is current: %t", a.Name, h.IsIn(text), h.IsCurrentIn(text))
		}
		upgraded, _ := h.Add(text)
		fresh, _ := h.Add("")
		got, _ := agents.Parse(h.File, upgraded)
		want, _ := agents.Parse(h.File, fresh)
		if texts.JSON(got) != texts.JSON(want) || !h.IsCurrentIn(upgraded) {
			t.Errorf("%s is upgraded to\n%s", a.Name, upgraded)
		}
		if rest, err := h.Remove(text); rest != "" || err != nil {
			t.Errorf("%s leaves %q, %v", a.Name, rest, err)
		}
	}
}

func TestAHookThatIsOutdatedOrForSomeToolsIsReplacedAndTheOwnersHooksKeepTheirPlaces(t *testing.T) {
	const (
		earlier = `{"command": "command -v assent >/dev/null || exit 0; assent guard hook codex"}`
		byHand  = `{"command": "/opt/assent guard hook codex"}`
		lint    = `{"command":"lint"}`
		lints   = `{"hooks":[` + lint + `]}`
	)
	h := Hook{Adapter: Named("codex")}
	ours := texts.JSON(h.agent().HookEntry("PreToolUse"))
	for before, want := range map[string]string{
		`{"hooks": [` + earlier + `]},` + lints:                   ours + "," + lints,
		`{"matcher": "Bash", "hooks": [` + byHand + `]},` + lints: ours + "," + lints,
		`{"hooks": [` + lint + "," + earlier + `]}`:               lints + "," + ours,
		`{"matcher": "*", "hooks": [` + byHand + `]}`:             `{"hooks":[` + byHand + `],"matcher":"*"}`,
	} {
		added, _ := h.Add(`{"hooks": {"PreToolUse": [` + before + `]}}`)
		values, err := agents.Parse("a.json", added)
		got := texts.JSON(values.At("hooks", "PreToolUse"))
		if err != nil || got != "["+strings.Replace(want, `"command": `, `"command":`, 1)+"]" {
			t.Errorf("%s became %s, %v", before, got, err)
		}
	}
}
