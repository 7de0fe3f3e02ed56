package snippet

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"assent/runner"
)

// scriptOf returns the first of some files, each a name and its text, as a script.
func scriptOf(files ...string) Script {
	s := Script{Folder: "skills/demo", Name: files[0], Conditions: Conditions{Timeout: time.Minute, Output: 4096}}
	all := fstest.MapFS{}
	for pair := range slices.Chunk(files, 2) {
		all["skills/demo/"+pair[0]] = &fstest.MapFile{Data: []byte(pair[1]), Mode: 0o755}
		s.Names = append(s.Names, pair[0])
	}
	s.Files = all
	return s
}

func runScript(t *testing.T, c runner.Containment, s Script) Result {
	t.Helper()
	p, _, err := PrepareScript(s)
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

func TestAScriptLoadsItsSiblingsAndGetsItsArgumentsAsTheyAre(t *testing.T) {
	t.Parallel()
	for _, files := range [][]string{
		{
			"scripts/a.py", "import sys, near\nfrom core import far\n" +
				"print(near.x, far.x, open('data.txt').read(), input(), *sys.argv[1:], sep='|')",
			"scripts/near.py", "x = 1", "core/far.py", "x = 2",
		},
		{
			"scripts/a.mjs", "import fs from 'node:fs'; import {x} from './near.mjs'; import y from '../far.cjs';\n" +
				"const read = (f) => fs.readFileSync(f, 'utf8');\n" +
				"console.log([x, y, read('data.txt'), read(0), ...process.argv.slice(2)].join('|'))",
			"scripts/near.mjs", "export const x = 1", "far.cjs", "module.exports = 2",
		},
		{
			"-c", "#!/usr/bin/env bash\n. \"${0%/*}/near.sh\"; IFS='|'; echo \"$x|$(./far)|$(<data.txt)|$(cat)|$*\"",
			"near.sh", "x=1", "far", "#!/bin/sh\necho 2",
		},
	} {
		for _, c := range runner.Granted() {
			t.Run(files[0], func(t *testing.T) {
				s := scriptOf(append(files, "data.txt", "three")...)
				s.Args, s.Stdin = []string{"--version", "a  b", "", "$(echo x); *", "'\"\n"}, "four"
				if r := runScript(t, c, s); r.Stdout != "1|2|three|four|"+strings.Join(s.Args, "|")+"\n" {
					t.Errorf("under %+v: %+v", c, r)
				}
			})
		}
	}
}

func TestAScriptWritesOnlyItsThrowawayFolder(t *testing.T) {
	t.Parallel()
	const code = `chmod -R u+w .; echo new >data.txt; touch more; rm a.sh; ls; cat data.txt; echo own >~/f; cat ~/f`
	for _, c := range runner.Granted() {
		r := runScript(t, c, scriptOf("a.sh", code, "data.txt", "old\n"))
		if slices.Contains(r.Layers, runner.Files) && r.Stdout != "a.sh\ndata.txt\nold\nown\n" {
			t.Errorf("under %+v: %+v", c, r)
		}
	}
}

func TestScreeningFollowsWhatAScriptLoadsAndNothingElse(t *testing.T) {
	t.Parallel()
	others := []string{
		"net.py", "\nimport requests", "via.py", "import net", "pkg/__init__.py", "import socket", "calm.py", "x = 1",
		"net.js", "require('https')", "lib/index.js", "require('../net')", "net.sh", "curl example.com",
	}
	cases := map[[2]string]string{
		{"a.py", "import calm  # not net\nprint('run net.py first')"}: "[calm.py] <nil>",
		{"a.py", "import subprocess"}:                                 "skills/demo/a.py: line 1",
		{"a.py", "import os, via"}:                                    "skills/demo/net.py: line 2",
		{"a.py", "from . import (\n  calm,\n  net,\n)"}:               "skills/demo/net.py: line 2",
		{"a.py", "from pkg.more import x"}:                            "skills/demo/pkg/__init__.py",
		{"a.js", "const lib = require('./lib')"}:                      "skills/demo/net.js",
		{"a.js", "console.log('net')"}:                                "[] <nil>",
		{"a.sh", "# unlike net.sh\npython3 calm.py"}:                  "[calm.py] <nil>",
		{"a.sh", "source ./net.sh"}:                                   "skills/demo/net.sh",
		{"a.sh", "python3 via.py"}:                                    "skills/demo/net.py",
	}
	for script, want := range cases {
		if got := fmt.Sprintln(scriptOf(append(script[:], others...)...).screen()); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", script, got, want)
		}
	}
}

func TestAShellScriptThatWouldBeMisreadIsRefused(t *testing.T) {
	for _, files := range [][]string{{"a.sh", "\ufeffecho a\n"}, {"a.sh", ". ./b.sh\n", "b.sh", "set -e\r\n"}} {
		if _, _, err := PrepareScript(scriptOf(files...)); !strings.Contains(fmt.Sprint(err), "a shell misreads") {
			t.Errorf("%q: %v", files, err)
		}
	}
}
