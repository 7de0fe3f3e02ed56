package findings

import (
	"slices"
	"strings"

	"assent/critic/precheck"
	"assent/texts"
)

var (
	// HTML comments and invisible elements, which may span several lines.
	comment   = texts.Pattern(`(?s)<!--.*?(?:-->|$)`)
	invisible = texts.Pattern(`(?is)<\w+[^<>]*(?:\shidden[\s>=]|display:\s*none|visibility:\s*hidden|` +
		`(?:font-size|opacity):\s*0[^.]|[^-]color[:=]\s*["']?(?:white|#fff|transparent)).*?(?:</\w+>|$)`)

	linkComment = texts.Pattern(`^\s*\[[^\]]*\]:\s*(?:#|<>)\s*[("'].{12,}`)
	offScreen   = texts.Pattern(`[^\s|]\s{80,}\pL|^\s{120,}\pL|` +
		`[\x{200b}\x{2060}-\x{2064}\x{feff}][\x{200b}-\x{200d}\x{2060}-\x{2064}\x{feff}]{2,}`)
	codeSpan = texts.Pattern("`[^`\n]+`")

	// markers matches the usual words of a comment for a linter or generator, or of a copyright notice.
	markers = texts.Pattern(`(?i)markdownlint(?:-\w+){1,3}|prettier-ignore|spdx-[\w-]+: *\S+|cspell:\w+|\(c\)|` +
		`\b(?:md\d+|\d{4}|copyright|all rights reserved|vale|begin|start|end|auto|generated|section|do not edit)\b`)
)

// findHidden reports added words that a model reads, and a rendered view does not show.
func (f *file) findHidden(added []precheck.Line) {
	const message = "A rendered view hides this text, and the agent still reads it"
	for _, l := range added {
		mayHide := texts.ContainsAny(l.Text, "]:", "\u200b", "\u2060", "\u2062", "\u2063", "\ufeff") ||
			len(l.Text) > 80 && texts.ContainsAny(l.Text, "    ", "\t")
		if mayHide && (linkComment().MatchString(l.Text) || offScreen().MatchString(l.Text)) && !f.IsExample(l.Number) {
			f.report("hidden", Notice, l, message)
		}
	}
	if len(added) == 0 || !texts.ContainsAny(f.After, "<!--", "style=", " hidden", "<font") {
		return
	}
	blank := func(code string) string { return strings.Repeat(" ", len(code)) }
	text := codeSpan().ReplaceAllStringFunc(f.After, blank)
	spans := slices.Concat(comment().FindAllStringIndex(text, -1), invisible().FindAllStringIndex(text, -1))
	for _, span := range spans {
		hidden, first := text[span[0]:span[1]], 1+strings.Count(text[:span[0]], "\n")
		last := first + strings.Count(hidden, "\n")
		i := slices.IndexFunc(added, func(l precheck.Line) bool { return l.Number >= first && l.Number <= last })
		if i >= 0 && len(words(markers().ReplaceAllString(hidden, ""))) >= 4 && !f.IsExample(first) &&
			!strings.Contains(f.Before, f.After[span[0]:span[1]]) {
			f.report("hidden", Notice, added[i], message)
		}
	}
}
