package github

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"assent/texts"
)

// Rules are what a branch's protection and rulesets mean for assent.
type Rules struct {
	NeedsPull   bool // a plain push of a fast-forward may be refused
	NeedsStatus bool // no pull request merges without [StatusContext]
}

// rulesAllowingPush are the types of rule that never refuse a fast-forward push of ordinary commits. Any other
// type is assumed to.
var rulesAllowingPush = []string{
	"creation", "deletion", "non_fast_forward", "required_linear_history", "copilot_code_review",
}

// RulesOf reads a branch's protection and rulesets. A branch that does not exist yet has no rules.
func (c *Client) RulesOf(ctx context.Context, branch string) (rules Rules, err error) {
	var b struct {
		Protected  *bool // by branch protection or by a ruleset
		Protection struct {
			Enabled bool
			Checks  struct{ Contexts []string } `json:"required_status_checks"`
		}
	}
	_, err = c.get(ctx, "branches/"+url.PathEscape(branch), &b)
	switch {
	case statusOf(err) == http.StatusNotFound:
		return Rules{}, nil
	case err == nil && b.Protected == nil:
		return Rules{}, errors.New("the server did not say whether the branch is protected; check github.base_url")
	case err != nil || !*b.Protected:
		return Rules{}, c.explain(err)
	}
	all, err := c.rulesets(ctx, branch)
	// Only an administrator may read what classic branch protection forbids, so assume that it forbids a push.
	rules.NeedsPull = b.Protection.Enabled || len(all) == 0
	rules.NeedsStatus = slices.Contains(b.Protection.Checks.Contexts, StatusContext)
	for _, r := range all {
		rules.NeedsPull = rules.NeedsPull || !slices.Contains(rulesAllowingPush, r.Type)
		rules.NeedsStatus = rules.NeedsStatus || slices.Contains(r.Parameters.Checks, requiredCheck{StatusContext})
	}
	return rules, err
}

type rule struct {
	Type       string
	Parameters struct {
		Checks []requiredCheck `json:"required_status_checks"`
	}
}

type requiredCheck struct{ Context string }

// rulesets returns the rules in force on a branch. An old server, or a plan without rulesets, has none.
func (c *Client) rulesets(ctx context.Context, branch string) ([]rule, error) {
	all, err := getAll[rule](ctx, c, "rules/branches/"+url.PathEscape(branch))
	if slices.Contains(noAccess, statusOf(err)) {
		return nil, nil
	}
	return all, err
}

// QueuePrefix starts the name of each branch on which a merge queue tries a pull request.
const QueuePrefix = "gh-readonly-queue/"

var queueBranch = texts.Pattern(`^(?:refs/heads/)?` + QueuePrefix + `.+/pr-(\d+)-[0-9a-f]+$`)

// QueuedPull returns the number of the pull request that a merge queue's branch is for, or 0 for any other branch.
func QueuedPull(branch string) int {
	match := queueBranch().FindStringSubmatch(branch)
	if match == nil {
		return 0
	}
	number, _ := strconv.Atoi(match[1])
	return number
}
