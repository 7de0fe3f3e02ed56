// Package process tells which process is the agent that called a hook, whether it still runs, and whether it started
// another. On a system that it does not know, it can tell none of that.
package process

import (
	"os"
	"slices"
	"strings"
)

// An ID names one process for good: a later one with the same number has another start. The zero ID is unknown.
type ID struct {
	PID int `json:"pid"`
	// Start is in a unit of the system's own, and is only for comparing.
	Start int64 `json:"start"`
}

// info is what the system says about a process.
type info struct {
	ID
	parent int
	name   string
}

// Self returns this process.
func Self() ID {
	p, _ := lookUp(os.Getpid())
	return p.ID
}

var shells = strings.Fields("sh bash dash zsh ash fish")

// Caller returns the process that ran this one, directly or through a shell.
func Caller() ID {
	p, _ := lookUp(os.Getppid())
	if slices.Contains(shells, p.name) {
		p, _ = lookUp(p.parent)
	}
	return p.ID
}

// HasEnded reports whether the process is known to run no more.
func (id ID) HasEnded() bool {
	p, _ := lookUp(id.PID)
	return id != ID{} && p.ID != id
}

// StartedThis reports whether this process descends from id, by way of another that started after since did.
func (id ID) StartedThis(since ID) bool {
	const maxAncestors = 100
	isThroughNewer := false
	p, ok := lookUp(os.Getppid())
	for range maxAncestors {
		if !ok || p.ID == id {
			return ok && isThroughNewer
		}
		isThroughNewer = isThroughNewer || p.Start >= since.Start
		p, ok = lookUp(p.parent)
	}
	return false
}
