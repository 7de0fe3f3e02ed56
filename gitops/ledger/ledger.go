// Package ledger keeps the record of every proposal, on a branch of its own.
//
// Each event is one commit, with a subject for people and trailers for programs. The tree holds:
//
//	index.json                    the format, the counters and the open proposals
//	proposals/00/00/07.json, .diff  the record and the patch of proposal 7
//	links/KIND/ab/cd/ef...        the number of the proposal that a hash belongs to
//	ab/cd/ef...                   a git note on each applied commit
//
// Files are spread over subfolders, so that the cost of an event does not grow with history. The ledger is not a
// security boundary: whoever can write the repository can rewrite it.
package ledger

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"

	"assent/gitops"
	"assent/texts"
)

// Branch is the git branch that holds the ledger.
const Branch = "assent/ledger"

const (
	format    = 1 // the version of the tree's layout and of the files in it
	indexPath = "index.json"
)

// ErrNotFound reports a proposal that the ledger does not have.
var ErrNotFound = errors.New("no such proposal")

type index struct {
	Format    int         `json:"format"`
	Name      string      `json:"name,omitempty"` // random; it differs between clones
	Root      gitops.Hash `json:"root"`
	Proposals int         `json:"proposals"`
	Events    int         `json:"events"`
	Open      []int       `json:"open"`
	Lost      [][2]int    `json:"lost,omitempty"` // ranges of numbers whose records were lost
}

// A Ledger is the ledger at one commit. A write adds commits to its batch and advances [Ledger.Tip]. The caller then
// moves [Branch] there.
type Ledger struct {
	Prefix string // the [Summary.Prefix] of each record
	Home   string // the [Summary.Home] of each record: its home's folder, as one word for a shell

	batch   *gitops.Batch
	files   *gitops.Snapshot
	index   index
	staged  []gitops.Change // goes into the next event's commit
	decided []*Record       // the private proposals that the new commits close
}

// At opens the ledger at a commit.
func At(batch *gitops.Batch, tip gitops.Hash) (*Ledger, error) {
	files, err := batch.Snapshot(tip)
	if err != nil {
		return nil, err
	}
	l := &Ledger{batch: batch, files: files}
	if err := l.readJSON(indexPath, &l.index); err != nil {
		return nil, err
	}
	if l.index.Format != format {
		return nil, fmt.Errorf("the ledger is in format %d and this assent reads format %d; upgrade assent",
			l.index.Format, format)
	}
	return l, nil
}

// Create starts a ledger for a main branch whose tip is root. Numbering continues after lastID and lastEvent, which are
// 0 unless an earlier ledger was lost.
func Create(batch *gitops.Batch, root gitops.Hash, now time.Time, lastID, lastEvent int) (*Ledger, error) {
	l := &Ledger{batch: batch, files: &gitops.Snapshot{}}
	l.index = index{Format: format, Root: root, Events: lastEvent, Open: []int{}}
	l.SkipTo(lastID)
	if err := l.stageJSON(indexPath, l.index); err != nil {
		return nil, err
	}
	return l, l.commit("Start the ledger\n\nProposal: 0\nEvent: created\nActor: assent\n", now)
}

// Tip returns the ledger's latest commit.
func (l *Ledger) Tip() gitops.Hash { return l.files.Commit }

// Root returns the commit that main was at when the ledger began.
func (l *Ledger) Root() gitops.Hash { return l.index.Root }

// Name returns the ledger's name. If it has none yet, it gets a random one, which the next event stores.
func (l *Ledger) Name() string {
	if l.index.Name == "" {
		l.index.Name = strings.ToLower(rand.Text()[:10])
	}
	return l.index.Name
}

// LastID returns the number of the latest proposal.
func (l *Ledger) LastID() int { return l.index.Proposals }

// SkipTo marks the unused proposal numbers up to id as lost, so that none is reused. The next event stores that.
func (l *Ledger) SkipTo(id int) {
	if id > l.index.Proposals {
		l.index.Lost = append(l.index.Lost, [2]int{l.index.Proposals + 1, id})
		l.index.Proposals = id
	}
}

// IDs returns the numbers of all the proposals that have a record, oldest first.
func (l *Ledger) IDs() (ids []int) {
	for id := 1; id <= l.index.Proposals; id++ {
		if !l.isLost(id) {
			ids = append(ids, id)
		}
	}
	return ids
}

func (l *Ledger) isLost(id int) bool {
	return slices.ContainsFunc(l.index.Lost, func(run [2]int) bool { return run[0] <= id && id <= run[1] })
}

// LastEvent returns the ID of the latest event.
func (l *Ledger) LastEvent() int { return l.index.Events }

// Open returns the numbers of the open proposals, oldest first.
func (l *Ledger) Open() []int { return slices.Clone(l.index.Open) }

// Record returns the record of a proposal, or an error that wraps [ErrNotFound].
func (l *Ledger) Record(id int) (*Record, error) {
	if id < 1 || id > l.index.Proposals {
		return nil, fmt.Errorf("%w: %d", ErrNotFound, id)
	}
	if l.isLost(id) {
		return nil, fmt.Errorf("%w: the record of %d was lost when %s was deleted or set back", ErrNotFound, id, Branch)
	}
	r := &Record{}
	err := l.readJSON(recordPath(id)+".json", r)
	if err == nil && r.Private {
		r = l.readPrivate(r)
	}
	r.migrate()
	r.Prefix, r.Home = l.Prefix, l.Home
	if r.RevertedBy > id { // its revert may have been reverted in turn
		if revert, _ := l.Record(r.RevertedBy); revert != nil && revert.RevertedBy != 0 {
			r.RevertedBy, r.RestoredBy = 0, revert.RevertedBy
		}
	}
	return r, err
}

// Patch returns a proposal's diff as it was last judged. It is empty if the pre-check kept the content out of git, or
// if the proposal was private and has been denied.
func (l *Ledger) Patch(id int) (string, error) {
	f, err := l.files.File(recordPath(id) + ".diff")
	if err == nil && !f.Exists() {
		if r, _ := l.Record(id); r != nil {
			return r.patch, nil
		}
	}
	return string(f.Data), err
}

// SetPatch sets a proposal's diff, which is stored with the proposal's next event.
func (l *Ledger) SetPatch(r *Record, patch string) {
	if r.Private {
		r.patch = patch
	} else {
		l.stage(recordPath(r.ID)+".diff", []byte(patch))
	}
}

// A LinkKind names an index from hashes to proposals.
type LinkKind string

// The kinds of link.
const (
	ByVeto   LinkKind = "vetoes"  // from the hash of a change that the critic vetoed
	BySource LinkKind = "sources" // from the tip of the branch that a proposal was adopted from
	ByMove   LinkKind = "moves"   // from a hash of the ledger and the number that a proposal had in a project
)

// Link adds an entry from a hex hash to a proposal. The next event stores it.
func (l *Ledger) Link(kind LinkKind, hash string, id int) {
	l.stage("links/"+string(kind)+"/"+fanOut(hash), []byte(strconv.Itoa(id)+"\n"))
}

// Linked returns the proposal that [Ledger.Link] has linked a hash to, or nil.
func (l *Ledger) Linked(kind LinkKind, hash string) (*Record, error) {
	f, err := l.files.File("links/" + string(kind) + "/" + fanOut(hash))
	if err != nil || !f.Exists() {
		return nil, err
	}
	id, err := strconv.Atoi(strings.TrimSpace(string(f.Data)))
	if err != nil {
		return nil, fmt.Errorf("the ledger's link for %s is damaged: %w", hash, err)
	}
	return l.Record(id)
}

// AppliedBy returns the proposal that a commit put on main, or nil. If it put several there, it returns the first.
func (l *Ledger) AppliedBy(commit gitops.Hash) (*Record, error) {
	note, err := l.files.File(fanOut(string(commit)))
	if err != nil || !note.Exists() {
		return nil, err
	}
	var id int
	if _, err := fmt.Sscanf(string(note.Data), "Proposal: %d", &id); err != nil {
		return nil, fmt.Errorf("the ledger's note on %s is damaged: %w", commit.Short(), err)
	}
	return l.Record(id)
}

// Append stores r and adds one commit for each event. If r is being applied, its commit on main gets a git note.
func (l *Ledger) Append(r *Record, now time.Time, events ...Event) error {
	for i := range events {
		l.index.Events++
		e := &events[i]
		e.ID, e.Proposal, e.Time = l.index.Events, r.ID, now.UTC().Truncate(time.Second)
		e.Reason = texts.Clean(e.Reason)
	}
	r.Events = append(r.Events, events...)

	l.index.Proposals = max(l.index.Proposals, r.ID)
	at, listed := slices.BinarySearch(l.index.Open, r.ID)
	if open := r.State.IsOpen(); open && !listed {
		l.index.Open = slices.Insert(l.index.Open, at, r.ID)
	} else if !open && listed {
		l.index.Open = slices.Delete(l.index.Open, at, at+1)
	}
	if slices.ContainsFunc(events, func(e Event) bool { return e.Kind == EventApplied }) {
		if err := l.stageNote(r); err != nil {
			return err
		}
	}
	public, err := l.publicRecord(r)
	if err != nil {
		return err
	}
	if err := errors.Join(l.stageJSON(recordPath(r.ID)+".json", public), l.stageJSON(indexPath, l.index)); err != nil {
		return err
	}
	for _, e := range public.Events[len(r.Events)-len(events):] {
		if err := l.commit(e.message(public.Title), now); err != nil {
			return err
		}
	}
	return nil
}

// stageNote adds r to the git note on its commit. It keeps an earlier note, as one squash can apply several proposals.
func (l *Ledger) stageNote(r *Record) error {
	path := fanOut(string(r.Commit))
	earlier, err := l.files.File(path)
	note := r.note()
	if earlier.Exists() {
		note = string(earlier.Data) + "\n" + note
	}
	l.stage(path, []byte(note))
	return err
}

func (l *Ledger) commit(message string, now time.Time) error {
	tip, err := l.batch.NewCommit(l.Tip(), l.staged, message, now)
	if err != nil {
		return err
	}
	l.staged = nil
	l.files, err = l.batch.Snapshot(tip)
	return err
}

func (l *Ledger) stage(path string, data []byte) {
	l.staged = slices.DeleteFunc(l.staged, func(c gitops.Change) bool { return c.Path == path })
	l.staged = append(l.staged, gitops.Change{Path: path, New: gitops.NewFile(data, 0)})
}

func (l *Ledger) stageJSON(path string, value any) error {
	var data bytes.Buffer
	err := texts.WriteJSON(&data, value, " ")
	l.stage(path, data.Bytes())
	return err
}

func (l *Ledger) readJSON(path string, value any) error {
	data, err := fs.ReadFile(l.files, path)
	if err == nil {
		err = json.Unmarshal(data, value)
	}
	if err != nil {
		return fmt.Errorf("the ledger's %s is damaged; git reflog %s lists earlier versions: %w", path, Branch, err)
	}
	return nil
}

func recordPath(id int) string {
	return fmt.Sprintf("proposals/%02d/%02d/%02d", id/10000, id/100%100, id%100)
}

func fanOut(hash string) string { return hash[:2] + "/" + hash[2:4] + "/" + hash[4:] }
