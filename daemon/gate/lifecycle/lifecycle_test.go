package lifecycle

import (
	"os"
	"slices"
	"strings"
	"testing"

	"assent/gitops/ledger"
)

// after returns the states that one event can lead to.
func after(state ledger.State) (next states) {
	for e := range events {
		if to, err := Next(state, e); err == nil {
			next = append(next, to)
		}
	}
	return next
}

func TestEveryStateIsReachedAndTheOwnerCanCloseEveryOpenOne(t *testing.T) {
	reached := states{draft}
	for i := 0; i < len(reached); i++ {
		for _, state := range after(reached[i]) {
			if !slices.Contains(reached, state) {
				reached = append(reached, state)
			}
		}
	}
	for _, state := range ledger.States {
		_, err := Next(state, Deny)
		hasAdvice := Advice(&ledger.Summary{ID: 1, State: state}) != ""
		if !slices.Contains(reached, state) || (err == nil) != state.IsOpen() || state.IsOpen() && !hasAdvice {
			t.Errorf("%s is not reached, or has no way out: %v", state, err)
		}
	}
}

func TestNothingIsAppliedUnjudgedAndAClosedProposalIsAtMostMerged(t *testing.T) {
	if slices.Contains(after(draft), applied) {
		t.Error("a draft can be applied")
	}
	for state, want := range map[ledger.State]states{applied: nil, superseded: nil, denied: {applied}} {
		if got := after(state); !slices.Equal(got, want) {
			t.Errorf("%s leads to %s", state, got)
		}
	}
}

func TestOnlyTheCriticsVetoCanBeOverridden(t *testing.T) {
	for stages, want := range map[string]bool{
		"precheck": false, "critic": true, "verify": false, "critic verify": false,
	} {
		p := &ledger.Summary{State: vetoed}
		for stage := range strings.FieldsSeq(stages) {
			p.Verdicts = append(p.Verdicts, ledger.Verdict{By: stage})
		}
		if Allows(p, Override) != want || Allows(p, Approve) {
			t.Errorf("a veto of %s is wrongly allowed or refused", stages)
		}
	}
}

func TestTheManualHasTheSameTable(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/design.md")
	if err != nil {
		t.Fatal(err)
	}
	for e, move := range events {
		var from []string
		for _, state := range move.from {
			from = append(from, map[bool]string{true: "new", false: string(state)}[state == draft])
		}
		row := "| " + string(e) + " | " + strings.Join(from, ", ") + " | " + string(move.to) + " |"
		if !strings.Contains(string(manual), row) {
			t.Errorf("it lacks the row %s", row)
		}
	}
}
