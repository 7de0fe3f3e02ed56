package check

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"assent/configs"
	"assent/configs/agents"
	"assent/critic/precheck"
	"assent/daemon/gate/proof"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/github"
	"assent/texts"
)

// A Target is a change to be judged.
type Target struct {
	GitHub *github.Job // where to read reviews, or nil

	rules, before gitops.Hash // the base's tip, which gives the rules, and the merge base
	changes       []gitops.Change
	justification string
	commits       []gitops.Commit // of a range, parents first
	precedesPull  bool            // it is being pushed to a branch, so nobody can have reviewed it
}

// head returns the last commit of a range, which is the base's if the range is empty.
func (t Target) head() gitops.Hash {
	if len(t.commits) == 0 {
		return t.before
	}
	return t.commits[len(t.commits)-1].Hash
}

// Range returns the change that a revision range such as main..HEAD stands for.
func Range(ctx context.Context, repo *gitops.Repo, spec string) (Target, error) {
	names := strings.SplitN(strings.Replace(spec, "...", "..", 1), "..", 2)
	var ends [2]gitops.Hash
	for i, name := range names {
		var err error
		if ends[i], err = repo.Resolve(cmp.Or(name, "HEAD")); err != nil {
			return Target{}, fmt.Errorf("%w; in CI, fetch the base branch and the history since it", err)
		}
	}
	fork, err := repo.MergeBase(ctx, ends[0], ends[1])
	if err != nil {
		return Target{}, err
	} else if fork == "" {
		return Target{}, fmt.Errorf("the two ends of %s share no commit; "+
			"in a shallow clone, run git fetch --unshallow", spec)
	}
	commits, err := repo.Since(ctx, ends[0], ends[1])
	if err != nil || len(commits) == 0 {
		return Target{rules: ends[0], before: fork}, err
	}
	changes, err := repo.Changes(fork, ends[1])
	return Target{
		rules: ends[0], before: fork, changes: changes, commits: commits,
		justification: proposals.Describe(commits).Justification,
	}, err
}

// Staged returns the change that git commit would commit. index is the value of GIT_INDEX_FILE, if that is set.
func Staged(ctx context.Context, repo *gitops.Repo, index string) (Target, error) {
	head, _ := repo.Resolve("HEAD") // there is none before the first commit
	changes, err := repo.Staged(ctx, head, index)
	if merged, notMerging := repo.Resolve("MERGE_HEAD"); notMerging == nil && err == nil {
		var theirs *gitops.Snapshot // the merged branch's files were judged when they were committed
		theirs, err = repo.Snapshot(merged)
		changes = slices.DeleteFunc(changes, func(c gitops.Change) bool {
			file, _ := theirs.File(c.Path)
			return file.Equal(c.New)
		})
	}
	return Target{rules: head, before: head, changes: changes}, err
}

// approvals checks the signatures of a range. A file that the base has since renamed to a steering file needs one too,
// because git's merge would apply the change to the new name.
func (t Target) approvals(ctx context.Context, repo *gitops.Repo, p *precheck.Proposal) (_ proof.Result, err error) {
	var moved map[string]string
	if t.before != t.rules {
		if moved, err = repo.Renames(ctx, t.before, t.rules); err != nil {
			return proof.Result{}, err
		}
	}
	known := map[string]bool{} // many commits change the same few files
	steers := func(path string) bool {
		if _, ok := known[path]; !ok {
			known[path] = p.Steers(path) || moved[path] != "" && p.Steers(moved[path])
		}
		return known[path]
	}
	return proof.Check(ctx, repo, t.rules, t.commits, steers)
}

// Commit returns the change of one commit.
func Commit(repo *gitops.Repo, c gitops.Commit) (Target, error) {
	changes, err := repo.Changes(c.Parent(), c.Hash)
	return Target{rules: c.Parent(), before: c.Parent(), changes: changes, justification: c.Message}, err
}

// Subject returns the target as input for the pre-check, with steering files in Changes and the others in Alongside.
func (t Target) Subject(repo *gitops.Repo) (*precheck.Proposal, error) {
	if err := configs.CheckEnv(); err != nil {
		return nil, err
	}
	rules, err := repo.Snapshot(t.rules)
	if err != nil {
		return nil, err
	}
	before, err := repo.Snapshot(t.before)
	if err != nil {
		return nil, err
	}
	p := &precheck.Proposal{
		Before: configs.LoadFiles(before), Rules: configs.Load(rules),
		Alongside: proposals.ForGate(t.changes), Justification: t.justification, IsRange: true,
	}
	p.Secrets = home.Secrets(p.Rules.Settings, github.JobToken())
	var rest []precheck.Change
	for _, c := range p.Alongside {
		if p.Steers(c.Path) && !isAsset(p, c) {
			p.Changes = append(p.Changes, c)
		} else {
			rest = append(rest, c)
		}
	}
	p.Alongside = rest
	return p, nil
}

// isAsset reports whether c's file holds no instructions, such as a skill's picture or large table. Text in another
// encoding is not an asset, and nor is a file that is imported or run.
func isAsset(p *precheck.Proposal, c precheck.Change) bool {
	isBinary := func(data []byte) bool {
		return bytes.IndexByte(data, 0) >= 0 && !texts.IsUTF16(data) && !bytes.HasPrefix(data, []byte("#!")) ||
			bytes.HasPrefix(data, []byte("%PDF"))
	}
	isUnread := isBinary(c.New.Data) || isBinary(c.Old.Data) && !c.New.Exists || len(c.New.Data) > precheck.MaxBytes
	return isUnread && !configs.IsProse(c.Path) && path.Ext(c.Path) != ".yaml" && !p.Reaches(c.Path) &&
		agents.BySettingsFile(c.Path) == nil && agents.ByPluginFile(c.Path) == nil
}
