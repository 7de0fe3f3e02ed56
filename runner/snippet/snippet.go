// Package snippet compiles and runs one file in a throwaway folder, or runs a script among its own files.
//
// This is not a sandbox against a determined attacker. Screening only matches patterns of common mistakes, and
// any indirection gets past it. The real limits are those of package runner, whose comment says where they end.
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

// Conditions are a program's input and limits.
type Conditions struct {
	Stdin   string
	Timeout time.Duration // for the run only; compiling has compileTimeout
	Output  int           // bytes kept of each stream
	Hide    []string      // as in [runner.Job]
}

// A Result is how a snippet ended.
type Result struct {
	runner.Result
	CompileFailed bool // if set, nothing was run, and Result is the compiler's
}

// A Refusal is an error that says why a snippet will not be run.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// compileTimeout is long enough for Go's first build, which compiles its standard library.
const compileTimeout = 3 * time.Minute

// A Program is a snippet that has passed screening, and has its toolchain.
type Program struct {
	Snippet
	language *Language
	tools    runner.Toolchain
	script   *Script // nil for a snippet
}

// Prepare finds a snippet's toolchain and screens its code. It runs none of the code, so it can be called before
// the owner is asked.
func Prepare(s Snippet) (*Program, error) {
	l, err := findLanguage(s.Lang)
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

// compilation returns the job that compiles a snippet. Only this job sees the compiler's cache, so a running
// snippet cannot poison the cache for the next.
func (p *Program) compilation(c runner.Containment, dir string) runner.Job {
	job := p.job(dir, p.language.compile)
	job.Time, job.Memory, job.Processes = compileTimeout, 4<<30, 1024
	if variable := p.language.cache; variable != "" {
		if cache, err := c.Cache("snippets-" + p.Lang); err == nil { // without a cache, compiling is only slower
			job.Write, job.Env = []string{cache}, append(job.Env, variable+"="+cache)
		}
	}
	return job
}
