package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestTheEditorRunsWithoutShOnThePath(t *testing.T) {
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	bin := t.TempDir()
	if err := os.Symlink(git, filepath.Join(bin, "git")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin)
	out, err := editorCommand(`printf '[%s]' --wait`, []string{"/my notes/a.md", "/b.md"}).CombinedOutput()
	if string(out) != "[--wait][/my notes/a.md][/b.md]" {
		t.Errorf("the editor was given %s, %v", out, err)
	}
}
