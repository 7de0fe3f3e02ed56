package texts

import (
	"strings"
	"testing"
)

func TestTextIsShortenedByCharactersAndSaysSo(t *testing.T) {
	for _, tt := range []struct{ got, want string }{
		{Cut("日本語", 3), "日本語"},
		{Cut("日本語です", 3), "日本語..."},
		{Shorten("one two three", 13), "one two three"},
		{Shorten("alpha beta gamma", 15), "alpha beta..."},
		{Shorten("日本語日本語日本語", 6), "日本語..."},
		{Count(1, "file") + ", " + Count(0, "file"), "1 file, 0 files"},
		{SomeOf(strings.Split("abcdefghijkl", "")), "a, b, c, d, e, f, g, h, i, j and 2 more"},
	} {
		if tt.got != tt.want {
			t.Errorf("got %q, want %q", tt.got, tt.want)
		}
	}
}
