// Package change works out what a change is apart from the commit that it sits on:
// its digest, and how it carries over to other files. It knows nothing of proposals.
package change

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"assent/gitops"
)

// Digest identifies a change: each path with its old and new blob and mode. An append
// counts as its path and the added text alone, so it keeps its digest however the rest
// of its file changes.
func Digest(changes []gitops.Change) string {
	sum := sha256.New()
	for _, c := range changes {
		if text, ok := Appended(c); ok {
			fmt.Fprintf(sum, "append %q %q\n", c.Path, text)
		} else {
			fmt.Fprintf(sum, "write %q %s %o %s %o\n",
				c.Path, c.Old.Hash, uint32(c.Old.Mode), c.New.Hash, uint32(c.New.Mode))
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// minDigestLength is how many of a digest's characters are enough to approve it by.
const minDigestLength = 16

// IsDigest reports whether given is the full digest, or enough of its start.
func IsDigest(given, full string) bool {
	return len(given) >= minDigestLength && strings.HasPrefix(full, strings.ToLower(given))
}

// CommitHasDigest reports whether the change that a commit makes has this digest.
func CommitHasDigest(repo *gitops.Repo, c gitops.Commit, digest string) (bool, error) {
	changes, err := repo.Changes(c.Parent(), c.Hash)
	return err == nil && Digest(changes) == digest, err
}
