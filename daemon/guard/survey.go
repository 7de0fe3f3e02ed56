package guard

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"assent/daemon/guard/hooks"
	"assent/gitops"
	"assent/gitops/private"
)

// A survey is the steering files of a work tree at one moment. Their content is in private copies.
//
// It does not walk the tree. It looks at the files that git tracks, and at those that an agent would find from
// the top, from where the command runs, and from the folders that the command names.
type survey struct {
	Time         time.Time        `json:"time"`
	Head         gitops.Hash      `json:"head"`
	Stash        gitops.Hash      `json:"stash"`
	Stashes      []gitops.Hash    `json:"stashes"` // only before a git stash
	IsBusy       bool             `json:"busy"`
	Merged       gitops.Hash      `json:"merged"`
	Instructions []string         `json:"instructions"`               // the setting, as it then was
	Excluded     []string         `json:"not_instructions,omitempty"` // the same
	Tracked      []string         `json:"tracked"`
	Uncommitted  []string         `json:"uncommitted"` // only before a git clean or a hard reset
	Dirs         []string         `json:"dirs"`
	Files        map[string]stamp `json:"files"`
}

// A stamp is one version of a file. One that is too large to copy has no hash.
type stamp struct {
	Size int64       `json:"size"`
	Time int64       `json:"time"`
	Mode fs.FileMode `json:"mode"`
	Hash gitops.Hash `json:"hash"`
}

const (
	largestCopy = 16 << 20
	// A file that was written this shortly before a survey can be written again with the same time.
	timeGrain = 2 * time.Second
	// A survey is dropped after this long, if its command never ended or was never run.
	longestCommand = 24 * time.Hour
)

func (s *site) copyPath(h gitops.Hash) string { return s.Own("guard", "copies", string(h)) }

func (s *site) callFile(v *visit) private.File[survey] {
	return private.In[survey](s.Own(), private.GuardCall, fmt.Sprintf("%.16x", sha256.Sum256([]byte(v.ID))))
}

// surveyBefore notes how the steering files are before a command runs.
func (s *site) surveyBefore(ctx context.Context, v *visit, c *command) error {
	latestFile := private.In[survey](s.Own(), private.GuardLatest)
	added, excluded := s.rules.Settings.Instructions, s.rules.Settings.NotInstructions
	latest, _ := latestFile.Read() // a hint never fails
	if !slices.Equal(latest.Instructions, added) || !slices.Equal(latest.Excluded, excluded) {
		latest = survey{} // it only saves time
	}
	now := survey{
		Time: time.Now(),
		Head: s.Resolve(ctx, "HEAD"), Stash: s.Resolve(ctx, "refs/stash"), IsBusy: s.IsBusy(), Merged: s.Merged(ctx),
		Instructions: added, Excluded: excluded, Tracked: latest.Tracked, Dirs: s.dirsOf(v, c),
	}
	if now.Head != latest.Head && now.Head != "" {
		if err := s.findTracked(ctx, &now, latest.Head); err != nil {
			return err
		}
	}
	if c.gives("stash") {
		now.Stashes = s.Stashes(ctx)
	}
	if c.gives("clean") || c.gives("reset") && slices.Contains(c.words, "--hard") {
		if err := s.findUncommitted(ctx, &now); err != nil {
			return err
		}
	}
	files, hasRead, err := s.stampAll(s.list(&now), &latest)
	if now.Files = files; err != nil {
		return err
	} else if err := s.callFile(v).Write(now); err != nil || !hasRead && now.Head == latest.Head {
		return err
	}
	s.tidy(&now)
	return latestFile.Write(now)
}

// dirsOf returns the folders in which a command may make an instruction file, with those above them.
func (s *site) dirsOf(v *visit, c *command) []string {
	bases, dirs := []string{v.Dir}, map[string]bool{".": true}
	for _, dir := range c.dirs {
		bases = append(bases, hooks.Absolute(bases[len(bases)-1], dir))
	}
	named := slices.Clone(bases)
	for _, word := range slices.Concat(v.Names, c.words[:min(len(c.words), mostWords)]) {
		if s.rules.IsInstruction(word) {
			for _, base := range bases {
				named = append(named, filepath.Dir(hooks.Absolute(base, word)))
			}
		}
	}
	for _, name := range named {
		for dir := s.Inside(name); dir != "" && !dirs[dir]; dir = path.Dir(dir) {
			dirs[dir] = true
		}
	}
	return slices.Sorted(maps.Keys(dirs))
}

// findTracked adds the instruction files that git has come to track since a commit.
func (s *site) findTracked(ctx context.Context, now *survey, since gitops.Hash) error {
	repo, err := gitops.Open(ctx, s.Dir)
	if err != nil {
		return err
	}
	defer repo.Close()
	paths, err := repo.ChangedPaths(ctx, since, now.Head)
	if err != nil { // that commit may be gone
		paths, err = repo.ChangedPaths(ctx, "", now.Head)
	}
	paths = slices.DeleteFunc(paths, s.rules.IsSource)
	now.Tracked = slices.Compact(slices.Sorted(slices.Values(append(paths, now.Tracked...))))
	return err
}

// findUncommitted adds the instruction files that git may be about to throw away. That walks the
// tree, as the command itself will.
func (s *site) findUncommitted(ctx context.Context, now *survey) error {
	repo, err := gitops.Open(ctx, s.Dir)
	if err != nil {
		return err
	}
	defer repo.Close()
	paths, err := repo.Uncommitted(ctx, gitops.Branch{Worktree: s.Dir})
	now.Uncommitted = slices.DeleteFunc(paths, s.rules.IsSource)
	return err
}

func (s *site) list(from *survey) []string {
	paths := slices.Concat(from.Tracked, from.Uncommitted)
	for _, dir := range from.Dirs {
		paths = append(paths, s.rules.SteeringFrom(dir)...)
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// stampAll reads and copies only the files that may have changed since an earlier survey,
// and reports whether there were any.
func (s *site) stampAll(paths []string, earlier *survey) (files map[string]stamp, hasRead bool, err error) {
	files = map[string]stamp{}
	for _, name := range paths {
		info, err := os.Lstat(filepath.Join(s.Dir, name))
		if err != nil || info.IsDir() || path.Base(name) == gitops.DraftName {
			continue
		}
		was := earlier.Files[name]
		is := stamp{info.Size(), info.ModTime().UnixNano(), info.Mode(), was.Hash}
		if is != was || info.ModTime().After(earlier.Time.Add(-timeGrain)) {
			if is.Hash, hasRead = "", true; is.Size <= largestCopy {
				is.Hash, err = s.copyOf(name)
			}
		}
		if files[name] = is; err != nil && !errors.Is(err, fs.ErrPermission) {
			return nil, false, err
		}
	}
	return files, hasRead, nil
}

func (s *site) copyOf(name string) (gitops.Hash, error) {
	f, err := s.Read(name)
	if err != nil || !f.Exists() {
		return "", err
	}
	return f.Hash, s.saveCopy(f)
}

func (s *site) saveCopy(f gitops.File) error {
	if os.Chtimes(s.copyPath(f.Hash), time.Time{}, time.Now()) == nil {
		return nil
	}
	return private.Replace(s.copyPath(f.Hash), f.Data, false)
}

// fileOf returns the version that a stamp stands for.
func (s *site) fileOf(st stamp) (gitops.File, error) {
	if st == (stamp{}) {
		return gitops.File{}, nil
	}
	data, err := os.ReadFile(s.copyPath(st.Hash))
	f := gitops.NewFile(data, st.Mode)
	if err == nil && f.Hash != st.Hash {
		return f, fmt.Errorf("%s is damaged; delete it", s.copyPath(st.Hash))
	}
	return f, err
}

// eachCall visits the surveys of the commands that are running.
func (s *site) eachCall(do func(file private.File[survey], call *survey)) {
	entries, _ := os.ReadDir(s.Own(filepath.Dir(private.GuardCall.Name)))
	for _, e := range entries {
		file := private.In[survey](s.Own(), private.GuardCall, e.Name())
		if call, _ := file.Read(); !call.Time.IsZero() { // or it is damaged, or has just ended
			do(file, &call)
		}
	}
}

// tidy drops the old surveys, and the old copies that no survey needs.
func (s *site) tidy(latest *survey) {
	needed := map[string]bool{}
	need := func(call *survey) {
		for _, st := range call.Files {
			needed[string(st.Hash)] = true
		}
	}
	need(latest)
	s.eachCall(func(file private.File[survey], call *survey) {
		if time.Since(call.Time) > longestCommand {
			_ = os.Remove(file.Path())
		} else {
			need(call)
		}
	})
	copies, _ := os.ReadDir(s.copyPath(""))
	for _, e := range slices.DeleteFunc(copies, func(e fs.DirEntry) bool { return needed[e.Name()] }) {
		if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > longestCommand {
			_ = os.Remove(s.copyPath(gitops.Hash(e.Name())))
		}
	}
}
