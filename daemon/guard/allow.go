package guard

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"assent/daemon/gate/proposals"
	"assent/daemon/guard/places"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/gitops/private"
	"assent/texts"
)

// An Allowance lets agents change the steering files at or under a path without a question, until a time.
type Allowance struct {
	Path  string    `json:"path"` // real and absolute
	Since time.Time `json:"since"`
	Until time.Time `json:"until"`
	After int       `json:"after"` // the ID of the last proposal before it began
}

// allowances has those that are in force, and those that have ended and have not been summed up.
type allowances struct {
	All []Allowance `json:"allowances"`
}

func (g *Guard) allowancesFile() private.File[allowances] {
	return private.In[allowances](g.private(), private.GuardAllowed)
}

// Allowances returns the allowances that are in force.
func (g *Guard) Allowances() ([]Allowance, error) {
	stored, err := g.allowancesFile().Read()
	return slices.DeleteFunc(append([]Allowance{}, stored.All...), g.hasEnded), err
}

func (g *Guard) hasEnded(a Allowance) bool { return !g.Now().Before(a.Until) }

// allowanceOf returns an allowance that covers a file of a place, or nil.
func (g *Guard) allowanceOf(p *places.Place, file string) *Allowance {
	all, _ := g.Allowances() // then nothing is allowed
	if at := slices.IndexFunc(all, func(a Allowance) bool { return a.covers(p.Dir, file) }); at >= 0 {
		return &all[at]
	}
	return nil
}

// areAllowed reports whether each of some files of a place is under an allowance.
func (g *Guard) areAllowed(p *places.Place, files ...string) bool {
	return !slices.ContainsFunc(files, func(file string) bool { return g.allowanceOf(p, file) == nil })
}

func (a Allowance) covers(place, file string) bool {
	return gitops.Folder(a.Path).Has(filepath.Join(place, file))
}

// Allow lets agents change what is at or under a path that the owner has typed in cwd, from now until d has passed. It
// returns the allowance.
func (g *Guard) Allow(ctx context.Context, cwd, name string, d time.Duration) (Allowance, error) {
	p, file, err := g.placeOf(ctx, cwd, name)
	if err != nil {
		return Allowance{}, err
	}
	fresh := Allowance{Path: filepath.Join(p.Dir, file), Since: g.Now().UTC(), Until: g.Now().Add(d).UTC()}
	switch {
	case isThere(fresh.Path):
	case strings.ContainsAny(name, "*?["):
		return Allowance{}, fmt.Errorf("%s is a pattern; give a file, or a folder for all that is in it", name)
	case !p.Steers(file) && !p.Steers(file+"/a.md") && !p.Steers(file+"/a/SKILL.md"):
		return Allowance{}, fmt.Errorf("%s does not exist, and would steer no agent", name)
	}
	v, err := g.view(ctx)
	if err != nil {
		return Allowance{}, err
	}
	fresh.After = v.Ledger.LastID()
	return fresh, g.allowancesFile().Update(ctx, func(stored *allowances) {
		at := slices.IndexFunc(stored.All, func(a Allowance) bool { return a.Path == fresh.Path })
		if at < 0 {
			stored.All = append(stored.All, fresh)
		} else {
			stored.All[at].Until = fresh.Until
		}
	})
}

// EndAllowances ends the allowances at or under a path. [Guard.TakeSummaries] then says what they let through.
func (g *Guard) EndAllowances(ctx context.Context, cwd, name string) error {
	top := gitops.Folder(places.RealPath(g.user.Absolute(cwd, name)))
	var hasOne bool
	var wider string
	err := g.allowancesFile().Update(ctx, func(stored *allowances) {
		for i, a := range stored.All {
			if top.Has(a.Path) {
				hasOne, stored.All[i].Until = true, g.Now().UTC()
			} else if gitops.Folder(a.Path).Has(string(top)) && !g.hasEnded(a) {
				wider = a.Path
			}
		}
	})
	switch {
	case err == nil && wider != "":
		return fmt.Errorf("%s is still allowed, as a part of %s; give that path to end it", name, Shown(cwd, wider))
	case err == nil && !hasOne:
		return fmt.Errorf("%s is not allowed; `assent status` lists what is", name)
	}
	return err
}

// TakeSummaries returns a summary for each allowance that has ended, and forgets those. Its paths are as the owner
// would type them in cwd.
func (g *Guard) TakeSummaries(ctx context.Context, cwd string) (summaries []string, _ error) {
	summaries = []string{}
	stored, err := g.allowancesFile().Read()
	if err != nil || !slices.ContainsFunc(stored.All, g.hasEnded) {
		return summaries, err
	}
	v, err := g.view(ctx)
	if err != nil {
		return nil, err
	}
	err = g.allowancesFile().Update(ctx, func(stored *allowances) {
		stored.All = slices.DeleteFunc(stored.All, func(a Allowance) bool {
			hasEnded := g.hasEnded(a)
			if hasEnded {
				summaries = append(summaries, a.summary(v.Ledger, cwd))
			}
			return hasEnded
		})
	})
	return summaries, err
}

// summary says what agents have changed under the allowance.
func (a Allowance) summary(l *ledger.Ledger, cwd string) string {
	var numbers []string
	added, removed := map[string]int{}, map[string]int{} // lines, by file
	for id := a.After + 1; id <= l.LastID(); id++ {
		r, err := l.Record(id)
		if err != nil || r.State != ledger.Applied || r.Approval.Via != proposals.ViaAllow {
			continue
		}
		for _, f := range r.Files {
			if name := Shown(cwd, filepath.Join(r.Place, f.Path)); a.covers(r.Place, f.Path) {
				added[name] += f.Added
				removed[name] += f.Removed
				numbers = append(numbers, r.Number())
			}
		}
	}
	heading := "Agents' changes to " + Shown(cwd, a.Path) + " need your yes again."
	if numbers = slices.Compact(numbers); len(numbers) == 0 {
		return heading + " They made none while it was allowed."
	}
	files := slices.Sorted(maps.Keys(added))
	for i, name := range files {
		files[i] = fmt.Sprintf("%s (+%d -%d)", name, added[name], removed[name])
	}
	return texts.OneLine(fmt.Sprintf("%s While it was allowed, they made %s: %s. "+
		"`assent show N` shows each (%s), and `assent revert %s` undoes them all.",
		heading, texts.Count(len(numbers), "change"), texts.SomeOf(files), texts.SomeOf(numbers),
		pathWord(Shown(cwd, a.Path))))
}
