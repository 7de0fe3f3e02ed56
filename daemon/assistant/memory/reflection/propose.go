package reflection

import (
	"context"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"
	"assent/texts"
)

// A lesson is a proposal that has yet to be checked against what the owner has, and has refused.
type lesson struct {
	gist   string   // the rule, the skill's description or the fact that it adds
	known  []string // those of the same kind that the home has
	drops  string   // the memory that it takes away
	folder string   // that it changes

	title, why string // for git and the critic, so they quote nothing
	sources    []Source
	edits      []proposals.Edit
}

func (r *run) propose(ctx context.Context, l lesson) error {
	if isOld, err := r.isOld(ctx, l); isOld || err != nil {
		return err
	}
	return r.submit(ctx, l)
}

func (r *run) submit(ctx context.Context, l lesson) error {
	justification := r.version.Secrets.Mask(texts.Clean(l.title + "\n\n" + l.why))
	r.state.Grounds = slices.Insert(r.state.Grounds, 0, grounds{justification, l.sources})
	if err := r.file().Write(r.state); err != nil {
		return err
	}
	p, err := r.Gate.Submit(ctx, proposals.Request{
		Tool: Tool, Actor: ledger.Assistant, Justification: justification, Edits: l.edits,
	})
	if p != nil {
		r.Proposals, r.earlier = append(r.Proposals, p), append(r.earlier, p)
		if l.drops != "" {
			r.state.Doubted = append(r.state.Doubted, l.drops)
		}
	}
	return err
}

// isOld reports whether the home has the lesson already, or it has been put to the owner before, in any words.
func (r *run) isOld(ctx context.Context, l lesson) (bool, error) {
	if slices.Contains(r.state.Doubted, l.drops) {
		return true, nil
	}
	kind, _, _ := strings.Cut(l.folder, "/")
	entries, err := r.deleted(ctx, kind)
	if err != nil {
		return false, err
	}
	for _, p := range r.earlier {
		touches := func(folder string) bool {
			isInside := func(f ledger.FileStat) bool { return strings.HasPrefix(f.Path, folder) }
			return slices.ContainsFunc(p.Files, isInside)
		}
		if !touches(kind + "/") {
			continue
		}
		whole, err := r.Audit.Get(ctx, p.ID)
		if err != nil {
			return false, err
		}
		added, removed := changedEntries(whole.Diff)
		if kind == "skills" && touches(l.folder) || slices.ContainsFunc(removed, configs.NewMemory(l.drops).Is) {
			return true, nil
		}
		entries = append(entries, added...)
	}
	var offered []string
	for _, entry := range entries {
		if line, isDescription := strings.CutPrefix(entry.Fact(), "description: "); isDescription || kind != "skills" {
			offered = append(offered, line)
		}
	}
	for _, lines := range [][]string{offered, l.known} {
		if same, err := r.model.FindDuplicate(ctx, l.gist, lines); same != "" || err != nil {
			return true, err
		}
	}
	return false, nil
}

// deleted returns the lines that have left the playbooks or the skills in any way, plain git included.
// A memory that has left may come true again.
func (r *run) deleted(ctx context.Context, kind string) (entries []configs.Memory, err error) {
	if kind == "memory" {
		return nil, nil
	}
	lines, err := r.Home.Repo.RemovedLines(ctx, "", r.version.Tip.Commit, kind, configs.TextOf)
	for _, line := range slices.Backward(lines) {
		entries = append(entries, configs.NewMemory(line.Text))
	}
	return entries, err
}

func changedEntries(diff string) (added, removed []configs.Memory) {
	for line := range strings.Lines(diff) {
		switch entry := configs.NewMemory(line[1:]); {
		case entry.Text == "", strings.HasPrefix(line, "+++ "), strings.HasPrefix(line, "--- "):
		case line[0] == '+':
			added = append(added, entry)
		case line[0] == '-':
			removed = append(removed, entry)
		}
	}
	return added, removed
}
