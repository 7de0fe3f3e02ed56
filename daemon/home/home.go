// Package home opens the repository that an assistant lives in, and says which
// commit of it is in force.
//
// Only [SetUp] makes a repository a home, by a key in its local git config that
// no clone inherits. Standing in a stranger's clone therefore runs nothing of it.
package home

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"sync"

	"assent/configs"
	"assent/gitops"
	"assent/gitops/ledger"
)

// branchKey is the git config key that names a home's main branch.
const branchKey = "assent.branch"

// guardsKey is the git config key of a home that has no assistant. See [configs.Guards].
const guardsKey = "assent.guards"

// ProposalBranches starts the name of each proposal's branch, as in proposal/7-shorter-replies.
const ProposalBranches = "proposal"

// GuardPrefix marks the number of a proposal in the guard's home, as in g3, for an owner who also has an assistant.
const GuardPrefix = "g"

// ErrNotHome reports a folder that Init has not made a home.
var ErrNotHome = errors.New("not a home")

// A Home is an open home. It is safe for concurrent use.
type Home struct {
	Repo   *gitops.Repo
	Branch string         // the main branch
	Guards configs.Guards // set if it has no assistant
	Prefix string         // written before its proposals' numbers; see [GuardPrefix]
	Owner  func() string  // the owner's name and address, as the ledger records them
	Clock  Clock

	mu       sync.Mutex
	latest   *Version
	warnings map[string]string
	status   statusCache
}

// Open opens the home that dir is in.
func Open(ctx context.Context, dir string) (*Home, error) {
	notHome := fmt.Errorf("%s is %w; run `assent init %s`, or name a home with --home", dir, ErrNotHome, dir)
	repo, err := gitops.Open(ctx, dir)
	if errors.Is(err, gitops.ErrNotRepository) {
		return nil, notHome
	} else if err != nil {
		return nil, err
	}
	h := &Home{warnings: map[string]string{}, Repo: repo, Clock: realClock{}}
	h.Owner = sync.OnceValue(func() string { return repo.Owner(context.WithoutCancel(ctx)).String() })
	h.Branch, h.Guards, err = readConfig(ctx, repo)
	if err != nil || h.Branch == "" {
		_ = repo.Close()
		return nil, cmp.Or(err, notHome)
	}
	_, err = loadTokens(repo)
	return h, err
}

// Close releases the repository.
func (h *Home) Close() error { return h.Repo.Close() }

// Folders returns where the home's files are, the private ones included.
func (h *Home) Folders() []string { return []string{h.Repo.Dir(), h.Repo.Private()} }

// Advertise stores a daemon's URL for [Home.Address], and its environment's overrides for [Home.IsOverridden].
func (h *Home) Advertise(url string) error {
	// The file is overwritten and not emptied first, which would make ext4 write it to disk at once.
	file, err := os.OpenFile(h.Repo.Private("address"), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(url)
	return errors.Join(err, file.Truncate(int64(len(url))), file.Close(), h.saveOverrides())
}

// Address returns the URL of the home's latest daemon, which may have stopped, or "".
func (h *Home) Address() string {
	url, _ := os.ReadFile(h.Repo.Private("address"))
	return string(url)
}

// IsHome reports whether Init has made a repository a home.
func IsHome(ctx context.Context, repo *gitops.Repo) bool {
	branch, _, _ := readConfig(ctx, repo)
	return branch != ""
}

// GuardsOf returns the [Home.Guards] of a repository that is a home. For any other it returns fallback.
func GuardsOf(ctx context.Context, repo *gitops.Repo, fallback configs.Guards) (configs.Guards, error) {
	branch, guards, err := readConfig(ctx, repo)
	if branch == "" {
		return fallback, err
	}
	return guards, err
}

// KindOf reports whether a work tree is a home, and returns its [Home.Guards]. For most it reads no file.
func KindOf(ctx context.Context, tree gitops.WorkTree) (guards configs.Guards, isHome bool) {
	if _, err := os.Stat(tree.Private()); err != nil {
		return "", false
	}
	values, _ := tree.LocalSection(ctx, "assent") // a repository that git cannot read is no home
	return configs.Guards(values[guardsKey]), values[branchKey] != ""
}

// Dissolve undoes [SetUp]: it deletes the ledger, the open proposals' branches, the private files and the settings in
// git's config. The files and the owner's branches stay.
func (h *Home) Dissolve(ctx context.Context, proposalBranches []string) error {
	branches, err := h.Repo.Branches(ctx, ledger.Branch, ProposalBranches)
	if err != nil {
		return err
	}
	var moves []gitops.Move
	for _, name := range append(proposalBranches, ledger.Branch) {
		if b := branches[name]; b.Tip != "" && !b.InUse() {
			moves = append(moves, gitops.Move{Branch: name, Old: b.Tip})
		}
	}
	lock, err := h.Repo.Lock(ctx)
	if err != nil {
		return err
	}
	err = lock.Update(ctx, h.Repo.NewBatch(), moves...)
	lock.Unlock()
	for _, pair := range configOf(h.Branch, h.Guards) {
		if err == nil {
			err = h.Repo.RemoveConfig(ctx, pair[0], pair[1])
		}
	}
	if err != nil {
		return err
	}
	return os.RemoveAll(h.Repo.Private())
}

// configOf returns the keys and values of a home's git config. The branch is last, since it is what makes a home.
func configOf(branch string, guards configs.Guards) [][2]string {
	return [][2]string{
		{"notes.displayRef", gitops.Ref(ledger.Branch)}, {guardsKey, string(guards)}, {branchKey, branch},
	}
}

func readConfig(ctx context.Context, repo *gitops.Repo) (branch string, guards configs.Guards, err error) {
	values, err := repo.LocalSection(ctx, "assent")
	return values[branchKey], configs.Guards(values[guardsKey]), err
}

// ErrNoBranch explains a main branch that is gone.
func (h *Home) ErrNoBranch() error {
	return fmt.Errorf("the main branch %s does not exist; if you renamed it, run `git config %s NEW-NAME`",
		h.Branch, branchKey)
}

// Number returns what the owner types to name one of the home's proposals.
func (h *Home) Number(id int) string { return h.Prefix + strconv.Itoa(id) }
