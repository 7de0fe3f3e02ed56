package upgrade

import (
	"fmt"
	"net"
	"os"
	"strconv"
)

// Each build starts the next through these, so their meaning can never change.
const (
	socketVariable = "ASSENT_INHERITED_FD"
	probeVariable  = "ASSENT_BOOT_PROBE"
)

// Inherited returns the socket that the build before this one was listening on,
// or nil. Call it before starting any process, which would inherit it too.
func Inherited() (net.Listener, error) {
	fd, err := strconv.Atoi(os.Getenv(socketVariable))
	if err != nil {
		return nil, nil
	}
	_ = os.Unsetenv(socketVariable)
	file := os.NewFile(uintptr(fd), "the inherited socket")
	defer file.Close()
	listener, err := net.FileListener(file)
	if err != nil {
		return nil, fmt.Errorf("%s is for assent's own use, and does not name a socket: %w", socketVariable, err)
	}
	return listener, nil
}
