package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
)

// A Layer is one kind of restriction on a job.
type Layer string

// The layers.
const (
	Environment  Layer = "environment"   // it inherits no environment variable, and works in a temporary folder
	WallClock    Layer = "wall_clock"    // it is killed when its time is up
	OutputCap    Layer = "output_cap"    // the size of its kept output is limited
	Rlimits      Layer = "rlimits"       // CPU time, memory and file size
	ProcessLimit Layer = "process_limit" // the number of its processes
	ProcessTree  Layer = "process_tree"  // no child outlives it, however it detaches
	Network      Layer = "network"       // no socket reaches outside
	Files        Layer = "files"         // it cannot see the owner's files or other processes
)

// Layers lists every layer.
var Layers = []Layer{Environment, WallClock, OutputCap, Rlimits, ProcessLimit, ProcessTree, Network, Files}

// A Containment is a set of kernel features to restrict jobs with. The zero value uses none that a kernel could refuse.
type Containment struct {
	// Refused says why this machine does not isolate jobs, if it does not.
	Refused string

	// The features of Linux that are in use.
	Namespaces bool
	AsNobody   bool // run jobs as the user nobody, because the limit on processes does not apply to root
	Landlock   bool
	Seccomp    bool
}

// Isolates reports whether jobs run in their own namespaces. Without those, a job may still be denied the network
// and the content of files, but it can see which files exist and change their modes.
func (c Containment) Isolates() bool { return c.Namespaces }

// Layers returns the layers that this containment puts on a job which has nothing to hide.
func (c Containment) Layers() []Layer { return c.layers(Job{}) }

// Best returns the strongest containment that this machine allows.
func Best() Containment { return Granted()[0] }

// Granted returns every containment that works on this machine, strongest first. The first call finds out by
// running a trivial job in each.
var Granted = sync.OnceValue(func() (granted []Containment) {
	refused := "only Linux can isolate a program"
	for _, c := range candidates() {
		if err := c.runTrivialJob(); err == nil {
			granted = append(granted, c)
		} else if c.Namespaces {
			refused = fmt.Sprintf("the kernel refuses the namespaces (%v)", err)
		}
	}
	granted = append(granted, Containment{})
	if !granted[0].Isolates() {
		granted[0].Refused = refused
	}
	return granted
})

func (c Containment) runTrivialJob() error {
	dir, remove, err := Scratch()
	if err != nil {
		return err
	}
	defer remove()
	limits := Limits{Time: time.Minute, Memory: 1 << 30, FileSize: 1 << 20, Processes: 64, Output: 512}
	r, err := c.Run(context.Background(), Job{Args: []string{":"}, Dir: dir, Limits: limits})
	if err == nil && r.ExitCode != 0 {
		return fmt.Errorf("exit code %d: %s", r.ExitCode, strings.TrimSpace(r.Stderr))
	}
	if cause := errors.Unwrap(err); cause != nil {
		return cause
	}
	return err
}

// Missing returns the layers that the job ran without.
func (r Result) Missing() []Layer {
	return slices.DeleteFunc(slices.Clone(Layers), func(l Layer) bool { return slices.Contains(r.Layers, l) })
}
