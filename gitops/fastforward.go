package gitops

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
)

// FastForward moves a branch to a stored commit that descends from its tip,
// with the work tree that has it checked out, if any. Call [Repo.CheckClear]
// first. It returns nil only once the branch is seen to have moved; otherwise
// the work tree is as it was. Once begun it is not cancelled.
//
// It does not run git merge, which reads the index before it locks it, and so
// can write over what the owner has staged or committed in between. It locks
// the branch, brings the files up to date, and only then lets the branch move.
func (l *Lock) FastForward(ctx context.Context, b Branch, to Hash) error {
	ctx = context.WithoutCancel(ctx)
	move := Move{b.Name, b.Tip, to}
	if b.Worktree == "" {
		return l.Update(ctx, l.repo.NewBatch(), move)
	}
	changes, err := l.repo.Changes(b.Tip, to)
	if err != nil {
		return err
	}
	note := intent{Moves: []Move{move}, Worktree: b.Worktree}
	if err := l.announce(ctx, &note); err != nil {
		return err
	}
	g, touched := l.git(b.Worktree), false
	// The branch is let go between tries: whoever holds the index may be committing.
	err = patiently(func() error {
		_, err := l.updateRefs(ctx, g, note.Moves, func() error {
			if err := l.repo.checkUnchanged(ctx, b, changes); err != nil {
				return err
			}
			err := checkOut(ctx, g, move)
			touched = !failedWith(err, indexLocked, notUpToDate, "would be overwritten")
			return err
		})
		return err
	})
	if err == nil {
		return l.retire()
	}
	if !touched && exitCode(err) >= 0 {
		note.Moves, note.Worktree = nil, "" // git gave up cleanly, so there is nothing to settle
	}
	if done, tidyErr := l.settle(ctx, note, exitCode(err) < 0); tidyErr != nil {
		return errors.Join(err, tidyErr)
	} else if done {
		return nil
	}
	if l.repo.tip(b.Name) != b.Tip {
		return fmt.Errorf("%s: %w", b.Name, ErrMoved)
	}
	if touched {
		return err
	}
	return cmp.Or(l.repo.CheckClear(ctx, b, changes), err) // which says it better than git does
}

// checkUnchanged looks again, with the branch locked, at the two things that
// git read-tree does not mind: which branch the work tree is on, and an ignored
// file where one is to be added.
func (r *Repo) checkUnchanged(ctx context.Context, b Branch, changes []Change) error {
	if now, err := r.Branches(ctx, b.Name); err != nil {
		return err
	} else if now[b.Name] != b {
		return fmt.Errorf("%s: %w", b.Name, ErrMoved)
	}
	tree := newWorktree(git{dir: b.Worktree}, changes)
	for _, c := range changes {
		if c.Old.Exists() {
			continue
		}
		var s pathState
		if err := tree.readDisk(ctx, c, &s); err != nil {
			return err
		}
		if err := s.checkClear(c); err != nil {
			return err
		}
	}
	return nil
}

// checkOut takes the index and the files from one commit to another, and keeps
// whatever is staged or edited at other paths.
func checkOut(ctx context.Context, g git, m Move) error {
	readTree := []string{"read-tree", "-m", "-u", "--no-recurse-submodules", string(m.Old), string(m.New)}
	_, err := g.run(ctx, readTree...)
	if !failedWith(err, notUpToDate) {
		return err
	}
	// It goes by stats alone. A refresh looks at every file, so it is not the rule.
	if _, refreshErr := g.run(ctx, "update-index", "--ignore-submodules", "--refresh"); failedWith(refreshErr, indexLocked) || exitCode(refreshErr) < 0 {
		return refreshErr
	}
	_, err = g.run(ctx, readTree...)
	return err
}

// What git says when it refuses, before it has written anything.
const (
	indexLocked = "index.lock': File exists"
	notUpToDate = "not uptodate"
)

// patiently does something that needs the index, which an editor or a prompt
// may hold for a moment. Git itself does not wait for it.
func patiently(try func() error) error {
	for pause := 5 * time.Millisecond; ; pause *= 2 {
		if err := try(); !failedWith(err, indexLocked) || pause > 2*time.Second {
			return err
		}
		time.Sleep(pause)
	}
}
