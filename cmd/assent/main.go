// Go would try Multipath TCP for each listener, which only makes the start slower.
//go:debug multipathtcp=0

// Assent is an assistant that can change its own playbooks, settings and source,
// and cannot do so without its owner's assent. Run `assent help` for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"assent/critic/secret"
	"assent/texts"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal is not caught
	os.Exit(run(ctx, &console{in: os.Stdin, out: os.Stdout, err: os.Stderr}, os.Args[1:]))
}

// run returns the exit code: 0 for success, 1 for a refusal or a failure, and 2
// for a wrong call.
func run(ctx context.Context, c *console, args []string) int {
	c.escapeActionsLog()
	root, started := newRoot(c), false
	for _, cmd := range allCommands(root) {
		if work := cmd.RunE; work != nil {
			cmd.RunE = func(cmd *cobra.Command, args []string) error {
				started, c.isHomeNamed = true, cmd.Flags().Changed("home")
				if err := checkCaller(cmd); err != nil {
					return err
				}
				return work(cmd, args)
			}
		}
	}
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	switch _, wrongCall := errors.AsType[usageError](err); {
	case err == nil:
		return 0
	case errors.Is(err, errReported):
		return 1
	case errors.Is(err, context.Canceled):
		c.complain(errors.New("interrupted"))
		return 1
	case wrongCall || !started:
		c.complain(fmt.Errorf("%w\nSee `%s --help`", err, cmd.CommandPath()))
		return 2
	}
	c.complain(err)
	return 1
}

// allCommands lists the commands below one, and those below them.
func allCommands(parent *cobra.Command) (all []*cobra.Command) {
	for _, cmd := range parent.Commands() {
		all = append(append(all, cmd), allCommands(cmd)...)
	}
	return all
}

// errReported ends a command with a failure that its output has already explained.
var errReported = errors.New("reported")

// A usageError is a wrong call that cobra cannot see for itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func (c *console) complain(err error) {
	fmt.Fprintln(c.err, "assent:", texts.Printable(secret.NewScanner().Mask(err.Error())))
}

// guardsHelp is the introduction on a machine that has only a guard.
const guardsHelp = `assent guards the files that steer your agents: their instructions, skills, settings and
memory. An agent's edit of one waits for your yes, in any project.

Say yes or no with: assent approve
See what is guarded, and what has changed, with: assent status`

func newRoot(c *console) *cobra.Command {
	root := &cobra.Command{
		Use:   "assent",
		Short: "An assistant that changes itself only with your assent",
		Long: `assent is an assistant that can change its own playbooks, settings and source, and
cannot do so without your assent. Each change is a commit on a proposal branch,
checked by rules, judged by a second model, and applied when you approve it.

Start with: assent serve
Or, to guard an agent that you already use: assent guard install`,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetIn(c.in)
	root.SetOut(c.out)
	root.SetErr(c.err)
	root.PersistentFlags().StringVar(&c.home, "home", os.Getenv("ASSENT_HOME"),
		"the home's folder, also set by ASSENT_HOME (default: the home you are in, else ~/.assent or the guard's)")
	groups := []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Run an assistant:", []*cobra.Command{
			c.initCommand(), c.serveCommand(), c.chatCommand(), c.tokenCommand(),
			c.promptCommand(), c.importCommand(), c.syncCommand(),
			c.skillCommand(), c.reflectCommand(), c.scheduleCommand(), c.telegramCommand(),
		}},
		{"Review changes:", []*cobra.Command{
			c.statusCommand(), c.listCommand(), c.showCommand(), c.tryCommand(), c.approveCommand(), c.editCommand(),
			c.denyCommand(), c.reviewCommand(), c.revertCommand(), c.proposeCommand(), c.signCommand(),
		}},
		{"Guard another agent:", []*cobra.Command{c.guardCommand(), c.captureCommand()}},
		{"Look back, and check:", []*cobra.Command{
			c.logCommand(), c.whyCommand(), c.verifyCommand(), c.doctorCommand(),
		}},
		{"Use the gate by itself:", []*cobra.Command{c.mcpCommand(), c.checkCommand(), c.evalCommand()}},
	}
	if hasOnlyGuard() {
		root.Long, groups = guardsHelp, append(groups[1:], groups[0])
	}
	for _, group := range groups {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, cmd := range group.commands {
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	root.AddCommand(c.versionCommand())
	return root
}
