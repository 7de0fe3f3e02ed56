package proposals

import (
	"context"
	"strings"

	"assent/configs"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/ledger"
)

// A proposal that was made on another branch than main has that branch as its target, and lands
// there. The rest of this package sees no difference: it works on a [View] whose Main is the
// target, and whose rules are still those of the real main.

// Onto returns the home as a proposal for target sees it. For "", and for a branch that is gone,
// that is the home as it is.
func (v *View) Onto(ctx context.Context, target string) (*View, error) {
	if v.trunk != nil {
		v = v.trunk
	}
	isOwn := target == ledger.Branch || strings.HasPrefix(target, home.ProposalBranches+"/")
	if target == "" || target == v.Main.Name || isOwn || v.IsFollower() {
		return v, nil
	}
	if err := v.readTargets(ctx, target); err != nil || v.targets[target].Tip == "" {
		return v, err
	}
	aimed := *v
	aimed.trunk, aimed.Main = v, v.targets[target]
	return aimed.at(aimed.Main.Tip)
}

// readTargets looks up those of some branches that it has not yet.
func (v *View) readTargets(ctx context.Context, names ...string) error {
	var unknown []string
	for _, name := range names {
		if _, known := v.targets[name]; !known {
			unknown = append(unknown, name)
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	branches, err := v.Repo.Branches(ctx, unknown...)
	for _, name := range unknown {
		v.targets[name] = branches[name]
	}
	return err
}

// target returns what a record says of the branch that this view's proposals land on.
func (v *View) target() string {
	if v.trunk == nil {
		return ""
	}
	return v.Main.Name
}

// loadOnto returns a proposal, and the home as it sees it.
func (v *View) loadOnto(ctx context.Context, id int) (*View, *proposal, error) {
	p, err := v.load(id)
	if err == nil {
		v, err = v.Onto(ctx, p.Target)
	}
	return v, p, err
}

// aim turns the transaction to a target.
func (t *tx) aim(ctx context.Context, target string) error {
	v, err := t.Onto(ctx, target)
	if err == nil {
		t.View = v
	}
	return err
}

// loadAndAim returns a proposal, and turns the transaction to its target.
func (t *tx) loadAndAim(ctx context.Context, id int) (*proposal, error) {
	p, err := t.load(id)
	if err == nil {
		err = t.aim(ctx, p.Target)
	}
	return p, err
}

// at returns the home as it would be if Main were at another commit. The present rules stay in
// force if that does not load, or if Main is a target.
func (v *View) at(commit gitops.Hash) (*View, error) {
	files, err := v.Batch.Snapshot(commit)
	if err != nil {
		return nil, err
	}
	then, version := *v, *v.Version
	version.Tip, version.AtTip = files, configs.LoadFiles(files)
	if v.trunk != nil {
		version.Config = version.Config.WithFS(files)
	} else if config := version.Config.Guards.Load(files); config.Problems.Err() == nil {
		version = home.Version{
			Tip: files, AtTip: version.AtTip, Commit: commit, Config: config, Secrets: version.Secrets,
		}
	}
	then.Main.Tip, then.Version = commit, &version
	return &then, nil
}
