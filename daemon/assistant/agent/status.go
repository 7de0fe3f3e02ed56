package agent

import (
	"context"

	"assent/configs"
)

// IsConstrained reports whether the chat's model is now asked narrow questions.
func (a *Agent) IsConstrained(ctx context.Context) bool {
	t := &turn{Agent: a}
	return t.reload(ctx) == nil && t.findModel(ctx) == nil && t.toolCalls == configs.ConstrainedCalls
}

// A ModelStatus says whether a message could be answered now.
type ModelStatus struct {
	Name    string `json:"name,omitempty"`
	Problem string `json:"problem,omitempty"` // why there is no model to ask, and how to get one
	Warming bool   `json:"warming"`           // it is reading the prompts, so a reply would be slow
}

// Model looks for the chat's model, without calling it.
func (a *Agent) Model(ctx context.Context) (ModelStatus, error) {
	version, err := a.home.Current(ctx)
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
