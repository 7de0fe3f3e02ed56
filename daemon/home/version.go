package home

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"assent/configs"
	"assent/critic/secret"
	"assent/gitops"
)

// A Version is the home as main has it at one tip.
type Version struct {
	Tip    *gitops.Snapshot
	AtTip  func() *configs.Config // loads the tip's files without the environment, once
	Fault  error                  // why the tip is not in force, if it is not
	Commit gitops.Hash            // the commit in force; "" if none has ever loaded
	// Config is that commit, loaded. With none, it is what could be read of the tip.
	Config  *configs.Config
	Secrets *secret.Scanner
}

// LoadOnce returns a value for [Version.AtTip]. Only the gate needs that, so a start does not pay for it.
func LoadOnce(tip *gitops.Snapshot) func() *configs.Config {
	return sync.OnceValue(func() *configs.Config { return configs.LoadFiles(tip) })
}

// Usable returns an error if there is no version to run or to judge by.
func (v *Version) Usable() error {
	if v.Commit == "" {
		return v.Fault
	}
	return nil
}

// Current returns the version at main's tip. While the tip stands still, that
// costs one read of the ref.
func (h *Home) Current(ctx context.Context) (*Version, error) {
	tip, err := h.Repo.Resolve(gitops.Ref(h.Branch))
	if errors.Is(err, gitops.ErrMissing) {
		return nil, h.ErrNoBranch()
	} else if err != nil {
		return nil, err
	}
	return h.At(ctx, tip)
}

// At returns the version for a tip of main.
func (h *Home) At(ctx context.Context, tip gitops.Hash) (*Version, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.latest != nil && h.latest.Tip.Commit == tip {
		return h.latest, nil
	}
	files, err := h.Repo.Snapshot(tip)
	if err != nil {
		return nil, err
	}
	v := &Version{Tip: files, AtTip: LoadOnce(files), Commit: tip, Config: h.Guards.Load(files)}
	var fault error
	if problems := v.Config.Problems.Err(); problems != nil {
		if fault, err = h.fallBack(ctx, v, problems); err != nil {
			return nil, err
		}
	}
	tokens := h.Tokens()
	v.Secrets = Secrets(v.Config.Settings, tokens.Owner, tokens.Agent)
	if fault != nil {
		v.Fault = errors.New(v.Secrets.Mask(fault.Error()))
	}
	h.latest = v
	return v, nil
}

// fallBack puts the last commit that loads in force, in place of a tip with
// problems. It returns what to tell the owner as fault.
func (h *Home) fallBack(ctx context.Context, v *Version, problems error) (fault, err error) {
	tip := v.Tip.Commit
	if v.Commit = ""; configs.CheckEnv() != nil {
		return fmt.Errorf("the home does not load; fix or unset the environment variable at fault:\n%w", problems), nil
	}
	if v.Commit, err = h.lastThatLoads(ctx, tip, problems); err != nil {
		return nil, err
	}
	if v.Commit == "" {
		return fmt.Errorf("the home does not load at %s or at any commit before it; "+
			"fix this, and commit it if it is in a file:\n%w", tip.Short(), problems), nil
	}
	files, err := h.Repo.Snapshot(v.Commit)
	if err != nil {
		return nil, err
	}
	v.Config = h.Guards.Load(files)
	return fmt.Errorf("%s does not load at %s, so %s stays in force until this is fixed:\n%w",
		h.Branch, tip.Short(), v.Commit.Short(), problems), nil
}

// CheckInForce returns nil if a commit of main is part of the version in force.
// Otherwise the error says why it is not, in words for the owner.
func (h *Home) CheckInForce(ctx context.Context, commit gitops.Hash) error {
	v, err := h.Current(ctx)
	if err != nil || v.Fault == nil {
		return err
	}
	if v.Commit != "" {
		if included, err := h.Repo.Includes(ctx, v.Commit, commit); err != nil || included {
			return err
		}
	}
	return v.Fault
}

// Secrets returns a scanner that knows the keys which settings name, and tokens.
func Secrets(settings configs.Settings, tokens ...string) *secret.Scanner {
	for _, name := range settings.KeyVariables() {
		tokens = append(tokens, strings.TrimSpace(os.Getenv(name)))
	}
	return secret.NewScanner(tokens...)
}

// Warn sets the notice on a topic, or with "" takes it back.
func (h *Home) Warn(topic, notice string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.warnings[topic] = notice; notice == "" {
		delete(h.warnings, topic)
	}
}

// Notices lists what the owner may believe to be in force, and is not.
func (h *Home) Notices(ctx context.Context, v *Version) []string {
	h.mu.Lock()
	var notices []string
	for _, topic := range slices.Sorted(maps.Keys(h.warnings)) {
		notices = append(notices, v.Secrets.Mask(h.warnings[topic]))
	}
	h.mu.Unlock()
	if v.Fault != nil {
		notices = append(notices, v.Fault.Error())
	}
	_, skipped := v.Config.Others()
	for _, problem := range skipped {
		notices = append(notices, "a playbook is left out because it does not load: "+v.Secrets.Mask(problem.Error()))
	}
	_, skipped = v.Config.Schedules()
	for _, problem := range skipped {
		notices = append(notices, "a schedule is not run because it does not load: "+v.Secrets.Mask(problem.Error()))
	}
	if h.Guards != "" { // the agents read the work tree
		return notices
	}
	edited := h.Uncommitted(ctx)
	if len(edited) > 5 {
		edited = append(edited[:5], fmt.Sprintf("and %d more", len(edited)-5))
	}
	if len(edited) > 0 {
		notices = append(notices, "uncommitted edits have no effect until you commit them: "+strings.Join(edited, ", "))
	}
	return notices
}

// Mask hides the secrets in text that the latest version knows of.
func (h *Home) Mask(text string) string {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.latest == nil {
		tokens := h.Tokens()
		return Secrets(configs.Settings{}, tokens.Owner, tokens.Agent).Mask(text)
	}
	return h.latest.Secrets.Mask(text)
}
