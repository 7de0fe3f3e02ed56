package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"assent/daemon"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard"
	"assent/gitops/ledger"

	"github.com/spf13/cobra"
)

func (c *console) proposeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "propose -m WHY [PATH=FILE...]",
		Short: "Send a change through the gate",
		Long: `Send a change through the gate. Each PATH in the home gets the content of FILE,
or of standard input if FILE is -. Exits 0 if the proposal ends up pending.`,
		Example: `  assent propose -m "Add a travel playbook" playbooks/travel.md=draft.md
  echo "- Use metric units." | assent propose -m "Prefer metric" --append playbooks/main.md=-`,
	}
	why := cmd.Flags().StringP("message", "m", "", "the justification")
	title := cmd.Flags().String("title", "", "the title (default: the start of the justification)")
	appends := cmd.Flags().StringArray("append", nil, "add FILE to the end of PATH, given as `PATH=FILE`")
	deletes := cmd.Flags().StringArray("delete", nil, "delete `PATH`")
	cmd.RunE = func(cmd *cobra.Command, writes []string) error {
		if strings.TrimSpace(*why) == "" {
			return usagef("say why, with -m")
		}
		edits, err := c.readEdits(writes, *appends, *deletes)
		if err != nil {
			return err
		}
		return c.inHome(homeHere, c.thenSync(func(ctx context.Context, d *daemon.Daemon, _ []string) error {
			req := proposals.Request{
				Tool: "cli", Actor: d.Home.Owner(), Title: *title, Justification: *why, Edits: edits,
			}
			if d.IsGuards() {
				req.Place, req.Branch = guard.Of(d.Gate).PlaceAt(ctx, c.homes.Dir)
			}
			return c.printGateResult(d.Gate.Submit(ctx, req))
		}))(cmd, nil)
	}
	return c.withJSON(cmd)
}

func (c *console) readEdits(writes, appends, deletes []string) ([]proposals.Edit, error) {
	var files []proposals.FileEdit
	usedStdin := false
	for i, arg := range append(writes, appends...) {
		path, file, _ := strings.Cut(arg, "=")
		if path == "" || file == "" {
			return nil, usagef("%q is not of the form PATH=FILE", arg)
		}
		if file == "-" && usedStdin {
			return nil, usagef("only one file can come from standard input")
		}
		usedStdin = usedStdin || file == "-"
		text, err := c.readInput(file)
		switch {
		case err != nil:
			return nil, err
		case i < len(writes):
			files = append(files, proposals.FileEdit{Path: path, Content: &text})
		case text == "":
			return nil, fmt.Errorf("there is nothing to append to %s", path)
		default:
			files = append(files, proposals.FileEdit{Path: path, Append: text})
		}
	}
	for _, path := range deletes {
		files = append(files, proposals.FileEdit{Path: path, Delete: true})
	}
	if len(files) == 0 {
		return nil, usagef("give at least one PATH=FILE, --append or --delete")
	}
	return proposals.Edits(files, "")
}

// readInput reads a file, or standard input for "-". It stops at 16 MiB, which is enough for the gate to veto it as too
// large.
func (c *console) readInput(file string) (string, error) {
	in := c.in
	if file != "-" {
		f, err := os.Open(file)
		if err != nil {
			return "", err
		}
		defer f.Close()
		in = f
	}
	data, err := io.ReadAll(io.LimitReader(in, 16<<20))
	return string(data), err
}

// printGateResult prints the result of running the gate. It fails unless the proposal has passed.
func (c *console) printGateResult(p *proposals.Proposal, err error) error {
	if err != nil {
		return err
	}
	err = c.printResult(p, func() {
		c.printCard(p)
		c.printAdvice(p)
	})
	if err == nil && p.State != ledger.Pending {
		return errReported
	}
	return err
}
