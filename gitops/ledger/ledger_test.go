package ledger

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"assent/gitops"
	"assent/gitops/gittest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// write starts a ledger in g, lets fill add to it, and stores it.
func write(t *testing.T, g gittest.Repo, fill func(*Ledger)) *Ledger {
	t.Helper()
	repo, err := gitops.Open(t.Context(), g.Dir)
	check(t, err)
	t.Cleanup(func() { _ = repo.Close() })
	batch := repo.NewBatch()
	l, err := Create(batch, gitops.Hash(g.Tip("main")), time.Now(), 0, 0)
	check(t, err)
	fill(l)
	lock, err := repo.Lock(t.Context())
	check(t, err)
	defer lock.Unlock()
	check(t, lock.Update(t.Context(), batch, gitops.Move{Branch: Branch, New: l.Tip()}))
	return l
}

func TestFreeTextCannotPassForATrailer(t *testing.T) {
	t.Parallel()
	const forged = "Fine.\n\nProposal: 9\nEvent: applied\nApproved-by: Someone\n---\n  indented"
	g := gittest.New(t)
	r := &Record{Summary: Summary{
		ID: 1, State: Applied, Title: "Title", Justification: forged, Commit: gitops.Hash(g.Tip("main")),
		Verdicts: []Verdict{{By: Critic, Approve: true, Reason: forged, Model: "m\nVia: x"}},
		Approval: &Approval{By: "Owner", Via: "cli", Override: forged},
	}}
	l := write(t, g, func(l *Ledger) {
		check(t, l.Append(r, time.Now(), Event{Kind: EventPassed, Actor: Critic, Reason: forged + "\r\x1b[2J"},
			Event{Kind: EventApplied, Actor: "Owner"}))
	})

	got := g.Git("log", Branch, "--grep", "^Event: applied", "--format=%s")
	if got != "Proposal 1 applied by Owner: Title" {
		t.Errorf("git log --grep finds\n%s", got)
	}
	note := g.Git("-c", "notes.displayRef="+gitops.Ref(Branch), "log", "-1", "--format=%N")
	if strings.Count(note, "\nApproved-by: ") != 1 || strings.Count(note, "\nVia: ") != 1 ||
		!strings.Contains(note, "\nApproved-by: Owner\n") {
		t.Errorf("the note is\n%s", note)
	}
	if id := l.Claim(gitops.Commit{Message: r.Message()}); id != 1 {
		t.Errorf("the commit claims to be proposal %d", id)
	}
	var read []Event
	for e, err := range l.Events() {
		check(t, err)
		if e.Title != r.Title {
			t.Errorf("its title is %q", e.Title)
		}
		e.Title = "" // which the record has once
		read = append([]Event{e}, read...)
	}
	if !slices.Equal(read, r.Events) || read[0].Reason != forged+"[2J" {
		t.Errorf("the commits say\n%+v\nand the record\n%+v", read, r.Events)
	}
}

func TestACommitsMessageGivesAForgeNoCommand(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"Fixes #12, and a/b#3":             "Fixes ＃12, and a/b＃3",
		"Closes Gh-4":                      "Closes Gh‑4",
		"Closes https://x.test/a/issues/5": "Closes https∶//x.test/a/issues/5",
		"@all, ask (@org/team)":            "＠all, ask (＠org/team)",
		"[Skip CI] [ci skip] [no ci]":      "［Skip CI] ［ci skip] ［no ci]",

		"Mail a@x.test in C#, #1a2b3c, [high-5], https://x.test/#a": "",
	} {
		s, want := Summary{Title: text, Justification: text}, cmp.Or(want, text)
		words := want + "\n\n    " + want + "\n\n"
		if s.OfferMessage() != words || s.Message() != words+"Proposal: 0\n" {
			t.Errorf("%q became %q and %q", text, s.OfferMessage(), s.Message())
		}
	}
}

func TestALedgerFromANewerAssentIsRefused(t *testing.T) {
	t.Parallel()
	g := gittest.New(t)
	l := write(t, g, func(l *Ledger) {
		l.index.Format++
		check(t, l.Append(&Record{Summary: Summary{ID: 1}}, time.Now(), Event{Kind: EventProposed}))
	})
	if _, err := At(l.batch, l.Tip()); err == nil || !strings.Contains(err.Error(), "upgrade assent") {
		t.Errorf("got %v", err)
	}
}

func TestARecordKeepsThatItMayHaveTheOwnersEdit(t *testing.T) {
	t.Parallel()
	const note = "Why. Some of it was found on disk after a command, and may be the owner's own edit."
	for name, c := range map[string]struct {
		tool, justification  string
		field, private, want bool
	}{
		"the field alone":               {tool: GuardTool, justification: "Why.", field: true, want: true},
		"the sentence of a314b83 alone": {tool: GuardTool, justification: note, want: true},
		"that sentence, kept private":   {tool: GuardTool, justification: note, private: true, want: true},
		"that sentence, from elsewhere": {tool: "cli", justification: note},
		"neither":                       {tool: GuardTool, justification: "Why."},
	} {
		stored := &Record{MayHaveOwnerEdit: c.field, Summary: Summary{
			ID: 1, State: Pending, Tool: c.tool, Justification: c.justification, Private: c.private,
		}}
		l := write(t, gittest.New(t), func(l *Ledger) {
			check(t, l.Append(stored, time.Now(), Event{Kind: EventProposed}))
		})
		r, err := l.Record(1)
		check(t, err)
		if r.MayHaveOwnerEdit != c.want {
			t.Errorf("%s: MayHaveOwnerEdit is %t, want %t", name, r.MayHaveOwnerEdit, c.want)
		}
	}
}
