package texts

import (
	"encoding/json"
	"io"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// ShellWord quotes a word for a shell, if it needs quoting.
func ShellWord(word string) string {
	quoted, _ := syntax.Quote(word, syntax.LangBash) // only a NUL byte fails, and no path or argument has one
	return quoted
}

// WriteJSON writes a value and a newline, on one line if indent is "". It leaves <, > and & as they are.
func WriteJSON(w io.Writer, value any, indent string) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	return encoder.Encode(value)
}

// JSON returns plain data as one line of JSON. It is only for values that cannot fail to encode.
func JSON(value any) string { return encode(value, "") }

// IndentedJSON is like [JSON], but indents by two spaces, for people to read.
func IndentedJSON(value any) string { return encode(value, "  ") }

func encode(value any, indent string) string {
	var out strings.Builder
	_ = WriteJSON(&out, value, indent)
	return strings.TrimSuffix(out.String(), "\n")
}
