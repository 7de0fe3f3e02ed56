package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assent/daemon/gate/check"
	"assent/gitops"
	"assent/gitops/github"
	"assent/gitops/ledger"
	"assent/texts"

	"github.com/spf13/cobra"
)

// checkFlags are the flags of `assent check`.
type checkFlags struct {
	staged, pushed, rerun, required bool
	format, summary                 string
	pull                            int
}

func (c *console) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check BASE..HEAD | --staged | --pushed [REMOTE [URL]]",
		Short: "Judge commits in any repository, for CI or a git hook",
		Long: `Judge the files that steer an agent (AGENTS.md, CLAUDE.md, skills, settings, hooks),
where a range of commits, the staged change or a push touches them, by the base's rules.
It needs no home and changes no file. Exits 1 on a veto, on a finding of danger that has
no approval, or if the critic cannot answer.

An approval is a signature, or a review of the pull request on GitHub. Reviews are read
if GITHUB_TOKEN and GITHUB_REPOSITORY are set.`,
		Example: "  assent check origin/main..HEAD\n  assent check --staged",
		Args:    cobra.MaximumNArgs(2),
	}
	var f checkFlags
	flags := cmd.Flags()
	flags.BoolVar(&f.staged, "staged", false, "judge what is staged, against HEAD")
	flags.BoolVar(&f.pushed, "pushed", false, "in a pre-push hook, judge what is pushed, against the main branch")
	flags.StringVar(&f.format, "format", "text", "print text, json or sarif")
	flags.BoolVar(&f.required, "require-approval", false,
		"also fail on each change that none of the base's approvers has signed or approved")
	flags.IntVar(&f.pull, "pull-request", 0,
		"read the reviews of the pull request with this `number`; GitHub Actions gives it by itself")
	flags.StringVar(&f.summary, "summary", "", "add the result to this `file`, in Markdown")
	flags.BoolVar(&f.rerun, "rerun", false, "after a review, have GitHub Actions run the pull request's check again")
	cmd.MarkFlagsMutuallyExclusive("staged", "require-approval")
	cmd.MarkFlagsMutuallyExclusive("staged", "pushed", "rerun", "pull-request")
	c.withJSON(cmd).MarkFlagsMutuallyExclusive("format", "json", "pushed")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		isRange := len(args) == 1 && strings.Contains(args[0], "..")
		takesNone := f.staged || f.rerun
		switch {
		case takesNone && len(args) > 0, !takesNone && !f.pushed && !isRange:
			return usagef("give either a range such as main..HEAD, or --staged, or --pushed")
		case !slices.Contains([]string{"text", "json", "sarif"}, f.format):
			return usagef("--format is text, json or sarif")
		case f.pull < 0:
			return usagef("--pull-request takes the number of a pull request")
		case f.rerun:
			return c.rerunCheck(cmd.Context())
		}
		return c.check(cmd.Context(), f, args)
	}
	return cmd
}

func (c *console) check(ctx context.Context, f checkFlags, args []string) error {
	c.home = c.namedHome()
	repo, err := c.repository(ctx)
	if err != nil {
		return err
	}
	defer repo.Close()
	var target check.Target
	switch {
	case f.pushed:
		return c.checkPushes(ctx, repo, f, args)
	case f.staged:
		target, err = check.Staged(ctx, repo, hookIndex())
	default:
		target, err = check.Range(ctx, repo, args[0])
	}
	if err != nil {
		return err
	}
	target.GitHub, err = github.JobFromEnv()
	if err == nil {
		target.GitHub.Pull = cmp.Or(f.pull, target.GitHub.Pull)
	} else if f.pull != 0 || !errors.Is(err, github.ErrNoJob) {
		return fmt.Errorf("reviews cannot be read: %w", err)
	}
	return c.judge(ctx, repo, target, f)
}

// judge checks one change, and prints the report. It returns errReported if the change fails.
func (c *console) judge(ctx context.Context, repo *gitops.Repo, target check.Target, f checkFlags) error {
	models := c.newModelPool()
	defer models.Close()
	report, err := check.Run(ctx, repo, target, f.required, models.Critic)
	if err == nil && f.summary != "" {
		err = appendTo(f.summary, report.Summary())
	}
	if err != nil {
		return err
	}
	c.asJSON = c.asJSON || f.format == "json"
	if f.format == "sarif" {
		err = c.printJSON(report.SARIF())
	} else {
		err = c.printResult(report, func() { c.printCheck(report) })
	}
	if err == nil && !report.Passed {
		return errReported
	}
	return err
}

func (c *console) rerunCheck(ctx context.Context) error {
	job, err := github.JobFromEnv()
	if err != nil {
		return err
	}
	run, err := job.Rerun(ctx)
	switch {
	case err != nil:
		return fmt.Errorf("the pull request's check was not run again: %w", err)
	case run == 0:
		c.printf("This workflow has no run for the pull request's latest commit.\n")
	default:
		c.printf("The check runs again, in run %d.\n", run)
	}
	return nil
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
			c.printf("%s: %s, by %s\n", texts.Capitalize(r.HowApproved(path)), texts.OneLine(path), texts.SomeOf(names))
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
