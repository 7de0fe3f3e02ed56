package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	gh "github.com/google/go-github/v62/github"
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
func (c *Client) rulesets(ctx context.Context, branch string) (all []rule, err error) {
	for page := 1; page != 0; {
		var some []rule
		route := fmt.Sprintf("rules/branches/%s?per_page=100&page=%d", url.PathEscape(branch), page)
		resp, err := c.get(ctx, route, &some)
		if slices.Contains(noAccess, statusOf(err)) {
			return nil, nil
		} else if err != nil {
			return nil, c.explain(err)
		}
		all, page = append(all, some...), resp.NextPage
	}
	return all, nil
}

// get decodes the answer to a GET of a route below the repository. go-github's own calls for rules hide the HTTP
// status of a failure, and fail on a type of rule that they do not know.
func (c *Client) get(ctx context.Context, route string, into any) (*gh.Response, error) {
	req, err := c.api.NewRequest(http.MethodGet, fmt.Sprintf("repos/%s/%s/%s", c.owner, c.name, route), nil)
	if err != nil {
		return nil, err
	}
	return c.api.Do(ctx, req, into)
}
