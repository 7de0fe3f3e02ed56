package guard

import (
	"cmp"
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
	"assent/texts"
)

// A Status lists everything in a work tree that may need the owner's attention.
type Status struct {
	Branch      string                `json:"branch"` // the branch that is checked out
	Waiting     []*proposals.Proposal `json:"waiting"`
	Uncommitted []string              `json:"uncommitted"`
	Unapproved  []Commit              `json:"unapproved"`
	Kept        []string              `json:"kept"`
	Agents      []AgentStatus         `json:"agents"`

	NeedsSignature bool `json:"needs_signature,omitempty"` // main lists approvers
}

// A Commit is a commit that changed steering files without an approved proposal.
type Commit struct {
	Commit  gitops.Hash `json:"commit"`
	Subject string      `json:"subject"`
	Author  string      `json:"author"`
	Agent   string      `json:"agent,omitempty"` // the agent whose command made the commit, if known
	Files   []string    `json:"files"`
}

// An AgentStatus says whether the guard is in force for one agent.
type AgentStatus struct {
	Name     string    `json:"name"`
	Title    string    `json:"title"`
	InForce  bool      `json:"in_force"`
	Steps    []string  `json:"steps"` // what the owner must do before the agent is guarded
	Untried  bool      `json:"untried,omitempty"`
	LastCall time.Time `json:"last_call,omitzero"`
}

// Fault returns a sentence that says what the owner must do before the agent is guarded.
func (a AgentStatus) Fault() string {
	return a.Title + " is not guarded until you " + strings.Join(a.Steps, "; and ") + "."
}

// StatusOf returns the status of the work tree in which the gate's home was opened.
func StatusOf(ctx context.Context, gate *proposals.Service) (*Status, error) {
	t, err := lockHome(ctx, gate)
	if err != nil {
		return nil, err
	}
	t.close() // the rest only reads, so it needs no lock
	s := &Status{Branch: t.branch, Kept: []string{}, NeedsSignature: len(t.rules.Settings.Approvers) > 0}
	waiting, waitingErr := audit.New(gate).List(ctx, audit.Query{States: audit.OpenStates})
	edited, editedErr := uncommittedSteering(ctx, t.Home.Repo, t.rules)
	unapproved, err := t.unapproved(ctx)
	if err := cmp.Or(waitingErr, editedErr, err); err != nil {
		return nil, err
	}
	s.Waiting, s.Uncommitted, s.Unapproved = waiting, append([]string{}, edited...), unapproved
	_ = filepath.WalkDir(keptDir(t.Place), func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			s.Kept = append(s.Kept, name)
		}
		return nil
	})
	s.Agents, err = Agents(ctx, t.Dir)
	if fault := Check(ctx, gate); fault != nil {
		for i := range s.Agents {
			s.Agents[i].InForce, s.Agents[i].Steps = false, append(s.Agents[i].Steps, "mend this: "+fault.Error())
		}
	}
	return s, err
}

// maxUnapproved is the most unapproved commits that a [Status] lists.
const maxUnapproved = 50

// unapproved returns the newest commits that changed a steering file without approval, and whose change is
// still in HEAD. It goes back no further than the start of the ledger.
func (t *lockedTree) unapproved(ctx context.Context) ([]Commit, error) {
	v, err := t.Gate.View(ctx)
	if err != nil {
		return nil, err
	}
	head, err := v.Repo.Snapshot(t.Resolve(ctx, "HEAD"))
	if err != nil {
		return nil, err
	}
	commits, err := v.Repo.CommitsChanging(ctx, v.Ledger.Root(), head.Commit, t.rules.Steers)
	if err != nil {
		return nil, err
	}
	hasApproval, err := t.approvalTest(ctx, v, head.Commit, commits)
	if err != nil {
		return nil, err
	}
	list := []Commit{}
	for _, c := range slices.DeleteFunc(slices.Clone(commits), hasApproval) {
		changes, err := t.steeringChanges(ctx, c)
		if err != nil || len(list) == maxUnapproved {
			return list, err
		}
		if undoing, conflict, _ := change.Undo(ctx, v.Repo, changes, head); len(undoing) > 0 || conflict != "" {
			agent, _ := os.ReadFile(commitMarkPath(t.Place, c.Hash))
			list = append(list, Commit{
				c.Hash, t.Home.Mask(c.Subject()), c.Author.String(), string(agent), gitops.Paths(changes),
			})
		}
	}
	return list, nil
}

// approvalTest returns a function that reports whether one of the commits was approved, or was undone by
// [CaptureCommit]. If the home lists approvers, only a signature counts.
func (t *lockedTree) approvalTest(
	ctx context.Context, v *proposals.View, head gitops.Hash, commits []gitops.Commit,
) (func(gitops.Commit) bool, error) {
	var signed *proof.Result
	var err error
	if v.NeedsSignature() {
		signed, err = proof.History(ctx, v.Repo, head, t.Home.Guards)
		if errors.Is(err, gitops.ErrShallow) {
			signed, err = nil, nil
		}
	}
	return func(c gitops.Commit) bool {
		takesItBack := func(later gitops.Commit) bool {
			return later.Author == gitops.Assent && strings.HasPrefix(later.Message, undoMessage(c.Hash))
		}
		if signed == nil && len(c.Parents) > 1 { // a merge passes, unless a hook saw it edit a file
			_, unmarked := os.Stat(commitMarkPath(t.Place, c.Hash))
			return unmarked != nil
		} else if signed != nil {
			return !slices.ContainsFunc(signed.Gaps, func(g proof.Gap) bool { return g.Commit == c.Hash })
		}
		return isApproved(v, c) || slices.ContainsFunc(commits, takesItBack)
	}, err
}

// isApproved reports whether c applies an approved proposal, also after a rebase or a squash, or a teammate's
// proposal, or is a commit that assent made for the owner. Unlike `assent verify`, it trusts the commit's message.
func isApproved(v *proposals.View, c gitops.Commit) bool {
	id := v.Ledger.Claim(c)
	if r, _ := v.Ledger.AppliedBy(c.Hash); r != nil || v.Ledger.IsForeign(c) || c.Author == gitops.Assent && id == 0 {
		return true
	}
	r, _ := v.Ledger.Record(id)
	return r != nil && r.State == ledger.Applied && strings.Contains(c.Message, r.Message())
}

// Agents returns the status of each agent whose hook was installed in the work tree that contains dir.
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
			continue // a newer version of assent installed it
		}
		s := AgentStatus{Name: name, Title: a.Title(), Untried: a.Untried, Steps: []string{}}
		if _, err := exec.LookPath("assent"); err != nil {
			s.Steps = append(s.Steps, "put assent on your PATH, where the hook looks for it")
		}
		files := hooksOf(a, place, in.Guards)
		for _, h := range files {
			data, _ := readHookFile(h) // an unreadable file lacks the hook
			if !h.IsIn(texts.Plain(data)) && (!h.IsLocal || place.Dir == place.First()) {
				s.Steps = append(s.Steps, "run `assent guard install "+name+"`, since "+h.File+" lacks the hook")
			}
		}
		if info, err := os.Stat(calledPath(place, a)); err == nil {
			s.LastCall = info.ModTime().UTC().Truncate(time.Second)
		}
		s.Steps = append(s.Steps, files[0].SetupSteps(ctx, place.Dir)...)
		s.InForce = len(s.Steps) == 0
		all = append(all, s)
	}
	return all, nil
}
