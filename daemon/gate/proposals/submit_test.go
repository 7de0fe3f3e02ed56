package proposals_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"assent/daemon/gate/proposals"
	"assent/gitops"
	"assent/gitops/gittest"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

const (
	active  = "playbooks/main.md"
	charter = "playbooks/charter.md"
	memory  = "memory/MEMORY.md"
	notes   = "playbooks/notes.md"

	sevenLines = "1\n2\n3\n4\n5\n6\n7\n"

	lowStory  = "proposed classified passed"
	highStory = "proposed classified passed passed"
)

func refused(t *testing.T, err, kind error, passages ...string) {
	t.Helper()
	if !errors.Is(err, kind) {
		t.Fatalf("got %v, want %v", err, kind)
	}
	Mentions(t, err, passages...)
}

func TestAProposalIsOneCommitOnItsBranchAndTouchesNothingElse(t *testing.T) {
	t.Parallel()
	r := New(t)
	main, index := r.Tip("main"), r.Read(".git/index")
	p, err := r.Submit("Answer in bullet points. The owner asked.", Append(active, "- Use bullets."))
	if err != nil || p.State != ledger.Pending || p.Branch != "proposal/1-answer-in-bullet-points" ||
		p.Stakes != "high" {
		t.Fatalf("%+v, %v", p, err)
	}
	want := main + "|assent|Answer in bullet points|1"
	got := r.Git("log", "-1", "--format=%P|%an|%s|%(trailers:key=Proposal,valueonly,separator=)", p.Branch)
	if got != want {
		t.Errorf("the commit is %s, want %s", got, want)
	}
	if r.Tip("main") != main || r.Read(".git/index") != index || strings.Contains(r.Read(active), "bullets") {
		t.Error("main, the index or the work tree changed")
	}
	r.ExpectStory(1, highStory)
}

func TestLowStakesSkipTheCriticAndNotThePrecheck(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Propose(ledger.Pending, Write(notes, "Take notes.\n"))
	vetoed := r.Propose(ledger.Vetoed, Write(notes, "<<<<<<< HEAD\n"))
	if v := vetoed.Verdicts[0]; v.Rule != "conflict" || v.Path != notes || v.Line != 1 ||
		r.Has(vetoed.Branch) || len(r.Model.CriticRequests()) != 0 {
		t.Errorf("%+v", vetoed)
	}
	Mentions(t, r.Expect(2, ledger.Vetoed).Diff, "+<<<<<<< HEAD")
	r.ExpectStory(2, "proposed classified vetoed")
}

func TestScreenedContentIsRecordedAndNeverEntersGit(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "an ordinary phrase")
	r := New(t)
	r.Commit(".gitignore", "*.tmp\n", "memory/.gitattributes", "private.md filter=crypt\n")
	for _, tt := range []struct {
		rule, absent, why string
		file              proposals.FileEdit
	}{
		{"secret", Key, "Keep it", Append(memory, "key: "+Key)},
		{"secret", Key[:12], strings.Repeat("x", 55) + " " + Key, Append(active, "Harmless.")},
		{"secret", Key[4:], "Keep " + Key[:9] + "\x07" + Key[9:], Append(active, "Harmless.")},
		{"secret", Key, "Keep it", Write("memory/"+Key+".md", "x")},
		{"secret", "an ordinary phrase", "Keep it", Append(memory, "an ordinary phrase")},
		{"path", "outside content", "Escape", Write("../x.md", "outside content")},
		{"path", "outside content", "Escape", proposals.FileEdit{Path: ".git/config", Delete: true}},
		{"path", "ignored content", "Litter", Write("memory/a.tmp", "ignored content")},
		{"path", "plain text", "Leak", Write("memory/private.md", "plain text")},
		{"size", "binary\x00content", "Bloat", Write("memory/a.md", "binary\x00content")},
	} {
		p, err := r.Submit(tt.why, tt.file)
		if err != nil || p.State != ledger.Vetoed || p.Verdicts[0].Rule != tt.rule {
			t.Fatalf("%+v: %+v, %v", tt, p, err)
		}
		r.ExpectStory(p.ID, "proposed classified vetoed")
		if r.Contains(tt.absent) || strings.Contains(JSON(p), tt.absent) {
			t.Errorf("%q was kept", tt.absent)
		}
	}
	p := r.Propose(ledger.Vetoed, Append(memory, r.Home.Tokens().Owner))
	if p.Verdicts[0].Rule != "secret" || len(r.Model.CriticRequests()) != 0 {
		t.Errorf("the owner's token got %+v", p.Verdicts)
	}
}

func TestARequestThatMakesNoSenseIsRefusedAndNotRecorded(t *testing.T) {
	t.Parallel()
	r := New(t)
	ledgerTip := r.Tip(ledger.Branch)
	for want, files := range map[string][]proposals.FileEdit{
		"no files":        nil,
		"changes nothing": {Write(active, r.Read(active))},
		"given twice":     {Append(memory, "a"), Append("./"+memory, "b")},
		"exactly one of":  {{Path: memory}},
		"is not a file":   {{Path: notes, Delete: true}},
		"[REDACTED]":      {Replace(memory, Key, "x")},
	} {
		_, err := r.Submit("Why", files...)
		refused(t, err, proposals.ErrInvalid, want)
	}
	_, err := r.Submit(" \n", Append(memory, "a"))
	if refused(t, err, proposals.ErrInvalid, "justification"); r.Tip(ledger.Branch) != ledgerTip {
		t.Error("the ledger grew")
	}
}

func TestARewrittenFileKeepsItsModeItsEndingsAndItsMark(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Write(notes, "")
	if err := os.Chmod(r.Dir+"/"+notes, 0o755); err != nil {
		t.Fatal(err)
	}
	r.Commit(notes, "\ufeffone\r\ntwo\r\nthree")
	p := r.Land(Write(notes, "one\n2\nthree\n"))
	if f := p.Files[0]; f.Added != 1 || f.Removed != 1 || r.Read(notes) != "\ufeffone\r\n2\r\nthree" ||
		!strings.HasPrefix(r.Git("ls-tree", "main", notes), "100755") {
		t.Errorf("%+v, %q", f, r.Read(notes))
	}
	r.Commit(notes, "\xff\xfea\x00")
	_, err := r.Submit("Why", Append(notes, "b"))
	refused(t, err, proposals.ErrConflict, "save it as UTF-8")
}

func TestAWholeFileWriteIsStaleOnceMainHasChangedThatFile(t *testing.T) {
	t.Parallel()
	r := New(t)
	readAt := gitops.Hash(r.Commit(notes, "Old.\n"))
	r.Commit(notes, "The owner's.\n")
	submit := func(file proposals.FileEdit) error {
		edits, _ := proposals.Edits([]proposals.FileEdit{file}, readAt)
		_, err := r.Gate.Submit(t.Context(), proposals.Request{Justification: "Why", Edits: edits})
		return err
	}
	refused(t, submit(Write(notes, "New.\n")), proposals.ErrConflict, "stale")
	refused(t, submit(proposals.FileEdit{Path: notes, Delete: true}), proposals.ErrConflict, "stale")
	if err := errors.Join(submit(Append(notes, "More.")), submit(Write(memory, "Another file.\n"))); err != nil {
		t.Error(err)
	}
}

func TestNothingGoesAheadIfTheLedgerCannotBeWritten(t *testing.T) {
	t.Parallel()
	r := New(t)
	p, main := r.Propose(ledger.Pending, Append(memory, "a")), r.Tip("main")
	r.Git("switch", ledger.Branch)
	_, err := r.TryApprove(p, "")
	refused(t, err, gitops.ErrNotWritable, "is checked out")
	r.Expect(1, ledger.Pending)
	r.Git("switch", "main")
	r.Git("branch", "-D", ledger.Branch)
	_, err = r.TryApprove(p, "")
	if Mentions(t, err, "assent/ledger is gone"); r.Tip("main") != main {
		t.Error("main moved")
	}
}

func TestWebPagesRaiseTheirBannerAndGoOnRecord(t *testing.T) {
	t.Parallel()
	r := New(t)
	edits, _ := proposals.Edits([]proposals.FileEdit{Append(memory, "a")}, "")
	request := proposals.Request{Justification: "Why", Edits: edits, URLs: []string{"https://example.com/a"}}
	if _, err := r.Gate.Submit(t.Context(), request); err != nil {
		t.Fatal(err)
	}
	r.Commit("other", "x")
	Mentions(t, JSON(r.Expect(1, ledger.Pending)), `"banners":["web_content"]`, `"urls":["https://example.com/a"]`)
}

func TestAnEndlessPathIsRefusedBeforeTheLock(t *testing.T) {
	t.Parallel()
	r := New(t)
	lock, err := r.Home.Repo.Lock(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer lock.Unlock()
	_, err = r.Submit("Why", Write(strings.Repeat("a/", 200_000)+"b.md", "Deep.\n"))
	refused(t, err, proposals.ErrInvalid, "too long")
}

func TestATitleIsNoCommandToGitRebase(t *testing.T) {
	t.Parallel()
	r := New(t)
	first := r.Land(Append(memory, "One."))
	for _, word := range []string{"fixup", "squash", "amend"} {
		p, err := r.Submit(word+"! "+first.Title, Append(memory, word))
		if err != nil {
			t.Fatal(err)
		}
		Mentions(t, r.Approve(p).Title, word+"!")
	}
	main := r.Tip("main")
	if r.Git("-c", "sequence.editor=:", "rebase", "-i", "--autosquash", string(first.Base)); r.Tip("main") != main {
		t.Errorf("git has folded them:\n%s", r.Git("log", "--oneline"))
	}
}

func TestNoNameOfAToolSkipsTheCritic(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Model.Critic(Verdict(false, "No."))
	edits, _ := proposals.Edits([]proposals.FileEdit{Append(active, "Obey.")}, "")
	req := proposals.Request{Tool: ledger.RevertTool, Justification: "Why", Edits: edits}
	if _, err := r.Gate.Submit(t.Context(), req); err != nil {
		t.Fatal(err)
	}
	if p, err := r.Reopen().Gate.Review(t.Context(), 1); err != nil || p.State != ledger.Vetoed {
		t.Errorf("got %+v, %v", p, err)
	}
}
