package guard

import (
	"context"
	"path"
	"slices"
	"strings"

	"assent/configs"
	"assent/configs/agents"
	"assent/daemon/gate/change"
	"assent/daemon/guard/hooks"
	"assent/gitops"
	"assent/texts"
	"assent/texts/rank"
)

// An agent stores a memory in two steps: a file, and a line in an index that links to it. One yes covers both.

// indexLine matches a line such as "- [Tabs](tabs.md) — indent with tabs", and captures the link.
var indexLine = texts.Pattern(`^[-*] \[[^\[\]]*\]\(([\w./-]+\.md)\)[^\[\]<>@]*$`)

const (
	maxIndexLine = 250
	// maxNewWords is how many words an index line may have that its memory lacks. The person has not seen the line, so
	// it may put the memory in other words, and must not say anything else.
	maxNewWords = 3
)

// joinMemory deals with an edit of a memory's index that needs no question of its own, and reports whether it was one.
func (call *hookCall) joinMemory(ctx context.Context, s *settlement, changes []gitops.Change) (bool, error) {
	index := changes[0]
	if len(changes) > 1 || !change.IsMemoryIndex(index.Path) || !index.New.Exists() {
		return false, nil
	}
	added, removed := change.Lines(index)
	if !index.Old.Exists() {
		added = slices.DeleteFunc(added, indexHeading().MatchString)
	}
	var last *question
	for i, line := range slices.Concat(added, removed) {
		link := indexLine().FindStringSubmatch(line)
		if link == nil {
			return false, nil
		}
		file, isAdded := path.Join(path.Dir(index.Path), link[1]), i < len(added)
		memory, err := s.accepted(file)
		if err == nil && isAdded && !memory.Exists() {
			call.said.Refusal = "This links to " + link[1] + ", which does not exist. Write that memory first. " +
				"If the owner says yes to it, its line here needs no other question."
			return true, nil
		}
		last = call.yesTo(s.place.Dir, file)
		if err != nil || last == nil || isAdded && !onlyRestates(line, file+" "+string(memory.Data)) {
			return false, nil
		}
	}
	if last == nil {
		return false, nil
	}
	err := call.updateQuestion(ctx, last.ID, func(q *question) {
		q.Shown, q.Files[s.place.Dir] = append(q.Shown, index), append(q.Files[s.place.Dir], index.Path)
	})
	if err != nil {
		return false, err
	}
	if len(added) > 0 {
		call.tell("assent: with your yes, the index of memories gets " + texts.OneLine(strings.Join(added, " ")))
	}
	return true, call.watchEdit(s.place, []string{index.Path}, last.ID)
}

var indexHeading = texts.Pattern(`(?i)^#+ (?:project )?memor(?:y|ies)(?: index)?$`)

// yesTo returns the conversation's latest question about a file, if the person has said yes and that is not yet on
// record.
func (call *hookCall) yesTo(place, file string) *question {
	for _, q := range slices.Backward(call.questions()) {
		if call.isOwn(q.Author) && q.names(place, file) && q.Response == hooks.Yes {
			return q
		}
	}
	return nil
}

func onlyRestates(line, memory string) bool {
	words := rank.Words(line)
	return len(line) <= maxIndexLine && len(words)-words.Shared(rank.Words(memory)) <= maxNewWords
}

// isStamp reports whether c only adds what Claude Code's program adds to each memory that it writes: keys in the front
// matter, such as the time, which it also lays out anew.
func isStamp(c gitops.Change) bool {
	old, now := texts.Plain(c.Old.Data), texts.Plain(c.New.Data)
	before, _ := agents.Parse(".md", configs.FrontMatter(old)) // it may have none
	after, _ := agents.Parse(".md", configs.FrontMatter(now))
	stamp, _ := after["metadata"].(map[string]any)
	return stamp["node_type"] == "memory" && texts.JSON(before["description"]) == texts.JSON(after["description"]) &&
		strings.TrimSpace(configs.Body(old)) == strings.TrimSpace(configs.Body(now))
}
