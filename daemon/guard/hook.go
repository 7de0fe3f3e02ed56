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

// patience is well under the time after which an agent gives up on its hook, and lets the tool run.
const patience = 30 * time.Second

// A visit is one call of the hook.
type visit struct {
	hooks.Call
	agent *hooks.Adapter
	home  string // the only repository that this hook guards, if it is one of the user's and not a project's
	open  Opener
}

// An Opener opens the home that dir is in, and returns its gate. The caller closes the home.
type Opener func(ctx context.Context, dir string) (*proposals.Service, error)

// Hook answers one call of an agent's hook. It never fails: if anything goes wrong
// before a tool runs on a guarded file, the answer is a refusal.
func Hook(ctx context.Context, open Opener, agent *hooks.Adapter, home string, input []byte) (reply any) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	dir, _ := os.Getwd()
	call, err := hooks.Decode(input, dir)
	if err != nil {
		refusal := "assent's guard cannot read this call, so it is refused: " + err.Error()
		return agent.Reply(call, hooks.Answer{Refusal: refusal})
	}
	call.Dir = realPath(call.Dir)
	v := &visit{call, agent.Caller(), home, open}
	defer func() {
		if fault := recover(); fault != nil {
			reply = agent.Reply(call, v.failure(fmt.Errorf("%v", fault)))
		}
	}()
	answer, err := v.answer(ctx, dir)
	if err != nil {
		answer = v.failure(err)
	}
	return agent.Reply(call, answer)
}

func (v *visit) failure(err error) hooks.Answer {
	why := secret.NewScanner().Mask(err.Error())
	if v.Moment == hooks.Before {
		return hooks.Answer{Refusal: "assent guards this, and has failed, so nothing was done. Tell the owner: " + why}
	}
	message := "assent's guard has failed, so a change to the files that steer you may be in place unseen. " +
		"`assent status` shows it. The fault: " + why
	return hooks.Answer{ForAgent: message, ForOwner: message}
}

func (v *visit) answer(ctx context.Context, startedIn string) (a hooks.Answer, err error) {
	command := parseCommand(v.Command)
	sites := v.sites(slices.Concat([]string{v.Dir, startedIn, v.home}, command.absolute(v.Dir), v.Names))
	switch {
	case v.Moment == hooks.Start && len(sites) == 0 && v.home == "":
		a.ForOwner = hooks.NotInstalled
	case v.Moment == hooks.Before && len(v.Edits) > 0:
		a.Refusal, err = v.beforeEdit(ctx, len(sites) > 0)
	case v.Moment == hooks.Before && len(sites) > 0 && command.forbidden != "":
		a.Refusal = command.forbidden
	}
	for _, s := range sites {
		var said hooks.Answer
		switch {
		case err != nil || a.Refusal != "" || !v.MayWrite:
		case v.Moment == hooks.Before:
			err = s.surveyBefore(ctx, v, command)
		default:
			said, err = s.compareAfter(ctx, v, command)
			a.ForOwner = join(a.ForOwner, said.ForOwner)
		}
		s.markCalled(v.agent)
		switch {
		case v.Moment == hooks.After && v.agent.IsMute:
			s.saveForLater(v.agent, said.ForAgent)
		case a.Refusal != "":
			a.Refusal = join(s.news(ctx, v.agent), a.Refusal)
		case v.Moment != hooks.Before:
			a.ForAgent = join(a.ForAgent, s.news(ctx, v.agent), said.ForAgent)
		}
	}
	return a, err
}

func join(paragraphs ...string) string {
	return strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n")
}

// sites returns the guarded work trees that some absolute paths are in, each once.
func (v *visit) sites(paths []string) (sites []*site) {
	for _, name := range slices.Compact(paths) {
		if !filepath.IsAbs(name) {
			continue
		}
		name = realPath(name)
		place, _ := gitops.Locate(name)
		if slices.ContainsFunc(sites, func(s *site) bool { return s.Place == place }) {
			continue
		}
		if s := v.siteOf(name); s != nil {
			sites = append(sites, s)
		}
	}
	return sites
}

// siteOf returns the site of a path, if this hook guards it.
func (v *visit) siteOf(name string) *site {
	if v.home != "" {
		mine, _ := gitops.Locate(realPath(v.home))
		if place, _ := gitops.Locate(name); place.Private() != mine.Private() {
			return nil
		}
	}
	s := siteOf(name)
	if s != nil {
		s.open = v.open
	}
	return s
}

func calledPath(p gitops.Place, agent *hooks.Adapter) string {
	return p.Private("guard", agent.Name+".called")
}

// markCalled lets `assent status` say that the agent really runs its hook.
func (s *site) markCalled(agent *hooks.Adapter) {
	if name := calledPath(s.Place, agent); os.Chtimes(name, time.Time{}, time.Now()) != nil {
		_ = os.WriteFile(name, nil, 0o600)
	}
}
