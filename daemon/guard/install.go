package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"assent/configs"
	"assent/configs/agents"
	"assent/critic/secret"
	"assent/daemon/guard/hooks"
	"assent/daemon/guard/places"
	"assent/gitops"
	"assent/gitops/private"
	"assent/texts"
)

// An installation holds, by absolute path, the earlier content of each file that got a hook.
type installation struct {
	Originals map[string]original `json:"originals"`
}

// An original is a file's content before the hook was added, and the file's hash just after.
type original struct {
	Data         []byte      `json:"data"`
	HashWithHook gitops.Hash `json:"became"`
}

func (g *Guard) installationFile() private.File[installation] {
	return private.In[installation](g.private(), private.GuardInstalled)
}

// A Setup is a plan for adding hooks or taking them out. Nothing is written before
// [Guard.Install] or [Guard.Uninstall].
type Setup struct {
	Agents  []*hooks.Adapter
	Changes []gitops.Change // by absolute paths, which may be links

	originals map[string]original
	former    []string // folders that a314b83 may have guarded
}

// Diff returns what the plan would write, with secrets masked.
func (s *Setup) Diff() string {
	changes := slices.Clone(s.Changes)
	for i, c := range changes {
		changes[i].Path = strings.TrimPrefix(texts.HomePath(c.Path), "/")
	}
	diff := secret.NewScanner().Mask(gitops.Patch(changes))
	return secret.Hide(diff, secret.PasswordsIn("", diff))
}

// PlanInstall plans to add the agents' hooks to the user's own settings and, if project is not "", to the settings of
// the project around that folder. With no agents, it takes those that the machine or the project shows signs of.
func (g *Guard) PlanInstall(ctx context.Context, named []*hooks.Adapter, project string) (*Setup, error) {
	s, project, err := g.newSetup(ctx, named, project)
	if err != nil {
		return nil, err
	}
	if len(named) == 0 {
		s.Agents = slices.DeleteFunc(slices.Clone(hooks.All), func(a *hooks.Adapter) bool {
			return !g.isOnMachine(a) && (project == "" || !a.HasFilesIn(project))
		})
	}
	if len(s.Agents) == 0 {
		return nil, errors.New("this machine shows no sign of an agent; name yours: " +
			strings.Join(hooks.Names(), ", "))
	}
	for _, a := range s.Agents {
		all := g.user.Hooks(a)
		if project != "" && (len(named) > 0 || a.HasFilesIn(project) || !hasAnyAgentsFiles(project)) {
			all = append(all, a.ProjectHooks(project)...)
		}
		if err := s.plan(all, s.withHook); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func hasAnyAgentsFiles(dir string) bool {
	return slices.ContainsFunc(hooks.All, func(a *hooks.Adapter) bool { return a.HasFilesIn(dir) })
}

// PlanUninstall plans to take out what the same [Guard.PlanInstall] put in. With no agents, it takes all.
func (g *Guard) PlanUninstall(ctx context.Context, named []*hooks.Adapter, project string) (*Setup, error) {
	s, project, err := g.newSetup(ctx, named, project)
	if err != nil {
		return nil, err
	} else if len(named) == 0 {
		s.Agents = hooks.All
	}
	for _, a := range s.Agents {
		all := g.user.Hooks(a)
		if project != "" {
			all = append(all, a.FormerHooks(project)...)
		}
		if err := s.plan(all, s.withoutHook); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (g *Guard) newSetup(ctx context.Context, named []*hooks.Adapter, dir string) (_ *Setup, project string, _ error) {
	if dir != "" {
		p := g.places.In(ctx, places.RealPath(dir))
		if p == nil || p.IsBroad() || p.Kind.IsFolder() && p.Kind != places.Workspace {
			return nil, "", fmt.Errorf("%s is not in a project; run this in one, or leave out --project", dir)
		}
		project = p.Dir
	}
	in, err := g.installationFile().Read()
	if in.Originals == nil {
		in.Originals = map[string]original{}
	}
	return &Setup{Agents: named, originals: in.Originals}, project, err
}

// isOnMachine reports whether an agent has a folder of its own, or is on PATH.
func (g *Guard) isOnMachine(a *hooks.Adapter) bool {
	_, err := exec.LookPath(a.Name)
	return err == nil || isThere(g.user.FolderOf(a))
}

// readHookFile returns the hook's file, following a link.
func readHookFile(h hooks.Hook) (gitops.File, error) {
	name := places.RealPath(h.File)
	f, err := gitops.Folder(filepath.Dir(name)).Read(filepath.Base(name))
	if err == nil && !texts.IsText(f.Data) {
		err = errors.New("it is not UTF-8 text; save it as that")
	} else if err == nil && !f.Exists() && isThere(name) {
		err = errors.New("it is not a file")
	}
	return f, err
}

// plan adds the changes that edit makes to the hooks' files.
func (s *Setup) plan(all []hooks.Hook, edit func(hooks.Hook, gitops.File) (gitops.File, error)) error {
	for _, h := range all {
		c := gitops.Change{Path: h.File}
		var err error
		if c.Old, err = readHookFile(h); err == nil {
			c.New, err = edit(h, c.Old)
		}
		if err != nil {
			return fmt.Errorf("nothing was changed, since %s cannot take a hook: %w", h.File, err)
		} else if !c.Old.Equal(c.New) && !slices.Contains(gitops.Paths(s.Changes), c.Path) {
			s.Changes = append(s.Changes, c)
		}
		s.former = append(s.former, h.FormerProjects(string(c.Old.Data))...)
	}
	return nil
}

func (s *Setup) withHook(h hooks.Hook, old gitops.File) (gitops.File, error) {
	text, err := h.Add(texts.Plain(old.Data))
	if err != nil || text == texts.Plain(old.Data) {
		return old, err
	}
	added := gitops.NewFile(texts.Restyle(old.Data, text), old.Mode)
	bare, _ := s.withoutHook(h, old) // it may have an older hook
	s.originals[h.File] = original{bare.Data, added.Hash}
	return added, nil
}

// withoutHook returns old without the hook. A file unchanged since the install gets its original bytes back.
func (s *Setup) withoutHook(h hooks.Hook, old gitops.File) (gitops.File, error) {
	if was, ok := s.originals[h.File]; ok && was.HashWithHook == old.Hash && was.Data == nil {
		old = gitops.File{}
	} else if ok && was.HashWithHook == old.Hash {
		old = gitops.NewFile(was.Data, old.Mode)
	}
	delete(s.originals, h.File)
	switch text, err := h.Remove(texts.Plain(old.Data)); {
	case err != nil || text == texts.Plain(old.Data):
		return old, nil // the agent runs no hook from a file that does not parse
	case text == "":
		return gitops.File{}, nil
	default:
		return gitops.NewFile(texts.Restyle(old.Data, text), old.Mode), nil
	}
}

// Install creates the guard's home and carries out a plan. It takes the agents' own folders as they are, and moves in
// what a314b83 kept in those, in the folder cwd, and in each project that its hooks name. It is safe to run again.
func (g *Guard) Install(ctx context.Context, s *Setup, cwd string) error {
	if err := g.createHome(ctx); err != nil {
		return err
	} else if err := g.carryOut(ctx, s); err != nil {
		return err
	} else if err := g.linkProgram(); err != nil {
		return fmt.Errorf("linking assent for agents that have a short PATH: %w", err)
	}
	for _, a := range s.Agents {
		isChanged := func(h hooks.Hook) bool { return slices.Contains(gitops.Paths(s.Changes), h.File) }
		if slices.ContainsFunc(g.user.Hooks(a), isChanged) {
			_ = os.Remove(g.calledPath(a)) // that was another hook
		}
	}
	return cmp.Or(g.MoveFormer(ctx, append(s.former, cwd)...), g.settleEach(ctx, g.places.OfAgents(), nil))
}

// linkProgram links the assent that is on PATH into [agents.LinkFolder]. On Windows every program has the user's PATH.
func (g *Guard) linkProgram() error {
	link := g.user.Absolute(string(g.user), agents.LinkFolder+"/assent")
	program, _ := exec.LookPath("assent") // [Guard.Agents] says if there is none
	if program == "" || program == link || runtime.GOOS == "windows" {
		return nil
	}
	_ = os.Remove(link) // there may be none yet
	if err := os.MkdirAll(filepath.Dir(link), 0o700); err != nil {
		return err
	}
	return os.Symlink(program, link)
}

// Uninstall carries out a plan. The guard's home stays, with its proposals and its ledger.
func (g *Guard) Uninstall(ctx context.Context, s *Setup) error { return g.carryOut(ctx, s) }

func (g *Guard) carryOut(ctx context.Context, s *Setup) error {
	if g.HasHome() {
		if err := g.installationFile().Write(installation{s.originals}); err != nil {
			return err
		}
	}
	for _, c := range s.Changes {
		if err := g.writeOwn(ctx, c); err != nil {
			return fmt.Errorf("writing %s: %w", c.Path, err)
		}
	}
	return nil
}

// writeOwn makes a change that the owner has asked for, so that it is accepted and never reported.
func (g *Guard) writeOwn(ctx context.Context, c gitops.Change) error {
	name := places.RealPath(c.Path)
	if !c.New.Exists() && name != filepath.Join(places.RealPath(filepath.Dir(c.Path)), filepath.Base(c.Path)) {
		c.New = gitops.NewFile([]byte("{}\n"), c.Old.Mode) // a link would be left dangling
	}
	write := func() error {
		c.Path = filepath.Base(name)
		done, err := gitops.Folder(filepath.Dir(name)).Replace(c)
		if err == nil && !done {
			return errors.New("it changed meanwhile; try again")
		}
		for dir := filepath.Dir(name); err == nil && !c.New.Exists() && os.Remove(dir) == nil; {
			dir = filepath.Dir(dir)
		}
		return err
	}
	p := g.places.Of(ctx, name, "")
	if p == nil || !p.IsKnown() {
		return write()
	}
	return g.withPlace(ctx, p, places.Scope{Paths: []string{p.Inside(name)}}, nil, func(s *settlement) error {
		if err := write(); err != nil {
			return err
		}
		return s.accept(p.Inside(name), c.New)
	})
}

// AgentsAt returns the agent whose own folder dir is, if any.
func (g *Guard) AgentsAt(dir string) []*hooks.Adapter {
	dir, _ = filepath.Abs(dir)
	kind := g.places.At(places.RealPath(dir)).Kind
	return slices.DeleteFunc(slices.Clone(hooks.All), func(a *hooks.Adapter) bool {
		return !isAtOrUnder(a.Folder, string(kind)) || isThere(filepath.Join(dir, configs.SettingsPath))
	})
}
