package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assent/configs"
	"assent/critic"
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
		result = tools.Failure(fmt.Errorf("there is no tool called %q; the tools are %s", call.Tool, strings.Join(tools.Names(), ", ")))
	case cutOff:
		result = tools.Failure(errors.New("the arguments were cut off at the token limit, so the call was not run; send a smaller change, with append or replace"))
	case t.withheld(tool) != "":
		result = tools.Result{Status: tools.Refused, Content: t.withheld(tool)}
	default:
		result = tool.Run(ctx, &tools.Call{
			Kit: t.kit, Arguments: call.Arguments, Version: version, URLs: t.conversation.urls(), Unseen: t.unseen(), Repeats: t.repeats,
			ContextTokens: cmp.Or(t.tokens, version.Config.Settings.Model.ContextTokens) / min(max(t.sharing, 1), 16),
			ReadAt:        func(path string) gitops.Hash { return cmp.Or(t.conversation.readAt(path), shown) },
		})
	}
	always := false
	if result.Status == tools.Pending {
		t.warnOfOverflow(ctx, result.Proposal)
		result, always = t.withConsent(ctx, tool, event, result)
	}
	t.tally(tool, result)

	result.Content = version.Secrets.Mask(result.Content)
	entry := Entry{Message: llm.Message{Role: llm.Tool, CallID: call.ID, Content: result.Content}, Status: result.Status, URLs: result.URLs}
	if always {
		entry.Always = tool.Name
	}
	if result.Read != "" {
		entry.Read, entry.Unseen = map[string]gitops.Hash{result.Read: version.Tip.Commit}, result.Unseen
	}
	if p := result.Proposal; p != nil {
		if entry.Proposal = p.ID; p.State == ledger.Applied {
			entry.Read = t.ownWrites(&p.Summary)
		}
	}
	t.emit(ResultEvent{call.ID, call.Tool, result.Status, result.Content, result.Proposal})
	return cmp.Or(t.add(entry), ctx.Err())
}

// tally keeps a model from wearing the owner or the critic down within a turn.
func (t *turn) tally(tool tools.Tool, result tools.Result) {
	p := result.Proposal
	t.proposed = t.proposed || p != nil
	if p != nil && (p.State == ledger.Denied || p.State == ledger.Pending || p.State == ledger.Held) {
		t.refuseRepeat(p.Digest, result)
	}
	switch {
	case tool.Kind != tools.Edits:
	case result.Status == tools.Vetoed, result.Status == tools.Denied, result.Status == tools.Refused && strings.HasPrefix(result.Content, repeated):
		t.setbacks++
	case p != nil:
		t.setbacks = 0
	}
}

const repeated = "You have sent this very thing before, so it is not put to the owner again. "

func (t *turn) refuseRepeat(key string, first tools.Result) {
	if t.repeats == nil {
		t.repeats = map[string]string{}
	}
	t.repeats[key] = repeated + first.Content
}

// unseen adds the files that the prompt had only a part of to those that were read in part.
func (t *turn) unseen() map[string]int {
	lines := t.conversation.unseen()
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
		t.notice(fmt.Sprintf("proposal %d makes the prompt too long for the model's context of %d tokens, so a part of it will be left out", p.ID, tokens))
	}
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
		if at := t.conversation.readAt(f.Path); at != "" && t.conversation.unseen()[f.Path] == 0 && version(at, f.Path) == version(p.Base, f.Path) {
			known[f.Path] = p.Commit
		}
	}
	return known
}
