package upgrade

import (
	"errors"
	"net"
)

const canRestart = false

// Become always fails on Windows, which has no exec. No build is made there.
func (*Build) Become(net.Listener) error { return errors.ErrUnsupported }
