package snippet

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"

	"assent/runner"
)

// located caches the result of [runner.Locate] for each program on PATH, since one call can take 200 ms.
var located sync.Map

type location struct {
	runner.Toolchain
	err error
}

// toolchain finds the language's toolchain. With retry, it ignores a cached failure and looks again.
func (l *Language) toolchain(retry bool) (runner.Toolchain, error) {
	failure := fmt.Errorf("%s is not on PATH", l.programs[0])
	for _, name := range l.programs {
		program, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		known, _ := located.Load(program)
		found, ok := known.(location)
		if _, statErr := os.Stat(found.Program); !ok || statErr != nil || retry && found.err != nil {
			found.Toolchain, found.err = runner.Locate(program, l.locate...)
			located.Store(program, found)
		}
		if found.err == nil {
			return found.Toolchain, nil
		}
		failure = found.err
	}
	return runner.Toolchain{}, failure
}

// present caches the result of [Present], which is needed for every call to a model.
var present struct {
	sync.Mutex
	path  string
	at    time.Time
	names []string
}

// Present returns the names of the languages that are installed. The result may be up to ten seconds old.
func Present() []string {
	present.Lock()
	defer present.Unlock()
	if path := os.Getenv("PATH"); path != present.path || time.Since(present.at) > 10*time.Second {
		present.path, present.names, present.at = path, lookForLanguages(), time.Now()
	}
	return slices.Clone(present.names)
}

func lookForLanguages() []string {
	names := make([]string, len(Languages))
	var looking sync.WaitGroup
	for i, l := range Languages {
		looking.Go(func() {
			if _, err := l.toolchain(false); err == nil {
				names[i] = l.Name
			}
		})
	}
	looking.Wait()
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// Toolchains returns the toolchain of each language that is installed.
func Toolchains() (all []runner.Toolchain) {
	for _, l := range Languages {
		if tools, err := l.toolchain(false); err == nil {
			all = append(all, tools)
		}
	}
	return all
}
