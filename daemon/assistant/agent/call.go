package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assent/configs"
	"assent/critic"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/tools"
	"assent/daemon/gate/proposals"
	"assent/daemon/llm"
	"assent/gitops"
	"assent/gitops/ledger"
)

// call runs one tool call to its end, and keeps the result.
func (t *turn) call(ctx context.Context, call llm.Call, cutOff bool) error {
	event := NewCallEvent(call)
	t.emit(event)
	ctx = proposals.WithProgress(ctx, func(step string) { t.emit(ProgressEvent{call.ID, step}) })
	if err := t.reload(ctx); err != nil { // a policy that the owner has just tightened holds for this call
		return err
	}
	tool, result := t.prepare(ctx, call, cutOff)
	entry := Entry{Message: llm.Message{Role: llm.Tool, CallID: call.ID}}
	if result.Status == tools.Pending {
		t.warnOfOverflow(ctx, result.Proposal)
		result, entry.Always = t.withConsent(ctx, tool, event, result)
	}
	t.tally(tool, result)

	// Every result reaches the model, and the owner, from here.
	entry.Content, entry.Status, entry.URLs = t.version.Secrets.Mask(result.Content), result.Status, result.URLs
	if result.Read != "" {
		entry.Read, entry.Unseen = map[string]gitops.Hash{result.Read: t.version.Tip.Commit}, result.Unseen
	}
	if p := result.Proposal; p != nil {
		if entry.Proposal = p.ID; p.State == ledger.Applied {
			entry.Read = t.ownWrites(&p.Summary)
		}
	}
	t.emit(ResultEvent{call.ID, call.Tool, entry.Status, entry.Content, result.Proposal})
	return cmp.Or(t.add(entry), ctx.Err())
}

// prepare runs the part of a call that needs no consent.
func (t *turn) prepare(ctx context.Context, call llm.Call, cutOff bool) (tools.Tool, tools.Result) {
	if strings.Contains(call.Tool, configs.ToolSeparator) {
		t.refreshServed(ctx, call.Tool)
	}
	tool, known := t.find(call.Tool)
	switch {
	case !known:
		names := tools.Registry{tools.BuiltIn}.Names()
		for _, spec := range t.offeredServed() {
			names = append(names, spec.Name)
		}
		return tool, tools.Failure(fmt.Errorf("there is no tool called %q; the tools are %s",
			call.Tool, strings.Join(names, ", ")))
	case cutOff:
		return tool, tools.Failure(errors.New("the arguments were cut off at the token limit, " +
			"so the call was not run; send a smaller change, with append or replace"))
	case t.withheld(tool) != "":
		return tool, tools.Result{Status: tools.Refused, Content: t.withheld(tool)}
	}
	return tool, tool.Run(ctx, &tools.Call{
		Kit: t.kit, Arguments: call.Arguments, Version: t.version, Room: t.resultRoom() / min(max(t.sharing, 1), 16),
		URLs: t.history.URLs(), Unseen: t.unseen(), Repeats: t.repeats, IsTyped: t.isTyped,
		IsOwners: t.audience != consent.Program && t.audience != consent.Trial,
		// An unread file counts as read at the prompt's commit.
		ReadAt: func(path string) gitops.Hash { return cmp.Or(t.history.readAt(path), t.shown) },
	})
}

// tally counts setbacks, and notes what the owner must not be asked again in this turn.
func (t *turn) tally(tool tools.Tool, result tools.Result) {
	p := result.Proposal
	t.proposed = t.proposed || p != nil
	if p != nil && (p.State == ledger.Denied || p.State == ledger.Pending || p.State == ledger.Held) {
		t.refuseRepeat(p.Digest, result)
	}
	switch {
	case tool.Kind != consent.Edits:
	case result.Status == tools.Vetoed, result.Status == tools.Denied, result.IsRepeat:
		t.setbacks++
	case p != nil:
		t.setbacks = 0
	}
}

func (t *turn) refuseRepeat(key string, first tools.Result) {
	if t.repeats == nil {
		t.repeats = map[string]string{}
	}
	t.repeats[key] = "You have sent this very thing before, so it is not put to the owner again. " + first.Content
}

// unseen is [History.unseen], plus the files that were cut short in the prompt.
func (t *turn) unseen() map[string]int {
	lines := t.history.unseen()
	for _, path := range t.cutFiles {
		if _, wasRead := lines[path]; !wasRead {
			lines[path] = 1
		}
	}
	return lines
}

// warnOfOverflow does what the overflow banner does, for a server whose context is
// smaller than the settings say.
func (t *turn) warnOfOverflow(ctx context.Context, p *proposals.Proposal) {
	settings, tokens := t.version.Config.Settings.Model, t.tokens
	if p == nil || slices.Contains(p.Banners, string(critic.Overflow)) {
		return
	} else if tokens == 0 { // a slash call, which must not wait for a model
		tokens = t.models.Known(settings.Endpoint).Tokens
	}
	if tokens == 0 || tokens >= settings.ContextTokens {
		return
	}
	var paths []string
	for _, f := range p.Files {
		paths = append(paths, f.Path)
	}
	before, after, err := t.kit.Gate.Versions(ctx, p.ID)
	if err == nil && configs.Overflows(before.Config, after.Config, paths, tokens) {
		t.notice(fmt.Sprintf("proposal %d makes the prompt too long for the model's context of %d tokens, "+
			"so a part of it will be left out", p.ID, tokens))
	}
}

// ownWrites returns the files that the conversation still knows whole after a
// proposal of its own: those it had read, and that nobody else changed since.
func (t *turn) ownWrites(p *ledger.Summary) map[string]gitops.Hash {
	known, unseen := map[string]gitops.Hash{}, t.history.unseen()
	for _, f := range p.Files {
		if at := t.history.readAt(f.Path); at != "" && unseen[f.Path] == 0 && !t.kit.Differs(f.Path, at, p.Base) {
			known[f.Path] = p.Commit
		}
	}
	return known
}
