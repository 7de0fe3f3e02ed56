package guard

import (
	"context"
	"maps"
	"slices"
	"strings"

	"assent/configs"
	"assent/critic/secret"
	"assent/daemon/gate/audit"
	"assent/daemon/gate/change"
	"assent/daemon/gate/proof"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/places"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// Why explains PATH:LINE, as the owner would type it in cwd, or each line of a steering file in any place that contains
// a text. It reads the files as they are on disk, with secrets masked.
func (g *Guard) Why(ctx context.Context, cwd, what string) ([]audit.Origin, error) {
	path, line, err := audit.ParseQuestion(what)
	if err != nil {
		return nil, err
	}
	applied, err := g.appliedProposals(ctx)
	if err != nil {
		return nil, err
	}
	all, name := g.everyPlace(ctx, cwd), ""
	if p, file, err := g.placeOf(ctx, cwd, path); path != "" && err == nil && p.Steers(file) {
		all, name = []*places.Place{p}, file
	}
	var origins []audit.Origin
	err = g.settleEach(ctx, all, func(s *settlement) {
		for _, o := range s.lines(ctx, name) {
			isAsked := name == "" && strings.Contains(strings.ToLower(o.Text), strings.ToLower(what)) ||
				name != "" && o.Line == line && s.place == all[0]
			if isAsked && len(origins) < audit.MaxOrigins {
				origins = append(origins, s.explain(ctx, o, applied))
			}
		}
	})
	here, _ := g.PlaceAt(ctx, cwd)
	slices.SortStableFunc(origins, func(a, b audit.Origin) int {
		return map[bool]int{true: 1}[b.Place == here] - map[bool]int{true: 1}[a.Place == here]
	})
	switch {
	case err != nil || len(origins) > 0:
		return origins, err
	case name != "":
		return nil, proposals.Refuse(proposals.ErrNotFound, "%s has no line %d", path, line)
	}
	return removalOf(what, applied)
}

// appliedProposals returns the applied proposals that no later one has reverted, newest first, with their diffs.
func (g *Guard) appliedProposals(ctx context.Context) (applied []*proposals.Proposal, err error) {
	v, err := g.view(ctx)
	if err != nil {
		return nil, err
	}
	for _, id := range slices.Backward(v.Ledger.IDs()) {
		if r, err := v.Ledger.Record(id); err != nil {
			return nil, err
		} else if r.State == ledger.Applied && r.RevertedBy == 0 && r.Place != "" {
			patch, _ := v.Ledger.Patch(id) // without it, the proposal explains no line
			if r.MainTree != "" && g.places.At(r.Place).IsGone() {
				r.Place = r.MainTree
			}
			applied = append(applied, &proposals.Proposal{Summary: r.Summary, Diff: texts.Plain([]byte(patch))})
		}
	}
	return applied, nil
}

// lines returns the lines of one steering file of the place, or of all for "".
func (s *settlement) lines(ctx context.Context, only string) (all []audit.Origin) {
	names := []string{only}
	if only == "" {
		names = slices.Sorted(maps.Keys(s.state.Files))
	}
	for _, name := range names {
		f, err := s.place.Read(name)
		if err == nil && isReviewable(f) {
			f, err = s.mask(ctx, f, secretsIn(name, f))
		}
		if err != nil || !isReviewable(f) {
			continue
		}
		for i, text := range slices.Collect(strings.Lines(texts.Plain(f.Data))) {
			text = strings.TrimSuffix(text, "\n")
			all = append(all, audit.Origin{Place: s.place.Dir, Path: name, Line: i + 1, Text: text})
		}
	}
	return all
}

// explain fills in where a line came from: the commit that has it, and the proposal or the other change that added it.
func (s *settlement) explain(ctx context.Context, o audit.Origin, applied []*proposals.Proposal) audit.Origin {
	o.Source = s.commitOf(ctx, o)
	for _, p := range applied {
		hasFile := slices.ContainsFunc(p.Files, func(f ledger.FileStat) bool { return f.Path == o.Path })
		changed := gitops.ChangedLines(p.Diff)
		if hasFile && s.places.At(p.Place).Repository() == s.place.Repository() && strings.TrimSpace(o.Text) != "" &&
			slices.Contains(changed, "+"+o.Text+"\n") && !slices.Contains(changed, "-"+o.Text+"\n") {
			o.Proposal, o.Elsewhere = &p.Summary, false
			if o.Commit == "" {
				o.Author, o.Time, o.Subject = p.Author, p.Created, p.Title
			}
			return o
		}
	}
	if o.Commit == "" {
		o.Way = "uncommitted"
	}
	for _, c := range s.history.Changes {
		if c.Path != o.Path || c.Way != places.Unclaimed && (c.Way != places.Seen || o.Commit != "") {
			continue
		}
		content, _ := s.place.Content(c) // a lost copy added no line
		added, _ := change.Lines(content)
		if !slices.Contains(added, strings.TrimSuffix(strings.TrimSpace(o.Text), ",")) {
			continue
		}
		o.Way, o.Time = string(c.Way), c.Time
		if c.Way == places.Unclaimed {
			break // even if git has since moved it about
		}
	}
	return o
}

// commitOf returns the commit of the place's own repository that brought a line, if the line is committed.
func (s *settlement) commitOf(ctx context.Context, o audit.Origin) audit.Source {
	repo, head := s.repository(ctx), s.scan.Git.Head
	if repo == nil {
		return audit.Source{}
	}
	lines := strings.Split(texts.Plain(repo.FileAt(head, o.Path).Data), "\n")
	at := slices.Index(lines, o.Text)
	if o.Line <= len(lines) && lines[o.Line-1] == o.Text {
		at = o.Line - 1
	}
	if at < 0 {
		return audit.Source{}
	}
	hash, _ := repo.Blame(ctx, head, o.Path, at+1)
	c, err := repo.Commit(hash)
	if err != nil {
		return audit.Source{}
	}
	source := audit.Source{
		Commit: hash, Author: c.Author.String(), Time: c.Time.UTC(), Subject: secret.NewScanner().Mask(c.Subject()),
		Elsewhere: len(ledger.Claims(c)) > 0,
	}
	if signed, _ := proof.History(ctx, repo.Repo, head, configs.Project); signed != nil { // a shallow clone shows none
		source.SignedBy = signed.SignersOf(hash)
	}
	return source
}

// removalOf returns the latest proposal that removed a line with this text.
func removalOf(text string, applied []*proposals.Proposal) ([]audit.Origin, error) {
	isRemoval := func(line string) bool {
		return line[0] == '-' && strings.Contains(strings.ToLower(line[1:]), strings.ToLower(text))
	}
	for _, p := range applied {
		if slices.ContainsFunc(gitops.ChangedLines(p.Diff), isRemoval) {
			source := audit.Source{Author: p.Author, Time: p.Created, Subject: p.Title, Proposal: &p.Summary}
			return []audit.Origin{{Place: p.Place, Text: text, Removed: true, Source: source}}, nil
		}
	}
	return nil, proposals.Refuse(proposals.ErrNotFound,
		"no steering file has a line like %.100q, and no proposal has removed one", text)
}
