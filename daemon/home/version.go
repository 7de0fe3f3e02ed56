package home

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"

	"assent/configs"
	"assent/critic/secret"
	"assent/gitops"
)

// A Version is the settings and playbooks that are in force while main is at one commit, the tip. If the tip does
// not load, they come from the last commit that does.
type Version struct {
	Tip    *gitops.Snapshot
	AtTip  func() *configs.Config // loads the tip's files without the environment, once
	Fault  error                  // why the tip is not in force, if it is not
	Commit gitops.Hash            // the commit in force; "" if none has ever loaded
	// Config is loaded from Commit. If that is "", it holds what could be read of the tip.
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

// Current returns the version at main's tip. Unless main has moved, that costs one read of the ref.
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
	v.Commit = ""
	if configs.CheckEnv() != nil {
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

// Secrets returns a scanner for the tokens, and for the keys in the environment variables that settings name.
func Secrets(settings configs.Settings, tokens ...string) *secret.Scanner {
	for _, name := range settings.KeyVariables() {
		key := strings.TrimSpace(os.Getenv(name))
		tokens = append(tokens, key)
		if inURL := url.QueryEscape(key); inURL != key { // as when an error quotes the address that was called
			tokens = append(tokens, inURL)
		}
	}
	return secret.NewScanner(tokens...)
}

// Warn sets the warning that [Home.Notices] gives on a topic. An empty notice removes it.
func (h *Home) Warn(topic, notice string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.warnings[topic] = notice
	if notice == "" {
		delete(h.warnings, topic)
	}
}

// Notices returns warnings about what is not in force, such as a playbook that does not load or an uncommitted edit.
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
	edited := h.uncommitted(ctx)
	if len(edited) > 5 {
		edited = append(edited[:5], fmt.Sprintf("and %d more", len(edited)-5))
	}
	if len(edited) > 0 {
		notices = append(notices, "uncommitted edits have no effect until you commit them: "+strings.Join(edited, ", "))
	}
	return notices
}

// Mask hides secrets in text: the home's tokens, the keys that its settings name, and anything shaped like a key.
func (h *Home) Mask(text string) string {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.latest == nil {
		tokens := h.Tokens()
		return Secrets(configs.Settings{}, tokens.Owner, tokens.Agent).Mask(text)
	}
	return h.latest.Secrets.Mask(text)
}
