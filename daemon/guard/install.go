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
	Uncommitted []string // changed files left uncommitted: they also have the owner's edits, or HEAD is detached
	IsDetached  bool     // no branch is checked out
	LeftOut     []string // files of an agent's own folder that were kept out of git, as they seem to hold a secret
	Unsettled   []string // other steering files with uncommitted edits, on which no proposal can build
}

// Check returns the reason why the hook cannot make proposals in the gate's home, or nil if it can.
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

type installer struct {
	Setup
	repo  *gitops.Repo
	place gitops.Place
	state installation
}

// Install adds the agents' hooks to the repository that contains dir, or to dir itself if it is an agent's
// own folder. If agents is empty, it detects them. It is safe to run again.
func Install(ctx context.Context, dir string, agents []*hooks.Adapter) (*Setup, error) {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	isNew := err != nil && FolderAt(dir) != ""
	if isNew {
		if err := gitops.Init(ctx, dir); err != nil {
			return nil, err
		}
	}
	in, err := newInstaller(ctx, dir, agents)
	if err != nil {
		return nil, err
	}
	defer in.repo.Close()
	in.state.Guards, err = home.GuardsOf(ctx, in.repo, cmp.Or(FolderAt(in.Dir), configs.Project))
	if err != nil {
		return nil, err
	}
	if len(agents) == 0 {
		in.Agents = in.findAgents()
	}
	if len(in.Agents) == 0 {
		return nil, fmt.Errorf("%s shows no sign of an agent; name yours: %s",
			in.Dir, strings.Join(hooks.Names(), ", "))
	}
	toCommit, err := in.rewrite(ctx, in.addHook)
	if err == nil && in.state.Guards.IsFolder() {
		toCommit, err = in.chooseFolderFiles(ctx, toCommit, isNew)
	}
	if err == nil {
		err = in.commit(ctx, toCommit, "Have assent guard the files that steer agents")
	}
	if err == nil {
		in.Home, err = home.SetUp(ctx, in.repo, in.state.Guards)
	}
	if err == nil {
		in.Unsettled, err = uncommittedSteering(ctx, in.repo, in.state.Guards.Load(os.DirFS(in.Dir)))
	}
	if err != nil {
		return nil, err
	}
	in.Unsettled = without(in.Unsettled, in.Uncommitted)
	in.state.Dirs = sortedSet(append(in.state.Dirs, in.place.First()))
	for _, a := range in.Agents {
		if !slices.Contains(in.state.Agents, a.Name) {
			in.state.Agents = append(in.state.Agents, a.Name)
		}
	}
	return &in.Setup, installationFile(in.place).Write(in.state)
}

// Uninstall removes the hooks of the given agents, or of all if agents is empty. The home and its ledger stay.
func Uninstall(ctx context.Context, dir string, agents []*hooks.Adapter) (*Setup, error) {
	in, err := newInstaller(ctx, dir, agents)
	if err != nil {
		return nil, err
	}
	defer in.repo.Close()
	if len(agents) == 0 {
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

func newInstaller(ctx context.Context, dir string, agents []*hooks.Adapter) (*installer, error) {
	repo, err := gitops.Open(ctx, dir)
	if errors.Is(err, gitops.ErrNotRepository) {
		return nil, fmt.Errorf("%s is not in a git repository, and is no agent's own folder; run `git init` first", dir)
	} else if err != nil {
		return nil, err
	}
	in := &installer{Setup: Setup{Dir: repo.Dir(), Agents: agents}, repo: repo}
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

// findAgents returns the agents that are already guarded or have files here. If none has, it returns those on PATH.
func (in *installer) findAgents() []*hooks.Adapter {
	where := func(keep func(*hooks.Adapter) bool) []*hooks.Adapter {
		return slices.DeleteFunc(slices.Clone(hooks.All), func(a *hooks.Adapter) bool { return !keep(a) })
	}
	if folder := string(in.state.Guards); in.state.Guards.IsFolder() {
		return where(func(a *hooks.Adapter) bool { return strings.HasPrefix(folder+"/", a.Folder+"/") })
	}
	found := where(func(a *hooks.Adapter) bool {
		return slices.Contains(in.state.Agents, a.Name) || a.HasFilesIn(in.Dir)
	})
	if len(found) > 0 {
		return found
	}
	return where(func(a *hooks.Adapter) bool {
		_, err := exec.LookPath(a.Name)
		return err == nil
	})
}

// hooksOf returns an agent's hook for each file that must call assent, in a project or in the agent's own folder.
func hooksOf(a *hooks.Adapter, p gitops.Place, guards configs.Guards) (all []hooks.Hook) {
	if guards == configs.Guards(a.Folder) {
		for _, path := range a.FolderFiles {
			all = append(all, hooks.Hook{Adapter: a, File: filepath.Join(p.Dir, path), Home: p.Dir})
		}
		return all
	}
	for _, f := range a.ProjectFiles {
		h := hooks.Hook{Adapter: a, File: filepath.Join(p.Dir, f.Path), IsLocal: f.IsLocal}
		if f.IsUserLevel {
			h.File, h.Home = filepath.Join(a.Dir(), f.Path), p.First()
		}
		all = append(all, h)
	}
	return all
}

// readHookFile returns the content of the hook's file, or nil if the file does not exist.
func readHookFile(h hooks.Hook) ([]byte, error) {
	data, err := os.ReadFile(h.File)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err == nil && !texts.IsText(data):
		return nil, errors.New("it is not UTF-8 text; save it as that")
	}
	return data, err
}

func (in *installer) addHook(h hooks.Hook, old []byte) ([]byte, error) {
	old = in.withoutStaleHooks(h, old)
	text, err := h.Add(texts.Plain(old))
	if err != nil || text == texts.Plain(old) {
		return old, err
	}
	added := texts.Restyle(old, text)
	in.state.Originals[h.File] = original{old, gitops.NewFile(added, 0).Hash}
	return added, nil
}

// removeHook returns old without the hook. A file unchanged since the install gets its original bytes back.
func (in *installer) removeHook(h hooks.Hook, old []byte) ([]byte, error) {
	was := in.state.Originals[h.File]
	delete(in.state.Originals, h.File)
	if was.HashWithHook == gitops.NewFile(old, 0).Hash {
		old = was.Data
	}
	return withoutHook(h, in.withoutStaleHooks(h, old)), nil
}

// withoutStaleHooks removes from c the user-level hooks whose --home is a path that the repository has moved from.
func (in *installer) withoutStaleHooks(h hooks.Hook, c []byte) []byte {
	if h.Home == "" {
		return c
	}
	for _, dir := range without(in.state.Dirs, []string{h.Home}) {
		if w := guardedTreeOf(dir); w == nil || w.Dir != dir { // otherwise the original of a copy is still there
			h.Home = dir
			c = withoutHook(h, c)
		}
	}
	return c
}

func withoutHook(h hooks.Hook, old []byte) []byte {
	switch text, err := h.Remove(texts.Plain(old)); {
	case err != nil || text == texts.Plain(old):
		return old // the agent runs no hook from a file that does not parse
	case text == "":
		return nil
	default:
		return texts.Restyle(old, text)
	}
}

// rewrite applies edit to each hook file, in which nil stands for no file. If any edit fails, it writes nothing.
// It returns the changed files that can be committed without including the owner's uncommitted work.
func (in *installer) rewrite(
	ctx context.Context, edit func(hooks.Hook, []byte) ([]byte, error),
) (toCommit []string, err error) {
	var files []hooks.Hook
	contents := map[string][]byte{}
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
		case slices.Contains(dirty, path) && !h.IsLocal:
			in.Uncommitted = append(in.Uncommitted, path)
		case !h.IsLocal:
			toCommit = append(toCommit, path)
		case contents[h.File] != nil:
			if err := in.exclude("/" + path); err != nil {
				return nil, err
			}
		}
	}
	return toCommit, nil
}

// replaceFile writes c to a file, following a symlink and keeping the file's mode. If c is nil, it removes
// the file, and any parent folders that become empty.
func replaceFile(name string, c []byte) error {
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

// exclude appends patterns to .git/info/exclude, so that only this clone ignores them.
func (in *installer) exclude(patterns ...string) error {
	old, _ := os.ReadFile(in.place.Excludes()) // the file may not exist
	return replaceFile(in.place.Excludes(), []byte(texts.Append(string(old), strings.Join(patterns, "\n"))))
}

// commit commits the paths. In a repository with no commit it makes one even if paths is empty, since a home needs one.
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
