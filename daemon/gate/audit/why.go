package audit

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"assent/daemon/gate/proof"
	"assent/daemon/gate/proposals"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// An Origin names the commit that added a line to main, or that removed a text from it.
type Origin struct {
	Place   string `json:"place,omitempty"` // in the guard's home, the folder that Path starts from
	Path    string `json:"path,omitempty"`
	Line    int    `json:"line,omitempty"`
	Text    string `json:"text"`
	Removed bool   `json:"removed,omitempty"`
	// Way is set for a line in a place that no proposal and no commit brought: seen, unclaimed, or else uncommitted.
	Way string `json:"way,omitempty"`
	Source
}

// A Source is a commit of main, and the proposal that it applied.
type Source struct {
	Commit   gitops.Hash     `json:"commit"`
	Author   string          `json:"author"`
	Time     time.Time       `json:"time"`
	Subject  string          `json:"subject"`
	Proposal *ledger.Summary `json:"proposal,omitempty"` // nil if the commit is no proposal of this home
	// Elsewhere is set if the commit claims to be a proposal of another clone, whose ledger has the details.
	Elsewhere bool     `json:"from_another_clone,omitempty"`
	SignedBy  []string `json:"signed_by,omitempty"` // the approvers who have validly signed the commit
}

var pathAndLine = texts.Pattern(`^(?:\./)?(.+):(\d+)$`)

// ParseQuestion checks what is asked of Why. If that has the form PATH:LINE, it returns the two.
func ParseQuestion(what string) (path string, line int, err error) {
	const maxText = 4096 // git gets the text as an argument
	if strings.TrimSpace(what) == "" || strings.ContainsAny(what, "\n\x00") || len(what) > maxText {
		return "", 0, proposals.Refuse(proposals.ErrInvalid,
			"give PATH:LINE, or up to %d bytes of text from a single line", maxText)
	} else if m := pathAndLine().FindStringSubmatch(what); m != nil {
		path = m[1]
		line, _ = strconv.Atoi(m[2]) // no file has more lines than that can hold
	}
	return path, line, nil
}

// MaxOrigins limits how many matching lines Why explains.
const MaxOrigins = 20

// Why returns the origin of PATH:LINE, or of each line on main that contains a text. Line numbers are main's.
func (r *Reader) Why(ctx context.Context, what string) ([]Origin, error) {
	return r.WhyMasked(ctx, what, func(text string) string { return text })
}

// WhyMasked is Why for a client that must not see what mask hides. A search for hidden text finds nothing, since
// otherwise a secret could be guessed a letter at a time.
func (r *Reader) WhyMasked(ctx context.Context, what string, mask func(string) string) ([]Origin, error) {
	path, line, err := ParseQuestion(what)
	if err != nil {
		return nil, err
	}
	v, err := r.gate.View(ctx)
	if err != nil {
		return nil, err
	}
	if file, err := v.Version.Tip.File(path); path != "" && (err != nil || file.Exists()) {
		return whyLine(ctx, v, path, line)
	}
	return whyText(ctx, v, what, mask)
}

// WhyLine explains one line of a file on main.
func (r *Reader) WhyLine(ctx context.Context, path string, line int) ([]Origin, error) {
	v, err := r.gate.View(ctx)
	if err != nil {
		return nil, err
	}
	return whyLine(ctx, v, strings.TrimPrefix(path, "./"), line)
}

func whyLine(ctx context.Context, v *proposals.View, path string, line int) ([]Origin, error) {
	path = v.Version.Config.EditTarget(v.Version.Tip, path)
	file, err := v.Version.Tip.File(path)
	if err != nil {
		return nil, err
	} else if !file.Exists() {
		return nil, proposals.Refuse(proposals.ErrNotFound, "%s has no file %.200q", v.Main.Name, path)
	}
	text := strings.Split(texts.Terminated(texts.Plain(file.Data)), "\n")
	if line < 1 || line >= len(text) {
		return nil, proposals.Refuse(proposals.ErrNotFound, "%s has %d lines on %s", path, len(text)-1, v.Main.Name)
	}
	return originsOf(ctx, v, []gitops.Match{{Path: path, Line: line, Text: text[line-1]}})
}

func whyText(ctx context.Context, v *proposals.View, text string, mask func(string) string) ([]Origin, error) {
	isHiddenIn := func(whole string) bool {
		masked := mask(whole)
		return masked != whole && !strings.Contains(strings.ToLower(masked), strings.ToLower(text))
	}
	matches, err := v.Repo.Grep(ctx, v.Main.Tip, text)
	if err != nil {
		return nil, err
	}
	matches = slices.DeleteFunc(matches, func(m gitops.Match) bool {
		file, _ := v.Version.Tip.File(m.Path) // a secret may span lines
		return isHiddenIn(string(file.Data))
	})
	if len(matches) > 0 {
		return originsOf(ctx, v, matches[:min(len(matches), MaxOrigins)])
	}
	commit, err := v.Repo.LastChangeOfText(ctx, v.Main.Tip, text)
	if err != nil {
		return nil, err
	}
	var changes []gitops.Change
	if c, err := v.Batch.Commit(commit); err == nil {
		changes, _ = v.Batch.Changes(c.Parent(), commit)
	}
	if commit == "" || isHiddenIn(gitops.Patch(changes)) {
		return nil, proposals.Refuse(proposals.ErrNotFound,
			"%s has no line or file like %.100q, and never had", v.Main.Name, text)
	}
	source, err := sourceFinder(ctx, v)(commit)
	return []Origin{{Text: text, Removed: true, Source: source}}, err
}

func originsOf(ctx context.Context, v *proposals.View, matches []gitops.Match) ([]Origin, error) {
	origins, source := make([]Origin, len(matches)), sourceFinder(ctx, v)
	for i, m := range matches {
		commit, err := v.Repo.Blame(ctx, v.Main.Tip, m.Path, m.Line)
		if err != nil {
			return nil, err
		}
		s, err := source(commit)
		if err != nil {
			return nil, err
		} else if s.Proposal == nil && !s.Elsewhere && strings.TrimSpace(m.Text) != "" {
			s.Proposal = squashedFrom(ctx, v, s, m)
		}
		origins[i] = Origin{Path: m.Path, Line: m.Line, Text: m.Text, Source: s}
	}
	return origins, nil
}

// sourceFinder returns a function that gives a commit's [Source]. It checks main's signatures once, for all calls.
func sourceFinder(ctx context.Context, v *proposals.View) func(gitops.Hash) (Source, error) {
	var signed *proof.Result
	if v.NeedsSignature() {
		signed, _ = proof.History(ctx, v.Repo, v.Main.Tip, v.Version.Config.Guards) // a shallow clone shows no signers
	}
	return func(commit gitops.Hash) (Source, error) {
		c, err := v.Batch.Commit(commit)
		if err != nil {
			return Source{}, err
		}
		s := Source{Commit: commit, Author: c.Author.String(), Time: c.Time.UTC(), Subject: c.Subject()}
		if signed != nil {
			s.SignedBy = signed.SignersOf(commit)
		}
		r, err := v.Ledger.AppliedBy(commit)
		if r != nil {
			s.Proposal = &r.Summary
		} else {
			s.Proposal = copiedFrom(ctx, v, c)
		}
		s.Elsewhere = s.Proposal == nil && v.Ledger.IsForeign(c)
		return s, err
	}
}
