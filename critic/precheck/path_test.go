package precheck

import (
	"path/filepath"
	"strings"
	"testing"
)

var escapes = []string{
	"../x.md", "/etc/passwd", "../home-sibling/x.md", "playbooks/../../x",
	"playbooks//x.md", "playbooks/./x.md", "playbooks/", ".", "",
	`playbooks\..\x`, "C:/x", "~/x", "a\x00b", "a\nb", "\xff",
	"playbooks/a\u202edm.sh", "playbooks/charter.md.", "playbooks/charter.md ",
	".git/config", ".GIT/hooks/x", "skills/a/.git", ".git./config", ".git /config",
	"GIT~1/config", ".g\u200cit/config", ".git::$INDEX_ALLOCATION/x",
}

func TestPathVetoesEveryWayOutOfTheHome(t *testing.T) {
	for _, path := range escapes {
		if v := Check(proposal(nil, files{path: "x\n"})); v == nil || v.Rule != "path" || !v.MustStayOutOfGit() {
			t.Errorf("%q got %v", path, v)
		}
	}
	expect(t, "path",
		example{files{"skills/out": symlink}, files{"skills/out/x.md": "x"}, "skills/out is a symlink"},
		rewrite("skills/a.md", symlink, "x", "write through"),
		create("skills/a.md", symlink, "cannot add a symlink"),
		create("skills/a", submodule, "submodule"),
		example{files{"skills/a": submodule}, files{"skills/a/x.md": "x"}, "is not a folder"},
		create("playbooks", "x", "this is a folder"),
		create("playbooks/Charter.md", "x", "differs only in letter case from playbooks/charter.md"),
		create("Playbooks/new.md", "x", "differs only in letter case"),
		example{nil, files{"skills/a": "x", "skills/a/b": "x"}, "clashes"},
		example{files{"skills/a.md": symlink}, files{"skills/a.md": deleted}, ""},
		example{files{"readme.md": "x"}, files{"readme.md": deleted, "README.md": "x"}, ""},
		create("playbooks/می\u200cخواهم.md", "x", ""),
		create("skills/a/.gitkeep", "", ""),
	)
}

func TestPathVetoesWhatDoesNotBelongInHistory(t *testing.T) {
	expect(t, "path",
		create("skills/a/.env", "x", ".env files"),
		create(".env.local", "x", ".env files"),
		create("skills/a/node_modules/x.md", "x", "installed package"),
		create(".venv/bin/activate", "x", "virtualenv"),
		create("dist/app.js", "x", "build output"),
		example{files{"skills/a/.env": "x"}, files{"skills/a/.env": deleted}, ""},
		create(".env.example", "x", ""),
		create("skills/venv/SKILL.md", "x", ""),
		create("skills/build/SKILL.md", "x", ""),
		example{files{"build/a": "x"}, files{"build/b": "x"}, ""},
	)
	p := proposal(nil, files{"skills/a.log": "x"})
	if p.Ignored = []string{"skills/a.log"}; Check(p) == nil {
		t.Error("an ignored file passed")
	}
}

func TestPathVetoesSourceUnlessItIsEnabled(t *testing.T) {
	auto := files{"assent.yaml": ""}
	checkout := files{"assent.yaml": "", "go.mod": "module assent\n", "cmd/assent/main.go": "package main\n"}
	expect(t, "path",
		example{auto, files{"x.go": "package x\n"}, "source.enabled"},
		example{auto, files{"README.md": "x"}, "source.enabled"},
		example{auto, files{"web/AGENTS.md": "x", "memory/a.md": "x", "skills/a/run.py": "x"}, ""},
		example{checkout, files{"x.go": "package x\n"}, ""},
		example{auto, files{"assent.yaml": "source: {enabled: true}\n", "x.go": "package x\n"}, "source.enabled"},
	)
}

func FuzzPathProblem(f *testing.F) {
	for _, path := range append(escapes, "playbooks/main.md", "a..b/c") {
		f.Add(path)
	}
	f.Fuzz(func(t *testing.T, path string) {
		if PathProblem(path) != "" {
			return
		}
		joined := filepath.ToSlash(filepath.Join("/home", path))
		if !filepath.IsLocal(path) || joined != "/home/"+path ||
			strings.Contains(strings.ToLower(joined)+"/", "/.git/") {
			t.Errorf("%q was let through, and is %q", path, joined)
		}
	})
}
