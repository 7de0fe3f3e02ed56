//go:build !linux && !darwin

package places

import (
	"io/fs"
	"time"
)

// changeTime returns when a file last changed. On Linux and macOS that is its ctime, which no program can set back.
func changeTime(info fs.FileInfo) time.Time { return info.ModTime() }
