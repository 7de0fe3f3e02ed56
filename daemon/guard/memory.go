package guard

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/gate/change"
	"assent/daemon/guard/hooks"
	"assent/gitops"
	"assent/texts"
)

// An agent stores a memory in two steps: a file, and a line in an index that links to it. One yes covers both. The
// person has not seen that line, so it may only have the memory's own name and description.

// indexLine matches a line such as "- [Tabs](tabs.md) — uses tabs". It captures the title, the link and the rest.
var indexLine = texts.Pattern(`^[-*] \[([^\[\]]*)\]\(([\w./-]+\.md)\)[\s:—–-]*(.*)$`)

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
		parts := indexLine().FindStringSubmatch(line)
		if parts == nil {
			return false, nil
		}
		title, link, description := parts[1], parts[2], parts[3]
		file, isAdded := path.Join(path.Dir(index.Path), link), i < len(added)
		memory, err := s.accepted(file)
		if err == nil && isAdded && !memory.Exists() {
			call.said.Refusal = "This links to " + link + ", which does not exist. Write that memory first. " +
				"If the owner says yes to it, its line here needs no other question."
			return true, nil
		}
		last = call.yesTo(s.place.Dir, file)
		if err != nil || last == nil {
			return false, nil
		}
		if entry := entryFor(link, memory); isAdded && !entry.has(title, description) {
			call.said.Refusal = "This is no error and no denial. Send the edit again. " + entry.advice()
			return true, nil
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

// An indexEntry is what an index may say of a memory without a question.
type indexEntry struct{ name, link, description string }

func entryFor(link string, memory gitops.File) indexEntry {
	values := configs.FrontMatterValues(texts.Plain(memory.Data))
	name, _ := values["name"].(string)
	description, _ := values["description"].(string)
	if name == "" || strings.ContainsAny(name, "[]") {
		name = strings.TrimSuffix(path.Base(link), ".md")
	}
	return indexEntry{texts.OneLine(name), link, texts.OneLine(description)}
}

// has reports whether the parts of a line say no more than the entry does. Letter case and hyphens do not matter.
func (e indexEntry) has(title, description string) bool {
	plain := strings.NewReplacer("-", " ", "_", " ", ".", "", ",", "")
	isSame := func(a, b string) bool { return strings.EqualFold(plain.Replace(a), plain.Replace(b)) }
	return (isSame(title, e.name) || isSame(title+".md", e.link)) &&
		(description == "" || isSame(description, e.description))
}

func (e indexEntry) advice() string {
	line := strings.TrimSuffix(fmt.Sprintf("- [%s](%s) — %s", e.name, e.link, e.description), " — ")
	return "The owner's yes to a memory covers its line in the index only if that is exactly: " + line
}

// adviseOnIndex tells an agent that has just written a memory which line it may add to the index.
func (call *hookCall) adviseOnIndex(id string) {
	q := call.question(id)
	if q == nil || len(q.Shown) != 1 || !call.isAboutMemory(q) {
		return
	}
	if c := q.Shown[0]; !c.Old.Exists() && !change.IsMemoryIndex(c.Path) {
		call.said.ForAgent = join(call.said.ForAgent, entryFor(path.Base(c.Path), c.New).advice())
	}
}

// isStamp reports whether c only adds what Claude Code's program adds to each memory that it writes: keys in the front
// matter, such as the time, which it also lays out anew.
func isStamp(c gitops.Change) bool {
	old, now := texts.Plain(c.Old.Data), texts.Plain(c.New.Data)
	before, after := configs.FrontMatterValues(old), configs.FrontMatterValues(now)
	stamp, _ := after["metadata"].(map[string]any)
	return stamp["node_type"] == "memory" && texts.JSON(before["description"]) == texts.JSON(after["description"]) &&
		configs.Body(old) == configs.Body(now)
}
