package texts

import "testing"

func TestHiddenCharactersAreRemovedOrSpelledOut(t *testing.T) {
	for _, tt := range []struct{ text, clean, printable, revealed string }{
		{"a\x1b[2J\rb", "a[2Jb", "a<U+001B>[2J<U+000D>b", "a<U+001B>[2J<U+000D>b"},
		{"a\u202e\u009b\té", "a\té", "a<U+202E><U+009B>\té", "a<U+202E><U+009B>\té"},
		{"a\r\nb", "a\nb", "a\r\nb", "a<U+000D>\nb"},
		{"a\U000e0041", "a", "a<U+E0041>", "a<U+E0041>"},
		{"a\u200c\u2028b", "a\u200c\u2028b", "a<U+200C><U+2028>b", "a<U+200C><U+2028>b"},
		{"❤\ufe0f\u200d🔥", "❤\ufe0f\u200d🔥", "❤\ufe0f\u200d🔥", "❤<U+FE0F><U+200D>🔥"},
		{"é\u200d\u200d\u200d", "é\u200d\u200d\u200d", "é\u200d\u200d<U+200D>", "é<U+200D><U+200D><U+200D>"},
		{"می\u200cخ", "می\u200cخ", "می\u200cخ", "می<U+200C>خ"},
	} {
		got := [3]string{Clean(tt.text), Printable(tt.text), Reveal(tt.text)}
		if want := [3]string{tt.clean, tt.printable, tt.revealed}; got != want {
			t.Errorf("%q gives %q, want %q", tt.text, got, want)
		}
	}
}
