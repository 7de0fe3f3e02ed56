package recall_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"assent/configs"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/turns"
	. "assent/daemon/daemontest"
)

var pairsName = flag.String("pairs", "held_out", "the list in replacements.yaml that a model is measured on")

type pair struct {
	Stored, New string
	Replaces    bool
}

// measure counts the pairs, and those whose stored memory is replaced, by whether it should be.
func measure(t *testing.T, list string, isReplaced func(pair) bool) (all, replaced map[bool]int) {
	all, replaced = map[bool]int{}, map[bool]int{}
	for _, p := range load[map[string][]pair](t, "replacements.yaml")[list] {
		all[p.Replaces]++
		if isReplaced(p) {
			replaced[p.Replaces]++
		}
	}
	t.Logf("%s: replaced %d of %d that should be, and %d of %d that should not",
		list, replaced[true], all[true], replaced[false], all[false])
	return all, replaced
}

func TestReplacingOnARealModel(t *testing.T) {
	url := os.Getenv("ASSENT_TEST_BASE_URL")
	if url == "" {
		t.Skip("set ASSENT_TEST_BASE_URL, and ASSENT_TEST_MODEL if the server has several, to run it")
	}
	all, replaced := measure(t, *pairsName, func(p pair) bool {
		r := New(t)
		r.Commit(configs.MemoryPath, haystack(t, 50, p.Stored), configs.SettingsPath,
			fmt.Sprintf("model: {base_url: %q, name: %q}\n", url, os.Getenv("ASSENT_TEST_MODEL")))
		r.Turn(turns.Request{Message: "Remember this: " + p.New, Audience: consent.Away})
		made, err := r.Audit.Get(t.Context(), 1)
		if err != nil {
			t.Logf("%q: %v", p.New, err)
			return false
		}
		_, dropped, _ := strings.Cut(made.Diff, "\n-- ")
		dropped, _, _ = strings.Cut(dropped, "\n")
		t.Logf("%q, which should replace %q: %v; it drops %q", p.New, p.Stored, p.Replaces, dropped)
		return strings.HasPrefix(dropped, p.Stored) || dropped != "" && !p.Replaces
	})
	// docs/memory.md reports 7 of 15 rightly replaced, and 2 of 15 wrongly. These limits allow 6 and 3.
	const minRightPercent, maxWrongPercent = 40, 20
	if 100*replaced[true] < minRightPercent*all[true] || 100*replaced[false] > maxWrongPercent*all[false] {
		t.Errorf("want at least %d%% rightly replaced, and at most %d%% wrongly", minRightPercent, maxWrongPercent)
	}
}
