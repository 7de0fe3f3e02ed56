// Package change handles a change apart from its commit: its digest, and how to rebase, undo and merge it.
package change

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"assent/gitops"
)

// Digest returns a hash that identifies changes by each path, with its old and new blob and mode. For an append it uses
// only the path and the added text, so the digest stays the same when the rest of the file changes.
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

// ShortDigest is the length of the shortest prefix that stands for a digest.
const ShortDigest = 16

// IsDigest reports whether given is the digest full, or a prefix that stands for it.
func IsDigest(given, full string) bool {
	return len(given) >= ShortDigest && strings.HasPrefix(full, strings.ToLower(given))
}

// CommitHasDigest reports whether the change that a commit makes has this digest.
func CommitHasDigest(repo *gitops.Repo, c gitops.Commit, digest string) (bool, error) {
	changes, err := repo.Changes(c.Parent(), c.Hash)
	return err == nil && Digest(changes) == digest, err
}
