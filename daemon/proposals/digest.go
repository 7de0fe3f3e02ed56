package proposals

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"assent/gitops"
)

// digest identifies a change apart from the commit that it sits on: each path
// with its old and new blob and mode. An append counts as its path and the added
// text alone, so it keeps its digest however the rest of its file changes.
func digest(changes []gitops.Change) string {
	sum := sha256.New()
	for _, c := range changes {
		if text, ok := appended(c); ok {
			fmt.Fprintf(sum, "append %q %q\n", c.Path, text)
		} else {
			fmt.Fprintf(sum, "write %q %s %o %s %o\n", c.Path, c.Old.Hash, uint32(c.Old.Mode), c.New.Hash, uint32(c.New.Mode))
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// ShortDigest is how many of a digest's characters are enough to approve it by.
const ShortDigest = 16

func isDigest(given, full string) bool {
	return len(given) >= ShortDigest && strings.HasPrefix(full, strings.ToLower(given))
}
