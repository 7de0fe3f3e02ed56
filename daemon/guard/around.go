package guard

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"assent/daemon/guard/hooks"
	"assent/daemon/guard/places"
	"assent/daemon/guard/shell"
	"assent/daemon/home"
)

// This file is what the hook does around a command, and between turns.

func (call *hookCall) line() shell.Command {
	line := shell.Parse(call.Command, call.Dir, call.user.Absolute)
	line.IsBackground = line.IsBackground || call.IsBackground
	if call.Command == "" || call.Names != nil { // it is not known to be a shell, so it may write anything
		line.MayWrite = true
		for _, name := range without(call.Names, []string{""}) {
			line.Paths = append(line.Paths, call.user.Absolute(call.Dir, name))
		}
		line.Paths = slices.DeleteFunc(line.Paths, shell.IsTooDeep)
	}
	return line
}

// beforeCommand settles what has changed so far, and then notes that a command is running.
func (call *hookCall) beforeCommand(ctx context.Context) {
	line := call.line()
	if call.said.Refusal = call.refusalOf(ctx, line); call.said.Refusal != "" || line.OnlyReads() {
		return
	}
	for _, one := range line.Calls {
		call.noteSources(ctx, hooks.PagesFetchedBy(one))
	}
	c := call.newCommand(line)
	var failure error
	list := call.watchList(ctx, line)
	list.each(func(p *places.Place, scope places.Scope) {
		w := watch{Scope: scope}
		addGitsWork(ctx, &w, p, line)
		var err error
		w.Differing, err = call.settle(ctx, p, w.Scope)
		c.Watched[p.Dir], failure = w, errors.Join(failure, err)
	})
	if failure == nil {
		c.Question, failure = call.askAboutCommand(ctx, line)
	}
	if call.said.Refusal != "" {
		return
	}
	c.Started = call.Now()
	if failure = errors.Join(failure, call.commandFile(c.ID).Write(c)); failure != nil {
		for p := range list {
			p.SetFailed(true)
		}
		call.fail(failure, call.steeringAmong(ctx, line.Targets) != "")
	}
}

// addGitsWork adds to a watch what git may be about to discard: the stashes, and untracked steering files anywhere.
func addGitsWork(ctx context.Context, w *watch, p *places.Place, line shell.Command) {
	if p.Tree == nil || p.Kind.IsFolder() {
		return
	}
	if line.RunsGit("stash") && line.HasWord("drop", "clear") {
		w.Stashes = p.Tree.Stashes(ctx)
	}
	if line.RunsGit("clean") || line.RunsGit("reset") && line.HasWord("--hard") {
		paths, _ := p.Tree.Uncommitted(ctx) // if git fails here, so will the command
		w.Paths = append(w.Paths, slices.DeleteFunc(paths, p.Rules().IsSource)...)
	}
}

const goOn = " Tell them what waits, and go on with your work."

// refusalOf returns why a command must not run, or "".
func (call *hookCall) refusalOf(ctx context.Context, line shell.Command) string {
	isInHome := func(dir string) bool { return call.places.In(ctx, places.RealPath(dir)) == nil }
	switch {
	case line.OwnersCommand != "":
		return "`assent " + line.OwnersCommand + "` is the owner's alone, so this command was not run." + goOn
	case line.NamesPrivate:
		return privateFiles
	case line.GoesTooDeep && !line.OnlyReads():
		return tooDeep
	case line.MovesProposals && slices.ContainsFunc(append(line.Dirs, call.Dir), isInHome):
		return "This is a home of assent's. Its settings in git, its ledger and the branches under " +
			home.ProposalBranches + "/ are the owner's alone, so this command was not run." + goOn
	case !line.RunsGit("commit", "push"):
		return ""
	case call.awaitsProof():
		return "assent does not know yet who answered its question about your last change, so this command was not " +
			"run. Send it again by itself."
	}
	if file := call.steeringAmong(ctx, line.Targets); file != "" {
		return fmt.Sprintf("%s steers you, so assent must check a change to it before it is committed or pushed. "+
			"This command was not run. Make the change by itself, and commit it afterwards.", call.shown(file))
	}
	return ""
}

// noteDialog notes that the agent has opened its dialog about a command. So a permission for that command may be the
// person's answer. The agent gives no ID here, and Gemini CLI gives no tool.
func (call *hookCall) noteDialog() {
	calls := call.line().Calls
	for _, c := range call.commands() {
		isSame := len(without(calls, c.Line.Calls)) == 0 && (len(calls) > 0) == (len(c.Line.Calls) > 0)
		if call.isOwn(c.Author) && (call.Tool == "" || call.Tool == c.Author.Tool) && isSame {
			c.IsAsked = true
			_ = call.commandFile(c.ID).Write(*c) // then the change becomes a proposal
		}
	}
}

// afterCommand ends a command, and settles what it has changed.
func (call *hookCall) afterCommand(ctx context.Context) {
	line := call.line()
	if line.OnlyReads() {
		return
	}
	c, _ := call.commandFile(call.commandID()).Read() // a damaged file is like a hook that failed
	if c.ID == "" {
		c = command{ID: call.commandID(), Line: line, Watched: map[string]watch{}, doubt: afterMissed}
		call.watchList(ctx, line).each(func(p *places.Place, scope places.Scope) {
			c.Watched[p.Dir] = watch{Scope: scope}
		})
	}
	call.finish(ctx, &c)
}

// finish ends a command at the hook that follows it.
func (call *hookCall) finish(ctx context.Context, c *command) {
	c.took = max(call.Now().Sub(c.Started), time.Nanosecond)
	if c.IsAsked && call.Duration > 0 {
		const delay = time.Second // between the command's end and this hook
		c.permitted = call.Now().Add(-call.Duration - delay)
	}
	if c.Question != "" {
		_ = call.updateQuestion(ctx, c.Question, func(q *question) { // then its change is unclaimed
			q.Use.HasRun, q.Use.WasShown, q.IsAltered = true, c.IsAsked, q.IsAltered || call.IsAltered
		})
		defer call.followQuestions(ctx)
	}
	call.end(ctx, c, c.Line.IsBackground && c.doubt == "")
}

// end settles each place that a command was watched in. Then it deletes the command's file, unless the command lingers.
func (call *hookCall) end(ctx context.Context, c *command, lingers bool) {
	var failure error
	for _, dir := range slices.Sorted(maps.Keys(c.Watched)) {
		p := call.places.At(dir)
		if _, err := call.settle(ctx, p, c.Watched[dir].Scope, c); err != nil {
			failure = errors.Join(failure, err)
			p.SetFailed(true)
		}
	}
	file := call.commandFile(c.ID)
	if c.Lingers = lingers; !lingers || file.Write(*c) != nil {
		_ = os.Remove(file.Path())
	}
	if failure != nil {
		call.fail(failure, false)
	}
}

// betweenTurns ends the commands that no hook will follow, and tells the person what has changed without a yes.
func (call *hookCall) betweenTurns(ctx context.Context) {
	for _, c := range call.commands() {
		isOver := call.isOver(c)
		if !isOver && !call.isOwn(c.Author) {
			continue
		}
		mayStillWrite := c.IsSubagent || c.Lingers && call.steeringAmong(ctx, c.Line.Targets) != ""
		if c.doubt == "" {
			c.doubt = afterMissed
		}
		call.end(ctx, c, mayStillWrite && !isOver)
	}
	call.watchList(ctx, shell.Command{}).each(func(p *places.Place, scope places.Scope) {
		if _, err := call.settle(ctx, p, scope); err != nil {
			call.fail(err, false)
		}
	})
}

// settle compares a place with its accepted copy, and says what that has led to. It returns the files that still
// differ, since a command that may be writing them has not ended.
func (call *hookCall) settle(
	ctx context.Context, p *places.Place, scope places.Scope, ended ...*command,
) (differing []string, _ error) {
	canTell := call.agent.TellsPerson || call.reachesAgent()
	scan, err := p.Glance(ctx, scope)
	hasStashes := len(ended) > 0 && len(ended[0].Watched[p.Dir].Stashes) > 0
	if err != nil {
		return nil, err
	} else if hasNews := canTell && scan.State.HasNews; scan.IsQuiet() && !p.HasFailed() && !hasStashes && !hasNews {
		return nil, nil
	}
	err = call.withPlace(ctx, p, scope, ended, func(s *settlement) error {
		differing = s.undecided
		call.report(ctx, s)
		if canTell {
			call.tell(s.takeNews(call.shown))
		}
		if s.isNew && call.Moment != hooks.After {
			call.tell(s.firstLine(call.shown))
		}
		return nil
	})
	return differing, err
}
