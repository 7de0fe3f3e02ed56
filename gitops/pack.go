package gitops

import (
	"bytes"
	"context"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
	"github.com/go-git/go-git/v5/storage/memory"
)

// unpackLimit is git's own: fewer objects are stored loose, and more as a pack.
const unpackLimit = 100

// flush hands the batch's objects to git, which stores and syncs them.
func (b *Batch) flush(ctx context.Context, g git) error {
	if len(b.pending) == 0 {
		return nil
	}
	objects := memory.NewStorage()
	var hashes []plumbing.Hash
	for _, o := range b.pending {
		h, err := objects.SetEncodedObject(o.encoded())
		if err != nil {
			return err
		}
		hashes = append(hashes, h)
	}
	var pack bytes.Buffer
	if _, err := packfile.NewEncoder(&pack, objects, false).Encode(hashes, 0); err != nil {
		return err
	}
	args := []string{"unpack-objects", "-q"}
	if len(hashes) >= unpackLimit {
		args = []string{"index-pack", "--stdin"}
	}
	if _, err := g.with(pack.Bytes()).run(ctx, args...); err != nil {
		return err
	}
	for _, o := range b.pending {
		b.repo.cache.put(o)
	}
	clear(b.pending)
	return nil
}
