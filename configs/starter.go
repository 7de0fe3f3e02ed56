package configs

import (
	"embed"
	"io/fs"
)

//go:embed starter
var starter embed.FS

// StarterRule is the one rule that a new home has.
const StarterRule = "Reply in the language that the owner writes in."

// Starter returns the files of a new home.
func Starter() fs.FS {
	files, _ := fs.Sub(starter, "starter") // which fails only on a malformed path
	return files
}
