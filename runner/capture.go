package runner

import (
	"fmt"
	"strings"
)

// floodBytes is how much output on one stream gets a job killed, as stuck in a loop.
const floodBytes = 16 << 20

// A capture is a writer that keeps the start and the end of a stream, where the first and the last errors are.
type capture struct {
	keep       int
	onFlood    func()
	head, tail []byte
	total      int
}

func (c *capture) Write(p []byte) (int, error) {
	c.total += len(p)
	if c.total > floodBytes {
		c.onFlood()
	}
	n := min(len(p), c.keep-c.keep/2-len(c.head))
	c.head, c.tail = append(c.head, p[:n]...), append(c.tail, p[n:]...)
	c.tail = c.tail[max(len(c.tail)-c.keep/2, 0):]
	return len(p), nil
}

func (c *capture) isTruncated() bool { return c.total > c.keep }

func (c *capture) String() string {
	gap := ""
	if c.isTruncated() {
		gap = fmt.Sprintf("\n[truncated: %d bytes]\n", c.total-c.keep)
	}
	return strings.ToValidUTF8(string(c.head)+gap+string(c.tail), "\uFFFD")
}
