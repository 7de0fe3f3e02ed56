package texts

import "strings"

// ShellPath returns an absolute path as one word for a shell. It starts with ~/ where it can, which keeps the owner's
// user name out of a command that others may read.
func ShellPath(name string) string {
	if rest, isInHome := strings.CutPrefix(HomePath(name), "~/"); isInHome { // never on Windows
		return "~/" + ShellWord(rest)
	}
	return ShellWord(name)
}
