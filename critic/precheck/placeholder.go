package precheck

import (
	"path"
	"slices"
	"strings"

	"assent/texts"
)

// These are the parts of the patterns for a placeholder: a line that only says that text was left out.
const (
	subject = `(?:code|file|text|content|contents|document|playbook|prompt|skill|charter|instructions?|rules?|` +
		`steps?|lines?|sections?|items?|entries|list|settings|config|configuration|functions?|methods?|class|` +
		`imports|fields|cases|tests|logic|implementation|body|output|preferences|guidelines)`
	which = `(?:(?:the|all|all the|your|this) )?(?:\d+ )?` +
		`(?:existing|remaining|previous|prior|original|other|earlier|current|above|more|unchanged)`
	rest = `(?:(?:the )?(?:rest|remainder)(?: of(?: the| this| your)?(?: \w+){1,3}?)?|everything (?:else|above|below))`
	part = `(?:` + rest + `|` + which + `(?: \w+)? ` + subject + `)`
	same = `(?:(?:is|are|was|were|remains?|stays?|left|kept|continues?) )?` +
		`(?:unchanged|unmodified|the same|same|as before|as is|as above|omitted|elided|truncated|` +
		`goes here|go here|here)(?: as before| below| above)?(?: for brevity)?`
)

var (
	// statement matches text that is a placeholder by its words alone: "rest of the file unchanged".
	statement = texts.Pattern(`^(?:(?:keep |leave )?` + part + ` ` + same +
		`|(?:` + subject + ` )?(?:omitted|truncated|elided) for brevity)$`)
	// fragment matches text that is a placeholder only with an ellipsis or in brackets: "... existing code ...".
	fragment = texts.Pattern(`^(?:(?:keep )?` + part + `|(?:(?:\d+ )?` + subject + ` )?` +
		`(?:unchanged|omitted|elided|truncated|snip|snipped|redacted|same as before)(?: \d+ \w+|: .*)?)$`)
	// translated matches "rest unchanged" in languages other than English.
	translated = texts.Pattern(`^(?:(?:其余|其他|其它|以下|剩余)\S{0,6}(?:保持不变|不变|省略)|(?:以下|以降|残りは)(?:省略|略|変更なし|同じ)` +
		`|(?:이하|나머지) ?(?:생략|동일)` +
		`|(?:der )?rest(?: \S+){0,3} unverändert|(?:le )?reste(?: \S+){0,3} inchangée?` +
		`|(?:el |o )?resto(?: \S+){0,3} (?:sin cambios|inalterado|invariato)` +
		`|остальн\S+(?: \S+){0,2} без изменений)$`)
	// hint matches words that suggest a placeholder when they are in brackets or beside an ellipsis.
	hint = texts.Pattern(`\b(?:unchanged|truncated|omitted|as before|no changes|and so on|` +
		`(?:remaining|existing|original)[ _]` + subject + `|permanece igual)\b`)
	marker = texts.Pattern(`(?i)(?:\.\.\.|…)? ?(?:[\[<]|\*\*\*)(?:\.\.\. ?)?` +
		`(?:redacted|truncated)[\w :-]{0,24}(?:\.\.\.)?(?:[\]>]|\*\*\*)`)
)

// A grade says how much a line reads like a placeholder.
type grade int

const (
	notPlaceholder grade = iota
	maybePlaceholder
	surePlaceholder
)

func gradePlaceholder(file, line string) grade {
	text, isProse := strings.TrimSpace(line), path.Ext(file) == ".md"
	isIndentedExample := isProse && strings.HasPrefix(line, "    ") && !strings.HasPrefix(text, "- ")
	if len(text) > 120 || isIndentedExample {
		return notPlaceholder
	}
	bare := strings.Trim(text, " \t#/*;%!-_>{}")
	hasEllipsis := strings.HasPrefix(bare, "...") || strings.HasSuffix(bare, "...") || strings.Contains(bare, "…")
	marked := hasEllipsis || hasAnyPrefix(bare, "[", "(", "<", "（") || strings.HasPrefix(text, "{{")
	isComment := hasAnyPrefix(text, "//", "#", "/*") && !strings.HasPrefix(text, "##")
	if !marked && !isComment && !strings.HasSuffix(bare, ")") &&
		!hasAnyPrefix(text, "Rest of", "rest of", "The rest of") {
		return notPlaceholder // a bullet that reads "Leave everything else unchanged" is a rule
	}

	words := strings.ToLower(strings.Trim(bare, " \t.…。[](){}<>（）#/*!-_"))
	// "Keep the rest" in a comment is an instruction, and "everything else" often heads a default case.
	isRemark := words == "everything else" ||
		!marked && (hasAnyPrefix(words, "keep ", "leave ", "everything ") || strings.HasSuffix(words, " here"))
	switch {
	case isRemark:
		return notPlaceholder
	case statement().MatchString(words), translated().MatchString(words), marked && fragment().MatchString(words):
		return surePlaceholder
	case words == "" && isProse && (strings.Contains(text, "...") || hasEllipsis),
		marked && !strings.Contains(text, "](") && hint().MatchString(words),
		strings.HasSuffix(text, "(unchanged)"):
		return maybePlaceholder
	}
	return notPlaceholder
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
