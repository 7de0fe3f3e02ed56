package guard

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"assent/daemon/gate/audit"
	"assent/daemon/gate/change"
	"assent/daemon/gate/proof"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/hooks"
	"assent/gitops"
	"assent/gitops/ledger"
)

// A Status is all that the owner may have to see to.
type Status struct {
	Branch      string                `json:"branch"` // that is checked out
	Waiting     []*proposals.Proposal `json:"waiting"`
	Uncommitted []string              `json:"uncommitted"`
	Unapproved  []Commit              `json:"unapproved"`
	Kept        []string              `json:"kept"`
	Agents      []AgentStatus         `json:"agents"`

	NeedsSignature bool `json:"needs_signature,omitempty"` // main lists approvers
}

// A Commit is one that changed steering files, and was no proposal.
type Commit struct {
	Commit  gitops.Hash `json:"commit"`
	Subject string      `json:"subject"`
	Author  string      `json:"author"`
	Agent   string      `json:"agent,omitempty"` // whose command made it, if a hook saw that
	Files   []string    `json:"files"`
}

// An AgentStatus says whether the guard is in force for one agent.
type AgentStatus struct {
	Name     string    `json:"name"`
	Title    string    `json:"title"`
	InForce  bool      `json:"in_force"`
	Steps    []string  `json:"steps"` // what the owner has to do for it to be
	Untried  bool      `json:"untried,omitempty"`
	LastCall time.Time `json:"last_call,omitzero"`
}

// Fault says what the owner has to do.
func (a AgentStatus) Fault() string {
	return a.Title + " is not guarded until you " + strings.Join(a.Steps, "; and ") + "."
}

// StatusOf looks at the work tree that the home was opened in.
func StatusOf(ctx context.Context, gate *proposals.Service) (*Status, error) {
	d, err := deskOf(ctx, gate)
	if err != nil {
		return nil, err
	}
	d.close() // it only reads
	s := &Status{Branch: d.branch, Kept: []string{}, NeedsSignature: len(d.rules.Settings.Approvers) > 0}
	if s.Waiting, err = audit.New(gate).List(ctx, audit.Query{States: audit.OpenStates}); err != nil {
		return nil, err
	}
	edited, err := d.uncommitted(ctx)
	if s.Uncommitted = append([]string{}, edited...); err != nil {
		return nil, err
	}
	if s.Unapproved, err = d.unapproved(ctx); err != nil {
		return nil, err
	}
	_ = filepath.WalkDir(keptDir(d.Place), func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			s.Kept = append(s.Kept, name)
		}
		return nil
	})
	s.Agents, err = Agents(ctx, d.Dir)
	if fault := Check(ctx, gate); fault != nil {
		for i := range s.Agents {
			s.Agents[i].InForce, s.Agents[i].Steps = false, append(s.Agents[i].Steps, "mend this: "+fault.Error())
		}
	}
	return s, err
}

// mostUnapproved bounds how many such commits are looked at.
const mostUnapproved = 50

// unapproved returns the latest commits since the ledger began whose change to a steering file is still in force.
func (d *desk) unapproved(ctx context.Context) ([]Commit, error) {
	v, err := d.Gate.View(ctx)
	if err != nil {
		return nil, err
	}
	head, err := v.Repo.Snapshot(d.Resolve(ctx, "HEAD"))
	if err != nil {
		return nil, err
	}
	commits, err := v.Repo.CommitsChanging(ctx, v.Ledger.Root(), head.Commit, d.rules.Steers)
	if err != nil {
		return nil, err
	}
	hasYes, err := d.yeses(ctx, v, head.Commit, commits)
	list := []Commit{}
	for _, c := range commits {
		if err != nil || len(list) == mostUnapproved {
			break
		}
		var changes []gitops.Change
		if hasYes(c) {
			continue
		} else if changes, err = d.steeringChanges(ctx, c); err != nil {
			break
		}
		if undoing, conflict, _ := change.Undo(ctx, v.Repo, changes, head); len(undoing) > 0 || conflict != "" {
			agent, _ := os.ReadFile(committerPath(d.Place, c.Hash))
			list = append(list, Commit{
				c.Hash, d.Home.Mask(c.Subject()), c.Author.String(), string(agent), gitops.Paths(changes),
			})
		}
	}
	return list, err
}

// yeses returns whether one of some commits has a yes, or has been taken back to get one. Where there
// are approvers, only a signature counts.
func (d *desk) yeses(
	ctx context.Context, v *proposals.View, head gitops.Hash, commits []gitops.Commit,
) (func(gitops.Commit) bool, error) {
	var signed *proof.Result
	var err error
	if v.NeedsSignature() {
		if signed, err = proof.History(ctx, v.Repo, head, d.Home.Guards); errors.Is(err, gitops.ErrShallow) {
			signed, err = nil, nil
		}
	}
	return func(c gitops.Commit) bool {
		takesItBack := func(later gitops.Commit) bool {
			return later.Author == gitops.Assent && strings.HasPrefix(later.Message, takingBack(c.Hash))
		}
		if signed == nil && len(c.Parents) > 1 { // only a hook can tell that it is more than a merge
			_, unmarked := os.Stat(committerPath(d.Place, c.Hash))
			return unmarked != nil
		} else if signed != nil {
			return !slices.ContainsFunc(signed.Gaps, func(g proof.Gap) bool { return g.Commit == c.Hash })
		}
		return isApproved(v, c) || slices.ContainsFunc(commits, takesItBack)
	}, err
}

// isApproved also knows a proposal's commit after a rebase or a squash, a teammate's, and the commits
// that assent makes for the owner. It takes a commit's word, which verify does not.
func isApproved(v *proposals.View, c gitops.Commit) bool {
	id := v.Ledger.Claim(c)
	if r, _ := v.Ledger.AppliedBy(c.Hash); r != nil || v.Ledger.IsForeign(c) || c.Author == gitops.Assent && id == 0 {
		return true
	}
	r, _ := v.Ledger.Record(id)
	return r != nil && r.State == ledger.Applied && strings.Contains(c.Message, r.Message())
}

// Agents says for each agent that is guarded in a work tree whether that is really in force.
func Agents(ctx context.Context, dir string) ([]AgentStatus, error) {
	place, _ := gitops.Locate(dir)
	in, err := installationFile(place).Read()
	if err != nil {
		return nil, err
	}
	all := []AgentStatus{}
	for _, name := range in.Agents {
		a := hooks.Named(name)
		if a == nil {
			continue // a newer assent's
		}
		s := AgentStatus{Name: name, Title: a.Title(), Untried: a.Untried, Steps: []string{}}
		if _, err := exec.LookPath("assent"); err != nil {
			s.Steps = append(s.Steps, "put assent on your PATH, where the hook looks for it")
		}
		files := hooksOf(a, place, in.Guards)
		for _, h := range files {
			if text, _ := readHookFile(h); !h.IsIn(text.plain()) && (!h.isLocal || place.Dir == place.First()) {
				s.Steps = append(s.Steps, "run `assent guard install "+name+"`, since "+h.File+" lacks the hook")
			}
		}
		if info, err := os.Stat(calledPath(place, a)); err == nil {
			s.LastCall = info.ModTime().UTC().Truncate(time.Second)
		}
		s.Steps = append(s.Steps, files[0].Steps(ctx, place.Dir)...)
		s.InForce = len(s.Steps) == 0
		all = append(all, s)
	}
	return all, nil
}
