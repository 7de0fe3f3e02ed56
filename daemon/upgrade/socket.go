package upgrade

import (
	"fmt"
	"net"
	"os"
	"strconv"
)

// A daemon sets these variables for the newer build that it starts, so their names and meanings can never change.
const (
	socketVariable = "ASSENT_INHERITED_FD"
	probeVariable  = "ASSENT_BOOT_PROBE"
)

// Inherited returns the listening socket that the previous build passed on with [Build.Become], or nil. Call it
// before starting any child process, which would inherit the socket too.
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
