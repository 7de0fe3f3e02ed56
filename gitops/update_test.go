package gitops

import (
	"errors"
	"testing"

	"assent/gitops/gittest"
)

func TestUpdateMakesAllOfItsMovesOrNone(t *testing.T) {
	g := gittest.New(t, "a", "1")
	l := lock(t, open(t, g))
	main, _, commit := storeCommit(t, l, "a", "2")
	g.Git("branch", "packed")
	g.Git("pack-refs", "--all")
	err := l.Update(t.Context(), l.repo.NewBatch(), Move{"new", "", commit}, Move{"packed", commit, main.Tip})
	if !errors.Is(err, ErrMoved) || g.Has("new") || g.Tip("packed") != string(main.Tip) {
		t.Errorf("got %v, and the branches\n%s", err, g.Git("branch", "-v"))
	}
}
