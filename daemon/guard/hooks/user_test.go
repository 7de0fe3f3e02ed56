package hooks

import "testing"

func TestOnWindowsHermesIsInTheLocalApplicationData(t *testing.T) {
	t.Setenv("HERMES_HOME", "")
	for _, c := range [][3]string{
		{"windows", "/data", "/data/hermes"},
		{"windows", "", "/me/AppData/Local/hermes"},
		{"darwin", "/data", "/me/.hermes"},
	} {
		t.Setenv("LOCALAPPDATA", c[1])
		if got := User("/me").folderOn(c[0], Named("hermes")); got != c[2] {
			t.Errorf("%q: got %s", c, got)
		}
	}
}

func TestEachShellsWayToWriteAPathIsUnderstood(t *testing.T) {
	for _, name := range []string{"~/a", "$HOME/a", "$env:USERPROFILE/a", "%USERPROFILE%/a", "../me/a"} {
		if got := User("/me").Absolute("/shop", name); got != "/me/a" {
			t.Errorf("%s is %s", name, got)
		}
	}
	for _, c := range [][3]string{
		{"windows", "/c/Users/a", "C:/Users/a"}, {"windows", "/tmp/a", "/tmp/a"}, {"windows", "c/a", "c/a"},
		{"linux", "/c/a", "/c/a"},
	} {
		if got := nativePath(c[0], c[1]); got != c[2] {
			t.Errorf("%q: got %s", c, got)
		}
	}
}
