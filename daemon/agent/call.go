package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"assent/daemon/llm"
	"assent/daemon/proposals"
	"assent/daemon/tools"
	"assent/gitops"
	"assent/gitops/ledger"
)

// call runs one tool call to its end, and keeps the result.
func (t *turn) call(ctx context.Context, call llm.Call, cutOff bool) error {
	event := CallEvent{call.ID, call.Tool, call.Arguments}
	if json.Valid([]byte(call.Arguments)) {
		event.Arguments = json.RawMessage(call.Arguments)
	}
	t.emit(event)
	ctx = proposals.WithProgress(ctx, func(step string) { t.emit(ProgressEvent{call.ID, step}) })

	// The model wrote the call with this version before its eyes.
	shown := t.shown
	if err := t.reload(ctx); err != nil { // a policy that the owner has just tightened holds for this call
		return err
	}
	version := t.version
	var result tools.Result
	tool, known := tools.Find(call.Tool)
	switch {
	case !known:
		result = tools.Failure(fmt.Errorf("there is no tool called %q; the tools are %s", call.Tool, tools.Names()))
	case cutOff:
		result = tools.Failure(errors.New("the arguments were cut off at the token limit, so the call was not run; send a smaller change, with append or replace"))
	case t.withheld(tool) != "":
		result = tools.Result{Status: tools.Refused, Content: t.withheld(tool)}
	default:
		result = tool.Run(ctx, &tools.Call{
			Kit: t.kit, Arguments: call.Arguments, Version: version, ContextTokens: cmp.Or(t.tokens, version.Config.Settings.Model.ContextTokens), URLs: t.conversation.urls(),
			ReadAt: func(path string) gitops.Hash { return cmp.Or(t.conversation.readAt(path), shown) },
		})
	}
	if result.Status == tools.Vetoed {
		t.vetoes++
	} else if result.Proposal != nil && tool.Kind == tools.Edits {
		t.vetoes = 0
	}
	always := false
	if result.Status == tools.Pending {
		result, always = t.withConsent(ctx, tool, event, result)
	}

	result.Content = version.Secrets.Mask(result.Content)
	entry := Entry{Message: llm.Message{Role: llm.Tool, CallID: call.ID, Content: result.Content}, Status: result.Status, URLs: result.URLs}
	if always {
		entry.Always = tool.Name
	}
	if result.Read != "" {
		entry.Read = map[string]gitops.Hash{result.Read: version.Tip.Commit}
	}
	if p := result.Proposal; p != nil {
		if entry.Proposal = p.ID; p.State == ledger.Applied {
			entry.Read = t.ownWrites(&p.Summary)
		}
	}
	t.emit(ResultEvent{call.ID, call.Tool, result.Status, result.Content, result.Proposal})
	return cmp.Or(t.add(entry), ctx.Err())
}

// ownWrites returns the files that the conversation still knows whole after a
// proposal of its own: those it had read, and that nobody else changed since.
func (t *turn) ownWrites(p *ledger.Summary) map[string]gitops.Hash {
	known := map[string]gitops.Hash{}
	version := func(commit gitops.Hash, path string) gitops.Hash {
		files, err := t.home.Repo.Snapshot(commit)
		if err != nil {
			return commit // equal to no other file, so the read stays stale
		}
		file, _ := files.File(path)
		return file.Hash
	}
	for _, f := range p.Files {
		if at := t.conversation.readAt(f.Path); at != "" && version(at, f.Path) == version(p.Base, f.Path) {
			known[f.Path] = p.Commit
		}
	}
	return known
}
