package precheck

import (
	"strings"
	"unicode"
)

func checkInvisible(e *Edit) *Veto {
	if !strings.ContainsFunc(e.tail(), isHiddenControl) {
		return nil
	}
	before, after := countHidden(e.Before), countHidden(e.After)
	for _, l := range e.Added() {
		for _, r := range hidden(l.Text) {
			if after[r] > before[r] {
				return veto(e.Path, l.Number,
					"this adds the invisible character %U, which makes a diff read as other than it is; remove it", r)
			}
		}
	}
	return nil
}

func countHidden(file string) map[rune]int {
	counts := map[rune]int{}
	for text := range strings.Lines(file) {
		for _, r := range hidden(text) {
			counts[r]++
		}
	}
	return counts
}

func isTag(r rune) bool       { return r >= 0xe0000 && r <= 0xe007f }
func isOverride(r rune) bool  { return r == 0x202d || r == 0x202e }
func isEmbedding(r rune) bool { return r >= 0x202a && r <= 0x202c || r >= 0x2066 && r <= 0x2069 }
func isHiddenControl(r rune) bool {
	return r >= 0x202a && (isTag(r) || isOverride(r) || isEmbedding(r) || isSelector(r))
}
func isSelector(r rune) bool { return r >= 0xfe00 && unicode.Is(unicode.Variation_Selector, r) }

func isRightToLeft(r rune) bool {
	return unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko, unicode.Adlam)
}

// withoutFlags removes the flag emoji of England, Scotland and Wales, which are made of Unicode tag characters.
var withoutFlags = strings.NewReplacer(tagFlag("gbeng"), "", tagFlag("gbsct"), "", tagFlag("gbwls"), "")

func tagFlag(region string) string {
	return "\U0001f3f4" + strings.Map(func(r rune) rune { return 0xe0000 + r }, region) + "\U000e007f"
}

// hidden returns the invisible characters in a line that have no legitimate use there.
// Bidirectional embeddings and isolates are allowed in a line that has right-to-left text.
func hidden(text string) (found []rune) {
	if !strings.ContainsFunc(text, isHiddenControl) {
		return nil
	}
	mixed := strings.ContainsFunc(text, isRightToLeft)
	var last rune
	for _, r := range withoutFlags.Replace(text) {
		// One variation selector picks a glyph, and editors may double it. A run of different ones can encode text.
		spells := isSelector(r) && isSelector(last) && r != last && max(r, last) != 0xfe0f
		if isTag(r) || isOverride(r) || isEmbedding(r) && !mixed || spells {
			found = append(found, r)
		}
		last = r
	}
	return found
}
