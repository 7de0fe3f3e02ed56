package proposals

import (
	"cmp"
	"context"
	"strings"

	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/ledger"
)

// A proposal that was made on a branch other than main lands on that branch, its target. The rest of this package sees
// no difference: it works on a [View] whose Main is the target, with the rules of the real main.

// Onto returns a view whose Main is the branch target. For "", or a branch that is gone, Main is the real main.
func (v *View) Onto(ctx context.Context, target string) (*View, error) {
	v = cmp.Or(v.trunk, v)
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

// readTargets reads the named branches into v.targets, unless they are there already.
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

// target returns the name of the view's target branch as a record stores it, which is "" for main.
func (v *View) target() string {
	if v.trunk == nil {
		return ""
	}
	return v.Main.Name
}

// loadOnto returns the view of a proposal's target branch, and the proposal.
func (v *View) loadOnto(ctx context.Context, id int) (*View, *proposal, error) {
	p, err := v.load(id)
	if err == nil {
		v, err = v.Onto(ctx, p.Target)
	}
	return v, p, err
}

// aim switches the transaction to the view of a target branch.
func (t *tx) aim(ctx context.Context, target string) (err error) {
	t.View, err = t.Onto(ctx, target)
	return err
}

// loadAndAim loads a proposal, and switches the transaction to the view of its target branch.
func (t *tx) loadAndAim(ctx context.Context, id int) (p *proposal, err error) {
	t.View, p, err = t.loadOnto(ctx, id)
	return p, err
}

// at returns a view with Main at commit. It keeps the current rules if commit's do not load, or if Main is a target.
func (v *View) at(commit gitops.Hash) (*View, error) {
	files, err := v.Batch.Snapshot(commit)
	if err != nil {
		return nil, err
	}
	then, version := *v, *v.Version
	version.Tip, version.AtTip = files, home.LoadOnce(files)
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
