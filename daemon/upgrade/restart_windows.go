package upgrade

import (
	"errors"
	"net"
)

const canRestart = false

// Become cannot be done on Windows, where no build is made.
func (*Build) Become(net.Listener) error { return errors.ErrUnsupported }
