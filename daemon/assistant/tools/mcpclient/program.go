package mcpclient

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"assent/runner"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A program is the transport to a server that assent runs itself.
type program struct {
	session *session

	// These are set once the program has started.
	cmd       *exec.Cmd
	group     *runner.Group
	removeDir func()
}

// Connect starts the program in an empty folder of its own.
func (p *program) Connect(context.Context) (mcp.Connection, error) {
	cmd, err := commandFor(p.session.settings.Command)
	if err != nil {
		return nil, err
	}
	streams, err := newStreams(p.session)
	if err != nil {
		return nil, startError(cmd, err)
	}
	defer streams.childIn.Close()
	defer streams.childOut.Close()
	dir, removeDir, err := runner.Scratch()
	if err != nil {
		return nil, startError(cmd, err)
	}
	cmd.Dir, cmd.Env = dir, environment(p.session.settings.Env)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = streams.childIn, streams.childOut, stderrMeter{p.session}
	group, err := runner.StartGroup(cmd, p.session.limits.grace)
	if err != nil {
		removeDir()
		return nil, startError(cmd, err)
	}
	p.cmd, p.group, p.removeDir = cmd, group, removeDir
	return streams, nil
}

func (p *program) close() {
	if p.group != nil {
		p.group.Stop()
		p.removeDir()
	}
}

func (p *program) explain(err error) error {
	if errors.Is(err, errEnded) {
		err = fmt.Errorf("ended (%s)", p.cmd.ProcessState)
		for _, name := range p.session.settings.Env {
			if os.Getenv(name) == "" {
				err = fmt.Errorf("%w; %s is not set where assent runs", err, name)
			}
		}
	} else if !isServerError(err) {
		err = fmt.Errorf("failed: %w", err)
	}
	if line := p.session.strayLine.Load(); line != nil && p.session.client == nil {
		err = fmt.Errorf("%w; it wrote %.200q on stdout, so check that the command starts an MCP server over stdio",
			err, *line)
	}
	if p.group != nil && p.group.LastLines() != "" {
		return fmt.Errorf("%w; its last words were:\n%s", err, p.group.LastLines())
	}
	return err
}

// commandFor returns the Cmd for a command line, with ~/ expanded. The line must not be empty.
func commandFor(command []string) (*exec.Cmd, error) {
	args := slices.Clone(command)
	for i, arg := range args {
		if rest, ok := strings.CutPrefix(arg, "~/"); ok {
			home, err := os.UserHomeDir()
			if err != nil {
				return nil, serverErrorf("cannot be given %s: %w", arg, err)
			}
			args[i] = home + string(filepath.Separator) + rest
		}
	}
	return exec.Command(args[0], args[1:]...), nil
}

func startError(cmd *exec.Cmd, err error) error {
	name := cmd.Args[0]
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return serverErrorf("needs %s, which is not on PATH; install it, or give its full path in command", name)
	case errors.Is(err, fs.ErrNotExist) && !filepath.IsAbs(cmd.Path):
		return serverErrorf("starts in an empty folder, where there is no %s; give its full path in command", name)
	}
	return serverErrorf("could not be started: %w", err)
}

// environment returns the named environment variables as NAME=value, with the few that every program needs.
func environment(names []string) []string {
	essentials := []string{"PATH", "HOME"}
	if runtime.GOOS == "windows" {
		essentials = append(essentials, "APPDATA", "COMSPEC", "LOCALAPPDATA", "PATHEXT", "PROGRAMFILES",
			"SYSTEMDRIVE", "SYSTEMROOT", "TEMP", "TMP", "USERPROFILE")
	}
	env := []string{} // with nil, the program would inherit every variable
	for _, name := range slices.Concat(essentials, names) {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}
