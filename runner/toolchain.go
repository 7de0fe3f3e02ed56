package runner

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Toolchain is an installed program, and what a job must see to run it.
type Toolchain struct {
	Program string
	Paths   []string
}

// Locate finds the toolchain behind a program on the owner's PATH. The program may be a version manager's shim,
// which does not work in a job because it needs the owner's home folder. So if there are args, Locate runs the
// program with them, uncontained. It must print either the real program and then the folders that it needs, one a
// line, or one folder that has a program of the same name in bin/.
func Locate(program string, args ...string) (Toolchain, error) {
	t := Toolchain{Program: program}
	if len(args) > 0 {
		ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
		defer cancel()
		cmd, stderr := exec.CommandContext(ctx, program, args...), &tail{}
		// Run it in the root folder, where no project pins a version.
		cmd.Dir, cmd.Stderr, cmd.WaitDelay = string(filepath.Separator), stderr, time.Second
		out, err := cmd.Output()
		lines := strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' || r == '\r' })
		if err != nil || len(lines) == 0 {
			return t, fmt.Errorf("%s does not work (%s)", program,
				strings.TrimSpace(fmt.Sprint(cmd.ProcessState, " ", stderr.lastLines(2))))
		}
		t.Program, t.Paths = lines[0], lines[1:]
		if info, err := os.Stat(t.Program); err == nil && info.IsDir() {
			t.Program, t.Paths = filepath.Join(lines[0], "bin", filepath.Base(program)), lines
		}
	}
	// The installation prefix may be the owner's home folder itself, so allow only its usual subfolders.
	for _, program := range []string{t.Program, realPath(t.Program)} {
		if bin := filepath.Dir(program); filepath.Base(bin) != "bin" {
			t.Paths = append(t.Paths, program)
		} else if prefix := filepath.Dir(bin); prefix != "/" && prefix != "/usr" {
			for _, part := range []string{"bin", "lib", "lib64", "libexec", "include", "*-linux-gnu", "pyvenv.cfg"} {
				found, _ := filepath.Glob(filepath.Join(prefix, part))
				t.Paths = append(t.Paths, found...)
			}
		}
	}
	for _, path := range t.Paths {
		t.Paths = append(t.Paths, realPath(path))
	}
	slices.Sort(t.Paths)
	t.Paths = slices.Compact(t.Paths)
	return t, nil
}
