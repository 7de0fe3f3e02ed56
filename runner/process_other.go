//go:build !linux

package runner

import "os/exec"

// dieWithParent does nothing, since only Linux can tie a child's life to its parent's.
func dieWithParent(*exec.Cmd) {}
