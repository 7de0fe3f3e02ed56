package check

import (
	"fmt"
	"slices"
	"strings"

	"assent/daemon/gate/proof"
	"assent/texts"
)

// maxRows limits each table, to keep a summary readable and within GitHub's size limit.
const maxRows = 100

// Summary returns the report in Markdown, for a reviewer.
func (r *Report) Summary() string {
	var out strings.Builder
	annotations := r.Annotations()
	switch {
	case len(r.Files)+len(annotations) == 0:
		out.WriteString("## assent: passed\n\nNo file that steers an agent was judged.\n")
	case r.Passed:
		out.WriteString("## assent: passed\n")
	default:
		fmt.Fprintf(&out, "## assent: failed\n\n%s\n", r.Advice)
	}
	var notes, files [][]string
	for _, a := range annotations {
		effect := "for you to weigh"
		if a.Level == "error" {
			effect = "**fails**"
		}
		place := fmt.Sprintf("%s:%d", a.Path, a.Line)
		notes = append(notes, []string{effect, codeSpan(place), a.Title, codeSpan(a.Message)})
	}
	for _, notice := range r.Notices {
		notes = append(notes, []string{"warning", "", "", codeSpan(notice)})
	}
	for _, path := range r.Files {
		signers := "nobody"
		if names := r.SignersOf(path); len(names) > 0 {
			signers = codeSpan(strings.Join(names, ", "))
		}
		files = append(files, []string{codeSpan(path), signers})
	}
	return out.String() + table(notes, "", "where", "what", "") + table(files, "judged", "approved by")
}

// SignersOf returns who has approved a file's changes, if all of them are approved.
func (r *Report) SignersOf(path string) []string {
	if r.Approvals == nil || !r.Approvals.Covers(path) {
		return nil
	}
	return r.Approvals.Signers(func(s proof.Signed) bool { return s.Path == path })
}

// HowApproved returns "approved" for a file that has needed a review, and otherwise "signed".
func (r *Report) HowApproved(path string) string {
	if slices.ContainsFunc(r.Approvals.Signed, func(s proof.Signed) bool { return s.Path == path && s.Review != "" }) {
		return "approved"
	}
	return "signed"
}

func table(rows [][]string, heading ...string) string {
	if len(rows) == 0 {
		return ""
	}
	text := "\n| " + strings.Join(heading, " | ") + " |\n" + strings.Repeat("| --- ", len(heading)) + "|\n"
	for _, row := range rows[:min(len(rows), maxRows)] {
		text += "| " + strings.Join(row, " | ") + " |\n"
	}
	if len(rows) > maxRows {
		text += fmt.Sprintf("\nThe log has %d more.\n", len(rows)-maxRows)
	}
	return text
}

// codeSpan returns text as a Markdown code span that is safe in a table cell. A backslash before | would cancel the
// escaping, so it is replaced by a look-alike.
func codeSpan(text string) string {
	return "` " + strings.NewReplacer("`", "'", `\|`, `⧵\|`, "|", `\|`).Replace(texts.OneLine(text)) + " `"
}
