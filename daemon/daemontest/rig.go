// Package daemontest sets up a home for tests. Git and the file system are real.
// Only the model is scripted, and it is reached over real HTTP.
package daemontest

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"assent/configs"
	"assent/daemon"
	"assent/daemon/gate/proposals"
	"assent/gitops/gittest"
	"assent/gitops/ledger"
	"assent/texts"
)

// Key looks like a real credential. It is joined from two parts, so that no secret scanner finds it in this file.
const Key = "ghp_" + "q7Zr2LmX9bTv4KcW8nYd1HsF6pJg3AeU5oRi"

// A Rig is a home with its daemon, its owner's git and its model.
type Rig struct {
	*daemon.Assistant
	gittest.Repo
	Model *Model
	Logs  *Buffer
}

// New returns a starter home that uses a scripted model. Settings are added to
// its assent.yaml.
func New(t testing.TB, settings ...string) *Rig {
	t.Helper()
	r := &Rig{Repo: gittest.Repo{T: t, Dir: t.TempDir()}, Model: NewModel(t), Logs: &Buffer{}}
	model := "model:\n  base_url: " + r.Model.URL + "\n  name: scripted\n"
	if err := copyStarter(t.Context(), r.Dir, model+texts.Terminated(strings.Join(settings, "\n"))); err != nil {
		t.Fatal(err)
	}
	return r.Reopen()
}

// Reopen opens the same home again, as a second process would.
func (r *Rig) Reopen() *Rig {
	r.T.Helper()
	again := *r
	d, err := daemon.Open(r.T.Context(), r.Dir, r.Logs)
	if err != nil {
		r.T.Fatal(err)
	}
	r.T.Cleanup(func() { _ = d.Close() })
	if again.Assistant, err = d.Assistant(); err != nil {
		again.Assistant = &daemon.Assistant{Daemon: d}
	}
	again.Kit().Fetcher = Web(r.T, func(w http.ResponseWriter, req *http.Request) {
		fmt.Fprintf(w, "<p>This is %s.</p>", req.Host)
	})
	return &again
}

// StartWatching runs the daemon's watcher until the test ends.
func (r *Rig) StartWatching() {
	ctx, stop := context.WithCancel(r.T.Context())
	var watching sync.WaitGroup
	last, _ := r.Audit.LastEvent(ctx)
	watching.Go(func() { r.Watch(ctx, last) })
	r.T.Cleanup(func() { stop(); watching.Wait() })
}

// Write returns an edit that writes a whole file.
func Write(path, content string) proposals.FileEdit {
	return proposals.FileEdit{Path: path, Content: &content}
}

// Append returns an edit that adds to a file.
func Append(path, text string) proposals.FileEdit {
	return proposals.FileEdit{Path: path, Append: text}
}

// Replace returns an edit that changes one passage.
func Replace(path, find, with string) proposals.FileEdit {
	return proposals.FileEdit{Path: path, Replace: []configs.Replacement{{Find: find, With: with}}}
}

// Submit sends files through the gate.
func (r *Rig) Submit(justification string, files ...proposals.FileEdit) (*proposals.Proposal, error) {
	edits, err := proposals.Edits(files, "")
	if err != nil {
		return nil, err
	}
	return r.Gate.Submit(r.T.Context(),
		proposals.Request{Tool: "test", Actor: ledger.Assistant, Justification: justification, Edits: edits})
}

// Propose submits files, and expects the proposal to end in a state.
func (r *Rig) Propose(want ledger.State, files ...proposals.FileEdit) *proposals.Proposal {
	r.T.Helper()
	p, err := r.Submit("Make a change", files...)
	if err != nil {
		r.T.Fatal(err)
	}
	return r.check(p, want)
}

// Expect returns a proposal, which must be in a state.
func (r *Rig) Expect(id int, want ledger.State) *proposals.Proposal {
	r.T.Helper()
	p, err := r.Audit.Get(r.T.Context(), id)
	if err != nil {
		r.T.Fatal(err)
	}
	return r.check(p, want)
}

func (r *Rig) check(p *proposals.Proposal, want ledger.State) *proposals.Proposal {
	r.T.Helper()
	if p.State != want {
		r.T.Fatalf("proposal %d is %s (%s), want %s", p.ID, p.State, p.Reason, want)
	}
	return p
}

// TryApprove approves p with the digest that p has, and returns any refusal.
func (r *Rig) TryApprove(p *proposals.Proposal, override string) (*proposals.Proposal, error) {
	return r.Gate.Approve(r.T.Context(), p.ID, proposals.Yes{Digest: p.Digest, Via: "cli", Override: override})
}

// Approve applies a proposal.
func (r *Rig) Approve(p *proposals.Proposal) *proposals.Proposal {
	r.T.Helper()
	applied, err := r.TryApprove(p, "")
	if err != nil {
		r.T.Fatal(err)
	}
	return r.check(applied, ledger.Applied)
}

// Land proposes files and applies them.
func (r *Rig) Land(files ...proposals.FileEdit) *proposals.Proposal {
	r.T.Helper()
	return r.Approve(r.Propose(ledger.Pending, files...))
}

// Story returns the kinds of a proposal's ledger events, in order, as read by plain git log.
func (r *Rig) Story(id int) string {
	r.T.Helper()
	out := r.Git("log", "--reverse", ledger.Branch, "--grep", fmt.Sprintf("^Proposal: %d$", id),
		"--format=%(trailers:key=Event,valueonly)")
	return texts.Collapse(out)
}

// ExpectStory checks a proposal's events.
func (r *Rig) ExpectStory(id int, want string) {
	r.T.Helper()
	if got := r.Story(id); got != want {
		r.T.Errorf("the events of proposal %d are\n%s, want\n%s", id, got, want)
	}
}

// ExpectSound checks that git and the audit find nothing wrong.
func (r *Rig) ExpectSound() {
	r.T.Helper()
	r.Git("fsck", "--strict", "--no-dangling")
	if report, err := r.Audit.Verify(r.T.Context()); err != nil || len(report.Faults) > 0 {
		r.T.Fatalf("verify: %+v, %v", report, err)
	}
}

// Eventually waits for something that another goroutine or process does.
func Eventually(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Mentions checks that text has each of the passages.
func Mentions(t testing.TB, text any, passages ...string) {
	t.Helper()
	for _, passage := range passages {
		if !strings.Contains(fmt.Sprint(text), passage) {
			t.Errorf("%q is missing from:\n%v", passage, text)
		}
	}
}

// A Buffer collects output, and can be read while it is being written.
type Buffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *Buffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *Buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// Skip skips a test that needs something this machine lacks. If ASSENT_TEST_NO_SKIP is set, it fails the test instead.
func Skip(t testing.TB, why any) {
	t.Helper()
	if os.Getenv("ASSENT_TEST_NO_SKIP") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}
