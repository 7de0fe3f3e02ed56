package precheck

import (
	"iter"
	"path"
	"slices"
	"strings"
	"unicode"

	"assent/configs"
)

// A file of at least longFile non-blank lines must keep a fifth of its bytes, or a tenth if it is memory,
// which is often condensed.
const (
	longFile          = 20
	minKeptDivisor    = 5
	memoryKeptDivisor = 10
)

func checkDestruction(p *Proposal) *Veto {
	if p.IsRevert {
		return nil
	}
	for _, e := range p.Edits() {
		if slices.Contains(p.Signed, e.Path) {
			continue
		} else if role := essentialRole(p, e); role != "" && isEmptied(e) {
			return veto(e.Path, 0, "this deletes or empties %s, which the home cannot do without; "+
				"change only the lines that need it", role)
		}
		if !p.IsForPlace && p.CutsDown(e) { // in a place it is a finding
			return veto(e.Path, 0, "this cuts the file from %d lines to %d, and the text goes nowhere else in the "+
				"change; to add to a file use append, and to change a passage use replace",
				nonBlankLines(e.Before), nonBlankLines(e.After))
		}
	}
	return nil
}

func essentialRole(p *Proposal, e *Edit) string {
	switch e.Path {
	case configs.SettingsPath:
		return "the settings"
	case configs.CharterPath:
		return "the charter"
	case p.Rules.Active.Path, p.Before.Active.Path, p.After().Active.Path:
		return "the active playbook"
	case "go.mod":
		return "the module's definition"
	case configs.EntryPoint, "main.go":
		if e.Path == configs.EntryPoint || isEmptied(e) && !hasMoved(p, e) {
			return "the program's entry point"
		}
	}
	return ""
}

// isEmptied reports whether e deletes or empties its file. A playbook with only front matter counts as empty.
func isEmptied(e *Edit) bool {
	content := func(text string) string {
		if _, isPlaybook := configs.PlaybookName(e.Path); isPlaybook {
			if playbook, err := configs.ParsePlaybook(e.Path, text); err == nil {
				return playbook.Instructions
			}
		}
		return strings.TrimSpace(text)
	}
	return !e.New.Exists || content(e.After) == "" && content(e.Before) != ""
}

// CutsDown reports whether a long file loses most of its text, and no other file gains that text.
func (p *Proposal) CutsDown(e *Edit) bool { return isCutDown(e) && !hasMoved(p, e) }

// isCutDown reports whether a long file lost most of its text. Deleted and generated files do not count.
func isCutDown(e *Edit) bool {
	keep := minKeptDivisor
	if configs.IsMemory(e.Path) {
		keep = memoryKeptDivisor
	}
	return e.New.Exists && e.New.Mode.IsRegular() && len(e.After)*keep < len(e.Before) &&
		nonBlankLines(e.Before) >= longFile && !isGenerated(e)
}

func isGenerated(e *Edit) bool {
	lockFiles := []string{"go.sum", "go.work.sum", "package-lock.json", "pnpm-lock.yaml"}
	ext := path.Ext(e.Path)
	return slices.Contains(lockFiles, path.Base(e.Path)) || ext == ".lock" || ext == ".golden" ||
		ext == ".go" && strings.Contains(e.Before, "// Code generated ")
}

func nonBlankLines(text string) (n int) {
	for l := range strings.Lines(text) {
		if strings.TrimSpace(l) != "" {
			n++
		}
	}
	return n
}

// hasMoved reports whether at least half of the text that a file lost was added to other
// files. It compares words, since moved text is often wrapped or indented differently.
func hasMoved(p *Proposal, e *Edit) bool {
	lost := map[string]int{}
	for word := range words(e.Before) {
		lost[word]++
	}
	for word := range words(e.After) {
		lost[word]--
	}
	total, moved := 0, 0
	for word, n := range lost {
		total += len(word) * max(n, 0)
	}
	for _, other := range slices.Concat(p.Edits(), newEdits(p.Alongside)) {
		if other == e {
			continue
		}
		for _, l := range other.Added() {
			for word := range words(l.Text) {
				if lost[word] > 0 {
					lost[word]--
					moved += len(word)
				}
			}
		}
	}
	return total > 0 && 2*moved >= total
}

func words(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
}
