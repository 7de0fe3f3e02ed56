package github

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"time"

	"assent/gitops"

	gh "github.com/google/go-github/v62/github"
)

// Get returns one pull request.
func (c *Client) Get(ctx context.Context, number int) (Pull, error) {
	p, _, err := c.api.PullRequests.Get(ctx, c.owner, c.name, number)
	if err != nil {
		return Pull{}, c.explain(err)
	}
	return pullOf(p), nil
}

// MergedWith returns the merged pull request that brought a commit. Its Number is 0 if there is none.
func (c *Client) MergedWith(ctx context.Context, commit gitops.Hash) (Pull, error) {
	pulls, err := getAll[*gh.PullRequest](ctx, c, fmt.Sprintf("commits/%s/pulls", commit))
	if statusOf(err) == http.StatusUnprocessableEntity { // the commit was never pushed
		return Pull{}, nil
	}
	for _, p := range pulls {
		if p.MergedAt != nil {
			return pullOf(p), nil
		}
	}
	return Pull{}, err
}

// An Approval is a person's approving review of a pull request.
type Approval struct {
	Login, URL string
	Commit     gitops.Hash
	Doubt      string // why Commit may not show what the person saw, or ""
}

// Approvals returns the approving reviews that still stand, sorted by login. A later request for changes or a
// dismissal withdraws one, and a comment does not. Those of bots and deleted accounts are left out.
func (c *Client) Approvals(ctx context.Context, number int) ([]Approval, error) {
	reviews, err := getAll[*gh.PullRequestReview](ctx, c, fmt.Sprintf("pulls/%d/reviews", number))
	if err != nil {
		return nil, err
	}
	// A review keeps the place in the list that it had as a draft.
	slices.SortStableFunc(reviews, func(a, b *gh.PullRequestReview) int {
		return a.GetSubmittedAt().Compare(b.GetSubmittedAt().Time)
	})
	standing := map[string]*gh.PullRequestReview{}
	for _, review := range reviews {
		login := review.GetUser().GetLogin()
		switch state := review.GetState(); {
		case login == "", login == "ghost", review.GetUser().GetType() == "Bot": // ghost is any deleted account
		case state == "APPROVED":
			standing[login] = review
		case state == "CHANGES_REQUESTED", state == "DISMISSED":
			delete(standing, login)
		}
	}
	if len(standing) == 0 {
		return nil, nil
	}
	timeline, err := getAll[timelineEvent](ctx, c, fmt.Sprintf("issues/%d/timeline", number))
	if err != nil {
		return nil, err
	}
	var all []Approval
	for _, login := range slices.Sorted(maps.Keys(standing)) {
		r := standing[login]
		all = append(all, Approval{
			Login: login, Commit: gitops.Hash(r.GetCommitID()), Doubt: doubtOf(r, timeline),
			URL: fmt.Sprintf("%s/%s/%s/pull/%d#pullrequestreview-%d", c.Site, c.owner, c.name, number, r.GetID()),
		})
	}
	return all, nil
}

type timelineEvent struct {
	Event   string
	Commit  string    `json:"commit_id"`
	Created time.Time `json:"created_at"`
}

// doubtOf returns what has happened since a review that hides which change it was of, or "".
func doubtOf(review *gh.PullRequestReview, timeline []timelineEvent) string {
	for _, e := range timeline {
		if e.Created.Before(review.GetSubmittedAt().Time) {
			continue
		}
		switch e.Event {
		case "base_ref_changed", "automatic_base_change_succeeded", "base_ref_force_pushed":
			return "the pull request has had another base since" // against which the same commit is another change
		case "head_ref_force_pushed":
			// GitHub can move an approval to the commit of a later force push, and then names no other.
			if e.Commit == "" || e.Commit == review.GetCommitID() {
				return "after a force push, GitHub no longer says which commit it was of"
			}
		}
	}
	return ""
}

// CanWrite reports whether an account has write access to the repository.
func (c *Client) CanWrite(ctx context.Context, login string) (bool, error) {
	level, _, err := c.api.Repositories.GetPermissionLevel(ctx, c.owner, c.name, url.PathEscape(login))
	if statusOf(err) == http.StatusNotFound {
		return false, nil
	}
	// GitHub gives each other role, such as maintain, as the one that it builds on.
	return level.GetPermission() == "write" || level.GetPermission() == "admin", c.explain(err)
}
