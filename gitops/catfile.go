package gitops

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
)

// ErrMissing reports a name or an object that the repository does not have.
var ErrMissing = errors.New("not in the repository")

// maxBlob limits the memory that one file can take. Of a larger file, only the first maxBlob+1 bytes are read.
const maxBlob = 16 << 20

// catFile reads objects through one long-lived `git cat-file --batch`. A read
// costs a pipe's round trip, and stays right whatever git does to the packs.
type catFile struct {
	dir string

	mu  sync.Mutex
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader
}

// read returns the object that a hash or a ref names.
func (c *catFile) read(name string) (*rawObject, error) {
	if name == "" || strings.ContainsAny(name, "\r\n") {
		return nil, fmt.Errorf("%q is %w", name, ErrMissing)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	var err error
	for range 2 { // the process may have been killed since the last read
		var o *rawObject
		if o, err = c.ask(name); err == nil || errors.Is(err, ErrMissing) {
			return o, err
		}
		err = errors.Join(err, c.stop())
	}
	// Git says here why it cannot use the repository at all, if that is the cause.
	if _, unusable := (git{dir: c.dir}).run(context.Background(), "rev-parse", "--git-dir"); unusable != nil {
		return nil, unusable
	}
	return nil, fmt.Errorf("git cat-file could not read %s, so run git fsck: %w", name, err)
}

// maxAhead is how many hashes fit in the smallest pipe buffer, so that writing them never blocks.
const maxAhead = 64

// readAhead reads up to maxAhead objects in one round trip. It stops at the first error, which read will report.
func (c *catFile) readAhead(hashes []Hash) (objects []*rawObject) {
	var names strings.Builder
	for _, h := range hashes {
		names.WriteString(string(h) + "\n")
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	err := c.send(names.String())
	for err == nil && len(objects) < len(hashes) {
		var o *rawObject
		if o, err = c.receive(string(hashes[len(objects)])); err == nil {
			objects = append(objects, o)
		}
	}
	if err != nil {
		_ = c.stop() // or the next read would get this one's remaining answers
	}
	return objects
}

func (c *catFile) ask(name string) (*rawObject, error) {
	if err := c.send(name + "\n"); err != nil {
		return nil, err
	}
	return c.receive(name)
}

func (c *catFile) send(lines string) error {
	if c.cmd == nil {
		if err := c.start(); err != nil {
			return err
		}
	}
	_, err := io.WriteString(c.in, lines)
	return err
}

func (c *catFile) receive(name string) (*rawObject, error) {
	header, err := c.out.ReadString('\n')
	if err != nil {
		return nil, err
	}
	fields := strings.Fields(header)
	size, err := strconv.Atoi(fields[len(fields)-1])
	if err != nil { // "missing" or "ambiguous"
		return nil, fmt.Errorf("%s is %w", name, ErrMissing)
	}
	o := &rawObject{hash: Hash(fields[0])}
	if o.kind, err = plumbing.ParseObjectType(fields[1]); err != nil {
		return nil, err
	}
	keep := size
	if o.kind == plumbing.BlobObject {
		keep = min(size, maxBlob+1)
	}
	o.data = make([]byte, keep)
	if _, err := io.ReadFull(c.out, o.data); err != nil {
		return nil, err
	}
	_, err = c.out.Discard(size - keep + len("\n"))
	return o, err
}

func (c *catFile) start() error {
	cmd := git{dir: c.dir}.command(context.Background(), "cat-file", "--batch")
	in, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	c.cmd, c.in, c.out = cmd, in, bufio.NewReaderSize(out, 64<<10)
	return nil
}

func (c *catFile) stop() error {
	if c.cmd == nil {
		return nil
	}
	cmd := c.cmd
	c.cmd = nil
	err := c.in.Close()
	_, _ = io.Copy(io.Discard, c.out) // git exits only once its answer is read
	return errors.Join(err, cmd.Wait())
}

func (c *catFile) close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.stop()
}
