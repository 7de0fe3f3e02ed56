package recall_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"assent/configs"
	"assent/daemon/consent"
	"assent/daemon/recall"
	"assent/daemon/turns"

	. "assent/daemon/daemontest"
)

var pairsName = flag.String("pairs", "held_out", "the list in replacements.yaml that a model is measured on")

type pair struct {
	Stored, New string
	Replaces    bool
}

// measure logs how often a stored memory is replaced, and returns the counts by whether it should be.
func measure(t *testing.T, list string, isReplaced func(pair) bool) (replaced map[bool]int) {
	all, replaced := map[bool]int{}, map[bool]int{}
	for _, p := range load[map[string][]pair](t, "replacements.yaml")[list] {
		if all[p.Replaces]++; isReplaced(p) {
			replaced[p.Replaces]++
		}
	}
	t.Logf("%s: replaced %d of %d that should be, and %d of %d that should not",
		list, replaced[true], all[true], replaced[false], all[false])
	return replaced
}

func TestReplacingByRulesDropsNothingThatHolds(t *testing.T) {
	t.Parallel()
	byRules := func(p pair) bool { return recall.Outdates(configs.NewMemory(p.New), configs.NewMemory(p.Stored)) }
	for _, list := range []string{"tuning", "held_out"} {
		if measure(t, list, byRules)[false] > 0 {
			t.Errorf("%s: a memory that still holds is replaced", list)
		}
	}
}

func TestReplacingOnARealModel(t *testing.T) {
	url := os.Getenv("ASSENT_TEST_BASE_URL")
	if url == "" {
		t.Skip("set ASSENT_TEST_BASE_URL, and ASSENT_TEST_MODEL if the server has several, to run it")
	}
	replaced := measure(t, *pairsName, func(p pair) bool {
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
	if replaced[true] == 0 {
		t.Error("nothing was replaced")
	}
}

func TestOutdates(t *testing.T) {
	t.Parallel()
	r := New(t)
	for _, c := range []struct {
		old, fresh string
		want       bool
	}{
		{"I live in Lisbon (noted 2020-01-01)", "The owner now lives in Porto.", true},
		{"The dentist is on Elm Street", "My dentist is on Oak Road", true},
		{"My locker number is 12", "The owner's locker number is 40", true},
		{"The owner likes tea", "The owner no longer likes tea", true},
		{"Has two cats", "I have two cats!", true},
		{"I live in Lisbon", "I have just moved to Porto", true},
		{"The owner gets up at 6 on weekdays", "The owner gets up at 7:30 am on weekdays", true},
		{"My favourite colour is blue", "The owner's favourite colour is green", true},
		{"The owner has a dog", "The owner has a dog called Rex", true},
		{"The owner has a dog called Rex", "The owner has a dog called Bo", false},
		{"The owner gets up at 6 on weekdays", "The owner gets up at 9 on Sundays", false},
		{"My favourite colour is blue", "My favourite fruit is pears", false},
		{"The owner lives in Lisbon", "The dentist has moved to Porto", false},
		{"Box 3 is in the attic", "Box 4 is in the attic", false},
		{"The owner lives in Lisbon", "The owner's sister lives in Porto", false},
		{"The dentist is on Elm Street", "The dentist is closed on Fridays", false},
		{"The owner is Portuguese", "The owner is 40", false},
		{"The owner works on Fridays", "The owner works on Apollo", false},
		{"The owner is allergic to Brazil nuts", "The owner is allergic to Camembert", false},
		{"The owner takes vitamin D", "The owner takes vitamin C", false},
		{"The owner has a dog", "The owner's sister has a dog", false},
		{"The cat is afraid of the dog", "The dog is afraid of the cat", false},
		{"The owner's daughter is on Elm Street", "The owner's daughter is 7", false},
	} {
		r.Commit(configs.MemoryPath, "- "+c.old+"\n# "+c.fresh+"\n")
		if got := r.Kit.Recall.OutdatedBy(current(r), configs.NewMemory(c.fresh)).Text == c.old; got != c.want {
			t.Errorf("%q outdates %q: %v", c.fresh, c.old, got)
		}
	}
}
