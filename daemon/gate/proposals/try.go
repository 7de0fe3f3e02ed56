package proposals

import (
	"context"
	"time"

	"assent/daemon/gate/lifecycle"
	"assent/daemon/home"
)

// Versions returns the home as it is, and as it would be with a proposal applied. It refuses a proposal that can no
// longer be approved, since only the pre-check keeps a proposal from sending the owner's API key to another server.
func (s *Service) Versions(ctx context.Context, id int) (before, after *home.Version, err error) {
	v, p, err := s.viewOf(ctx, id)
	if err != nil {
		return nil, nil, err
	}
	if !lifecycle.Allows(&p.Summary, lifecycle.Override) {
		return nil, nil, wrongState(&p.Summary, "tried")
	}
	if err := v.bringUpToDate(ctx, p); err != nil {
		return nil, nil, err
	}
	commit, err := v.Batch.NewCommit(v.Main.Tip, p.changes, p.Message(), time.Now()) // never stored
	if err != nil {
		return nil, nil, err
	}
	files, err := v.Batch.Snapshot(commit)
	if err != nil {
		return nil, nil, err
	}
	after = &home.Version{Tip: files, Commit: commit, Config: s.home.Guards.Load(files), Secrets: v.Version.Secrets}
	if err := after.Config.Problems.Err(); err != nil {
		return nil, nil, Refuse(ErrConflict, "the home would not load with proposal %d: %s", id, v.clean(err.Error()))
	}
	return v.Version, after, nil
}
