package critic

import "unicode"

// WasCut reports whether a server that counted so many tokens in a prompt cannot
// have read all of it. Some cut a long prompt to their context without an error.
func WasTruncated(prompt string, counted int) bool {
	if counted <= 0 {
		return false
	}
	if counted*10 < fewestTokens(prompt)*7 {
		return true
	}
	// A lesser cut shows as a count that fills a usual context exactly, when
	// the text is too long for it at four and a half bytes to the token.
	for size := 2048; size <= 32768; size *= 2 {
		if counted <= size && counted >= size-2 && len(prompt)*2 > size*9 {
			return true
		}
	}
	return false
}

// fewestTokens is a floor for any tokenizer: they split text into words and
// numbers first, and do not join across them.
func fewestTokens(text string) int {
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
