package gitops

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// FastForward moves a branch to a stored commit that descends from its tip,
// with the work tree that has it checked out, if any. Call [Repo.CheckClear]
// first. It returns nil only once the branch is seen to have moved; otherwise
// the work tree is as it was. Once begun it is not cancelled.
func (l *Lock) FastForward(ctx context.Context, b Branch, to Hash) error {
	ctx = context.WithoutCancel(ctx)
	move := Move{b.Name, b.Tip, to}
	if b.Worktree == "" {
		return l.Update(ctx, l.repo.NewBatch(), move)
	}
	note := intent{Moves: []Move{move}, Worktree: b.Worktree}
	if err := l.announce(ctx, &note); err != nil {
		return err
	}
	// Each flag undoes a setting of the owner's that would damage files, or
	// exit 0 having done nothing.
	err := l.git(b.Worktree).patiently(ctx, "merge", "--quiet", "--ff-only", "--no-stat", "--no-edit",
		"--no-overwrite-ignore", "--no-autostash", "--no-squash", "--no-verify-signatures", string(to))
	if l.repo.reached(ctx, move) {
		l.repo.syncRefs(note.Moves)
		return l.retire()
	}
	if _, tidyErr := l.settle(ctx, note, exitCode(err) < 0); tidyErr != nil {
		return errors.Join(err, tidyErr)
	}
	switch {
	case l.repo.tip(b.Name) != b.Tip:
		return fmt.Errorf("%s: %w", b.Name, ErrMoved)
	case err == nil:
		return fmt.Errorf("%s left the branch %s during the merge, so that branch did not move; see git reflog there", b.Worktree, b.Name)
	}
	return err
}

// reached reports whether the branch holds the move, even under later commits.
func (r *Repo) reached(ctx context.Context, m Move) bool {
	tip := r.tip(m.Branch)
	if tip == m.New || tip == m.Old {
		return tip == m.New
	}
	included, _ := r.Includes(ctx, tip, m.New)
	return included
}

// patiently runs a command that needs the index, which an editor or a prompt
// may hold for a moment. Git itself does not wait for it.
func (g git) patiently(ctx context.Context, args ...string) error {
	for pause := 5 * time.Millisecond; ; pause *= 2 {
		_, err := g.run(ctx, args...)
		if !failedWith(err, "index.lock': File exists") || pause > 2*time.Second {
			return err
		}
		time.Sleep(pause)
	}
}
