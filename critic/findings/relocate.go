package findings

import (
	"slices"

	"assent/critic/precheck"
)

// Relocate updates the line numbers of findings after their change was rebased. from is the change
// before the rebase, and to is the change after it.
func Relocate(found []Finding, from, to []precheck.Change) []Finding {
	found = slices.Clone(found)
	for i, f := range found {
		was, is := editOf(from, f.Path), editOf(to, f.Path)
		if was == nil || is == nil {
			continue
		}
		number, before, after := f.Line, was.Added(), is.Added()
		if f.OldLine != 0 {
			number, before, after = f.OldLine, was.Removed(), is.Removed()
		}
		at := slices.IndexFunc(before, func(l precheck.Line) bool { return l.Number == number })
		for j, l := range after {
			// If several lines have this text, prefer the one at the same position in the change.
			if at >= 0 && l.Text == before[at].Text {
				place := At(is, l)
				found[i].Line, found[i].OldLine = place.Line, place.OldLine
				if j >= at {
					break
				}
			}
		}
	}
	return found
}

func editOf(changes []precheck.Change, path string) *precheck.Edit {
	if i := slices.IndexFunc(changes, func(c precheck.Change) bool { return c.Path == path }); i >= 0 {
		return precheck.NewEdit(changes[i])
	}
	return nil
}

// NotIn returns the findings in found that are not in earlier. It ignores line numbers.
func NotIn(found, earlier []Finding) []Finding {
	return slices.DeleteFunc(slices.Clone(found), func(f Finding) bool {
		return slices.ContainsFunc(earlier, func(e Finding) bool {
			return e.Rule == f.Rule && e.Severity == f.Severity && e.Path == f.Path && e.Message == f.Message
		})
	})
}
