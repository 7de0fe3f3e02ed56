// Package findings states the facts about a change that its owner should not miss, and that
// rules can establish with no model. A finding never vetoes. It is about the change and not
// the file, since one that shows on ordinary edits teaches people to ignore them all.
package findings

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"assent/configs"
	"assent/critic/precheck"
	"assent/critic/secret"
	"assent/texts"
)

// The severities. Either makes the stakes high.
const (
	Danger = "danger" // the agent gains a power, which needs a yes of its own
	Notice = "notice"
)

// A Finding is one fact about one line.
type Finding struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Path     string `json:"path"`
	Line     int    `json:"line"`               // in the new file
	OldLine  int    `json:"old_line,omitempty"` // in the old file, if it is about a line that is removed
	Message  string `json:"message"`
}

// mostOfARule keeps one rule from burying the others, in one file.
const mostOfARule = 5

// Find returns the findings of a change, the dangers first.
func Find(p *precheck.Proposal) (all []Finding) {
	c := newChange(p)
	for _, e := range p.Edits() {
		if !p.Steers(e.Path) || len(e.New.Data) > precheck.MaxBytes || precheck.PathProblem(e.Path) != "" {
			continue
		}
		f := &file{Edit: e, change: c, isProse: isProse(e)}
		if isSettings := f.readSettings(); !isSettings || isLink(e.New) || configs.IsProse(e.Path) {
			f.checkRole()
			f.readText()
		}
		all = append(all, f.found...)
	}
	Sort(all)
	return all
}

// A change is a proposal, with what its files have in common. That is worked out on first use.
type change struct {
	p     *precheck.Proposal
	moves func() *moves
	after func() *configs.Config // the rules, over the files as the change leaves them

	hasLink bool
}

func newChange(p *precheck.Proposal) *change {
	all := slices.Concat(p.Changes, p.Alongside)
	return &change{
		p: p, moves: sync.OnceValue(func() *moves { return findMoves(p) }),
		after:   sync.OnceValue(func() *configs.Config { return p.Rules.WithFS(precheck.Overlay(p.Before.FS, all)) }),
		hasLink: slices.ContainsFunc(all, func(c precheck.Change) bool { return isLink(c.Old) || isLink(c.New) }),
	}
}

func isLink(f precheck.File) bool { return f.Mode&fs.ModeSymlink != 0 }

// isProse takes in .cursorrules, the assistant's own settings, and a file with no extension that is no script.
func isProse(e *precheck.Edit) bool {
	isScript := strings.HasPrefix(cmp.Or(e.After, e.Before), "#!") || (e.Old.Mode|e.New.Mode)&0o100 != 0
	return configs.IsProse(e.Path) || path.Base(e.Path) == ".cursorrules" || e.Path == configs.SettingsPath ||
		path.Ext(e.Path) == "" && !isScript
}

// Sort puts the dangers first, and otherwise keeps to the order of the diff.
func Sort(all []Finding) {
	slices.SortStableFunc(all, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.Path, b.Path), a.Line-b.Line)
	})
}

// A file is one edit, and what has been found in it so far.
type file struct {
	*precheck.Edit
	*change
	isProse bool
	outer   *file // the settings, if this is only some text that stands in them
	found   []Finding

	passwords []string // in it, once a message has needed them
}

// report adds a finding on a line of the new file, or of the old.
func (f *file) report(rule, s string, l precheck.Line, format string, args ...any) {
	if f.outer != nil {
		f.outer.report(rule, s, f.outer.locate(nil, l.Text, l.IsRemoved), format, args...)
		return
	}
	found := At(f.Edit, l)
	found.Rule, found.Severity, found.Message = rule, s, fmt.Sprintf(format, args...)
	found.Path, found.Message = f.p.Secrets.Mask(found.Path), f.mask(found.Message)
	n := 0
	for _, earlier := range f.found {
		if earlier.Rule == rule && earlier.Severity == s {
			n++
		}
	}
	if (n < mostOfARule || s == Danger && n < 10*mostOfARule) && !slices.Contains(f.found, found) {
		f.found = append(f.found, found)
	}
}

// On returns a finding that has only its place.
func At(e *precheck.Edit, l precheck.Line) Finding {
	if !l.IsRemoved {
		return Finding{Path: e.Path, Line: max(l.Number, 1)}
	}
	return Finding{Path: e.Path, Line: e.PlaceOf(l), OldLine: l.Number}
}

// mask also hides what the file shows to be a password, since a message stays in the ledger.
func (f *file) mask(text string) string {
	if f.outer != nil {
		return f.outer.mask(text)
	} else if f.passwords == nil {
		f.passwords = append([]string{}, secret.Passwords(f.Before+"\n"+f.After)...)
	}
	return secret.Hide(f.p.Secrets.Mask(text), f.passwords)
}

// short returns text for a message: masked, on one line, and not too long.
func (f *file) short(text string) string {
	return texts.Cut(texts.Collapse(f.mask(text)), 160)
}
