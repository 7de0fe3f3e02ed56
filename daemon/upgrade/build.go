package upgrade

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"

	"assent/daemon/home"
	"assent/gitops"
	"assent/texts"
)

// built is the commit of a build that assent made of itself, set by the linker. Never rename or move it: released
// daemons pass "-X assent/daemon/upgrade.built" when they build newer source, and their probe rejects a build
// that does not report that commit.
var built string

// Running returns the commit that this binary was built from, or "unknown" where
// the go command did not record it, as under go run.
func Running() string {
	if info, ok := debug.ReadBuildInfo(); ok && built == "" {
		for _, s := range info.Settings {
			if s.Key == "vcs.revision" {
				return s.Value
			}
		}
	}
	return cmp.Or(built, "unknown")
}

// A Build is the folder for one commit's binary, under .git/assent/builds/v1.
// Each part of its state is a separate file, so that none can be half written:
//
//	assent    the binary, once it has passed the probe
//	starting  exists from just before the binary is started until it is ready
//	crash     where the Go runtime reports a crash in its first seconds
//	failed    why the build is skipped; written after the ledger records the failure
//
// All of it can be made again from git.
type Build struct {
	Commit gitops.Hash
	dir    string
}

// ErrDiedAtStart reports that exec of a build failed. [Upgrader.Preferred] skips that build afterwards.
var ErrDiedAtStart = errors.New("the new build cannot be started")

var isCommit = texts.Pattern(`^[0-9a-f]{40}$`)

func buildsFolder(h *home.Home) string { return h.Repo.Private("builds", "v1") }

func (u *Upgrader) build(commit gitops.Hash) *Build {
	return &Build{commit, filepath.Join(buildsFolder(u.Home), string(commit))}
}

// builds lists the home's builds, the latest binary first.
func (u *Upgrader) builds() (all []*Build, err error) {
	folders, err := os.ReadDir(buildsFolder(u.Home))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, folder := range folders {
		if isCommit().MatchString(folder.Name()) {
			all = append(all, u.build(gitops.Hash(folder.Name())))
		}
	}
	slices.SortFunc(all, func(a, b *Build) int { return b.builtAt().Compare(a.builtAt()) })
	return all, nil
}

func (b *Build) file(name string) string { return filepath.Join(b.dir, name) }
func (b *Build) binary() string          { return b.file("assent") }
func (b *Build) isReady() bool           { return !b.builtAt().IsZero() && b.failure() == "" }

func (b *Build) builtAt() time.Time {
	if info, err := os.Stat(b.binary()); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

func (b *Build) failure() string {
	reason, _ := os.ReadFile(b.file("failed"))
	return string(reason)
}

// startFailure says how the build died at its last start. It returns "" if it did not, or is already marked as failed.
func (b *Build) startFailure() string {
	crash, _ := os.ReadFile(b.file("crash"))
	switch _, err := os.Stat(b.file("starting")); {
	case b.failure() != "":
	case len(crash) > 0:
		return fmt.Sprintf("it passed the probe, and then crashed at start:\n%.2000s", crash)
	case err == nil:
		return "it passed the probe, and then ended at start before it was ready; the daemon's log has its last words"
	}
	return ""
}

func (b *Build) markFailed(reason string) error {
	_ = os.Remove(b.binary()) // there is none if compiling or the probe failed
	return errors.Join(os.MkdirAll(b.dir, 0o700), os.WriteFile(b.file("failed"), []byte(reason), 0o600))
}

// crashWindow is how long after [Upgrader.Ready] a crash still counts as a failure to start.
const crashWindow = 10 * time.Second

// Ready records that the running build has started, so that the next daemon uses it again. A crash within
// crashWindow still marks the build as failed, but being killed does not.
func (u *Upgrader) Ready() {
	if built == "" {
		return
	}
	b := u.build(gitops.Hash(built))
	if crash, err := os.Create(b.file("crash")); err == nil { // under the probe, the folder does not exist
		_ = debug.SetCrashOutput(crash, debug.CrashOptions{})
		crash.Close()
		time.AfterFunc(crashWindow, func() { _ = debug.SetCrashOutput(nil, debug.CrashOptions{}) })
	}
	_ = os.Remove(b.file("starting"))
	gitops.SyncDir(b.dir)
}
