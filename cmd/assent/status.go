package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"assent/cmd/assent/terminal"
	"assent/daemon"
	"assent/daemon/gate/audit"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard"
	"assent/daemon/guard/places"
	"assent/gitops/ledger"
	"assent/texts"

	"github.com/spf13/cobra"
)

// An assistantsStatus is the status of an assistant's home, with the guard's if the owner has both.
type assistantsStatus struct {
	*audit.Status
	Kept   []string            `json:"kept"`
	Agents []guard.AgentStatus `json:"agents"`
	Guard  *guard.Status       `json:"guard,omitempty"`
}

func (c *console) statusCommand() *cobra.Command {
	return c.withJSON(&cobra.Command{
		Use: "status", Short: "Say what waits, what has changed without a yes, and which agents are guarded",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s := assistantsStatus{Agents: []guard.AgentStatus{}}
			err := c.inEachHome(func(ctx context.Context, d *daemon.Daemon, _ []string) (err error) {
				if d.IsGuards() {
					s.Guard, err = guard.Of(d.Gate).Status(ctx, c.homes.Dir)
				} else {
					s.Kept = guard.KeptIn(d.Home)
					s.Status, err = d.Audit.Status(ctx)
				}
				return err
			})(cmd, nil)
			switch {
			case err != nil:
				return err
			case s.Status == nil:
				return c.printResult(s.Guard, func() { c.printGuardsStatus(s.Guard) })
			case s.Guard != nil:
				s.Agents = s.Guard.Agents
			}
			return c.printResult(s, func() { c.printStatus(s) })
		},
	})
}

func (c *console) printStatus(s assistantsStatus) {
	c.printf("%s, on %s\n", c.homes.Assistant, cmp.Or(s.Branch, "no branch"))
	var commits []string
	for _, commit := range s.Unapproved {
		by := ledger.Event{Actor: commit.Author}.ActorName()
		commits = append(commits,
			fmt.Sprintf("%s by %s: %s (%s)", commit.Commit.Short(), by, commit.Subject, texts.SomeOf(commit.Files)))
	}
	c.printWaiting(s.Waiting)
	c.printSection("Uncommitted edits to steering files (assent capture -m WHY makes them a proposal):", s.Uncommitted)
	remedy := "assent capture --commit COMMIT -m WHY"
	if s.NeedsSignature {
		remedy = "assent sign, or " + remedy
	}
	c.printSection("Steering changes that were committed without a yes ("+remedy+"):", commits)
	c.printSection(keptHeading, s.Kept)
	if len(s.Waiting)+len(s.Uncommitted)+len(commits)+len(s.Kept) == 0 {
		c.printf("Nothing waits, and no steering file has changed without a yes.\n")
	}
	if s.Guard != nil {
		c.printf("\n")
		c.printGuardsStatus(s.Guard)
	} else if !c.isHomeNamed && !isThere(guard.HomeDir(userHome())) {
		c.notef("\nNo other agent is guarded. For that, run: assent guard install")
	}
}

const keptHeading = "Kept out of git (copy what you want, and delete the rest):"

func (c *console) printGuardsStatus(s *guard.Status) {
	c.printf("The guard has seen %s and your agents' own folders. Its home is %s.\n",
		texts.Count(len(s.Projects), "project"), texts.HomePath(s.Home))
	byWay := map[places.Way][]string{}
	for _, change := range s.Changes {
		line := strings.TrimSpace(change.Number + " " + c.shown(change.File))
		if change.Why != "" {
			line += ", changed " + change.Why
		}
		if len(change.Findings) == 0 {
			byWay[change.Way] = append(byWay[change.Way], line)
		}
		for _, f := range change.Findings {
			byWay[change.Way] = append(byWay[change.Way], line+": "+f.Severity+": "+f.Message)
		}
	}
	shown := func(names []string) (all []string) {
		for _, name := range names {
			all = append(all, c.shown(name))
		}
		return all
	}
	c.printWaiting(s.Waiting)
	c.printSection("Changed without a yes, perhaps by an agent (assent guard keep PATH, or assent revert PATH):",
		byWay[places.Unclaimed])
	c.printSection("Changed by you, git or an installer, with a finding (assent revert PATH takes it out):",
		byWay[places.Seen])
	c.printSection("Approved, and not in the file (assent approve N writes it again):", byWay[places.Vanished])
	c.printSection("Changed during an agent's command that has not ended:", shown(s.Undecided))
	c.printSection(keptHeading, texts.HomePaths(s.Kept))
	if len(s.Waiting)+len(s.Changes)+len(s.Undecided)+len(s.Kept) == 0 {
		c.printf("Nothing waits, and the guard has seen no change that needs a look.\n")
	}
	var allowed []string
	for _, a := range s.Allowed {
		allowed = append(allowed, c.allowed(a))
	}
	c.printSection("Agents may change these unasked (assent guard allow PATH --for 0 ends that):", allowed)
	c.printSection("No longer allowed:", s.Ended)
	c.printSection("Still holds what an earlier assent kept there (assent guard tidy):", texts.HomePaths(s.Former))
	c.printAgents(s.Agents)
	for _, gap := range s.Gaps {
		c.printLine(terminal.Yellow, texts.OneLine(gap))
	}
	c.printLine(terminal.Faint, "Not covered: an agent that is started without its hooks, or in a container.")
}

func (c *console) printWaiting(waiting []*proposals.Proposal) {
	var lines []string
	for _, p := range waiting {
		line := fmt.Sprintf("%s %s, by %s", p.Number(), p.State, ledger.Event{Actor: p.Author}.ActorName())
		if p.Place != "" {
			line += ", in " + texts.HomePath(p.Place)
		}
		if p.HasDanger() {
			line += ", with a danger"
		}
		lines = append(lines, line+": "+p.Title)
	}
	c.printSection("Waiting for you (assent approve):", lines)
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
	c.printf("\n")
	if len(agents) == 0 {
		c.printLine(terminal.Yellow, "No agent is guarded. Run: assent guard install")
	}
	for _, a := range agents {
		if a.IsProven() && !a.Untried {
			c.printLine(terminal.Green, a.String())
		} else {
			c.printLine(terminal.Yellow, a.String())
		}
	}
}
