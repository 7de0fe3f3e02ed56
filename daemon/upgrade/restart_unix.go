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

// Become turns this process into the build, with the same ID, arguments and
// listening socket. It returns only if that fails.
func (b *Build) Become(socket net.Listener) error {
	raw, err := socket.(syscall.Conn).SyscallConn()
	if err != nil {
		return err
	}
	var fd int
	var failure error
	err = raw.Control(func(own uintptr) { fd, failure = syscall.Dup(int(own)) }) // a copy stays open across exec
	if err := errors.Join(err, failure); err != nil {
		return err
	}
	defer syscall.Close(fd)
	if err := os.WriteFile(b.file("starting"), nil, 0o600); err != nil {
		return err
	}
	err = syscall.Exec(b.binary(), os.Args, append(os.Environ(), fmt.Sprint(socketVariable, "=", fd)))
	return fmt.Errorf("%w: %s: %w", ErrDiedAtStart, b.binary(), err)
}
