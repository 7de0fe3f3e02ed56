package findings

import (
	"slices"

	"assent/critic/precheck"
)

// Move returns findings on the same lines of a change that has been rebuilt on other files.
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
			// Of equal lines, the one at the same place in the change wins.
			if at >= 0 && l.Text == before[at].Text {
				place := At(is, l)
				if found[i].Line, found[i].OldLine = place.Line, place.OldLine; j >= at {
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

// New returns the findings that are not among some earlier ones, on whatever line.
func NotIn(found, earlier []Finding) []Finding {
	return slices.DeleteFunc(slices.Clone(found), func(f Finding) bool {
		return slices.ContainsFunc(earlier, func(e Finding) bool {
			return e.Rule == f.Rule && e.Severity == f.Severity && e.Path == f.Path && e.Message == f.Message
		})
	})
}
