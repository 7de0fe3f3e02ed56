package check

import (
	"fmt"
	"slices"
	"strings"

	"assent/texts"
)

// mostRows keeps a summary readable, and well within what GitHub shows.
const mostRows = 100

// Summary returns the report in Markdown, for a reviewer.
func (r *Report) Summary() string {
	var out strings.Builder
	switch annotations := r.Annotations(); {
	case len(r.Files)+len(annotations) == 0:
		out.WriteString("## assent: passed\n\nNo file that steers an agent was judged.\n")
	case r.Passed:
		out.WriteString("## assent: passed\n")
	default:
		fmt.Fprintf(&out, "## assent: failed\n\n%s\n", r.Advice)
	}
	var notes, files [][]string
	for _, a := range r.Annotations() {
		effect := "for you to weigh"
		if a.Level == "error" {
			effect = "**fails**"
		}
		notes = append(notes, []string{effect, code(fmt.Sprintf("%s:%d", a.Path, a.Line)), a.Title, code(a.Message)})
	}
	for _, notice := range r.Notices {
		notes = append(notes, []string{"warning", "", "", code(notice)})
	}
	for _, path := range r.Files {
		signers := "nobody"
		if names := r.SignersOf(path); len(names) > 0 {
			signers = code(strings.Join(names, ", "))
		}
		files = append(files, []string{code(path), signers})
	}
	return out.String() + table(notes, "", "where", "what", "") + table(files, "judged", "signed by")
}

// SignersOf returns who has signed a file's changes, if all of them are signed.
func (r *Report) SignersOf(path string) (names []string) {
	if r.Approvals == nil || !r.Approvals.Covers(path) {
		return nil
	}
	for _, s := range r.Approvals.Signed {
		if s.Path == path && !slices.Contains(names, s.By) {
			names = append(names, s.By)
		}
	}
	return names
}

func table(rows [][]string, heading ...string) string {
	if len(rows) == 0 {
		return ""
	}
	text := "\n| " + strings.Join(heading, " | ") + " |\n" + strings.Repeat("| --- ", len(heading)) + "|\n"
	for _, row := range rows[:min(len(rows), mostRows)] {
		text += "| " + strings.Join(row, " | ") + " |\n"
	}
	if len(rows) > mostRows {
		text += fmt.Sprintf("\nThe log has %d more.\n", len(rows)-mostRows)
	}
	return text
}

// code keeps an author's text from being Markdown or HTML, in a table's cell too. A backslash
// could free the bar after it, so it becomes a look-alike there.
func code(text string) string {
	return "` " + strings.NewReplacer("`", "'", `\|`, `⧵\|`, "|", `\|`).Replace(texts.OneLine(text)) + " `"
}
