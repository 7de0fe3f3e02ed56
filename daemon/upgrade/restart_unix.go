//go:build unix

package upgrade

import (
	"errors"
	"fmt"
	"net"
	"os"
	"syscall"
)

const canRestart = true

// Become execs the build's binary in place of this process, with the same process ID, arguments and listening
// socket. It returns only if that fails.
func (b *Build) Become(socket net.Listener) error {
	raw, err := socket.(syscall.Conn).SyscallConn()
	if err != nil {
		return err
	}
	var fd int
	var dupErr error
	err = raw.Control(func(own uintptr) { fd, dupErr = syscall.Dup(int(own)) }) // a dup stays open across exec
	if err := errors.Join(err, dupErr); err != nil {
		return err
	}
	defer syscall.Close(fd)
	if err := os.WriteFile(b.file("starting"), nil, 0o600); err != nil {
		return err
	}
	err = syscall.Exec(b.binary(), os.Args, append(os.Environ(), fmt.Sprint(socketVariable, "=", fd)))
	return fmt.Errorf("%w: %s: %w", ErrDiedAtStart, b.binary(), err)
}
