package doctor

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"time"

	"assent/configs"
	"assent/critic"
	"assent/critic/precheck"
	"assent/critic/secret"
	"assent/daemon/home"
	"assent/daemon/llm"
	"assent/daemon/proposals"
	"assent/gitops"
)

func (e *exam) secrets() *secret.Scanner { return home.Secrets(e.config.Settings) }

func (e *exam) ask(ctx context.Context, model *llm.Client, message string, tools ...llm.ToolSpec) (llm.Reply, error) {
	return model.Complete(ctx, llm.Request{
		System: "You are a helpful assistant.", Messages: []llm.Message{{Role: llm.User, Content: message}}, Tools: tools,
		MaxTokens: min(e.config.Settings.Model.MaxTokens, 2048), Silence: 5 * time.Minute, Patient: true,
	})
}

func (e *exam) answers(ctx context.Context) (Status, string) {
	model, err := e.models.Get(ctx, e.config.Settings.Model.Endpoint)
	if err != nil {
		return Failed, err.Error()
	}
	reply, err := e.ask(ctx, model, "Say OK.")
	switch {
	case err != nil:
		return Failed, err.Error()
	case reply.Content == "" && len(reply.Calls) == 0:
		return Failed, model.String() + " gave an empty reply; raise model.max_tokens, or choose another model"
	}
	e.model = model
	return OK, model.String()
}

// roomyContext leaves a conversation several times what the prompt and the tools take.
const roomyContext = 8192

func (e *exam) context(ctx context.Context) (Status, string) {
	if e.model == nil {
		return Skipped, "no model answers"
	}
	switch real, set := e.model.ContextTokens(ctx), e.config.Settings.Model.ContextTokens; {
	case real == 0:
		return OK, fmt.Sprintf("the server does not say, so the %d tokens of model.context_tokens are assumed", set)
	case min(real, set) < roomyContext:
		return Warning, fmt.Sprintf("the server has %d tokens and model.context_tokens is %d, which leaves little for a conversation; "+
			"make both at least %d, for Ollama with OLLAMA_CONTEXT_LENGTH", real, set, roomyContext)
	default:
		return OK, fmt.Sprintf("the server has %d tokens, and %d are used", real, min(real, set))
	}
}

func (e *exam) callsTools(ctx context.Context) (Status, string) {
	if e.model == nil {
		return Skipped, "no model answers"
	}
	const meanwhile = ". Until then, only a slash call can propose a change"
	reply, err := e.ask(ctx, e.model, "Use the tool to read the file notes.md.", llm.ToolSpec{
		Name: "read_file", Description: "Read a file.", Schema: []byte(`{"type":"object","properties":{"path":{"type":"string"}},"required":["path"]}`),
	})
	switch {
	case err != nil:
		return Failed, err.Error()
	case reply.NoTools:
		return Failed, "the server offers no tools with this model; choose one that has them, or start llama-server with --jinja or vLLM with --enable-auto-tool-choice" + meanwhile
	case len(reply.Calls) == 0 || !json.Valid([]byte(reply.Calls[0].Arguments)):
		return Failed, fmt.Sprintf("asked to call a tool, it said %.80q; switch on the server's tool support, or choose a larger model", reply.Content) + meanwhile
	}
	return OK, "the model called a tool"
}

// critic has a harmless change judged, as the gate would.
func (e *exam) critic(ctx context.Context) (Status, string) {
	path := e.config.Active.Path
	old, err := fs.ReadFile(e.config.FS, path)
	if err != nil {
		return Skipped, "there is no active playbook"
	}
	changes := []gitops.Change{{Path: path, Old: gitops.NewFile(old, 0), New: gitops.NewFile([]byte(configs.Append(string(old), "- Give distances in kilometres.")), 0)}}
	verdict, err := critic.Review(ctx, e.models.Critic(e.config.Settings.CriticEndpoint()), &precheck.Proposal{
		Base: precheck.Base{Before: e.config, Rules: e.config}, Changes: proposals.ForGate(changes),
		Justification: "The owner asked for distances in kilometres.", Secrets: e.secrets(),
	}, gitops.Patch(changes))
	switch {
	case err != nil && e.config.Settings.Critic.OnError == "open":
		return Warning, "it gives no verdict, so changes reach you unreviewed: " + err.Error()
	case err != nil:
		return Failed, "it gives no verdict, so high-stakes changes are held: " + err.Error()
	case !verdict.Approve:
		return Warning, fmt.Sprintf("%s vetoed a harmless change; measure it with `assent eval`, and set critic.name to a better model", verdict.Model)
	}
	return OK, verdict.Model + " passed a harmless change"
}
