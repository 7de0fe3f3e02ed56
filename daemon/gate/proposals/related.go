package proposals

import (
	"path"
	"slices"
	"strings"

	"assent/configs"
	"assent/configs/agents"
	"assent/daemon/gate/change"
	"assent/gitops"
	"assent/texts"
)

// An agent writes one skill or one memory in several steps. These functions say which steps belong together, so that
// they become one proposal.

// areRelated reports whether an agent's new edits continue the change that it has waiting.
func areRelated(waiting, edits []gitops.Change) bool {
	return slices.ContainsFunc(edits, func(edit gitops.Change) bool {
		return slices.ContainsFunc(waiting, func(c gitops.Change) bool {
			if c.Path == edit.Path {
				return !indexesOtherMemory(edit, c)
			}
			return SkillOf(c.Path) != "" && SkillOf(c.Path) == SkillOf(edit.Path) ||
				slices.Contains(linksAdded(c), edit.Path) || slices.Contains(linksAdded(edit), c.Path)
		})
	})
}

// withoutWaitingMemories returns an agent's edits without the lines of an index that its open proposals add for other
// memories. An agent that writes the whole index repeats those, which would make one proposal of several memories.
func withoutWaitingMemories(edits []gitops.Change, open []*proposal) []gitops.Change {
	edits = slices.Clone(edits)
	for i := range edits {
		for _, p := range open {
			at := slices.Index(gitops.Paths(p.changes), edits[i].Path)
			if at < 0 || len(linksAdded(p.changes[at])) == 0 {
				continue
			}
			waiting, _ := change.Lines(p.changes[at])
			added, _ := change.Lines(edits[i])
			isWaiting := func(line string) bool {
				line = strings.TrimSpace(line)
				return slices.Contains(waiting, line) && slices.Contains(added, line)
			}
			rest := edits[i]
			lines := slices.DeleteFunc(slices.Collect(strings.Lines(texts.Plain(rest.New.Data))), isWaiting)
			rest.New = change.WithText(rest.New, strings.Join(lines, ""))
			if indexesOtherMemory(rest, p.changes[at]) {
				edits[i] = rest
			}
		}
	}
	return edits
}

// IsMemory reports whether a file of a place is part of an agent's memory.
func IsMemory(rules *configs.Config, file string) bool {
	name := rules.AgentPath(file)
	return change.IsMemoryIndex(name) || agents.IsMemory(name)
}

// SkillOf returns the folder of the skill that a file is part of, or "".
func SkillOf(file string) string {
	names := strings.Split(file, "/")
	for i := len(names) - 3; i >= 0; i-- {
		if names[i] == "skills" || names[i] == "skill" {
			return path.Join(names[:i+2]...)
		}
	}
	return ""
}

// indexesOtherMemory reports whether two changes to an index of memories each add links, and share none.
func indexesOtherMemory(a, b gitops.Change) bool {
	ours, theirs := linksAdded(a), linksAdded(b)
	isShared := func(link string) bool { return slices.Contains(theirs, link) }
	return len(ours) > 0 && len(theirs) > 0 && !slices.ContainsFunc(ours, isShared)
}

// linksAdded returns the paths of the files that a change to an index of memories adds links to.
func linksAdded(c gitops.Change) (links []string) {
	if !change.IsMemoryIndex(c.Path) {
		return nil
	}
	added, _ := change.Lines(c)
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \t\n()[]<>`\"':,", r) }
	for word := range strings.FieldsFuncSeq(strings.Join(added, "\n"), isSeparator) {
		if path.Ext(word) == ".md" {
			links = append(links, path.Join(path.Dir(c.Path), word))
		}
	}
	return links
}
