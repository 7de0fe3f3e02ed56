package texts

import "testing"

func TestRestyleKeepsHowAFileWasSaved(t *testing.T) {
	for _, tt := range []struct{ name, old, text, want string }{
		{"CRLF", "a\r\nb\r\n", "a\nc\n", "a\r\nc\r\n"},
		{"a byte-order mark", bom + "a\n", "b\n", bom + "b\n"},
		{"a mark that was sent back", bom + "a\n", bom + "b\n", bom + "b\n"},
		{"no final newline", "a\nb", "c\nb\n", "c\nb"},
		{"a final newline", "a\n", "b", "b\n"},
		{"mixed endings", "a\r\nb\nc\r\n", "a\nb\nc\nd\n", "a\r\nb\nc\r\nd\r\n"},
		{"LF against CRLF content", "a\n", "a\r\nb\r\n", "a\nb\n"},
		{"a new file", "", "a\r\nb", "a\r\nb"},
	} {
		if got := string(Restyle([]byte(tt.old), tt.text)); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}
