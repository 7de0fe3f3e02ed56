package audit_test

import (
	"testing"

	"assent/configs"
	"assent/daemon/gate/audit"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func TestMemoriesAreAlikeByTheirFactsAndNotByTheirDates(t *testing.T) {
	t.Parallel()
	r := New(t)
	for _, fact := range []string{"Allergic to nuts", "Allergic to penicillin", "Is allergic to nuts"} {
		r.Propose(ledger.Pending, Append(configs.MemoryPath, "- "+fact+" (noted 2027-01-04)"))
	}
	list, err := r.Audit.List(t.Context(), audit.Query{})
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range list {
		if want := map[int]int{3: 1}[p.ID]; p.Like != want {
			t.Errorf("proposal %d is like %d, want %d", p.ID, p.Like, want)
		}
	}
}
