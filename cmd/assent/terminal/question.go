package terminal

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"time"
)

// typingPause is the silence after which a key counts as an answer, and not as the start of a word.
const typingPause = 500 * time.Millisecond

// Choose waits for one of the answers, or its first letter, and returns that
// letter. Once other text has been typed, an answer needs Enter, so that a stray key
// approves nothing. That text is kept for the next prompt.
func (s *Session) Choose(ctx context.Context, answers ...string) (byte, error) {
	var typedAhead []byte
	defer func() { s.editor.pending = append(s.editor.pending, s.editor.translate(string(typedAhead))...) }()
	for len(s.typed) > 0 {
		typedAhead = append(typedAhead, <-s.typed...)
	}
	for needsEnter := false; ; {
		if len(typedAhead) > 0 && !needsEnter {
			needsEnter = true
			_, _ = s.Write([]byte("You were typing, so press Enter after your answer.\n"))
		}
		typedAhead = bytes.ReplaceAll(typedAhead, []byte("\r"), []byte(" "))
		keys, err := s.readBurst(ctx, map[bool]time.Duration{false: typingPause, true: 4 * typingPause}[needsEnter])
		if err != nil {
			return 0, err
		}
		word, entered := strings.CutSuffix(strings.ToLower(string(keys)), "\r")
		isAnswer := slices.ContainsFunc(answers, func(a string) bool { return word == a || word == a[:1] })
		if isAnswer && (entered || !needsEnter) {
			return word[0], nil
		}
		if word != "" {
			typedAhead = append(typedAhead, keys...)
		}
	}
}

// readBurst returns the next keys, up to Enter or a silence.
func (s *Session) readBurst(ctx context.Context, silence time.Duration) ([]byte, error) {
	keys, err := s.next(ctx)
	for err == nil && !bytes.HasSuffix(keys, []byte("\r")) {
		var more []byte
		more, err = s.nextWithin(ctx, silence)
		if errors.Is(err, context.DeadlineExceeded) {
			return keys, nil
		}
		keys = append(keys, more...)
	}
	return keys, err
}
