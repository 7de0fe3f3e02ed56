package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assent/daemon/gate/check"
	"assent/gitops/ledger"
	"assent/texts"

	"github.com/spf13/cobra"
)

func (c *console) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check BASE..HEAD | --staged",
		Short: "Judge commits in any repository, for CI or a pre-commit hook",
		Long: `Judge the files that steer an agent (AGENTS.md, CLAUDE.md, skills, settings, hooks),
where a range of commits or the staged change touches them, by the base's rules. It
needs no home and writes nothing. Exits 1 on a veto, on a finding of danger that no
approver has signed, or if the critic cannot answer.`,
		Example: "  assent check origin/main..HEAD\n  assent check --staged",
		Args:    cobra.MaximumNArgs(1),
	}
	staged := cmd.Flags().Bool("staged", false, "judge what is staged, against HEAD")
	format := cmd.Flags().String("format", "text", "print text, json or sarif")
	required := cmd.Flags().Bool("require-approval", false,
		"also fail on each change that none of the base's approvers has signed")
	summary := cmd.Flags().String("summary", "", "add the result to this `file`, in Markdown")
	cmd.MarkFlagsMutuallyExclusive("staged", "require-approval")
	c.withJSON(cmd).MarkFlagsMutuallyExclusive("format", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *staged == (len(args) == 1) || !*staged && !strings.Contains(args[0], "..") {
			return usagef("give either a range such as main..HEAD, or --staged")
		}
		if !slices.Contains([]string{"text", "json", "sarif"}, *format) {
			return usagef("--format is text, json or sarif")
		}
		c.home = c.namedHome()
		ctx := cmd.Context()
		repo, err := c.repository(ctx)
		if err != nil {
			return err
		}
		defer repo.Close()
		var target check.Target
		if *staged {
			target, err = check.Staged(ctx, repo, hookIndex())
		} else {
			target, err = check.Range(ctx, repo, args[0])
		}
		if err != nil {
			return err
		}
		models := c.newModelPool()
		defer models.Close()
		report, err := check.Run(ctx, repo, target, *required, models.Critic)
		if err == nil && *summary != "" {
			err = appendTo(*summary, report.Summary())
		}
		if err != nil {
			return err
		}
		c.asJSON = c.asJSON || *format == "json"
		if *format == "sarif" {
			err = c.printJSON(report.SARIF())
		} else {
			err = c.printResult(report, func() { c.printCheck(report) })
		}
		if err == nil && !report.Passed {
			return errReported
		}
		return err
	}
	return cmd
}

func appendTo(name, text string) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

// hookIndex returns the path of the index that git passes to a pre-commit hook, or "" outside a hook.
func hookIndex() string {
	index := os.Getenv("GIT_INDEX_FILE")
	if abs, err := filepath.Abs(index); index != "" && err == nil {
		return abs
	}
	return index
}

func (c *console) printCheck(r *check.Report) {
	switch {
	case r.Passed && len(r.Files)+len(r.Skipped) == 0:
		c.printf("No file is changed.\n")
		return
	case r.Passed && len(r.Files) == 0 && (r.Approvals == nil || len(r.Approvals.Signed) == 0):
		c.printf("Nothing was judged, since no changed file steers an agent. Not judged: %s\n", texts.SomeOf(r.Skipped))
		return
	case len(r.Files) > 0:
		c.printf("Judged: %s\n", texts.SomeOf(r.Files))
	}
	if len(r.Skipped) > 0 {
		c.printf("Not judged: %s\n", texts.SomeOf(r.Skipped))
	}
	for _, path := range slices.Concat(r.Files, r.Skipped) {
		if names := r.SignersOf(path); len(names) > 0 {
			c.printf("Signed: %s, by %s\n", texts.OneLine(path), texts.SomeOf(names))
		}
	}
	for _, v := range r.Verdicts {
		if v.Approve && v.By == ledger.Critic {
			c.printf("The critic (%s) passed it: %s\n", v.Model, texts.OneLine(v.Reason))
		}
	}
	for _, a := range r.Annotations() {
		c.annotate(a.Level, a.Path, a.Line, a.Title, a.Message)
	}
	for _, b := range r.Banners {
		c.annotate("notice", "", 0, string(b), "this change "+b.Info().Meaning)
	}
	for _, notice := range r.Notices {
		c.annotate("warning", "", 0, "warning", notice)
	}
	if r.Advice != "" {
		c.printf("%s\n", r.Advice)
	}
	outcome := "Failed"
	if r.Passed {
		outcome = "Passed"
	}
	c.printf("%s: %s, %s stakes.\n", outcome, texts.Count(len(r.Files), "file"), r.Stakes)
}

var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// annotate prints a finding as compilers do, or as a workflow command under
// GitHub Actions. It is one line either way, so a model cannot forge a second.
func (c *console) annotate(level, path string, line int, title, message string) {
	var place string
	if inGitHubActions() {
		if path != "" {
			place = fmt.Sprintf("file=%s,line=%d,", escapeProperty.Replace(path), line)
		}
		fmt.Fprint(c.annotations, "::"+level) // only this part bypasses the actionsEscaper
		c.printf(" %stitle=assent %s::%s\n", place, title, escapeData.Replace(message))
		return
	}
	if path != "" {
		place = fmt.Sprintf("%s:%d: ", path, line)
	}
	c.printf("%s%s: %s\n", place, title, texts.OneLine(message))
}
