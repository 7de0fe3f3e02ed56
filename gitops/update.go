package gitops

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"

	"github.com/go-git/go-git/v5/plumbing"
)

// ErrMoved reports that someone else moved a branch first. Nothing was changed, so the caller can read the branch
// again and retry.
var ErrMoved = errors.New("a branch was moved by someone else")

// A Move changes a branch's tip from Old to New. An empty Old creates the branch, and an empty New deletes it.
type Move struct {
	Branch string `json:"branch"`
	Old    Hash   `json:"old"`
	New    Hash   `json:"new"`
}

// Update stores the batch's objects, and then makes all of the moves or none. If it returns nil, everything is
// synced to disk. It ignores the cancellation of ctx.
func (l *Lock) Update(ctx context.Context, batch *Batch, moves ...Move) error {
	ctx = context.WithoutCancel(ctx)
	if err := batch.flush(ctx, l.git(l.repo.dir)); err != nil {
		return notWritable(err)
	}
	if len(moves) == 0 {
		return nil
	}
	plan := intent{Moves: moves}
	if err := l.writeIntent(ctx, &plan); err != nil {
		return err
	}
	began, err := l.updateRefs(ctx, l.git(l.repo.dir), moves, nil)
	if err == nil {
		return l.clearIntent()
	}
	if !began && exitCode(err) > 0 {
		plan.Moves = nil // git failed before it moved a branch, so there is nothing to finish
	}
	if done, repairErr := l.finishOrUndo(ctx, plan, exitCode(err) < 0); repairErr != nil {
		return notWritable(errors.Join(err, repairErr))
	} else if done {
		return nil
	}
	for _, m := range moves {
		if l.repo.tip(m.Branch) != m.Old {
			return fmt.Errorf("%s: %w", m.Branch, ErrMoved)
		}
	}
	return notWritable(err)
}

// tip returns the commit that a branch points to, or "" if that cannot be read.
func (r *Repo) tip(branch string) Hash {
	h, _ := r.Resolve(Ref(branch))
	return h
}

// updateRefs moves branches in one transaction of git update-ref. It calls whileLocked, if not nil, once git has
// locked them, and aborts if that fails. Began reports whether git was told to commit the transaction.
func (l *Lock) updateRefs(ctx context.Context, g git, moves []Move, whileLocked func() error) (began bool, err error) {
	// After "start", git aborts the transaction if its input ends before "commit".
	script := []byte("start\n")
	zero := hashOf(plumbing.ZeroHash)
	for _, m := range moves {
		script = fmt.Appendf(script, "update %s %s %s\n", Ref(m.Branch), cmp.Or(m.New, zero), cmp.Or(m.Old, zero))
	}
	err = g.interact(ctx, func(in io.Writer, out *bufio.Scanner) error {
		_, _ = in.Write(append(script, "prepare\n"...)) // if git has exited, interact reports why
		for out.Text() != "prepare: ok" {
			if !out.Scan() {
				return nil
			}
		}
		if whileLocked != nil {
			if err := whileLocked(); err != nil {
				return err
			}
		}
		began = true
		_, _ = io.WriteString(in, "commit\n")
		return nil
	}, "update-ref", "-m", "assent", "--stdin")
	switch {
	case err == nil && !began:
		return false, errors.New("git update-ref did not say that it had locked the branches")
	case err == nil:
		l.repo.syncRefs(moves)
	}
	return began, err
}

// syncRefs flushes the folders of the moved refs to disk. Git syncs a ref's file but not its folder.
func (r *Repo) syncRefs(moves []Move) {
	dirs := map[string]bool{}
	for _, m := range moves {
		dirs[path.Dir(Ref(m.Branch))] = true
	}
	for dir := range dirs {
		SyncDir(filepath.Join(r.common, dir))
	}
}

// SyncDir flushes a folder's entries to disk, where the system can do that.
func SyncDir(dir string) {
	if f, err := os.Open(dir); err == nil {
		_ = f.Sync()
		_ = f.Close()
	}
}
