// Package snippet compiles and runs one file in a throwaway folder, or runs a script among its own files.
//
// This is not a sandbox against a determined attacker. Screening is a tripwire
// for habits, and any indirection gets past it. What holds is the containment of
// package runner, which says where that ends.
package snippet

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"assent/runner"
)

// Screening is the layer that this package adds to the runner's.
const Screening runner.Layer = "screening"

// A Snippet is a program of one file, and how to run it.
type Snippet struct {
	Lang, Code string
	Conditions
}

// Conditions are what a program is given, and held to.
type Conditions struct {
	Stdin   string
	Timeout time.Duration // for running it; compiling has its own
	Output  int           // bytes kept of each stream
	Hide    []string      // as in [runner.Job]
}

// A Result is how a snippet ended.
type Result struct {
	runner.Result
	CompileFailed bool // the rest is the compiler's, and nothing was run
}

// A Refusal says why a snippet is not even tried.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// compileTime covers Go's first build, which includes its standard library.
const compileTime = 3 * time.Minute

// A Program is a snippet that has passed screening, and has its toolchain.
type Program struct {
	Snippet
	language *Language
	tools    runner.Toolchain
	script   *Script // set if the code is that of one
}

// Prepare does all that comes before consent, and runs nothing of the snippet.
func Prepare(s Snippet) (*Program, error) {
	l, err := find(s.Lang)
	if err != nil {
		return nil, err
	}
	p, err := l.program(s)
	if err != nil {
		return nil, err
	}
	return p, l.screen("the snippet", s.Code)
}

func (l *Language) program(s Snippet) (*Program, error) {
	tools, err := l.toolchain(true)
	if err != nil {
		return nil, Refusal(fmt.Sprintf("%s cannot be run here: %v. The owner has to install %s",
			l.Name, err, l.Install))
	}
	s.Lang = l.Name
	return &Program{Snippet: s, language: l, tools: tools}, nil
}

// Run compiles the program and runs it, both contained.
func (p *Program) Run(ctx context.Context, c runner.Containment) (Result, error) {
	dir, remove, err := runner.Scratch()
	if err != nil {
		return Result{}, err
	}
	defer remove()
	run := p.runFile
	if p.script != nil {
		run = p.runScript
	}
	r, err := run(ctx, c, dir)
	r.Layers = slices.Insert(r.Layers, 0, Screening)
	return r, err
}

func (p *Program) runFile(ctx context.Context, c runner.Containment, dir string) (r Result, err error) {
	if err := os.WriteFile(filepath.Join(dir, p.language.file), []byte(p.Code), 0o644); err != nil {
		return Result{}, err
	}
	if p.language.compile != nil {
		r.Result, err = c.Run(ctx, p.compilation(c, dir))
		r.CompileFailed = r.ExitCode != 0
	}
	if err == nil && !r.CompileFailed {
		job := p.job(dir, p.language.run)
		job.Stdin = p.Stdin
		r.Result, err = c.Run(ctx, job)
	}
	return r, err
}

func (p *Program) job(dir string, command []string) runner.Job {
	program := map[string]string{tool: p.tools.Program, built: filepath.Join(dir, built)}[command[0]]
	job := runner.Job{
		Args: append([]string{program}, command[1:]...), Dir: dir, Hide: p.Hide, Env: slices.Clone(p.language.env),
		Limits: runner.Limits{Time: p.Timeout, Memory: 1 << 30, FileSize: 128 << 20, Processes: 256, Output: p.Output},
	}
	job.Use(p.tools)
	return job
}

// compilation returns the job that compiles a snippet. Only it sees the compiler's cache,
// so no snippet can poison another.
func (p *Program) compilation(c runner.Containment, dir string) runner.Job {
	job := p.job(dir, p.language.compile)
	job.Time, job.Memory, job.Processes = compileTime, 4<<30, 1024
	if variable := p.language.cache; variable != "" {
		if cache, err := c.Cache("snippets-" + p.Lang); err == nil { // without one it is only slower
			job.Write, job.Env = []string{cache}, append(job.Env, variable+"="+cache)
		}
	}
	return job
}
