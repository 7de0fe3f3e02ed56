// Package precheck is the deterministic half of the gate. It takes
// milliseconds, calls no model and does no I/O but to read the files it is given.
//
// The rules path and protected are boundaries: no change passes them to reach
// outside the home, or a setting or a file that is the owner's alone. The rest
// catch accidents, and someone who means to can get round them. A wrong veto
// blocks honest work, so each fires only where the case is unambiguous, and
// leaves the rest to the critic and the owner.
package precheck

import (
	"fmt"
	"slices"
)

// A rule returns its veto, or nil.
type rule struct {
	name  string
	check func(*Proposal) *Veto
}

// screens judge content that must never be written to git, not even as the
// patch of a vetoed proposal. They run first.
var screens = []rule{
	{"path", checkPaths},
	{"size", checkSizes},
	{"secret", checkSecrets},
}

// rules run in this order, so that a veto names the cause and not a symptom: a
// file with conflict markers also fails to parse, and then fails to load.
var rules = slices.Concat(screens, []rule{
	{"invisible", eachEdit(checkInvisible)},
	{"conflict", eachEdit(checkConflict)},
	{"elision", eachEdit(checkElision)},
	{"protected", checkProtected},
	{"destruction", checkDestruction},
	{"syntax", eachEdit(checkSyntax)},
	{"load", checkLoad},
})

// Check returns the first veto, or nil if the proposal passes.
func Check(p *Proposal) *Veto {
	for _, r := range rules {
		if v := r.check(p); v != nil {
			v.Rule = r.name
			v.Path, v.Reason = p.Secrets.Mask(v.Path), p.Secrets.Mask(v.Reason)
			return v
		}
	}
	return nil
}

// CheckEach returns a veto for each file that has one.
func CheckEach(p *Proposal) (vetoes []*Veto) {
	for rest := *p; ; {
		v := Check(&rest)
		if v == nil {
			return vetoes
		}
		vetoes = append(vetoes, v)
		i := slices.IndexFunc(rest.Changes, func(c Change) bool { return c.Path == v.Path })
		if i < 0 {
			return vetoes
		}
		rest.Alongside = slices.Concat(rest.Alongside, rest.Changes[i:i+1])
		rest.Changes, rest.after, rest.edited = slices.Concat(rest.Changes[:i], rest.Changes[i+1:]), nil, nil
	}
}

// A Veto is a rule's no, in words that a model can act on.
type Veto struct {
	Rule   string
	Path   string // empty if no single file is at fault
	Line   int    // 0 if no single line is
	Reason string
}

func veto(path string, line int, format string, args ...any) *Veto {
	return &Veto{Path: path, Line: line, Reason: fmt.Sprintf(format, args...)}
}

// Screened reports whether the content must be kept out of git altogether.
func (v *Veto) MustStayOutOfGit() bool {
	return slices.ContainsFunc(screens, func(r rule) bool { return r.name == v.Rule })
}

// String returns the place and the reason.
func (v *Veto) String() string {
	switch {
	case v.Path == "":
		return v.Reason
	case v.Line == 0:
		return v.Path + ": " + v.Reason
	}
	return fmt.Sprintf("%s:%d: %s", v.Path, v.Line, v.Reason)
}

// eachEdit makes a rule of a check on each file that the proposal leaves in place.
func eachEdit(check func(*Edit) *Veto) func(*Proposal) *Veto {
	return func(p *Proposal) *Veto {
		for _, e := range p.Edits() {
			if !e.New.Exists || !e.New.Mode.IsRegular() {
				continue
			}
			if v := check(e); v != nil {
				return v
			}
		}
		return nil
	}
}
