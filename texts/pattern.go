package texts

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Pattern returns a function that compiles expr on its first call. Package variables use it in place of
// regexp.MustCompile, since every command pays for what packages do as they start.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// ContainsAny reports whether text contains any of the parts.
func ContainsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
