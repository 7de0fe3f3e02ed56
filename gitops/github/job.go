package github

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	gh "github.com/google/go-github/v62/github"
)

// A Job is a CI job's view of GitHub. It comes from the variables that GitHub Actions sets, and never from a
// repository's files, so that those cannot choose where the token goes.
type Job struct {
	*Client
	Pull int // the pull request that the job runs for, or 0

	head string // that pull request's latest commit
}

// ErrNoJob reports an environment that does not say how to reach GitHub.
var ErrNoJob = errors.New("GITHUB_TOKEN and GITHUB_REPOSITORY are not both set")

// JobToken returns the token in the environment, or "".
func JobToken() string { return strings.TrimSpace(os.Getenv("GITHUB_TOKEN")) }

// JobFromEnv returns the job that the environment describes, or [ErrNoJob].
func JobFromEnv() (*Job, error) {
	repo, token := os.Getenv("GITHUB_REPOSITORY"), JobToken()
	if repo == "" || token == "" {
		return nil, ErrNoJob
	}
	c, err := New(repo, "", token)
	if err != nil {
		return nil, err
	}
	c.needs = "read the contents and pull requests"
	if given := os.Getenv("GITHUB_API_URL"); given != "" {
		address, err := url.Parse(strings.TrimSuffix(given, "/") + "/")
		if err != nil || address.Host == "" {
			return nil, errors.New("GITHUB_API_URL is not an address such as https://github.example.com/api/v3")
		}
		c.useAPI(address)
	}
	c.Site = cmp.Or(os.Getenv("GITHUB_SERVER_URL"), c.Site)

	var event struct {
		Pull  *gh.PullRequest `json:"pull_request"`
		Group *gh.MergeGroup  `json:"merge_group"`
		Run   *gh.WorkflowRun `json:"workflow_run"`
	}
	data, _ := os.ReadFile(os.Getenv("GITHUB_EVENT_PATH"))
	_ = json.Unmarshal(data, &event) // without an event, the job is for no pull request
	return &Job{
		Client: c,
		Pull:   cmp.Or(event.Pull.GetNumber(), QueuedPull(event.Group.GetHeadRef())),
		head:   cmp.Or(event.Pull.GetHead().GetSHA(), event.Run.GetHeadSHA()),
	}, nil
}

// Rerun repeats the run of the job's workflow that the pull request's latest commit started, and returns its ID,
// or 0 if there is none. A run that a review starts is a separate check, and does not replace that one's result.
func (j *Job) Rerun(ctx context.Context) (int64, error) {
	j.needs = "write the actions"
	ownID, err := strconv.ParseInt(os.Getenv("GITHUB_RUN_ID"), 10, 64)
	if err != nil || j.head == "" {
		return 0, errors.New("this is no job of GitHub Actions that pull_request_review or workflow_run has started")
	}
	own, _, err := j.api.Actions.GetWorkflowRunByID(ctx, j.owner, j.name, ownID)
	if err != nil {
		return 0, j.explain(err)
	}
	for _, event := range []string{"pull_request_target", "pull_request"} {
		filter := &gh.ListWorkflowRunsOptions{Event: event, HeadSHA: j.head}
		runs, _, err := j.api.Actions.ListWorkflowRunsByID(ctx, j.owner, j.name, own.GetWorkflowID(), filter)
		if err != nil {
			return 0, j.explain(err)
		}
		if len(runs.WorkflowRuns) > 0 && runs.WorkflowRuns[0].GetID() != ownID {
			newest := runs.WorkflowRuns[0]
			return newest.GetID(), j.repeat(ctx, newest)
		}
	}
	return 0, nil
}

const (
	runPoll    = 3 * time.Second
	runTimeout = 15 * time.Minute
)

// repeat starts a run again. One that is under way may have read the reviews already, so it waits for that to end.
func (j *Job) repeat(ctx context.Context, run *gh.WorkflowRun) (err error) {
	id, deadline := run.GetID(), time.Now().Add(runTimeout)
	for run.GetStatus() != "completed" {
		if time.Now().After(deadline) {
			return fmt.Errorf("%s has not ended in %v; run it again by hand", run.GetHTMLURL(), runTimeout)
		}
		select {
		case <-time.After(runPoll):
		case <-ctx.Done():
			return ctx.Err()
		}
		run, _, err = j.api.Actions.GetWorkflowRunByID(ctx, j.owner, j.name, id)
		if err != nil {
			return j.explain(err)
		}
	}
	_, err = j.api.Actions.RerunWorkflowByID(ctx, j.owner, j.name, id)
	if err != nil {
		now, _, _ := j.api.Actions.GetWorkflowRunByID(ctx, j.owner, j.name, id)
		if now.GetRunAttempt() > run.GetRunAttempt() { // another review's job got there first
			return nil
		}
	}
	return j.explain(err)
}
