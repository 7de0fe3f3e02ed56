package daemontest

import (
	"os"
	"path/filepath"

	"assent/daemon"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard"
	"assent/daemon/guard/hooks"
	"assent/gitops/gittest"
)

// AsGuard returns the rig of a guard's home, installed in a new user's folder. Its Assistant has only its Daemon field
// set.
func (r *Rig) AsGuard() *Rig {
	r.T.Helper()
	user, err := filepath.EvalSymlinks(r.T.TempDir())
	r.must(err)
	g := guard.New(user, daemon.OpenGate)
	defer g.Close()
	setup, err := g.PlanInstall(r.T.Context(), []*hooks.Adapter{hooks.Named("claude")}, "")
	r.must(err)
	r.must(g.Install(r.T.Context(), setup, user))
	guards := *r
	guards.Dir = g.Home()
	return guards.Reopen()
}

// UserFolder returns the home folder of the user whose guard's home this is.
func (r *Rig) UserFolder() string { return filepath.Dir(r.Dir) }

// Project makes a repository in the user's folder. files lists what is committed, as pairs of a path and its content.
func (r *Rig) Project(name string, files ...string) gittest.Repo {
	r.T.Helper()
	project := gittest.Repo{T: r.T, Dir: filepath.Join(r.UserFolder(), name)}
	r.must(os.MkdirAll(project.Dir, 0o777))
	project.Git("init", "-q", "-b", "trunk")
	project.Commit(files...)
	return project
}

// ProposeIn submits an agent's change to the files of a place.
func (r *Rig) ProposeIn(place gittest.Repo, agent, title string, files ...proposals.FileEdit) *proposals.Proposal {
	r.T.Helper()
	edits, err := proposals.Edits(files, "")
	r.must(err)
	p, err := r.Gate.Submit(r.T.Context(),
		proposals.Request{Tool: "test", Actor: agent, Justification: title, Edits: edits, Place: place.Dir})
	r.must(err)
	return p
}

func (r *Rig) must(err error) {
	if r.T.Helper(); err != nil {
		r.T.Fatal(err)
	}
}
