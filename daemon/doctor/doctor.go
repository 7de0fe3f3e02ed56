// Package doctor finds out whether a machine, a home and its models can do the
// main job, and says how to fix what cannot. It changes nothing.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon"
	"assent/daemon/gate/audit"
	"assent/daemon/gate/notify"
	"assent/daemon/guard"
	"assent/daemon/llm"
	"assent/gitops"
	"assent/runner"
	"assent/runner/snippet"
)

// A Status is how a check came out.
type Status string

// The statuses. Only a failure keeps the main job from running.
const (
	OK      Status = "ok"
	Warning Status = "warning"
	Failed  Status = "failed"
	Skipped Status = "skipped" // because an earlier check failed
)

// A Check is one finding. Unless it is OK, its detail ends with the fix.
type Check struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
}

// A checker runs the checks, and holds what the earlier ones found.
type checker struct {
	daemon    *daemon.Daemon    // nil if there is no home
	assistant *daemon.Assistant // nil if there is no home, or it is a guard's
	noHome    error
	models    *llm.Pool
	config    *configs.Config
	model     *llm.Client // nil unless it has answered
}

var checks = []struct {
	name string
	run  func(*checker, context.Context) (Status, string)
}{
	{"git", (*checker).git}, {"home", (*checker).home}, {"ledger", (*checker).ledger}, {"guard", (*checker).guard},
	{"model", (*checker).answers}, {"context", (*checker).context},
	{"tools", (*checker).callsTools}, {"critic", (*checker).critic},
	{"toolchains", (*checker).toolchains}, {"isolation", (*checker).isolation},
	{"mcp", (*checker).servers}, {"schedules", (*checker).schedules},
	{"remote", (*checker).remote}, {"notify", (*checker).notify},
}

// Run reports each check as it ends. With no daemon, noHome says why, and the
// models are those that a new home would find.
func Run(ctx context.Context, d *daemon.Daemon, noHome error, models *llm.Pool, report func(Check)) {
	e := &checker{daemon: d, noHome: noHome, models: models, config: configs.Load(configs.Starter())}
	if d != nil {
		e.assistant, _ = d.Assistant() // which fails only in a guard's home
	}
	for _, check := range checks {
		if e.config.Guards != "" && !e.mattersToGuard(check.name) {
			continue
		}
		status, detail := check.run(e, ctx)
		if ctx.Err() != nil {
			return
		}
		if status != "" { // a feature that is not set up has no status
			report(Check{check.name, status, e.secrets().Mask(detail)})
		}
	}
}

// mattersToGuard reports whether a check is of use in a home that has no assistant.
func (e *checker) mattersToGuard(name string) bool {
	return slices.Contains([]string{"ledger", "guard", "remote", "notify"}, name) ||
		name == "critic" && e.config.Settings.Critic.Enabled
}

func (e *checker) guard(ctx context.Context) (Status, string) {
	if e.daemon == nil {
		return "", ""
	}
	agents, err := guard.Agents(ctx, e.daemon.Home.Repo.Dir())
	var guarded, faults []string
	for _, a := range agents {
		if a.InForce {
			guarded = append(guarded, a.Title)
		} else {
			faults = append(faults, a.Fault())
		}
	}
	if err == nil && len(agents) > 0 {
		err = guard.Check(ctx, e.daemon.Gate)
	}
	switch {
	case err != nil:
		return Failed, err.Error()
	case len(faults) > 0:
		return Failed, strings.Join(faults, "\n")
	case len(guarded) > 0:
		return OK, "it is in force for " + strings.Join(guarded, ", ")
	case e.config.Guards != "":
		return Failed, "no agent is guarded; run `assent guard install`"
	}
	return "", ""
}

func (e *checker) git(ctx context.Context) (Status, string) {
	version, err := gitops.Version(ctx)
	if err != nil {
		return Failed, err.Error()
	}
	return OK, version
}

func (e *checker) home(ctx context.Context) (Status, string) {
	if e.daemon == nil {
		return Failed, e.noHome.Error()
	}
	h := e.daemon.Home
	version, err := h.Current(ctx)
	if err != nil {
		return Failed, err.Error()
	}
	if e.config = version.Config; version.Usable() != nil {
		return Failed, version.Usable().Error()
	}
	if notices := h.Notices(ctx, version); len(notices) > 0 {
		return Warning, strings.Join(notices, "\n")
	}
	return OK, fmt.Sprintf("%s, on %s at %s", h.Repo.Dir(), h.Branch, version.Commit.Short())
}

func (e *checker) ledger(ctx context.Context) (Status, string) {
	if e.daemon == nil {
		return Skipped, "there is no home"
	}
	if _, err := e.daemon.Gate.Reconcile(ctx); err != nil {
		return Failed, err.Error()
	}
	report, err := e.daemon.Audit.Verify(ctx)
	switch {
	case errors.Is(err, audit.ErrNoLedger):
		return Warning, err.Error()
	case err != nil:
		return Failed, err.Error()
	case len(report.Faults) > 0:
		return Warning, fmt.Sprintf("it disagrees with the main branch about %s; `assent verify` lists every fault",
			report.Faults[0].Commit.Short())
	}
	return OK, fmt.Sprintf("it agrees with the main branch; applied proposals: %d", report.Applied)
}

func (e *checker) remote(ctx context.Context) (Status, string) {
	role := map[configs.Role]string{configs.Leader: "leads", configs.Follower: "follows"}[e.config.Settings.Role()]
	if e.daemon == nil || role == "" {
		return "", ""
	}
	if err := e.daemon.Remote.Check(ctx); err != nil {
		return Warning, err.Error()
	}
	return OK, "this home " + role + ", and its remote answers"
}

func (e *checker) notify(context.Context) (Status, string) {
	switch isSet, err := notify.Check(e.config.Settings); {
	case !isSet:
		return "", ""
	case err != nil:
		return Warning, e.config.Settings.Notify.URLEnv + " is of no use: " + err.Error()
	}
	return OK, "its address is well formed; nothing was sent"
}

func (e *checker) toolchains(context.Context) (Status, string) {
	present, missing := snippet.Present(), []string{}
	for _, l := range snippet.Languages {
		if !slices.Contains(present, l.Name) {
			missing = append(missing, l.Install)
		}
	}
	detail := "snippets run in: " + cmp.Or(strings.Join(present, ", "), "nothing")
	if len(missing) > 0 {
		return Warning, detail + ". For the rest, install " + strings.Join(missing, "; ")
	}
	return OK, detail
}

func (e *checker) isolation(context.Context) (Status, string) {
	c := runner.Best()
	detail := fmt.Sprintf("layers: %s", strings.Trim(fmt.Sprint(c.Layers()), "[]"))
	if !c.Isolates() {
		return Warning, detail + ". Snippets always ask and proposed source is not run, since " + c.Refused +
			"; run assent on Linux with user namespaces allowed"
	}
	return OK, detail
}
