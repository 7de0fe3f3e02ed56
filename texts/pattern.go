package texts

import (
	"regexp"
	"sync"
)

// Pattern returns a function that compiles expr on its first call. Package variables use it in place of
// regexp.MustCompile, since every command pays for what packages do as they start.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
