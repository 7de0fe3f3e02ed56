package snippet

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"assent/runner"

	"go.yaml.in/yaml/v3"
)

type probe struct {
	Code, Stdin, Stdout, Stderr, Refused string
	ExitCode                             int  `yaml:"exit_code"`
	CompileFailed                        bool `yaml:"compile_failed"`
}

func probes(t *testing.T) (all map[string][]probe) {
	file, err := os.Open("testdata/probes.yaml")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	decoder := yaml.NewDecoder(file)
	decoder.KnownFields(true)
	if err := decoder.Decode(&all); err != nil {
		t.Fatal(err)
	}
	return all
}

// skip passes over what this machine lacks, unless it is meant to have everything.
func skip(t *testing.T, why any) {
	t.Helper()
	if os.Getenv("ASSENT_TEST_NO_SKIP") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}

func run(t *testing.T, c runner.Containment, s Snippet) Result {
	t.Helper()
	s.Timeout, s.Output = time.Minute, 4096
	p, err := Prepare(s)
	if err != nil && strings.Contains(err.Error(), "has to install") {
		skip(t, err)
	} else if err != nil {
		t.Fatal(err)
	}
	r, err := p.Run(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEveryLanguageHasASmokeProbeAndAScreeningProbe(t *testing.T) {
	t.Parallel()
	all := probes(t)
	for _, l := range Languages {
		if !slices.ContainsFunc(all[l.Name], func(p probe) bool { return p.Stdout != "" }) ||
			!slices.ContainsFunc(all[l.Name], func(p probe) bool { return p.Refused != "" }) {
			t.Errorf("%s lacks a probe", l.Name)
		}
	}
}

func TestProbes(t *testing.T) {
	t.Parallel()
	for lang, list := range probes(t) {
		for _, p := range list {
			t.Run(lang, func(t *testing.T) {
				t.Parallel()
				if p.Refused != "" {
					l, _ := findLanguage(lang)
					refusal, _ := errors.AsType[Refusal](l.screen("it", p.Code))
					if !strings.Contains(string(refusal), p.Refused) {
						t.Errorf("%s: got %q, want %q", p.Code, refusal, p.Refused)
					}
					return
				}
				for _, c := range runner.Granted() {
					r := run(t, c, Snippet{Lang: lang, Code: p.Code, Conditions: Conditions{Stdin: p.Stdin}})
					if r.Stdout != p.Stdout || !strings.Contains(r.Stderr, p.Stderr) || r.ExitCode != p.ExitCode ||
						r.CompileFailed != p.CompileFailed {
						t.Errorf("%s under %+v: got %+v", p.Code, c, r)
					}
				}
			})
		}
	}
}

func TestTheCompilerCannotSeeTheOwnersFilesEither(t *testing.T) {
	t.Parallel()
	if !runner.Best().Isolates() {
		skip(t, runner.Best().Refused)
	}
	private := filepath.Join(t.TempDir(), "notes.h")
	if err := os.WriteFile(private, []byte("confidential"), 0o644); err != nil {
		t.Fatal(err)
	}
	r := run(t, runner.Best(), Snippet{Lang: "C", Code: `#include "` + private + `"`})
	if !r.CompileFailed || strings.Contains(r.Stderr, "confidential") || !strings.Contains(r.Stderr, "notes.h") {
		t.Errorf("got %+v", r)
	}
}

func TestAToolchainBehindAStandInUnderTheOwnersHomeWorks(t *testing.T) {
	home := t.TempDir()
	for name, content := range map[string]string{
		".shims/node": "#!/bin/sh\necho $MANAGED/bin/node\n",
		"bin/node":    "#!/bin/sh\ncat ${0%/*}/../lib/runtime ${0%/*}/../diary\n",
		"lib/runtime": "it runs", "diary": "confidential",
	} {
		file := filepath.Join(home, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(content), 0o755))
		if err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", filepath.Join(home, ".shims"))
	t.Setenv("MANAGED", home)
	r := run(t, runner.Best(), Snippet{Lang: "js"})
	if !strings.HasPrefix(r.Stdout, "it runs") || slices.Contains(r.Layers, runner.Files) && r.Stdout != "it runs" {
		t.Errorf("got %+v", r)
	}
}

func TestAMissingOrBrokenToolchainIsNotOfferedAndIsNamed(t *testing.T) {
	bin := t.TempDir()
	const broken = "#!/bin/sh\necho no default toolchain >&2; exit 1\n"
	if err := os.WriteFile(filepath.Join(bin, "rustc"), []byte(broken), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin)
	if got := Present(); len(got) > 0 {
		t.Errorf("%s are offered", got)
	}
	for lang, want := range map[string]string{
		"erlang": "install Erlang", "rust": "no default toolchain", "cobol": "one of c, cpp",
	} {
		if _, err := Prepare(Snippet{Lang: lang}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", lang, err, want)
		}
	}
}
