package gitops

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
	"github.com/go-git/go-git/v5/storage/memory"
)

// looseLimit is the default of git's transfer.unpackLimit: fewer objects are stored loose, and more as a pack.
const looseLimit = 100

// flush writes the batch's objects to disk and syncs them.
func (b *Batch) flush(ctx context.Context, g git) (err error) {
	if len(b.pending) < looseLimit {
		err = b.storeLoose()
	} else {
		err = b.storePack(ctx, g)
	}
	if err != nil {
		return err
	}
	for _, o := range b.pending {
		b.repo.cache.put(o)
	}
	clear(b.pending)
	return nil
}

// storeLoose writes the batch as loose objects, in parallel, so that the syncs overlap. git unpack-objects syncs
// one after another, and takes several times as long. No git lock is needed, because an object's file name
// depends only on its content.
func (b *Batch) storeLoose() error {
	dir := filepath.Join(b.repo.common, "objects")
	info, err := os.Stat(dir)
	if err != nil {
		return err
	}
	var writing sync.WaitGroup
	results := make(chan error, len(b.pending))
	for _, o := range b.pending {
		data := deflate(o)
		writing.Go(func() { results <- writeLoose(dir, info.Mode(), o.hash, data) })
	}
	writing.Wait()
	close(results)
	for result := range results {
		err = cmp.Or(err, result)
	}
	return err
}

var deflaters = sync.Pool{New: func() any {
	w, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // fails only for an invalid level; git uses this one too
	return w
}}

func deflate(o *rawObject) []byte {
	var out bytes.Buffer
	w := deflaters.Get().(*zlib.Writer)
	defer deflaters.Put(w)
	w.Reset(&out)
	fmt.Fprintf(w, "%s %d\x00%s", o.kind, len(o.data), o.data)
	_ = w.Close() // a write to memory cannot fail
	return out.Bytes()
}

// writeLoose stores one compressed object. Its file and folder take their permissions from mode, that of the
// objects folder, which is how core.sharedRepository is honoured.
func writeLoose(objects string, mode fs.FileMode, h Hash, data []byte) error {
	dir := filepath.Join(objects, string(h[:2]))
	f, err := createTempObject(dir, mode)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	_ = f.Chmod(mode & 0o444)
	if err = errors.Join(err, f.Sync(), f.Close()); err == nil {
		err = os.Rename(f.Name(), filepath.Join(dir, string(h[2:])))
	}
	if err != nil {
		_ = os.Remove(f.Name())
		// Windows cannot replace a read-only file. If the object is already there, that is no error.
		if !exists(filepath.Join(dir, string(h[2:]))) {
			return err
		}
	}
	SyncDir(dir)
	return nil
}

// createTempObject creates a temporary file in dir, and dir itself if it is missing. One run of git gc may remove
// an empty object folder three times, so this retries, and syncs only once the file is in the folder.
func createTempObject(dir string, mode fs.FileMode) (f *os.File, err error) {
	made := false
	for range 20 {
		// If a crash leaves the file behind, git gc removes it, because of this prefix.
		if f, err = os.CreateTemp(dir, "tmp_obj_"); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		if err = os.Mkdir(dir, 0o700); err == nil {
			made = true
			_ = os.Chmod(dir, mode) // not every file system has permissions
		} else if !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
		err = fmt.Errorf("%s keeps being removed", dir)
	}
	if made {
		SyncDir(filepath.Dir(dir))
	}
	return f, err
}

func (b *Batch) storePack(ctx context.Context, g git) error {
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
	_, err := g.with(pack.Bytes()).run(ctx, "index-pack", "--stdin")
	SyncDir(filepath.Join(b.repo.common, "objects", "pack"))
	return err
}
