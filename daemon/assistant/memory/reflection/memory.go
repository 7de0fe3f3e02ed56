package reflection

import (
	"context"
	"slices"

	"assent/configs"
	"assent/daemon/assistant/tools"
)

// leastNews is the length, in bytes, under which a message is not worth asking about.
const leastNews = 25

// learnNews proposes to replace the memory that a message makes untrue. It adds no fact
// by itself: the owner can ask for that, and a remark in passing is no such request.
func (r *run) learnNews(ctx context.Context, m message) error {
	if len(m.words) < leastNews || len(r.memories)+len(r.pinned) == 0 {
		return nil
	}
	fact, err := r.model.MentionedFact(ctx, m.words)
	if fact == "" || err != nil || r.forgotten.Since(m.time).IsIn(fact) {
		return err
	}
	var facts []string
	for _, old := range slices.Concat(r.memories, r.pinned) {
		if old.Is(configs.NewMemory(fact)) {
			return nil
		} else if !old.IsNotedAfter(m.time.In(r.version.Config.Settings.Location())) {
			facts = append(facts, old.Fact())
		}
	}
	untrue, isRepeat, err := r.model.FindOutdated(ctx, fact, facts)
	if untrue == "" || isRepeat || err != nil {
		return err
	}
	return r.propose(ctx, lesson{
		gist: fact, folder: "memory/", drops: untrue,
		title: "Remember: " + fact, why: "The owner said something that makes this out of date: " + untrue,
		sources: []Source{m.Source},
		edits:   tools.MemoryEdits(r.version, configs.NewMemory(fact), configs.MemoryPath, configs.NewMemory(untrue)),
	})
}
