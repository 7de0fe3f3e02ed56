package places

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"assent/configs"
	"assent/configs/agents"
	"assent/gitops"
)

const (
	// MaxBytes is the size of the largest file that is read and copied.
	MaxBytes = 16 << 20
	// maxEntries limits how many entries of folders one search of a place reads.
	maxEntries = 200_000
)

// Rules returns the rules that say which of the place's files steer an agent, as its files now are.
func (p *Place) Rules() *configs.Config {
	if p.rules == nil {
		p.rules = p.RulesOf(p.registry.home())
	}
	return p.rules
}

// RulesOf is [Place.Rules] under the given settings of the guard's home.
func (p *Place) RulesOf(home *configs.Config) *configs.Config {
	dirs := []string{configs.EscapeGlob(filepath.ToSlash(p.Dir)), configs.EscapeGlob(filepath.ToSlash(p.Repository()))}
	for _, dir := range []string{p.Dir, p.Repository()} {
		if below := gitops.Folder(p.registry.user).Inside(dir); below != "" {
			dirs = append(dirs, configs.EscapeGlob(filepath.ToSlash(filepath.Join("~", below))))
		}
	}
	return home.ForPlace(configs.Place{
		FS: &files{dirFS: os.DirFS(p.Dir).(dirFS)}, Guards: p.Kind, Dirs: dirs, LoadedAs: p.loadedAs(),
	})
}

// Steers reports whether a file of the place steers an agent. While the place's assent.yaml does not parse, so does
// every file that it may have named.
func (p *Place) Steers(name string) bool {
	if name == "" || filepath.Base(name) == gitops.DraftName {
		return false
	} else if rules := p.Rules(); p.IsBroad() {
		return rules.IsInstruction(name)
	} else if rules.Steers(name) || !rules.Settings.Unread {
		return rules.Steers(name)
	}
	state, _ := p.stateFile().Read()
	return state.Files[name].Hash != ""
}

type dirFS interface {
	fs.StatFS
	fs.ReadDirFS
	fs.ReadLinkFS
}

// files is a place's files, made safe to search: it opens no pipe and no huge file, and a link to a huge tree cannot
// keep a search going for long.
type files struct {
	dirFS
	entries int
}

func (f *files) Open(name string) (fs.File, error) {
	info, err := f.Stat(name)
	if err != nil {
		return nil, err
	} else if !info.IsDir() && (!info.Mode().IsRegular() || info.Size() > MaxBytes) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("this is not an ordinary file under 16 MiB")}
	}
	return f.dirFS.Open(name)
}

func (f *files) ReadDir(name string) ([]fs.DirEntry, error) {
	if f.entries > maxEntries {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: errors.New("there are too many files")}
	}
	entries, err := f.dirFS.ReadDir(name)
	f.entries += len(entries)
	return entries, err
}

// Read returns a file of the place as the guard compares it. Of an agent's file of state, that is only the settings
// that give power. A file over [MaxBytes] is [Unread].
func (p *Place) Read(name string) (gitops.File, error) {
	info, err := os.Lstat(filepath.Join(p.Dir, name))
	if err == nil && info.Size() > MaxBytes && !agents.IsStateWithPowers(name) {
		return Unread(fmt.Sprintf("%d bytes, written at %v", info.Size(), info.ModTime())), nil
	}
	f, err := p.Folder.Read(name)
	if err != nil {
		return f, err
	}
	return AsCompared(name, f)
}

// AsCompared returns a whole file as [Place.Read] would.
func AsCompared(name string, whole gitops.File) (gitops.File, error) {
	if !agents.IsStateWithPowers(name) || !whole.Exists() || !whole.Mode.IsRegular() {
		return whole, nil
	}
	powers, err := agents.PowersIn(whole.Data)
	if err != nil {
		return gitops.File{}, fmt.Errorf("%w: %w", ErrHalfWritten, err)
	}
	return gitops.NewFile(powers, 0), nil
}

// ErrHalfWritten reports an agent's file of state that does not parse, as while the agent writes it.
var ErrHalfWritten = errors.New("it is not whole")

// Unread returns a stand-in for a file whose content the guard does not have.
func Unread(about string) gitops.File { return gitops.NewFile([]byte(about+"\n"), fs.ModeIrregular) }

// IsUnread reports whether f is from [Unread].
func IsUnread(f gitops.File) bool { return f.Mode&fs.ModeIrregular != 0 }

// Replace is [gitops.Folder.Replace] for files as [Place.Read] returns them. It also removes
// the folders that it empties.
func (p *Place) Replace(c gitops.Change) (bool, error) {
	if IsUnread(c.Old) || IsUnread(c.New) {
		return false, fmt.Errorf("assent has no copy of one version of %s, as of any over 16 MiB; edit it by hand",
			c.Path)
	} else if agents.IsStateWithPowers(c.Path) {
		return p.replacePowers(c)
	}
	if state, _ := p.State(); state.Permissions[c.Path] != 0 && c.New.Exists() && c.New.Mode.IsRegular() {
		c.New.Mode = state.Permissions[c.Path]&^0o111 | c.New.Mode&0o100
	}
	done, err := p.Folder.Replace(c)
	for dir := filepath.Dir(c.Path); done && !c.New.Exists() && dir != "."; dir = filepath.Dir(dir) {
		if agents.IsFolder(filepath.Base(dir)) || os.Remove(filepath.Join(p.Dir, dir)) != nil {
			break
		}
	}
	return done, err
}

func (p *Place) replacePowers(c gitops.Change) (bool, error) {
	whole, err := p.Folder.Read(c.Path)
	if err != nil {
		return false, err
	} else if now, err := AsCompared(c.Path, whole); err != nil || !now.Equal(c.Old) {
		return false, err
	}
	powers := c.New.Data
	if !c.New.Exists() {
		powers = []byte("{}\n")
	}
	data, err := agents.WithPowers(whole.Data, powers)
	if err != nil {
		return false, err
	}
	return p.Folder.Replace(gitops.Change{Path: c.Path, Old: whole, New: gitops.NewFile(data, whole.Mode)})
}

// A Scope says where in a place to look for steering files that are new. Paths are from the top of the place.
type Scope struct {
	Dirs  []string `json:"dirs,omitempty"`  // the folders, besides the top, in which an agent works
	Paths []string `json:"paths,omitempty"` // files and folders that a command names
	// Moves maps each folder that a command moves to its new path.
	Moves map[string]string `json:"moves,omitempty"`
	// IsLinked is set if the place is watched only for the files that links lead to.
	IsLinked bool `json:"linked,omitempty"`
}

// search lists the steering files in a scope that the accepted copy may lack.
func (p *Place) search(scope Scope, state State) (paths []string) {
	rules, tops := p.Rules(), slices.Clone(scope.Paths)
	for top := range p.loadedAs() {
		tops = append(tops, top)
	}
	switch {
	case scope.IsLinked:
	case p.IsBroad():
		tops = append(tops, agents.TopFiles()...)
	default:
		tops = append(tops, rules.TopsFrom(".", state.Reached)...)
		for _, dir := range scope.Dirs {
			tops = append(tops, rules.TopsFrom(dir, rules.ReachedFrom(dir))...)
		}
	}
	for _, top := range SortedSet(tops) {
		if state.Files[top].Hash == "" || !isFile(filepath.Join(p.Dir, top)) {
			paths = append(paths, rules.SteeringUnder(top)...)
		}
	}
	return paths
}

func isFile(name string) bool {
	info, err := os.Lstat(name)
	return err == nil && !info.IsDir()
}

// Reached works out [State.Reached] from the files as they now are.
func (p *Place) Reached() []string {
	if p.rules = nil; p.IsBroad() {
		return nil
	}
	return p.Rules().ReachedFrom(".")
}

// SortedSet returns the paths in order, each once.
func SortedSet(paths []string) []string { return slices.Compact(slices.Sorted(slices.Values(paths))) }
