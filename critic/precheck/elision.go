package precheck

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

const sendItWhole = "send the text itself, or use replace or append to change only a part"

// checkElision catches a model that wrote a note where text should have been
// copied, or copied a file as its viewer showed it.
func checkElision(e *edit) *Veto {
	if !e.Old.Exists || isFixture(e.Path) {
		return nil
	}
	budget := 64 // a file that is about placeholders must not cost its length squared
	for _, l := range e.addedLines() {
		whole, marker := isPlaceholder(l.text), findMarker(l.text)
		if !whole && marker == nil || e.isExample(l.number) {
			continue
		}
		removed := e.removedBeside(l.number)
		if len(removed) == 0 {
			continue
		}
		if budget--; budget < 0 {
			break
		}
		if whole && !slices.ContainsFunc(removed, isPlaceholder) {
			return veto(e.Path, l.number, "the placeholder %q stands where %d lines were removed; %s", strings.TrimSpace(l.text), len(removed), sendItWhole)
		}
		if marker != nil && slices.ContainsFunc(removed, func(old string) bool { return hides(l.text, marker, old) }) {
			return veto(e.Path, l.number, "the marker %s stands where a value was; %s", l.text[marker[0]:marker[1]], sendItWhole)
		}
	}
	return checkLineNumbers(e)
}

// A placeholder is a whole line that says only that something was left out.
const (
	subject = `(?:code|file|text|content|contents|document|playbook|prompt|skill|charter|instructions?|rules?|steps?|lines?|sections?|items?|entries|list|` +
		`settings|config|configuration|functions?|methods?|class|imports|fields|cases|tests|logic|implementation|body|output|preferences|guidelines)`
	which = `(?:(?:the|all|all the|your|this) )?(?:\d+ )?(?:existing|remaining|previous|prior|original|other|earlier|current|above|more|unchanged)`
	rest  = `(?:(?:the )?(?:rest|remainder)(?: of(?: the| this| your)?(?: \w+){1,3}?)?|everything (?:else|above|below))`
	same  = `(?:(?:is|are|was|were|remains?|stays?|left|kept|continues?) )?` +
		`(?:unchanged|unmodified|the same|same|as before|as is|as above|omitted|elided|truncated|goes here|go here|here)(?: as before| below| above)?(?: for brevity)?`
)

var (
	// statement is a placeholder however it is set: "rest of the file unchanged".
	statement = pattern(`^(?:(?:keep |leave )?(?:` + rest + `|` + which + `(?: \w+)? ` + subject + `) ` + same +
		`|(?:` + subject + ` )?(?:omitted|truncated|elided) for brevity)$`)
	// fragment is one only with an ellipsis or in brackets: "... existing code ...".
	fragment = pattern(`^(?:(?:keep )?(?:` + rest + `|` + which + `(?: \w+)? ` + subject + `)|(?:(?:\d+ )?` + subject + ` )?` +
		`(?:unchanged|omitted|elided|truncated|snip|snipped|redacted|same as before)(?: \d+ \w+|: .*)?)$`)
	// translated covers the same habit in other languages that models write.
	translated = pattern(`^(?:(?:其余|其他|其它|以下|剩余)\S{0,6}(?:保持不变|不变|省略)|(?:以下|以降|残りは)(?:省略|略|変更なし|同じ)|(?:이하|나머지) ?(?:생략|동일)` +
		`|(?:der )?rest(?: \S+){0,3} unverändert|(?:le )?reste(?: \S+){0,3} inchangée?|(?:el |o )?resto(?: \S+){0,3} (?:sin cambios|inalterado|invariato)` +
		`|остальн\S+(?: \S+){0,2} без изменений)$`)
	marker = pattern(`(?i)(?:\.\.\.|…)? ?(?:[\[<]|\*\*\*)(?:\.\.\. ?)?(?:redacted|truncated)[\w :-]{0,24}(?:\.\.\.)?(?:[\]>]|\*\*\*)`)
)

// pattern compiles on first use, which keeps it out of every command's start.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

func isPlaceholder(text string) bool {
	text = strings.TrimSpace(text)
	if len(text) > 120 || strings.HasPrefix(text, "##") {
		return false
	}
	bare := strings.Trim(text, " \t#/*;%!-_>{}")
	marked := strings.HasPrefix(bare, "...") || strings.HasSuffix(bare, "...") || strings.Contains(bare, "…") ||
		strings.HasPrefix(bare, "[") || strings.HasPrefix(bare, "(") || strings.HasPrefix(bare, "<") || strings.HasPrefix(bare, "（")
	// A bullet that reads "Leave everything else unchanged" is a rule, and a
	// line with no setting at all is one too unless it begins with "rest".
	comment := strings.HasPrefix(text, "//") || strings.HasPrefix(text, "#") || strings.HasPrefix(text, "/*")
	words := strings.ToLower(strings.Trim(bare, " \t.…。[](){}<>（）#/*!-_"))
	if !marked && !comment && !strings.HasPrefix(strings.ToLower(text[:min(len(text), 8)]), "rest of") {
		return false
	}
	if words == "everything else" { // a heading in a list of cases
		return false
	}
	if !marked && (strings.HasPrefix(words, "keep ") || strings.HasPrefix(words, "leave ") || strings.HasPrefix(words, "everything ") || strings.HasSuffix(words, " here")) {
		return false
	}
	return statement().MatchString(words) || translated().MatchString(words) || marked && fragment().MatchString(words)
}

func findMarker(text string) []int {
	if !strings.ContainsAny(text, "[<*") {
		return nil
	}
	if lower := strings.ToLower(text); !strings.Contains(lower, "redacted") && !strings.Contains(lower, "truncated") {
		return nil
	}
	return marker().FindStringIndex(text)
}

// hides reports whether text is the old line with a marker in place of a part.
func hides(text string, marker []int, old string) bool {
	before, after := text[:marker[0]], text[marker[1]:]
	return strings.TrimSpace(before+after) != "" && len(old) > len(before)+len(after) &&
		strings.HasPrefix(old, before) && strings.HasSuffix(old, after) && findMarker(old) == nil
}

// checkLineNumbers looks for the old lines behind a run of counting prefixes.
func checkLineNumbers(e *edit) *Veto {
	if ext := path.Ext(e.Path); ext == ".tsv" || ext == ".csv" {
		return nil
	}
	var had map[string]int
	var first line
	length, copied, expected := 0, 0, 0
	for _, l := range e.addedLines() {
		n, text, ok := cutLineNumber(l.text)
		if !ok {
			continue
		}
		if had == nil {
			had = countLines(e.before)
		}
		if n != expected || l.number != first.number+length {
			first, length, copied = l, 0, 0
		}
		length, expected = length+1, n+1
		if strings.TrimSpace(text) != "" && had[text]+had[strings.TrimPrefix(text, " ")] > 0 {
			copied++
		}
		if copied >= 3 && !e.isExample(l.number) {
			return veto(e.Path, first.number, "these lines begin with a viewer's line numbers; send the text without them")
		}
	}
	return nil
}

func cutLineNumber(text string) (n int, rest string, ok bool) {
	text = strings.TrimLeft(text, " ")
	rest = strings.TrimLeft(text, "0123456789")
	if len(rest) == len(text) {
		return 0, "", false
	}
	n, _ = strconv.Atoi(text[:len(text)-len(rest)]) // too many digits count nothing
	for _, bar := range []string{"\t", "|", " |", "→", "│", " │"} {
		if rest, ok := strings.CutPrefix(rest, bar); ok {
			return n, rest, true
		}
	}
	return 0, "", false
}
