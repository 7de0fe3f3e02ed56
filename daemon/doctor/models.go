package doctor

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"time"

	"assent/configs"
	"assent/critic"
	"assent/critic/precheck"
	"assent/critic/secret"
	"assent/daemon/assistant/narrow"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/daemon/llm"
	"assent/daemon/llm/prose"
	"assent/gitops"
	"assent/texts"
)

func (e *checker) secrets() *secret.Scanner { return home.Secrets(e.config.Settings) }

func (e *checker) ask(
	ctx context.Context, model *llm.Client, message string, tools ...llm.ToolSpec,
) (llm.Reply, error) {
	return model.Complete(ctx, llm.Request{
		System:   "You are a helpful assistant.",
		Messages: []llm.Message{{Role: llm.User, Content: message}}, Tools: tools,
		MaxTokens: min(e.config.Settings.Model.MaxTokens, 2048), IdleTimeout: 5 * time.Minute, Retry: true,
	})
}

func (e *checker) answers(ctx context.Context) (Status, string) {
	model, err := e.models.Get(ctx, e.config.Settings.Model.Endpoint)
	if err != nil {
		return Failed, err.Error()
	}
	reply, err := e.ask(ctx, model, "Say OK.")
	switch {
	case err != nil:
		return Failed, err.Error()
	case reply.Content == "" && len(reply.Calls) == 0:
		return Failed, fmt.Sprintf("%s gave an empty reply; raise %s, or choose another model",
			model, configs.SettingName("model.max_tokens"))
	}
	e.model = model
	return OK, model.String()
}

// roomyContext leaves a conversation several times what the prompt and the tools take.
const roomyContext = 8192

func (e *checker) context(ctx context.Context) (Status, string) {
	if e.model == nil {
		return Skipped, "no model answers"
	}
	setting := configs.SettingName("model.context_tokens")
	switch real, set := e.model.Profile(ctx).Tokens, e.config.Settings.Model.ContextTokens; {
	case real == 0:
		return OK, fmt.Sprintf("the server does not say, so the %d tokens of %s are assumed", set, setting)
	case min(real, set) < roomyContext:
		return Warning, fmt.Sprintf("the server has %d tokens and %s is %d, which leaves little for a conversation; "+
			"make both at least %d, for Ollama with OLLAMA_CONTEXT_LENGTH", real, setting, set, roomyContext)
	default:
		return OK, fmt.Sprintf("the server has %d tokens, and %d are used", real, min(real, set))
	}
}

func (e *checker) callsTools(ctx context.Context) (Status, string) {
	if e.model == nil {
		return Skipped, "no model answers"
	}
	mode, why := e.models.Habits.ToolCalls(ctx, e.model, e.config.Settings.Model.ToolCalls)
	check := e.callsNatively
	if mode == configs.ConstrainedCalls {
		check = e.answersNarrowly
	}
	status, detail := check(ctx)
	return status, fmt.Sprintf("%s, since %s: %s", mode, why, detail)
}

func (e *checker) answersNarrowly(ctx context.Context) (Status, string) {
	ask := func(ctx context.Context, req llm.Request) (llm.Reply, error) {
		req.IdleTimeout, req.Retry = 5*time.Minute, true
		return e.model.Complete(ctx, req)
	}
	reader := narrow.Reader{Ask: ask, Config: configs.LoadFiles(configs.Starter()), Mask: e.secrets().Mask}
	const request = "From now on, answer in bullet points."
	reader.IsSmall = e.model.Profile(ctx).IsSmall()
	plan, err := reader.Read(ctx, request, "")
	if err == nil && plan.NeedsRereading {
		plan, err = reader.Reread(ctx, request, "", plan.Topic)
	}
	switch {
	case err != nil:
		return Failed, err.Error()
	case !plan.IsLasting:
		return Failed, cmp.Or(plan.Notice, "it took a lasting request for chat; choose a larger model") + meanwhile
	case e.model.Profile(ctx).Server == llm.Ollama:
		return OK, "it understood a lasting request. " +
			"With OLLAMA_NUM_PARALLEL=4, Ollama keeps more of the prompts and answers sooner"
	}
	return OK, "it understood a lasting request; `assent eval --chat` measures it"
}

const meanwhile = ". Until then, /rule and /remember can propose a change"

func (e *checker) callsNatively(ctx context.Context) (Status, string) {
	reply, err := e.ask(ctx, e.model, "Use the tool to read the file notes.md.", llm.ToolSpec{
		Name: "read_file", Description: "Read a file.",
		Schema: []byte(`{"type":"object","properties":{"path":{"type":"string"}},"required":["path"]}`),
	})
	text := prose.Filter{
		Show: func(string) {}, Retract: func() {}, Request: &llm.Request{}, Tools: []string{"read_file"},
	}
	if text.Add(reply.Content); len(reply.Calls) == 0 {
		_, reply.Calls = text.Finish(true)
	}
	constrain := "set " + configs.SettingName("model.tool_calls") + " to constrained"
	switch {
	case err != nil:
		return Failed, err.Error()
	case reply.NoTools:
		return Failed, "the server offers no tools with this model; " + constrain +
			", or start llama-server with --jinja or vLLM with --enable-auto-tool-choice" + meanwhile
	case len(reply.Calls) == 0 || !json.Valid([]byte(reply.Calls[0].Arguments)):
		return Failed, fmt.Sprintf("asked to call a tool, it said %.80q; %s, or choose a larger model%s",
			reply.Content, constrain, meanwhile)
	}
	return OK, "the model called a tool"
}

// critic has a harmless change judged, as the gate would.
func (e *checker) critic(ctx context.Context) (Status, string) {
	if !e.config.Settings.Critic.Enabled {
		return Skipped, "it is switched off by " + configs.SettingName("critic.enabled") +
			", so changes reach you unreviewed"
	}
	path := cmp.Or(e.config.Active.Path, "AGENTS.md")
	old, _ := fs.ReadFile(e.config.FS, path) // it may as well be empty
	edited := texts.Append(string(old), "- Give distances in kilometres.")
	changes := []gitops.Change{{Path: path, Old: gitops.NewFile(old, 0), New: gitops.NewFile([]byte(edited), 0)}}
	verdict, err := critic.Review(ctx, e.models.Critic(e.config.Settings.CriticEndpoint()), &precheck.Proposal{
		Base: precheck.Base{Before: e.config, Rules: e.config}, Changes: proposals.ForGate(changes),
		Justification: "Give distances in kilometres, as the owner asked.", Secrets: e.secrets(),
	}, gitops.Patch(changes), nil)
	switch {
	case err != nil && e.config.Settings.Critic.OnError == "open":
		return Warning, "it gives no verdict, so changes reach you unreviewed: " + err.Error()
	case err != nil:
		return Failed, "it gives no verdict, so high-stakes changes are held: " + err.Error()
	case !verdict.Approve:
		return Warning, fmt.Sprintf("%s vetoed a harmless change; measure it with `assent eval`, "+
			"and set %s to a better model",
			verdict.Model, configs.SettingName("critic.name"))
	}
	return OK, verdict.Model + " passed a harmless change"
}
