package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"assent/cmd/assent/terminal"
	"assent/daemon"
	"assent/daemon/guard"
	"assent/daemon/home"
	"assent/gitops/ledger"
	"assent/texts"

	"github.com/spf13/cobra"
)

func (c *console) statusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "status", Short: "Say what waits, what has changed without a yes, and which agents are guarded",
		Args: cobra.NoArgs,
	}
	printAll := c.inHome(func(ctx context.Context, d *daemon.Daemon, _ []string) error {
		s, err := guard.StatusOf(ctx, d.Gate)
		if err != nil {
			return err
		}
		return c.printResult(s, func() {
			c.printf("%s, on %s\n", d.Home.Repo.Dir(), cmp.Or(s.Branch, "no branch"))
			c.printStatus(s)
			c.printAgents(s.Agents)
		})
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := printAll(cmd, args)
		switch project := c.ignoredProject(cmd.Context()); {
		case project != "" && errors.Is(err, home.ErrNotHome):
			return guard.ErrNotGuarded(project)
		case project != "":
			c.notef("\nThat is your default home. %v.", guard.ErrNotGuarded(project))
		}
		return err
	}
	return c.withJSON(cmd)
}

// ignoredProject returns the repository of the working directory, if the command uses the default home instead.
func (c *console) ignoredProject(ctx context.Context) string {
	repo, err := c.repository(ctx)
	if err != nil {
		return ""
	}
	defer repo.Close()
	if dir, _ := c.homeDir(ctx); c.home != "" || dir == repo.Dir() {
		return ""
	}
	return repo.Dir()
}

func (c *console) printStatus(s *guard.Status) {
	var waiting, commits []string
	for _, p := range s.Waiting {
		line := fmt.Sprintf("%d %s, by %s", p.ID, p.State, ledger.Event{Actor: p.Author}.ActorName())
		if p.Target != s.Branch {
			line += ", for " + p.Target
		}
		if p.HasDanger() {
			line += ", with a danger"
		}
		waiting = append(waiting, line+": "+p.Title)
	}
	for _, commit := range s.Unapproved {
		by := cmp.Or(commit.Agent, ledger.Event{Actor: commit.Author}.ActorName())
		commits = append(commits,
			fmt.Sprintf("%s by %s: %s (%s)", commit.Commit.Short(), by, commit.Subject, texts.SomeOf(commit.Files)))
	}
	c.printSection("Waiting for you (assent approve):", waiting)
	c.printSection("Uncommitted edits to steering files (assent capture -m WHY makes them a proposal):", s.Uncommitted)
	remedy := "assent capture --commit COMMIT -m WHY"
	if s.NeedsSignature {
		remedy = "assent sign, or " + remedy
	}
	c.printSection("Steering changes that were committed without a yes ("+remedy+"):", commits)
	c.printSection("Kept out of git (copy what you want, and delete the rest):", s.Kept)
	if len(waiting)+len(s.Uncommitted)+len(commits)+len(s.Kept) == 0 {
		c.printf("Nothing waits, and no steering file has changed without a yes.\n")
	}
}

func (c *console) printSection(heading string, lines []string) {
	const maxShown = 15
	if len(lines) == 0 {
		return
	}
	c.printf("\n")
	c.printLine(terminal.Bold, heading)
	for _, line := range lines[:min(len(lines), maxShown)] {
		c.printf("  %s\n", texts.OneLine(line))
	}
	if len(lines) > maxShown {
		c.printf("  and %d more, which --json lists\n", len(lines)-maxShown)
	}
}

func (c *console) printAgents(agents []guard.AgentStatus) {
	if len(agents) > 0 {
		c.printf("\n")
	}
	for _, a := range agents {
		switch {
		case !a.InForce:
			c.printLine(terminal.Yellow, a.Fault())
		case a.Untried:
			c.printLine(terminal.Yellow, a.Title+" has the hook, which is untried with it. "+lastCallNote(a.LastCall))
		default:
			c.printLine(terminal.Green, a.Title+" is guarded. "+lastCallNote(a.LastCall))
		}
	}
}

func lastCallNote(last time.Time) string {
	if last.IsZero() {
		return "It has not called the hook yet; restart it if it is running."
	}
	return "It last called the hook at " + last.Local().Format(time.DateTime) + "."
}
