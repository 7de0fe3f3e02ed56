package reflection

import (
	"context"
	"slices"

	"assent/configs"
	"assent/daemon/recall"
	"assent/daemon/tools"
)

// learnNews proposes to replace the memory that a fact makes untrue. It adds no fact
// by itself: the owner can ask for that, and a remark in passing is no such request.
func (r *run) learnNews(ctx context.Context, m message, fact string) error {
	if r.forgotten.Since(m.time).IsIn(fact) {
		return nil
	}
	var facts []string
	for _, old := range configs.ReadMemories(r.version.Tip, configs.MemoryPath, configs.PinnedPath) {
		if old.Is(configs.NewMemory(fact)) {
			return nil
		} else if !old.IsNotedAfter(m.time.In(r.version.Config.Settings.Location())) {
			facts = append(facts, old.Fact())
		}
	}
	untrue, err := r.model.Untrue(ctx, fact, facts)
	if untrue == "" || err != nil {
		return err
	}
	return r.propose(ctx, lesson{
		gist: fact, folder: "memory/", drops: untrue,
		title: "Remember: " + fact, why: "The owner said something that makes this out of date: " + untrue,
		sources: []Source{m.Source},
		edits:   tools.MemoryEdits(r.version, configs.NewMemory(fact), configs.MemoryPath, configs.NewMemory(untrue)),
	})
}

// dropRepeat proposes to drop the older of two memories that came with a message, if the newer
// plainly repeats or contradicts it.
func (r *run) dropRepeat(ctx context.Context, m message) error {
	if len(m.recalled) < 2 {
		return nil
	}
	given := slices.DeleteFunc(configs.ReadMemories(r.version.Tip, configs.MemoryPath), func(old configs.Memory) bool {
		return !slices.ContainsFunc(m.recalled, func(item recall.Item) bool { return item.Text == old.Text })
	})
	for i, old := range given {
		for _, newer := range given[i+1:] {
			if !newer.Is(old) && recall.Outdates(newer, old) {
				return r.propose(ctx, lesson{
					folder: "memory/", drops: old.Fact(), sources: []Source{m.Source},
					title: "Forget: " + old.Fact(), why: "A later memory repeats or contradicts it: " + newer.Fact(),
					edits: tools.MemoryEdits(r.version, configs.Memory{}, configs.MemoryPath, old),
				})
			}
		}
	}
	return nil
}
