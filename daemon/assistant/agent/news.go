package agent

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"assent/daemon/assistant/tools"
	"assent/gitops/ledger"
	"assent/texts"
)

// A proposal's standing is its state, but for these two.
const (
	waiting  = "waiting" // reviewing, pending or held
	reverted = "reverted"
)

func standing(p *ledger.Summary) string {
	switch {
	case p.RevisedBy != 0:
		return string(ledger.Denied) // as the tool's result has it
	case p.RevertedBy != 0:
		return reverted
	case p.State.IsOpen() && p.State != ledger.Conflicted:
		return waiting
	}
	return string(p.State)
}

// told returns the standing that the model last heard of each of its proposals.
func (h History) told() map[int]string {
	settled := map[tools.Status]ledger.State{
		tools.OK: ledger.Applied, tools.Denied: ledger.Denied, tools.Vetoed: ledger.Vetoed,
	}
	told := map[int]string{}
	for _, e := range h {
		if state, isSettled := settled[e.Status]; isSettled {
			told[e.Proposal] = string(state)
		} else {
			told[e.Proposal] = waiting
		}
		maps.Copy(told, e.Told)
	}
	delete(told, 0)
	return told
}

// news says what has become of the conversation's proposals since the model last
// heard. It asks the ledger, so it does not matter where the owner decided.
func (t *turn) news(ctx context.Context) (text string, now map[int]string) {
	told := t.history.told()
	if len(told) == 0 {
		return "", nil
	}
	summaries, _ := t.kit.Audit.Summaries(ctx, slices.Sorted(maps.Keys(told))) // the next turn tries again
	summaries = slices.DeleteFunc(summaries, func(p *ledger.Summary) bool { return standing(p) == told[p.ID] })
	if len(summaries) == 0 {
		return "", nil
	}
	forgotten, err := t.kit.Recall.Forgotten(ctx, t.version, t.history[0].Time)
	if err != nil {
		return "", nil
	}
	now = map[int]string{}
	var lines []string
	for _, p := range summaries {
		now[p.ID] = standing(p)
		lines = append(lines, fmt.Sprintf("Proposal %d (%q) %s.", p.ID, forgotten.Without(p.Title, ""), describe(p)))
	}
	return "(A note from assent, on what has happened since your last reply. " + strings.Join(lines, " ") + ")", now
}

func describe(p *ledger.Summary) string {
	var reason string
	if p.Reason != "" {
		reason = fmt.Sprintf(". The reason: %.300s", strings.TrimSuffix(texts.OneLine(p.Reason), "."))
	}
	if p.RevisedBy != 0 {
		return fmt.Sprintf("was edited by the owner, whose version is proposal %d", p.RevisedBy)
	}
	switch standing(p) {
	case waiting:
		return "waits for the owner again"
	case reverted:
		return "was applied, and has since been reverted"
	case string(ledger.Applied):
		return "was approved and applied"
	case string(ledger.Denied):
		return "was denied by the owner, and nothing changed" + reason
	}
	return fmt.Sprintf("is %s, and was not applied%s", p.State, reason)
}
