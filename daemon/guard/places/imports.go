package places

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"assent/configs/agents"
	"assent/daemon/guard/hooks"
	"assent/gitops"
)

// noteImports brings up to date the list of the user's files that the place imports or runs by a path that leaves it,
// such as @~/notes/style.md. Each is then watched as the target of a link is.
func (p *Place) noteImports(ctx context.Context) {
	if p.IsBroad() {
		return
	}
	r, outside := p.registry, p.Rules().ReachedOutside()
	before := r.links().Imports[p.Dir]
	var now []link
	for _, name := range slices.Sorted(maps.Keys(outside)) {
		target := RealPath(hooks.User(r.user).Absolute(p.Dir, name))
		wasThere := slices.ContainsFunc(before, func(l link) bool { return l.Target == target })
		steersAnyway := agents.IsSteering(strings.TrimPrefix(filepath.ToSlash(target), "/"))
		if !isFile(target) && !wasThere || steersAnyway || !gitops.Folder(r.user).Has(target) {
			continue
		}
		if owner := r.Of(ctx, target, ""); owner != nil {
			now = append(now, link{target, outside[name], p.Dir, owner.Dir})
		}
	}
	if slices.Equal(before, now) {
		return
	}
	r.updateLinks(ctx, func(all *links) {
		if all.Imports == nil {
			all.Imports = map[string][]link{}
		}
		all.Imports[p.Dir] = now
	})
}
