package guard

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/hooks"
	"assent/daemon/home"
	"assent/gitops"
	"assent/texts"
)

// A Setup says what [Install] or [Uninstall] did.
type Setup struct {
	Dir         string
	Home        home.Setup
	Agents      []*hooks.Adapter
	Changed     []string // absolute paths
	Committed   []string
	Uncommitted []string // those of Changed that have the owner's uncommitted work too, or all if IsDetached
	IsDetached  bool     // no branch is checked out
	LeftOut     []string // of an agent's own folder, since they seem to hold a secret
	Unsettled   []string // the other steering files with uncommitted work, on which no proposal can build
}

// Check returns why the hook could make no proposal in a home, or nil if it can.
func Check(ctx context.Context, gate *proposals.Service) error {
	v, err := gate.View(ctx)
	if err == nil {
		err = v.Version.Usable()
	}
	if err != nil {
		return fmt.Errorf("the hook can make no proposal, and refuses every edit of a steering file: %w", err)
	}
	return nil
}

// An installer works on one repository.
type installer struct {
	Setup
	repo  *gitops.Repo
	place gitops.Place
	state installation
}

// Install guards the repository that dir is in, or the agent's own folder that dir is. With no
// agents, it takes those that it finds signs of. It is safe to run again.
func Install(ctx context.Context, dir string, agents []*hooks.Adapter) (*Setup, error) {
	guards, isNew := FolderAt(dir), false
	if _, err := os.Lstat(filepath.Join(dir, ".git")); guards != "" && err != nil {
		if err := gitops.Init(ctx, dir); err != nil {
			return nil, err
		}
		isNew = true
	}
	in, err := newInstaller(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer in.repo.Close()
	if in.state.Guards, err = home.GuardsOf(ctx, in.repo, cmp.Or(FolderAt(in.Dir), configs.Project)); err != nil {
		return nil, err
	}
	if in.Agents = agents; len(agents) == 0 {
		in.Agents = in.findAgents()
	}
	if len(in.Agents) == 0 {
		return nil, fmt.Errorf("%s shows no sign of an agent; name yours: %s",
			in.Dir, strings.Join(hooks.Names(), ", "))
	}
	toCommit, err := in.rewrite(ctx, in.addHook)
	if err == nil && in.state.Guards.IsFolder() {
		toCommit, err = in.gatherFolder(ctx, toCommit, isNew)
	}
	if err == nil {
		err = in.commit(ctx, toCommit, "Have assent guard the files that steer agents")
	}
	if err == nil {
		in.Home, err = home.SetUp(ctx, in.repo, in.state.Guards)
	}
	if err == nil {
		in.Unsettled, err = uncommittedIn(ctx, in.repo, in.state.Guards.Load(os.DirFS(in.Dir)))
	}
	if err != nil {
		return nil, err
	}
	in.Unsettled = without(in.Unsettled, in.Uncommitted)
	if !slices.Contains(in.state.Dirs, in.place.First()) {
		in.state.Dirs = append(in.state.Dirs, in.place.First())
	}
	for _, a := range in.Agents {
		if !slices.Contains(in.state.Agents, a.Name) {
			in.state.Agents = append(in.state.Agents, a.Name)
		}
	}
	return &in.Setup, installationFile(in.place).Write(in.state)
}

// Uninstall takes the hooks of some agents out, or with none those of all. The home and its ledger stay.
func Uninstall(ctx context.Context, dir string, agents []*hooks.Adapter) (*Setup, error) {
	in, err := newInstaller(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer in.repo.Close()
	if in.Agents = agents; len(agents) == 0 {
		in.Agents = hooks.All
	}
	toCommit, err := in.rewrite(ctx, in.removeHook)
	if err == nil {
		err = in.commit(ctx, toCommit, "Take out the hooks that call assent")
	}
	if err != nil {
		return nil, err
	}
	in.state.Agents = slices.DeleteFunc(in.state.Agents, func(name string) bool {
		return slices.Contains(in.Agents, hooks.Named(name))
	})
	if len(in.state.Agents) > 0 {
		return &in.Setup, installationFile(in.place).Write(in.state)
	}
	return &in.Setup, os.RemoveAll(filepath.Dir(installationFile(in.place).Path()))
}

func newInstaller(ctx context.Context, dir string) (*installer, error) {
	repo, err := gitops.Open(ctx, dir)
	if errors.Is(err, gitops.ErrNotRepository) {
		return nil, fmt.Errorf("%s is not in a git repository, and is no agent's own folder; run `git init` first", dir)
	} else if err != nil {
		return nil, err
	}
	in := &installer{Setup: Setup{Dir: repo.Dir()}, repo: repo}
	in.place, _ = gitops.Locate(in.Dir)
	in.state, err = installationFile(in.place).Read()
	in.state.Guards = cmp.Or(in.state.Guards, FolderAt(in.Dir), configs.Project)
	if in.state.Originals == nil {
		in.state.Originals = map[string]original{}
	}
	if err == nil && in.place.IsBusy() {
		err = errBusy
	}
	if err != nil {
		return nil, errors.Join(err, repo.Close())
	}
	return in, nil
}

// findAgents returns those that are guarded or have files here, or else those that are on PATH.
func (in *installer) findAgents() []*hooks.Adapter {
	where := func(keep func(*hooks.Adapter) bool) []*hooks.Adapter {
		return slices.DeleteFunc(slices.Clone(hooks.All), func(a *hooks.Adapter) bool { return !keep(a) })
	}
	if folder := string(in.state.Guards); in.state.Guards.IsFolder() {
		return where(func(a *hooks.Adapter) bool { return strings.HasPrefix(folder+"/", a.Folder+"/") })
	}
	found := where(func(a *hooks.Adapter) bool {
		return slices.Contains(in.state.Agents, a.Name) || a.ShowsIn(in.Dir)
	})
	if len(found) > 0 {
		return found
	}
	return where(func(a *hooks.Adapter) bool {
		_, err := exec.LookPath(a.Name)
		return err == nil
	})
}

// A hookFile is a file that calls assent for one agent.
type hookFile struct {
	hooks.Hook
	isLocal bool
}

func hooksOf(a *hooks.Adapter, p gitops.Place, guards configs.Guards) (all []hookFile) {
	if guards == configs.Guards(a.Folder) {
		for _, path := range a.Own {
			all = append(all, hookFile{Hook: hooks.Hook{Adapter: a, File: filepath.Join(p.Dir, path), Home: p.Dir}})
		}
		return all
	}
	for _, f := range a.Project {
		h := hookFile{hooks.Hook{Adapter: a, File: filepath.Join(p.Dir, f.Path)}, f.IsLocal}
		if f.IsUsers {
			h.File, h.Home = filepath.Join(a.Dir(), f.Path), p.First()
		}
		all = append(all, h)
	}
	return all
}

// content is a file's bytes, or nil if there is no file.
type content []byte

func (c content) plain() string { return texts.Plain(c) }

func readHookFile(h hookFile) (content, error) {
	data, err := os.ReadFile(h.File)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err == nil && !texts.IsText(data):
		return nil, errors.New("it is not UTF-8 text; save it as that")
	}
	return data, err
}

func (in *installer) addHook(h hookFile, old content) (content, error) {
	old = in.withoutStale(h, old)
	text, err := h.Add(old.plain())
	if err != nil || text == old.plain() {
		return old, err
	}
	added := texts.Restyle(old, text)
	in.state.Originals[h.File] = original{old, gitops.NewFile(added, 0).Hash}
	return added, nil
}

// removeHook gives a file that nobody has changed since its very bytes back.
func (in *installer) removeHook(h hookFile, old content) (content, error) {
	was := in.state.Originals[h.File]
	if delete(in.state.Originals, h.File); was.Became == gitops.NewFile(old, 0).Hash {
		old = was.Data
	}
	return withoutHook(h, in.withoutStale(h, old)), nil
}

// withoutStale takes out the hooks that name a folder from which the repository has moved.
func (in *installer) withoutStale(h hookFile, c content) content {
	if h.Home == "" {
		return c
	}
	for _, dir := range without(in.state.Dirs, []string{h.Home}) {
		if s := siteOf(dir); s == nil || s.Dir != dir { // or else this is a copy, and the hook is the original's
			h.Home = dir
			c = withoutHook(h, c)
		}
	}
	return c
}

func withoutHook(h hookFile, old content) content {
	switch text, err := h.Remove(old.plain()); {
	case err != nil || text == old.plain():
		return old // what cannot be read has no hook that would run
	case text == "":
		return nil
	default:
		return texts.Restyle(old, text)
	}
}

// rewrite changes the agents' files, or none if one cannot be. It returns those that can be committed
// without any work of the owner's.
func (in *installer) rewrite(
	ctx context.Context, edit func(hookFile, content) (content, error),
) (toCommit []string, err error) {
	var files []hookFile
	contents := map[string]content{}
	for _, a := range in.Agents {
		for _, h := range hooksOf(a, in.place, in.state.Guards) {
			old, err := readHookFile(h)
			if err == nil {
				contents[h.File], err = edit(h, old)
			}
			if err != nil {
				return nil, fmt.Errorf("nothing was changed, since %s cannot take a hook: %w", h.File, err)
			} else if !bytes.Equal(old, contents[h.File]) {
				files = append(files, h)
			}
		}
	}
	dirty, err := in.repo.Uncommitted(ctx, gitops.Branch{Worktree: in.Dir})
	if err != nil {
		return nil, err
	}
	for _, h := range files {
		path := in.place.Inside(realPath(h.File))
		if err := replaceFile(h.File, contents[h.File]); err != nil {
			return nil, err
		}
		in.Changed = append(in.Changed, h.File)
		ignored, err := in.repo.Ignored(ctx, []string{path})
		switch {
		case err != nil:
			return nil, err
		case path == "" || len(ignored) > 0:
		case slices.Contains(dirty, path) && !h.isLocal:
			in.Uncommitted = append(in.Uncommitted, path)
		case !h.isLocal:
			toCommit = append(toCommit, path)
		case contents[h.File] != nil:
			if err := in.exclude("/" + path); err != nil {
				return nil, err
			}
		}
	}
	return toCommit, nil
}

// replaceFile writes through a link, and keeps a file's mode. With no content it removes the file,
// and the folders that it leaves empty.
func replaceFile(name string, c content) error {
	name = realPath(name)
	if c == nil {
		err := os.Remove(name)
		for dir := filepath.Dir(name); os.Remove(dir) == nil; {
			dir = filepath.Dir(dir)
		}
		return err
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	dir := gitops.Place{Dir: filepath.Dir(name)}
	old, err := dir.Read(filepath.Base(name))
	if err == nil {
		_, err = dir.Replace(gitops.Change{Path: filepath.Base(name), Old: old, New: gitops.NewFile(c, old.Mode)})
	}
	return err
}

// exclude has this clone alone ignore some paths.
func (in *installer) exclude(patterns ...string) error {
	old, _ := os.ReadFile(in.place.Excludes()) // there may be none
	return replaceFile(in.place.Excludes(), content(texts.Append(string(old), strings.Join(patterns, "\n"))))
}

// commit makes a first commit even of nothing, since a home needs one.
func (in *installer) commit(ctx context.Context, paths []string, message string) error {
	branch, err := in.repo.CurrentBranch(ctx)
	if err != nil || len(paths) == 0 && in.place.Resolve(ctx, "HEAD") != "" {
		return err
	} else if branch == "" {
		in.IsDetached, in.Uncommitted = true, append(in.Uncommitted, paths...)
		return nil
	}
	in.Committed = paths
	return in.repo.CommitFiles(ctx, message, paths)
}
