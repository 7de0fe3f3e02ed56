package home

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assent/configs"
	"assent/gitops"
	"assent/gitops/ledger"
)

// A Setup says what [Init] did.
type Setup struct {
	Dir, Branch string
	WasHome     bool           // it was a home already
	Committed   []string       // the starter files that the home lacked
	Restored    bool           // the ledger came from a remote
	Open        int            // how many open proposals came with it
	Lost        []int          // open proposals to change the memory that were lost, as their branches were not pushed
	NextID      int            // the number of the next proposal, if a new ledger was started
	Guards      configs.Guards // set if it has no assistant
}

// Init makes dir an assistant's home: it is [OpenOrCreate] and then [SetUp].
func Init(ctx context.Context, dir, source string) (Setup, error) {
	repo, err := OpenOrCreate(ctx, dir, source)
	if err != nil {
		return Setup{}, err
	}
	defer repo.Close()
	return SetUp(ctx, repo, "")
}

// SetUp makes a repository a home, adding only what it lacks. It is safe to run again, after a crash too.
// With guards, a new home has no assistant and no starter files, and its main branch must have a commit.
func SetUp(ctx context.Context, repo *gitops.Repo, guards configs.Guards) (setup Setup, err error) {
	setup.Dir = repo.Dir()
	if setup.Branch, setup.Guards, err = readConfig(ctx, repo); err != nil {
		return setup, err
	}
	if setup.WasHome = setup.Branch != ""; !setup.WasHome {
		setup.Guards = guards
		if setup.Branch, err = chooseBranch(ctx, repo); err != nil {
			return setup, err
		}
	}
	if err := setup.ensureLedger(ctx, repo); err != nil {
		return setup, err
	}
	if _, err := loadTokens(repo); err != nil {
		return setup, err
	}
	for _, pair := range configOf(setup.Branch, setup.Guards) {
		values, err := repo.LocalConfig(ctx, pair[0])
		if err == nil && pair[1] != "" && !slices.Contains(values, pair[1]) {
			err = repo.AddConfig(ctx, pair[0], pair[1])
		}
		if err != nil {
			return setup, err
		}
	}
	return setup, nil
}

// OpenOrCreate opens, creates or clones from source the repository at dir. It never uses one
// that dir is only inside, such as a repository of dotfiles around ~/.assent.
func OpenOrCreate(ctx context.Context, dir, source string) (*gitops.Repo, error) {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	switch {
	case source != "":
		err = gitops.Clone(ctx, source, dir, "")
	case errors.Is(err, fs.ErrNotExist):
		if isBare(dir) {
			return nil, fmt.Errorf("%s is a bare repository, and a home needs a work tree; "+
				"run `assent init DIR --source %s`", dir, dir)
		}
		if err = os.MkdirAll(dir, 0o700); err == nil {
			err = gitops.Init(ctx, dir)
		}
	}
	if err != nil {
		return nil, err
	}
	return gitops.Open(ctx, dir)
}

func isBare(dir string) bool {
	return !slices.ContainsFunc([]string{"HEAD", "objects", "refs"}, func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err != nil
	})
}

func chooseBranch(ctx context.Context, repo *gitops.Repo) (string, error) {
	name, err := repo.CurrentBranch(ctx)
	if err != nil {
		return "", err
	}
	if name == "" || name == ledger.Branch || strings.HasPrefix(name+"/", ProposalBranches+"/") {
		return "", fmt.Errorf("the branch that is checked out becomes the home's main branch, and %s is on %s; "+
			"switch to the right one first",
			repo.Dir(), cmp.Or(name, "a detached HEAD"))
	}
	branches, err := repo.Branches(ctx, name)
	if busy := branches[name].Busy; busy != "" {
		return "", fmt.Errorf("a git %s is in progress in %s; finish or abort it first", busy, repo.Dir())
	}
	return name, err
}

// commitStarter commits the starter files that the branch lacks. If the owner
// has already written one of them, the owner's version is committed.
func (s *Setup) commitStarter(ctx context.Context, repo *gitops.Repo) error {
	tip, err := repo.Resolve(gitops.Ref(s.Branch))
	if err != nil && !errors.Is(err, gitops.ErrMissing) {
		return err
	}
	committed, err := repo.Snapshot(tip)
	if err != nil {
		return err
	}
	onDisk := configs.LoadFiles(os.DirFS(repo.Dir()))
	wanted := []string{
		configs.SettingsPath, configs.CharterPath, cmp.Or(onDisk.Active.Path, "playbooks/main.md"),
		configs.PinnedPath, configs.MemoryPath,
	}
	ignored, err := repo.Ignored(ctx, wanted)
	if err != nil {
		return err
	}
	for _, path := range wanted {
		if _, err := fs.Stat(committed, path); err == nil || slices.Contains(ignored, path) {
			continue
		}
		if err := placeFile(repo.Dir(), path, onDisk.Settings); err != nil {
			return err
		}
		s.Committed = append(s.Committed, path)
	}
	if len(s.Committed) == 0 {
		return nil
	}
	const message = "Set up the home\n\nThe settings, charter, playbook and memory that assent starts from."
	return repo.CommitFiles(ctx, message, s.Committed)
}

func placeFile(dir, path string, settings configs.Settings) error {
	file := filepath.Join(dir, path)
	if own, err := configs.ReadText(os.DirFS(dir), path); !errors.Is(err, fs.ErrNotExist) {
		if found := Secrets(settings).Find(own); len(found) > 0 {
			return fmt.Errorf("%s holds %s, and init would commit it; take it out first", file, found[0].Kind)
		}
		return nil
	}
	data, err := fs.ReadFile(configs.Starter(), path)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o666)
}
