package agent

import (
	"context"
)

// IsConstrained reports whether the chat model is asked narrow questions, instead of being offered tools.
func (a *Agent) IsConstrained(ctx context.Context) bool {
	t, err := a.startTurn(ctx, Request{})
	return err == nil && t.findModel(ctx) == nil && t.planner == narrowPlanner{t}
}

// A ModelStatus says whether a message could be answered now.
type ModelStatus struct {
	Name    string `json:"name,omitempty"`
	Problem string `json:"problem,omitempty"` // why there is no model to ask, and how to get one
	Warming bool   `json:"warming"`           // the server is caching the prompts, so a reply would be slow
}

// Model returns the status of the chat model, without sending it a prompt.
func (a *Agent) Model(ctx context.Context) (ModelStatus, error) {
	version, err := a.kit.Home.Current(ctx)
	if err != nil {
		return ModelStatus{}, err
	}
	status := ModelStatus{}
	model, err := a.models.Check(ctx, version.Config.Settings.Model.Endpoint)
	if err != nil {
		status.Problem = version.Secrets.Mask(err.Error())
	} else {
		status.Name, status.Warming = model.Name, a.warming.Load()
	}
	return status, nil
}
