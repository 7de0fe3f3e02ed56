package proposals_test

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"assent/daemon/gate/audit"
	"assent/daemon/gate/proposals"
	"assent/gitops"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

var seeds = flag.Uint64("seeds", 3, "how many random histories to hold to the promises")

// A world is a home beside what must be true of it, whatever is done.
type world struct {
	*Rig
	random *rand.Rand
	step   int
	main   string                // where the owner's own acts have left main
	shown  []*proposals.Proposal // each proposal as the owner last saw it
	dirty  map[string]string     // the owner's uncommitted work
	asked  int                   // how many of the critic's requests have been checked
}

func TestRandomHistoriesKeepThePromises(t *testing.T) {
	t.Parallel()
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			w := &world{Rig: New(t), random: rand.New(rand.NewPCG(seed, 0)), dirty: map[string]string{}}
			w.main = w.Commit(notes, sevenLines)
			acts := []func(){
				w.propose, w.propose, w.propose, w.propose, w.approve, w.approve, w.approve, w.look,
				w.deny, w.mergeByHand, w.revert, w.editByHand, w.commitByHand, w.breakSettings, w.restart,
			}
			for w.step = range 70 {
				charterBefore := w.inForce()
				pick(w, acts)()
				w.checkPromises(charterBefore)
			}
			w.ExpectSound()
		})
	}
}

func pick[T any](w *world, from []T) T { return from[w.random.IntN(len(from))] }

func (w *world) tolerate(err error) bool {
	if err != nil && !errors.Is(err, proposals.ErrConflict) && !errors.Is(err, proposals.ErrInvalid) {
		w.T.Fatalf("step %d: %v", w.step, err)
	}
	return err == nil
}

func (w *world) propose() {
	line := fmt.Sprintf("Step %d.\n", w.step)
	replies := []Reply{Verdict(true, "Yes."), Verdict(true, "Yes."), Verdict(false, "No."), Fail(500, "down")}
	w.Model.Critic(pick(w, replies))
	p, err := w.Submit(line, pick(w, []proposals.FileEdit{
		Append(memory, line), Append(active, line), Append(charter, line), Append(notes, line),
		Replace(notes, fmt.Sprintf("\n%d\n", 2+w.random.IntN(5)), "\n"+line),
		Write(fmt.Sprintf("skills/s%d/SKILL.md", w.random.IntN(3)), line),
		Append("assent.yaml", "playbook: "+pick(w, []string{"notes", "s1", "gone"})),
		Append("assent.yaml", "critic.on_error: open"),
		{Path: pick(w, []string{notes, active, "skills/s1/SKILL.md"}), Delete: true},
	}))
	if w.tolerate(err) {
		w.shown = append(w.shown, p)
	}
}

// recent returns one of the latest proposals, which are the likeliest to be open.
func (w *world) recent() *proposals.Proposal {
	for len(w.shown) == 0 {
		w.propose()
	}
	return pick(w, w.shown[max(len(w.shown)-4, 0):])
}

func (w *world) look() {
	for i, p := range w.shown {
		w.shown[i], _ = w.Audit.Get(w.T.Context(), p.ID)
	}
}

// edits returns the lines that a diff adds and removes, without final newlines.
func edits(diff string) []string {
	return slices.DeleteFunc(strings.Split(diff, "\n"), func(l string) bool {
		return !strings.HasPrefix(l, "+") && !strings.HasPrefix(l, "-")
	})
}

func (w *world) approve() {
	p := w.recent()
	_, err := w.TryApprove(p, pick(w, []string{"", "I insist."}))
	if !w.tolerate(err) {
		return
	}
	changes, err := w.Home.Repo.Changes(gitops.Hash(w.main), gitops.Hash(w.Tip("main")))
	if landed := gitops.Patch(changes); err != nil || !slices.Equal(edits(landed), edits(p.Diff)) {
		w.T.Fatalf("step %d: the owner approved\n%s\nand what landed is\n%s", w.step, p.Diff, landed)
	}
	w.main = w.Tip("main")
}

func (w *world) deny() {
	_, err := w.Gate.Deny(w.T.Context(), w.recent().ID, "", "cli")
	w.tolerate(err)
}

func (w *world) revert() {
	if w.tolerate(revert(w.Rig, w.recent().ID)) {
		w.main = w.Tip("main")
	}
}

func (w *world) mergeByHand() {
	_, _ = w.Try("merge", "--ff-only", w.recent().Branch) // git refuses if it is gone, behind, or in the way
	w.main = w.Tip("main")
}

func (w *world) editByHand() {
	path := pick(w, []string{memory, notes, "skills/s2/SKILL.md"})
	w.dirty[path] = fmt.Sprintf("Mine %d.\n", w.step) + w.Read(path)
	w.Write(path, w.dirty[path])
}

func (w *world) commitByHand() {
	for _, path := range slices.Sorted(maps.Keys(w.dirty)) {
		w.main = w.Commit(path, w.dirty[path])
	}
	clear(w.dirty)
}

func (w *world) breakSettings() {
	const fault = "approval.timeout: 60\n"
	text, wasBroken := strings.CutPrefix(w.Read("assent.yaml"), fault)
	if !wasBroken {
		text = fault + text
	}
	w.main = w.Commit("assent.yaml", text)
}

func (w *world) restart() { w.Rig = w.Reopen() }

// inForce returns the charter of a version that loads, which there must always be.
func (w *world) inForce() string {
	v, err := w.Home.Current(w.T.Context())
	if err != nil || v.Usable() != nil || len(v.Config.Problems) > 0 {
		w.T.Fatalf("step %d: nothing is in force: %v", w.step, err)
	}
	return v.Config.Charter
}

func (w *world) checkPromises(charterBefore string) {
	all, err := w.Audit.List(w.T.Context(), audit.Query{})
	if w.tolerate(err); w.Tip("main") != w.main {
		w.T.Fatalf("step %d: main moved without a yes", w.step)
	}
	for path, content := range w.dirty {
		if w.Read(path) != content {
			w.T.Fatalf("step %d: the owner's edit to %s was lost", w.step, path)
		}
	}
	for _, sent := range w.Model.CriticRequests()[w.asked:] {
		if w.asked++; !strings.HasSuffix(sent.System(), charterBefore) {
			w.T.Fatalf("step %d: the critic was not given main's charter", w.step)
		}
	}
	log := w.Git("log", ledger.Branch, "--format=%(trailers:key=Proposal,key=Event,separator=%x20)")
	branches := w.Git("for-each-ref", "--format=%(refname:short) %(parent)", "refs/heads/proposal")
	for _, p := range all {
		event := map[ledger.State]string{ledger.Pending: "passed", ledger.Reviewing: "passed"}[p.State]
		for _, event := range []string{"classified", cmp.Or(event, string(p.State))} {
			if !strings.Contains(log, fmt.Sprintf("Proposal: %d Event: %s", p.ID, event)) {
				w.T.Fatalf("step %d: git log does not say that proposal %d was %s", w.step, p.ID, event)
			}
		}
		if strings.Contains(branches, p.Branch+" ") != p.State.IsOpen() ||
			p.State.IsOpen() && p.State != ledger.Conflicted && !strings.Contains(branches, p.Branch+" "+w.main) {
			w.T.Fatalf("step %d: proposal %d is %s, with the branches\n%s", w.step, p.ID, p.State, branches)
		}
	}
}
