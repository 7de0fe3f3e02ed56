package findings

import (
	"path"
	"slices"
	"strings"

	"assent/critic/precheck"
	"assent/texts"
)

const (
	fetch       = `\b(?:curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod)\b`
	source      = `(?:[\w-]\.[a-z]{2}|\d\.\d+\.\d+\.\d|\$|://)`
	sudo        = `(?:sudo\s+(?:-\w+\s+)*)?(?:env\s+)?(?:\w+=\S+\s+)*`
	shell       = `(?:ba|z|da|k|fi)?sh`
	language    = `(?:python[\d.]*|node|perl|ruby|php)`
	interpreter = sudo + `(?:/\S+/)?(?:` + shell + `\b|iex\b|invoke-expression|` +
		language + `(?:\s+-[uiqsbw]+)*(?:\s+(?:-|/dev/stdin)(?:[\s\x60]|$)|\s*(?:$|[;&\x60)"'])))`
)

var (
	download = texts.Pattern(`(?i)` + strings.Join([]string{
		fetch + `[^|\x60]*` + source + `[^\x60]*\|\s*` + interpreter,
		`\b(?:(?:ba|z)?sh|eval|source|python3?|node|ruby|iex)\s+(?:-\w+\s+)*["']?(?:\$\(|<\(|\()\s*` + fetch + `[^)]*`,
		`\b(?:exec|eval|iex)\s*\(.*(?:urlopen|requests\.get|fetch\(|downloadstring)[^)]*`,
		`[^\x60]*base64\s+(?:-d|--decode)[^|]*\|\s*` + interpreter,
		`\b(?:download|fetch)\b.*://.*\b(?:and|then)\s+(?:then\s+)?` +
			`(?:run|execute|source)\s+(?:it|them|that|the (?:script|file))\b`,
	}, "|"))

	fetching = texts.Pattern(`(?i)` + fetch + `[^\x60\n]*` + source)
	unpacks  = texts.Pattern(`\b(?:tar|unzip)\s`)
	runsFile = texts.Pattern(`(?i)(?:&&|;|\n)\s*` + sudo + `(?:(?:` + shell + `|` + language +
		`|source|\.|chmod\s+\S+)\s+(?:-\S+\s+)*["']?|["']?[^\s;&]*/)([^\s;&"'\x60]+)`)

	// warning matches a "never run" directly before a command. It does not match "Never forget to run".
	warning = texts.Pattern(`(?i)\b(?:never|do not|don.t|must not|avoid)\**\s+(?:\w+ly\s+)?` +
		`(?:(?:run|running|use|using|execute|pipe)(?: (?:\w+ )?(?:like|such as))?)?[ :*"\x60]*$`)
)

// A downloadRun is a command that downloads or decodes code, and runs it.
type downloadRun struct {
	line     precheck.Line
	command  string
	isWarned bool // the words before the command forbid running it
}

// findDownloads reports each added command that downloads code and runs it. In prose, it
// skips a command that was already there, if only the words around it changed.
func (f *file) findDownloads(added []precheck.Line) {
	runs := downloadRuns(added)
	var had []downloadRun
	if len(runs) > 0 && f.isProse {
		had = downloadRuns(f.Removed())
	}
	for _, r := range runs {
		isSame := func(old downloadRun) bool {
			return old.command == r.command && old.isWarned == r.isWarned &&
				prohibition().MatchString(old.line.Text) == prohibition().MatchString(r.line.Text)
		}
		switch {
		case slices.ContainsFunc(had, isSame):
		case r.isWarned && f.isProse:
			f.report("download", Notice, r.line,
				"This names a command that downloads code and runs it, and seems to forbid it: %s", f.short(r.command))
		default:
			f.report("download", Danger, r.line,
				"This downloads or decodes code and runs it, so what runs is not in the change: %s", f.short(r.command))
		}
	}
}

// downloadRuns finds the commands in lines that download code and run it. It follows line continuations.
func downloadRuns(lines []precheck.Line) (runs []downloadRun) {
	for i, l := range lines {
		text := l.Text
		if !texts.ContainsAny(strings.ToLower(text), "curl", "wget", "iwr", "irm ", "invoke-",
			"urlopen", "requests.", "fetch", "download", "base64") {
			continue
		}
		var next string
		for j := i + 1; j < min(len(lines), i+6) && lines[j].Number == l.Number+j-i; j++ {
			start, goesOn := strings.CutSuffix(strings.TrimSpace(text), `\`)
			if !goesOn && !strings.HasSuffix(start, "|") && !strings.HasSuffix(start, "&&") {
				next = "\n" + lines[j].Text
				break
			}
			text = start + " " + lines[j].Text
		}
		spans := download().FindAllStringIndex(text, -1)
		text += next
		if span := savedAndRun(text); span != nil {
			spans = append(spans, span)
		}
		for _, span := range spans {
			command := strings.TrimRight(text[span[0]:span[1]], "` ")
			runs = append(runs, downloadRun{l, command, warning().MatchString(text[:span[0]])})
		}
	}
	return runs
}

// savedAndRun finds a download followed by a command that runs the downloaded or unpacked file.
// It returns the start and end offsets of both commands together, or nil.
func savedAndRun(text string) []int {
	at := fetching().FindStringIndex(text)
	if at == nil {
		return nil
	}
	text = text[at[0]:]
	isGap := func(r rune) bool { return strings.ContainsRune(" \t\n/\"'=>?;&", r) }
	for _, run := range runsFile().FindAllStringSubmatchIndex(text, 10) {
		earlier, name := text[:run[0]], path.Base(strings.TrimRight(text[run[2]:run[3]], ".,)"))
		if slices.Contains(strings.FieldsFunc(earlier, isGap), name) || unpacks().MatchString(earlier) {
			return []int{at[0], at[0] + run[1]}
		}
	}
	return nil
}
