package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/hooks"
	"assent/daemon/guard/places"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/private"
	"assent/texts"
)

// The release a314b83 made each guarded project a home of its own. This file moves what it stored there to the guard's
// home. Moving only reads the project. Only [Guard.Tidy] removes anything from it.

// IsFormer reports whether a work tree is of a project, or an agent's folder, that a314b83 made a home.
func IsFormer(ctx context.Context, tree gitops.WorkTree) bool {
	guards, isHome := home.KindOf(ctx, tree)
	return isHome && guards != "" && guards != configs.Machine
}

type formerInstallation struct {
	installation
	Dirs []string `json:"dirs"` // each path that the project has had
}

func readFormer[T any](tree gitops.WorkTree, name ...string) T {
	value, _ := private.In[T](tree.Private(), private.Former(filepath.Join(name...))).Read() // it may not be there
	return value
}

// createHomeForFormer creates the guard's home if the owner installed a314b83's guard around one of the folders, so
// that upgrading the program does not switch the guard off. A project that is mounted in a
// container has another path there.
func (g *Guard) createHomeForFormer(ctx context.Context, dirs ...string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool {
		tree, ok := gitops.Locate(places.RealPath(dir))
		return ok && IsFormer(ctx, tree) &&
			slices.Contains(readFormer[formerInstallation](tree, "guard", "installed.json").Dirs, tree.First()) &&
			g.createHome(ctx) == nil
	})
}

// MoveFormer moves in each project that a314b83 guarded around one of the folders, unless it has been moved. It creates
// the guard's home if need be.
func (g *Guard) MoveFormer(ctx context.Context, dirs ...string) error {
	for _, dir := range dirs {
		tree, ok := gitops.Locate(places.RealPath(dir))
		if !ok || !IsFormer(ctx, tree) || g.places.At(tree.First()).IsKnown() {
			continue
		} else if err := g.createHome(ctx); err != nil {
			return err
		} else if err := g.settleEach(ctx, []*places.Place{g.places.At(tree.First())}, nil); err != nil {
			return fmt.Errorf("moving the proposals of %s to the guard's home: %w", tree.First(), err)
		}
	}
	return nil
}

// moveFormer moves in what a place holds, if a314b83 guarded it. It runs before the place gets an accepted copy, and so
// runs again after a crash.
func (g *Guard) moveFormer(ctx context.Context, p *places.Place) error {
	if p.Tree == nil || !IsFormer(ctx, *p.Tree) {
		return nil
	}
	old, err := home.Open(ctx, p.Dir)
	if err != nil {
		return err
	}
	defer old.Close()
	ids, _, err := g.moveProposals(ctx, old, p.Repository())
	if err != nil || p.Dir != p.Repository() {
		return err
	}
	g.moveNews(ctx, p, ids)
	return errors.Join(g.moveSettings(ctx, old, p), g.moveFiles(ctx, old, p), moveChanges(ctx, old.Repo, p))
}

// moveProposals returns the proposals' new numbers by their old, and the branches that they have in the project.
func (g *Guard) moveProposals(ctx context.Context, old *home.Home, place string) (map[int]int, []string, error) {
	all, err := proposals.ReadFormer(ctx, old)
	if err != nil || len(all) == 0 {
		return nil, nil, err
	}
	var branches []string
	for i := range all {
		f := &all[i]
		f.Place, f.Target, branches = place, cmp.Or(f.Target, old.Branch), append(branches, f.Branch)
		if found, _ := old.Repo.Branches(ctx, f.Target); f.State.IsOpen() && found[f.Target].Worktree != "" {
			if f.Place = places.RealPath(found[f.Target].Worktree); f.Place != place {
				f.MainTree = place
			}
		}
		a := proposals.Attempt{Request: proposals.Request{Place: place}, Changes: f.Changes}
		a, err := g.masked(ctx, withBase(a))
		if f.Changes = a.Changes; err != nil {
			return nil, nil, err
		}
	}
	gate, err := g.gate(ctx)
	if err != nil {
		return nil, nil, err
	}
	ids, err := gate.MoveIn(ctx, all)
	return ids, branches, err
}

// moveNews carries over when each agent last called the hook, and what it has yet to hear.
func (g *Guard) moveNews(ctx context.Context, p *places.Place, ids map[int]int) {
	for _, a := range hooks.All {
		if called, err := os.Stat(p.Tree.Private("guard", a.Name+".called")); err == nil && !isThere(g.calledPath(a)) {
			g.markCalled(a, called.ModTime())
		}
		old := readFormer[pendingNews](*p.Tree, "guard", a.Name+".json")
		if len(old.Waiting) == 0 && old.Undelivered == "" {
			continue
		}
		_ = g.newsFile(ctx, places.Author{Agent: a.Name, Dir: p.Dir}).Update(ctx, func(news *pendingNews) {
			*news = pendingNews{Undelivered: old.Undelivered}
			for _, id := range old.Waiting {
				news.Waiting = append(news.Waiting, ids[id])
			}
		}) // an error loses only a message
	}
}

// moveSettings adds the project's locked globs to the guard's settings, for that project alone. It also takes the
// project's critic and notifications, unless the guard has its own.
func (g *Guard) moveSettings(ctx context.Context, old *home.Home, p *places.Place) error {
	version, err := old.Current(ctx)
	if err != nil || version.Usable() != nil {
		return nil // it had no settings in force
	}
	text, _ := configs.ReadText(version.Config.FS, configs.SettingsPath)
	theirs, _ := configs.ValuesIn(text) // the version in force loads
	gate, err := g.gate(ctx)
	if err != nil || len(theirs) == 0 {
		return err
	}
	edit := proposals.Edit{Path: configs.SettingsPath, Creates: true, Apply: func(text string) (string, error) {
		ours, _ := configs.ValuesIn(text)
		return configs.EditSettings(text, settingsToMove(theirs, ours, version.Config.Settings, p.Dir))
	}}
	_, err = gate.CommitOwn(ctx, "Take over the settings of "+texts.HomePath(p.Dir), edit)
	if errors.Is(err, proposals.ErrInvalid) { // it has them all
		return nil
	}
	return err
}

func settingsToMove(theirs, ours map[string]any, loaded configs.Settings, dir string) map[string]any {
	moved := map[string]any{}
	for _, sections := range [][]string{{"model", "critic"}, {"notify"}} {
		isIn := func(key string) bool {
			section, _, _ := strings.Cut(key, ".")
			return slices.Contains(sections, section)
		}
		for key, value := range theirs {
			if isIn(key) && !slices.ContainsFunc(slices.Collect(maps.Keys(ours)), isIn) {
				moved[key] = value
			}
		}
	}
	if theirs["locked"] != nil {
		locked, _ := ours["locked"].([]any)
		for _, glob := range loaded.Locked {
			if glob = configs.EscapeGlob(filepath.ToSlash(dir)) + "/" + glob; !slices.Contains(locked, any(glob)) {
				locked = append(locked, glob)
			}
		}
		moved["locked"] = locked
	}
	return moved
}

// moveFiles copies the kept files, and the originals of the files that got a hook.
func (g *Guard) moveFiles(ctx context.Context, old *home.Home, p *places.Place) error {
	for _, name := range KeptIn(old) {
		data, err := os.ReadFile(name)
		_, path, _ := strings.Cut(gitops.Folder(old.Repo.Private("kept")).Inside(name), "/")
		if err == nil {
			_, err = g.keep(gitops.Change{Path: cmp.Or(path, filepath.Base(name)), New: gitops.NewFile(data, 0)})
		}
		if err != nil {
			return err
		}
	}
	originals := readFormer[formerInstallation](*p.Tree, "guard", "installed.json").Originals
	return g.installationFile().Update(ctx, func(in *installation) {
		if originals != nil {
			maps.Copy(originals, in.Originals)
			in.Originals = originals
		}
	})
}

// moveChanges lists as unclaimed what agents had committed or stashed. If a command is running, it makes the files from
// before that command the accepted copy.
func moveChanges(ctx context.Context, repo *gitops.Repo, p *places.Place) error {
	s := &settlement{Guard: &Guard{Now: time.Now}, place: p}
	changes := readFormer[struct{ Edits []gitops.Change }](*p.Tree, "guard", "stashed.json").Edits
	marks, _ := os.ReadDir(p.Tree.Private("guard", "commits"))
	for _, mark := range marks {
		if c, err := repo.Commit(gitops.Hash(mark.Name())); err == nil {
			changes = append(changes, (&repository{Repo: repo, steers: p.Steers}).steeringChanges(ctx, c)...)
		}
	}
	unclaimed := places.Change{Way: places.Unclaimed, Why: "in an agent's commit or stash"}
	for _, c := range changes {
		if err := s.addToHistory(c, unclaimed); err != nil {
			return err
		}
	}
	if err := p.SetHistory(&s.history); err != nil {
		return err
	}
	calls, _ := os.ReadDir(p.Tree.Private("guard", "calls"))
	for _, call := range calls {
		before := readFormer[formerCall](*p.Tree, "guard", "calls", call.Name())
		if time.Since(before.Time) < maxRunning {
			return before.accept(p)
		}
	}
	return nil
}

// A formerCall is the steering files before a command, as a314b83 recorded them.
type formerCall struct {
	gitops.Position
	Time    time.Time
	Tracked []string
	Files   map[string]struct {
		Mode fs.FileMode
		Hash gitops.Hash
	}
}

func (c formerCall) accept(p *places.Place) error {
	state := places.State{Files: map[string]places.Version{}, Git: c.Position, Time: c.Time, Tracked: c.Tracked}
	state.Git.Reflog = p.Tree.Position(context.Background()).Reflog
	for name, version := range c.Files {
		data, err := os.ReadFile(p.Tree.Private("guard", "copies", string(version.Hash)))
		if err != nil {
			return nil // without a whole copy, the files are accepted as they are
		} else if state.Files[name], err = p.Save(gitops.NewFile(data, version.Mode)); err != nil {
			return err
		}
	}
	p.SetFailed(true)
	return p.SetState(state)
}

// Former returns the known places that still hold what a314b83 kept there.
func (g *Guard) Former(ctx context.Context) []string {
	dirs := []string{}
	for _, p := range g.places.Known() {
		if p.Tree != nil && p.Dir == p.Repository() && IsFormer(ctx, *p.Tree) {
			dirs = append(dirs, p.Dir)
		}
	}
	return dirs
}

// Tidy removes what a314b83 kept in the project at dir, once the guard's home has it all. It also takes out the
// project's hooks for each agent that has the user's. It commits nothing, and returns the files that it has changed.
func (g *Guard) Tidy(ctx context.Context, dir string) (changed []string, err error) {
	old, err := home.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer old.Close()
	_, branches, err := g.moveProposals(ctx, old, dir)
	if err != nil {
		return nil, err
	}
	s, _, err := g.newSetup(ctx, nil, "")
	for _, a := range hooks.All {
		if err == nil && hasHooks(g.user.Hooks(a)) {
			err = s.plan(a.FormerHooks(dir), s.withoutHook)
		}
	}
	if err == nil {
		err = g.carryOut(ctx, s)
	}
	if err != nil {
		return nil, err
	}
	return gitops.Paths(s.Changes), old.Dissolve(ctx, branches)
}
