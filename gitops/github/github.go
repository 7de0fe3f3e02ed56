// Package github calls the few parts of GitHub's API that proposals and the check need.
package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"assent/gitops"

	gh "github.com/google/go-github/v62/github"
)

// A Client calls GitHub about one repository. It is not safe for concurrent use; GitHub asks for serial requests
// anyway.
type Client struct {
	Site string // the server's web and git address, such as https://github.com

	api         *gh.Client
	transport   *transport
	owner, name string
	needs       string // what the token must be allowed to do, for an error's advice
}

// New returns a client for a repository such as "owner/name". BaseURL is the address of a GitHub Enterprise
// server or of its API, or "" for github.com.
func New(repo, baseURL, token string) (*Client, error) {
	c := &Client{transport: &transport{token: token, cache: map[string]*cached{}}}
	c.owner, c.name, _ = strings.Cut(repo, "/")
	c.needs = "write the contents, pull requests and commit statuses"
	c.api = gh.NewClient(&http.Client{Transport: c.transport, Timeout: 30 * time.Second})
	if u, err := url.Parse(baseURL); err != nil {
		return nil, err
	} else if baseURL != "" && u.Host != "github.com" {
		if c.api, err = c.api.WithEnterpriseURLs(baseURL, baseURL); err != nil {
			return nil, err
		}
	}
	c.useAPI(c.api.BaseURL)
	return c, nil
}

// useAPI sets the API's address. No other host is sent the token.
func (c *Client) useAPI(address *url.URL) {
	c.api.BaseURL, c.transport.host = address, address.Host
	c.Site = address.Scheme + "://" + strings.TrimPrefix(address.Host, "api.")
}

// Remote returns the repository as git reaches it.
func (c *Client) Remote() gitops.Remote {
	return gitops.Remote{URL: c.CloneURL(), Site: c.Site, Token: c.transport.token}
}

// CloneURL returns the address to fetch from and push to.
func (c *Client) CloneURL() string { return fmt.Sprintf("%s/%s/%s.git", c.Site, c.owner, c.name) }

// A Pull is a pull request.
type Pull struct {
	Number            int
	URL, Branch, Head string
	Body, Author      string
	IsOpen, IsMerged  bool
	IsFromFork        bool
	MergeCommit       string // it means something only if IsMerged
	Actor             string // set by [Client.Outcome]
}

// Open lists the open pull requests into the branch base, including those from forks.
func (c *Client) Open(ctx context.Context, base string) ([]Pull, error) {
	c.transport.forgetUnused()
	return c.list(ctx, gh.PullRequestListOptions{State: "open", Base: base})
}

// From lists the open and closed pull requests that were made from a branch, newest first.
func (c *Client) From(ctx context.Context, branch string) ([]Pull, error) {
	return c.list(ctx, gh.PullRequestListOptions{State: "all", Head: c.owner + ":" + branch})
}

// LatelyClosed lists up to 100 merged or closed pull requests, the most recently updated first.
func (c *Client) LatelyClosed(ctx context.Context) ([]Pull, error) {
	return c.list(ctx, gh.PullRequestListOptions{State: "closed", Sort: "updated", Direction: "desc"})
}

// list reads every page of a list of pull requests, but only the first page of closed ones, which never stop growing.
func (c *Client) list(ctx context.Context, options gh.PullRequestListOptions) (all []Pull, err error) {
	for options.PerPage, options.Page = 100, 1; options.Page != 0; {
		page, resp, err := c.api.PullRequests.List(ctx, c.owner, c.name, &options)
		if err != nil {
			return nil, c.explain(err)
		}
		for _, p := range page {
			// Anyone can give a fork's branch a proposal's name, so a closed pull request from a fork must not
			// count as a decision.
			if pull := pullOf(p); !pull.IsFromFork || options.State == "open" {
				all = append(all, pull)
			}
		}
		if options.State == "closed" {
			break
		}
		options.Page = resp.NextPage
	}
	return all, nil
}

func pullOf(p *gh.PullRequest) Pull {
	return Pull{
		Number: p.GetNumber(), URL: p.GetHTMLURL(), Author: p.GetUser().GetLogin(), MergeCommit: p.GetMergeCommitSHA(),
		Branch: p.GetHead().GetRef(), Head: p.GetHead().GetSHA(), Body: p.GetBody(),
		IsOpen: p.GetState() == "open", IsMerged: p.MergedAt != nil,
		IsFromFork: p.GetHead().GetRepo().GetID() != p.GetBase().GetRepo().GetID(),
	}
}

// noAccess are the HTTP statuses with which GitHub says that the token or the plan has no access to something.
var noAccess = []int{http.StatusForbidden, http.StatusNotFound, http.StatusGone}

// Outcome returns p with Actor and MergeCommit filled in, which GitHub's lists leave out.
func (c *Client) Outcome(ctx context.Context, p Pull) (Pull, error) {
	var who *gh.User
	if p.IsMerged {
		whole, _, err := c.api.PullRequests.Get(ctx, c.owner, c.name, p.Number)
		if err != nil {
			return p, c.explain(err)
		}
		who, p.MergeCommit = whole.GetMergedBy(), whole.GetMergeCommitSHA()
	} else if issue, _, err := c.api.Issues.Get(ctx, c.owner, c.name, p.Number); err == nil {
		who = issue.GetClosedBy()
	} else if !slices.Contains(noAccess, statusOf(err)) { // without access, the actor is "someone"
		return p, c.explain(err)
	}
	p.Actor = cmp.Or(who.GetLogin(), "someone") + " on GitHub"
	return p, nil
}

// Create opens a pull request.
func (c *Client) Create(ctx context.Context, branch, base, title, body string) error {
	pull := &gh.NewPullRequest{Head: &branch, Base: &base, Title: &title, Body: &body}
	_, _, err := c.api.PullRequests.Create(ctx, c.owner, c.name, pull)
	return c.explain(err)
}

// Edit replaces a pull request's body. With closing, it also closes the pull request.
func (c *Client) Edit(ctx context.Context, number int, body string, closing bool) error {
	edit := &gh.PullRequest{Body: &body}
	if closing {
		edit.State = new("closed")
	}
	_, _, err := c.api.PullRequests.Edit(ctx, c.owner, c.name, number, edit)
	return c.explain(err)
}

// StatusContext is the name of assent's commit status, which a branch's rules can list as a required check.
const StatusContext = "assent/gate"

// SetStatus marks a commit as success, pending or failure.
func (c *Client) SetStatus(ctx context.Context, commit, state, description, link string) error {
	status := &gh.RepoStatus{
		Context: new(StatusContext), State: &state, Description: new(fmt.Sprintf("%.140s", description)),
	}
	if link != "" {
		status.TargetURL = &link
	}
	_, _, err := c.api.Repositories.CreateStatus(ctx, c.owner, c.name, commit, status)
	return c.explain(err)
}

// A Status is what a commit has under the name [StatusContext]. Its State is "" if it has nothing.
type Status struct{ State, Description, Link string }

// StatusOf returns a commit's status.
func (c *Client) StatusOf(ctx context.Context, commit string) (Status, error) {
	for options := (gh.ListOptions{PerPage: 100, Page: 1}); options.Page != 0; {
		combined, resp, err := c.api.Repositories.GetCombinedStatus(ctx, c.owner, c.name, commit, &options)
		if err != nil {
			return Status{}, c.explain(err)
		}
		for _, s := range combined.Statuses {
			if s.GetContext() == StatusContext {
				return Status{s.GetState(), s.GetDescription(), s.GetTargetURL()}, nil
			}
		}
		options.Page = resp.NextPage
	}
	return Status{}, nil
}

// get decodes the answer to a GET of a route below the repository. Some of go-github's own calls hide the HTTP
// status of a failure, or fail on a type of rule that they do not know.
func (c *Client) get(ctx context.Context, route string, into any) (*gh.Response, error) {
	req, err := c.api.NewRequest(http.MethodGet, fmt.Sprintf("repos/%s/%s/%s", c.owner, c.name, route), nil)
	if err != nil {
		return nil, err
	}
	return c.api.Do(ctx, req, into)
}

// getAll reads every page of the list at a route below the repository.
func getAll[T any](ctx context.Context, c *Client, route string) (all []T, err error) {
	for page := 1; page != 0; {
		var some []T
		resp, err := c.get(ctx, fmt.Sprintf("%s?per_page=100&page=%d", route, page), &some)
		if err != nil {
			return nil, c.explain(err)
		}
		all, page = append(all, some...), resp.NextPage
	}
	return all, nil
}

func statusOf(err error) int {
	if e, ok := errors.AsType[*gh.ErrorResponse](err); ok {
		return e.Response.StatusCode
	}
	return 0
}

func (c *Client) explain(err error) error {
	switch statusOf(err) {
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound:
		return fmt.Errorf("%w; see that the token is valid, and may %s of %s/%s", err, c.needs, c.owner, c.name)
	}
	return err
}
