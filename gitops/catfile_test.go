package gitops

import (
	"io/fs"
	"strings"
	"testing"

	"assent/gitops/gittest"
)

func TestReadsSurviveWhateverHappensToThePacks(t *testing.T) {
	t.Parallel()
	g := gittest.New(t, "a", "0")
	r := open(t, g)
	for name, disturb := range map[string]func(){
		"gc":              func() { g.Git("gc", "-q", "--prune=now") },
		"maintenance":     func() { g.Git("maintenance", "run", "--task=loose-objects"); g.Git("prune-packed") },
		"a killed reader": func() { _ = r.cat.cmd.Process.Kill() },
	} {
		must(r.Resolve("main"))
		g.Commit("a", name)
		disturb()
		if got := must(fs.ReadFile(must(r.Snapshot(must(r.Resolve(Ref("main"))))), "a")); string(got) != name {
			t.Errorf("after %s: read %q", name, got)
		}
	}
}

func TestReadingAheadStopsAtAMissingObjectAndMixesUpNoAnswer(t *testing.T) {
	t.Parallel()
	g := gittest.New(t, "a", "0")
	r := open(t, g)
	first := must(r.Resolve("main"))
	g.Commit("a", "1")
	second := must(r.Resolve("main"))
	if got := r.cat.readAhead([]Hash{second, first}); len(got) != 2 || got[0].hash != second || got[1].hash != first {
		t.Errorf("read %v", got)
	}
	if got := r.cat.readAhead([]Hash{first, Hash(strings.Repeat("1", 40)), first}); len(got) != 1 {
		t.Errorf("read %v past a missing object", got)
	}
	if got := must(r.Resolve("main")); got != second {
		t.Errorf("main is %s, and not %s", got, second)
	}
}

func TestARepositoryThatGitCannotUseIsNotCalledDamaged(t *testing.T) {
	t.Parallel()
	g := gittest.New(t, "a", "0")
	r := open(t, g)
	g.Write(".git/config", "[core\n")
	if _, err := r.Resolve("main"); err == nil || !strings.Contains(err.Error(), "bad config line") {
		t.Errorf("got %v", err)
	}
}
