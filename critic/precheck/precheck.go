// Package precheck vetoes a proposed change by fixed rules. It takes milliseconds, calls
// no model, and does no I/O except to read the files that it is given.
//
// The rules "path" and "protected" are security boundaries: a change that passes them cannot write outside the
// home, or change a setting or file that only the owner may change. The other rules catch accidents, and can
// be evaded on purpose. A wrong veto blocks honest work, so each rule fires only in a clear case.
package precheck

import (
	"fmt"
	"slices"
)

// A rule is one named check. The check returns nil if the proposal passes.
type rule struct {
	name  string
	check func(*Proposal) *Veto
}

// contentRules run first. What they veto must never be written to git, not even as a vetoed proposal's patch.
var contentRules = []rule{
	{"path", checkPaths},
	{"size", checkSizes},
	{"secret", checkSecrets},
}

// rules run in this order, so that a veto names the cause and not a symptom: a
// file with conflict markers also fails to parse, and then fails to load.
var rules = slices.Concat(contentRules, []rule{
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

// CheckEach is like [Check], but goes on after a veto, and returns the first veto for each file.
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

// A Veto is a rule's rejection of a change. Its Reason is worded so that a model can correct the change.
type Veto struct {
	Rule   string
	Path   string // empty if no single file is at fault
	Line   int    // 0 if no single line is
	Reason string
}

func veto(path string, line int, format string, args ...any) *Veto {
	return &Veto{Path: path, Line: line, Reason: fmt.Sprintf(format, args...)}
}

// MustStayOutOfGit reports whether the vetoed content must not be stored in git at all, as with a secret.
func (v *Veto) MustStayOutOfGit() bool {
	return slices.ContainsFunc(contentRules, func(r rule) bool { return r.name == v.Rule })
}

// String formats the veto as "path:line: reason".
func (v *Veto) String() string {
	switch {
	case v.Path == "":
		return v.Reason
	case v.Line == 0:
		return v.Path + ": " + v.Reason
	}
	return fmt.Sprintf("%s:%d: %s", v.Path, v.Line, v.Reason)
}

// eachEdit turns a check of one file into a check of a proposal. It skips deleted files and symlinks.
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
