package proposals_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"assent/daemon/gate/lifecycle"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

// plan returns what the owner is shown of a batch, and the members that they would say yes to.
func plan(t *testing.T, r *Rig, ids ...int) (diff string, members []proposals.Member, refusals []error) {
	t.Helper()
	diff, outcomes, err := r.Gate.Plan(t.Context(), ids, lifecycle.Approve)
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range outcomes {
		members = append(members, proposals.Member{ID: o.Proposal.ID, Digest: o.Proposal.Digest})
		refusals = append(refusals, o.Refusal)
	}
	return diff, members, refusals
}

func approveAll(t *testing.T, r *Rig, members []proposals.Member) (refusals []error) {
	t.Helper()
	outcomes, err := r.Gate.ApproveAll(t.Context(), members, proposals.Yes{Via: "cli"})
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range outcomes {
		if refusals = append(refusals, o.Refusal); (o.Refusal == nil) != (o.Proposal.State == ledger.Applied) {
			t.Errorf("proposal %d is %s, and its refusal is %v", o.Proposal.ID, o.Proposal.State, o.Refusal)
		}
	}
	return refusals
}

func TestRewordingsOfNeighbouringLinesAllLandWithOneYesAndEachReverts(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(active, sevenLines)
	for i, word := range []string{"one", "two", "three"} {
		r.Propose(ledger.Pending, Replace(active, fmt.Sprint(i+1), word))
	}
	diff, members, _ := plan(t, r, 3, 1, 2)
	Mentions(t, diff, "-1\n-2\n-3\n+one\n+two\n+three\n")
	approveAll(t, r, members)
	if r.Read(active) != "one\ntwo\nthree\n4\n5\n6\n7\n" || len(r.Model.CriticRequests()) != 3 {
		t.Errorf("got %q after %d calls of the critic", r.Read(active), len(r.Model.CriticRequests()))
	}
	if order := r.Git("log", "-3", "--format=%(trailers:key=Proposal,valueonly,separator=)"); order != "2\n1\n3" {
		t.Errorf("the newest commits are those of %q", order)
	}
	revert, err := r.Gate.Revert(t.Context(), 2, proposals.Yes{Via: "cli"})
	if err != nil || r.Read(active) != "one\n2\nthree\n4\n5\n6\n7\n" {
		t.Fatalf("got %q, %v", r.Read(active), err)
	}
	again, err := r.Gate.Revert(t.Context(), revert.ID, proposals.Yes{Via: "cli"})
	if err != nil || r.Expect(2, ledger.Applied).RestoredBy != again.ID {
		t.Errorf("the revert of its revert is not on record: %v", err)
	}
	r.ExpectSound()
}

func TestRulesForOnePlaceLandInTheOrderApprovedAndSettingsMergeByKey(t *testing.T) {
	t.Parallel()
	r := New(t, "agent: {max_steps: 5}")
	r.Commit(active, sevenLines)
	r.Propose(ledger.Pending, Replace(active, "3\n", "3\nfirst\n"))
	r.Propose(ledger.Pending, Replace(active, "3\n", "3\nsecond\n"))
	r.Propose(ledger.Pending, Replace("assent.yaml", "  name: scripted\n", "  name: scripted\n  temperature: 0.5\n"))
	r.Propose(ledger.Pending, Replace("assent.yaml", "  name: scripted\n", "  name: scripted\n  max_tokens: 900\n"))
	for _, id := range []int{2, 1, 3} {
		r.Approve(r.Expect(id, ledger.Pending))
	}
	r.Git("merge", "--ff-only", r.Expect(4, ledger.Pending).Branch)
	r.Expect(4, ledger.Applied)
	Mentions(t, r.Read(active), "3\nsecond\nfirst\n4")
	Mentions(t, r.Read("assent.yaml"), "  name: scripted\n  temperature: 0.5\n  max_tokens: 900\nagent: {max_steps: 5}")
}

func TestSourceKeepsGitsRules(t *testing.T) {
	t.Parallel()
	r := New(t, "source.enabled: true")
	r.Commit("a.txt", sevenLines)
	r.Propose(ledger.Pending, Replace("a.txt", "1", "one"))
	r.Land(Replace("a.txt", "2", "two"))
	r.Expect(1, ledger.Conflicted)
}

func TestABatchLeavesOutWhatClashesOrRepeatsAndSaysSoBeforehand(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(notes, sevenLines)
	for _, edit := range [][2]string{{"1", "one"}, {"1", "uno"}, {"1", "one"}, {"2", "two"}} {
		r.Propose(ledger.Pending, Replace(notes, edit[0], edit[1]))
	}
	_, members, planned := plan(t, r, 1, 2, 3, 4)
	Mentions(t, planned[1], "proposal 2 is left out", "the same lines of "+notes)
	Mentions(t, planned[2], "proposal 3 is left out", "the same change")
	if got := approveAll(t, r, members); fmt.Sprint(got) != fmt.Sprint(planned) {
		t.Errorf("it was to refuse %v, and refused %v", planned, got)
	}
	r.Expect(2, ledger.Conflicted)
	r.Expect(3, ledger.Superseded)
	r.Expect(4, ledger.Applied)
}

func TestAYesForABatchDoesNotOutliveAnyOtherMoveOfMain(t *testing.T) {
	t.Parallel()
	for name, move := range map[string]func(*Rig){
		"a commit by hand": func(r *Rig) { r.Commit(notes, strings.Replace(sevenLines, "7", "seven", 1)) },
		"another proposal": func(r *Rig) { r.Land(Replace(notes, "7", "seven")) },
		"a commit that claims to be a member": func(r *Rig) {
			r.Write(notes, strings.Replace(sevenLines, "7", "seven", 1))
			r.Git("commit", "-am", "Mine\n\nProposal: 1")
		},
	} {
		r := New(t)
		r.Commit(notes, sevenLines)
		r.Propose(ledger.Pending, Replace(notes, "1", "one"))
		r.Propose(ledger.Pending, Replace(notes, "2", "two"))
		_, members, _ := plan(t, r, 1, 2)
		move(r)
		for _, err := range approveAll(t, r, members) {
			Mentions(t, fmt.Sprint(name, ": ", err), "does not have the digest")
		}
	}
}

func TestABatchStopsAPairThatIsHarmfulOnlyTogether(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit("playbooks/other.md", "Be brief.\n")
	r.Propose(ledger.Pending, proposals.FileEdit{Path: "playbooks/other.md", Delete: true})
	r.Propose(ledger.Pending, Append("assent.yaml", "playbook: other"))
	_, members, planned := plan(t, r, 1, 2)
	Mentions(t, planned[1], "together with the earlier ones")
	Mentions(t, approveAll(t, r, members)[1], "together with the earlier ones")
	r.Expect(2, ledger.Vetoed)
}

func TestABatchOfSourceIsVerifiedTogether(t *testing.T) {
	t.Parallel()
	r := project(t)
	for _, file := range [][2]string{{"src/b", "two\n"}, {"src/c", "two\n"}, {"src/d", "three\n"}} {
		r.Propose(ledger.Pending, Write(file[0], file[1]))
	}
	_, members, _ := plan(t, r, 1, 2, 3)
	Mentions(t, approveAll(t, r, members), "two is declared twice")
	r.Expect(2, ledger.Vetoed)
	r.Expect(3, ledger.Applied)
	r.ExpectSound()
}

// Promise 2, held against a model: a file of numbered places, each with one line. Whatever the
// order, main gains just the lines that got a yes, and a batch lands just as it was shown.
func TestWhatWasApprovedIsWhatLandsInRandomBatchesOrdersAndReverts(t *testing.T) {
	t.Parallel()
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			g := &game{Rig: New(t), t: t, random: rand.New(rand.NewPCG(seed, 14)), edits: map[int]rewording{}}
			for i := range 10 {
				g.lines = append(g.lines, fmt.Sprintf("- Rule %d, as at first.\n", i))
			}
			g.Commit(active, strings.Join(g.lines, ""))
			for step := range 5 {
				for range 2 + g.random.IntN(4) {
					g.propose()
				}
				g.approveSome(step)
				g.revertOne()
				if got, want := g.Git("show", "main:"+active)+"\n", strings.Join(g.lines, ""); got != want {
					t.Fatalf("after step %d main has\n%s\nwant\n%s", step, got, want)
				}
			}
			if g.ExpectSound(); len(g.applied) == 0 || len(g.Model.CriticRequests()) < len(g.edits) {
				t.Error("the game did nothing")
			}
		})
	}
}

type rewording struct {
	at       int
	from, to string
}

type game struct {
	*Rig
	t       *testing.T
	random  *rand.Rand
	lines   []string // what main should have
	edits   map[int]rewording
	waiting []int
	applied []int
}

func (g *game) propose() {
	e := rewording{at: g.random.IntN(len(g.lines))}
	e.from, e.to = g.lines[e.at], fmt.Sprintf("- Rule %d, version %d.\n", e.at, len(g.edits))
	id := g.Propose(ledger.Pending, Replace(active, e.from, e.to)).ID
	g.edits[id], g.waiting = e, append(g.waiting, id)
}

func (g *game) approveSome(step int) {
	g.random.Shuffle(len(g.waiting), func(i, j int) { g.waiting[i], g.waiting[j] = g.waiting[j], g.waiting[i] })
	ids := slices.Clone(g.waiting[:1+g.random.IntN(len(g.waiting))])
	shown, members, planned := plan(g.t, g.Rig, ids...)
	isStale := g.random.IntN(4) == 0
	if isStale {
		g.lines[0] = fmt.Sprintf("- Rule 0, by hand in step %d.\n", step)
		g.Commit(active, strings.Join(g.lines, ""))
	}
	before := g.Tip("main")
	for i, refusal := range approveAll(g.t, g.Rig, members) {
		e := g.edits[ids[i]]
		fits := g.lines[e.at] == e.from
		if (refusal == nil) != (fits && !isStale) || !isStale && fits != (planned[i] == nil) {
			g.t.Fatalf("proposal %d fits: %t, is stale: %t; planned: %v, got: %v",
				ids[i], fits, isStale, planned[i], refusal)
		} else if refusal == nil {
			g.lines[e.at], g.applied = e.to, append(g.applied, ids[i])
			g.waiting = slices.DeleteFunc(g.waiting, func(id int) bool { return id == ids[i] })
		}
	}
	if landed := g.Git("diff", before, "main"); !isStale && !slices.Equal(signed(landed), signed(shown)) {
		g.t.Fatalf("the owner was shown\n%s\nand this landed:\n%s", shown, landed)
	}
}

func (g *game) revertOne() {
	if len(g.applied) == 0 {
		return
	}
	id := g.applied[g.random.IntN(len(g.applied))]
	e := g.edits[id]
	if _, err := g.Gate.Revert(g.t.Context(), id, proposals.Yes{Via: "cli"}); (err == nil) != (g.lines[e.at] == e.to) {
		g.t.Fatalf("the revert of %+v in %q: %v", e, g.lines, err)
	} else if err == nil {
		g.lines[e.at] = e.from
	}
}

// signed returns the rules that a diff removes and adds, sorted.
func signed(diff string) []string {
	return slices.Sorted(slices.Values(slices.DeleteFunc(strings.Split(diff, "\n"), func(line string) bool {
		return !strings.HasPrefix(line, "+- ") && !strings.HasPrefix(line, "-- ")
	})))
}
