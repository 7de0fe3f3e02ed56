package telegram

import (
	"encoding/json"
	"strings"
	"testing"

	. "assent/daemon/daemontest"
)

func TestMarkdownIsDrawnInStylesThatAreNotAssentsOwn(t *testing.T) {
	t.Parallel()
	bot := newPhone(t).bot
	for _, c := range []struct{ source, text, styled string }{
		{"## Plan\nBe **quick**, *quiet*, ~~loud~~.", "Plan\n\nBe quick, quiet, loud.",
			"bold:Plan bold:quick bold:quiet strikethrough:loud"},
		{"- a\n  - b\n- c\n\n3. d\n4. e", "• a\n    • b\n• c\n\n3. d\n4. e", ""},
		{"- [x] done", "• ☑ done", ""},
		{"> a\n> b\n\nc", "│ a\n│ b\n\nc", ""},
		{"😀 `ls`\n```go\nx := 1 // **\n```", "😀 ls\n\nx := 1 // **", "code:ls pre:x := 1 // **"},
		{"| a | b |\n|-|-|\n| long | **1** |", "a     b\nlong  1", "pre:a     b\nlong  1"},
		{"[bank](https://evil.example/?q=1)", "bank (https://evil.example/?q=1)", "code:(https://evil.example/?q=1)"},
		{"See https://a.example", "See https://a.example", "code:https://a.example"},
		{"Tap /**stop**", "Tap /stop", "code:/stop"},
		{"**evil**.example", "evil.example", "code:evil.example"},
		{"<u>Applied:</u> a&#x202E;b", "<u>Applied:</u> a<U+202E>b", "code:<u>Applied:</u> code:a<U+202E>b"},
		{Key[:10] + "`" + Key[10:] + "`", bot.clean(Key), ""},
	} {
		var got shown
		_ = json.Unmarshal([]byte(JSON(bot.markdown(c.source).messages()[0].params())), &got)
		expect(t, c.source, got.Text, c.text)
		expect(t, "the styles of "+c.source, strings.Join(got.styled(), " "), c.styled)
		expect(t, "what can be tapped in "+c.source, len(got.tappable()), 0)
	}
}
