package hint

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAHintThatCannotBeReadIsEmptyAndIsWrittenAnew(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sizes.json")
	for text, want := range map[string]int{
		`{"format": 1, "sizes": {"a": 2}}`: 3, `{"format": 2, "sizes": {"a": 2}}`: 1, `{"format": 1, "sizes": null}`: 1,
		`{"format": 1, "sizes": {"a": "2"}}`: 1, `{"form`: 1, `null`: 1,
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		NewMap[int](path, "sizes").Update(func(sizes map[string]int) { sizes["a"]++ })
		if got := NewMap[int](path, "sizes").Read()["a"]; got != want {
			t.Errorf("%s: got %d, want %d", text, got, want)
		}
	}
}
