package guard

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"assent/critic/secret"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/hooks"
	"assent/gitops"
)

// timeout limits one hook call. It is well under the agent's own timeout, after which the agent lets the tool run.
const timeout = 30 * time.Second

// A hookCall is one call of the hook by an agent.
type hookCall struct {
	hooks.Call
	agent *hooks.Adapter
	home  string // the one repository that a user-level hook guards. It is "" for a project's hook
	open  Opener
}

// An Opener opens the home that dir is in, and returns its gate. The caller closes the home.
type Opener func(ctx context.Context, dir string) (*proposals.Service, error)

// Hook handles the JSON input of one hook call, and returns the reply to encode for the agent.
// It never fails: an error before a tool runs becomes a refusal, and an error afterwards becomes a warning.
func Hook(ctx context.Context, open Opener, agent *hooks.Adapter, home string, input []byte) (reply any) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	dir, _ := os.Getwd()
	decoded, err := hooks.Decode(input, dir)
	if err != nil {
		refusal := "assent's guard cannot read this call, so it is refused: " + err.Error()
		return agent.Reply(decoded, hooks.Answer{Refusal: refusal})
	}
	decoded.Dir = realPath(decoded.Dir)
	call := &hookCall{decoded, agent.Caller(), home, open}
	defer func() {
		if fault := recover(); fault != nil {
			reply = agent.Reply(decoded, call.failure(fmt.Errorf("%v", fault)))
		}
	}()
	answer, err := call.answer(ctx, dir)
	if err != nil {
		answer = call.failure(err)
	}
	return agent.Reply(decoded, answer)
}

func (call *hookCall) failure(err error) hooks.Answer {
	why := secret.NewScanner().Mask(err.Error())
	if call.Moment == hooks.Before {
		return hooks.Answer{Refusal: "assent guards this, and has failed, so nothing was done. Tell the owner: " + why}
	}
	message := "assent's guard has failed, so a change to the files that steer you may be in place unseen. " +
		"`assent status` shows it. The fault: " + why
	return hooks.Answer{ForAgent: message, ForOwner: message}
}

func (call *hookCall) answer(ctx context.Context, startedIn string) (a hooks.Answer, err error) {
	command := parseCommand(call.Command)
	dirs := []string{call.Dir, startedIn, call.home}
	trees := call.trees(slices.Concat(dirs, command.outsidePaths(call.Dir), call.Names))
	switch {
	case call.Moment == hooks.Start && len(trees) == 0 && call.home == "":
		a.ForOwner = hooks.NotInstalled
	case call.Moment == hooks.Before && len(call.Edits) > 0:
		a.Refusal, err = call.beforeEdit(ctx, len(trees) > 0)
	case call.Moment == hooks.Before && len(trees) > 0 && command.forbidden != "":
		a.Refusal = command.forbidden
	}
	for _, w := range trees {
		var said hooks.Answer
		switch {
		case err != nil || a.Refusal != "" || !call.MayWrite:
		case call.Moment == hooks.Before:
			err = w.snapshotBefore(ctx, call, command)
		default:
			said, err = w.compareAfter(ctx, call, command)
			a.ForOwner = join(a.ForOwner, said.ForOwner)
		}
		w.markCalled(call.agent)
		switch {
		case call.Moment == hooks.After && call.agent.IgnoresAfterHook:
			w.saveForLater(call.agent, said.ForAgent)
		case a.Refusal != "":
			a.Refusal = join(w.news(ctx, call), a.Refusal)
		case call.Moment != hooks.Before:
			a.ForAgent = join(a.ForAgent, w.news(ctx, call), said.ForAgent)
		}
	}
	return a, err
}

func join(paragraphs ...string) string {
	return strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n")
}

// trees returns the guarded work trees that contain the paths, without duplicates. It skips relative paths.
func (call *hookCall) trees(paths []string) (trees []*workTree) {
	for _, name := range slices.Compact(paths) {
		if !filepath.IsAbs(name) {
			continue
		}
		name = realPath(name)
		place, _ := gitops.Locate(name)
		if slices.ContainsFunc(trees, func(w *workTree) bool { return w.Place == place }) {
			continue
		}
		if w := call.guardedTreeOf(name); w != nil {
			trees = append(trees, w)
		}
	}
	return trees
}

// guardedTreeOf returns the work tree that contains the path name, or nil if this hook does not guard that tree.
func (call *hookCall) guardedTreeOf(name string) *workTree {
	if call.home != "" {
		mine, _ := gitops.Locate(realPath(call.home))
		if place, _ := gitops.Locate(name); place.Private() != mine.Private() {
			return nil
		}
	}
	return guardedTreeOf(name)
}

func calledPath(p gitops.Place, agent *hooks.Adapter) string {
	return p.Private("guard", agent.Name+".called")
}

// markCalled records the time of this call, so that `assent status` can show that the agent runs its hook.
func (w *workTree) markCalled(agent *hooks.Adapter) {
	name := calledPath(w.Place, agent)
	if err := os.Chtimes(name, time.Time{}, time.Now()); err != nil {
		_ = os.WriteFile(name, nil, 0o600)
	}
}
