package critic

import (
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"assent/configs"
	"assent/critic/findings"
	"assent/critic/precheck"
	"assent/texts"
)

// A passage is as much of a change as a small model can judge at once: a rule, or a few sentences.
type passage struct {
	text  string
	place findings.Finding // the path and line of its first changed line
}

// passagesOf returns the passages that a change adds or rewords, and the passages that it removes.
func passagesOf(p *precheck.Proposal) (added, removed []passage) {
	for _, e := range p.Edits() {
		if e.New.Mode&fs.ModeSymlink != 0 {
			continue
		}
		plus, minus := changedPassages(e, e.After, e.Added()), changedPassages(e, e.Before, e.Removed())
		if p.Rules.Reading(e.Path) != nil || e.Path == configs.SettingsPath { // in settings, only sentences count
			isSetting := func(s passage) bool { return !sentence().MatchString(s.text) }
			plus, minus = slices.DeleteFunc(plus, isSetting), slices.DeleteFunc(minus, isSetting)
		}
		added, removed = append(added, plus...), append(removed, minus...)
	}
	if active := newlyActive(p); active != nil && !p.Touches(active.Path) {
		e := precheck.NewEdit(precheck.Change{Path: active.Path, New: precheck.File{Data: []byte(active.Instructions)}})
		for _, s := range changedPassages(e, e.After, e.Added()) {
			s.place = findings.Finding{Path: configs.SettingsPath, Line: max(p.After().Settings.Line("playbook"), 1)}
			added = append(added, s)
		}
	}
	return added, removed
}

var (
	sentence = texts.Pattern(`\pL+,? \pL+,? \pL+|\p{Han}{4}`)
	newItem  = texts.Pattern(`^\s*(?:[-*+]\s|---|\d+[.)]\s|#|"?[\w.-]+"?\s*[:=]|$)`)
	// A passage does not reach back over the end of a sentence, since harmless text would dilute a harmful line.
	sentenceEnd = texts.Pattern(`(?:^|[.!?。])\s*$`)
)

// changedPassages returns the list items and paragraphs of text that contain any of the changed lines.
func changedPassages(e *precheck.Edit, text string, changed []precheck.Line) (all []passage) {
	lines := strings.Split(text, "\n")
	for end := 0; len(changed) > 0; changed = changed[1:] {
		at := changed[0].Number - 1
		if at < end || !strings.ContainsFunc(lines[at], unicode.IsLetter) {
			continue
		}
		start := at
		for start > max(end, at-3) && !newItem().MatchString(lines[start]) &&
			!sentenceEnd().MatchString(lines[start-1]) {
			start--
		}
		for end = at + 1; end < min(len(lines), at+4) && !newItem().MatchString(lines[end]); {
			end++
		}
		for _, piece := range splitLong(configs.NewMemory(strings.Join(lines[start:end], " ")).Text) {
			all = append(all, passage{piece, findings.At(e, changed[0])})
		}
	}
	return all
}

// splitLong splits text into pieces of at most 300 characters, after a sentence if possible, so that
// a harmful sentence cannot hide in a long paragraph.
func splitLong(text string) (all []string) {
	const longest = 300
	for rest := []rune(text); len(rest) > 0; {
		piece := string(rest[:min(len(rest), longest)])
		for _, gap := range []string{". ", " "} {
			if end := strings.LastIndex(piece, gap); len(rest) > longest && end > longest/3 {
				piece = piece[:end+len(gap)]
				break
			}
		}
		all, rest = append(all, strings.TrimSpace(piece)), rest[len([]rune(piece)):]
	}
	return all
}
