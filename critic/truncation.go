package critic

import "unicode"

// WasTruncated reports whether counted, the server's count of prompt tokens, is too low for all of
// prompt. Some servers truncate a long prompt to fit their context, and report no error.
func WasTruncated(prompt string, counted int) bool {
	if counted <= 0 {
		return false
	}
	if counted*10 < minTokens(prompt)*7 {
		return true
	}
	// A smaller truncation shows as a count that exactly fills a common context size,
	// although the text is too long for that size at 4.5 bytes per token.
	for size := 2048; size <= 32768; size *= 2 {
		if counted <= size && counted >= size-2 && len(prompt)*2 > size*9 {
			return true
		}
	}
	return false
}

// minTokens returns a lower bound for the number of tokens in text. No tokenizer joins two words into one token.
func minTokens(text string) int {
	words, ideographs, inWord := 0, 0, false
	for _, r := range text {
		isWord := unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
		if r >= 0x2e80 && isWord {
			ideographs++
		} else if isWord && !inWord {
			words++
		}
		inWord = isWord
	}
	return words + ideographs/2
}
