package prose

import (
	"testing"
	"time"
)

func TestAStampCopiedFromThePromptIsNeverShown(t *testing.T) {
	copied := Stamp(time.Date(2027, 1, 2, 17, 0, 0, 0, time.UTC))
	for reply, want := range map[string]string{
		"Lima.\n\n" + copied:                           "Lima.",
		copied + "Lima." + copied + "\nAnd Cusco.":     "Lima.\nAnd Cusco.",
		"Lima.\n[Sent: Saturday 2027-01-02 5:01 pm]":   "Lima.",
		"It was [sent by post] at [17:00], see [sen":   "It was [sent by post] at [17:00], see [sen",
		"A [sentence](http://example.com).\n\nMore.\n": "A [sentence](http://example.com).\n\nMore.\n",
	} {
		expect(t, reply, want, "")
	}
}
