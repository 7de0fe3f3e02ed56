package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/tools"
)

// refreshMCPTools starts the MCP servers if they are not running, and lists their tools again. Called is the tool
// that is being called, or "" at the start of a turn. It waits for a slow server only if that server has the called
// tool, or if the owner is not there to try again.
func (t *turn) refreshMCPTools(ctx context.Context, called string) {
	scheduleMayUse := func(server string) bool {
		return t.ScheduledRun != nil && t.ScheduledRun.Schedule.MayUseServer(server)
	}
	isNeeded := func(server string) bool {
		return strings.HasPrefix(called, server+configs.ToolSeparator) ||
			called == "" && (t.Audience == consent.Away || scheduleMayUse(server))
	}
	for _, fault := range t.MCPTools.Refresh(ctx, t.version, isNeeded) {
		detail := t.version.Secrets.Mask(fault.Detail)
		t.notice(detail)
		if scheduleMayUse(fault.Server.Name) && fault.Server.AllowsAny() {
			t.ScheduledRun.ServerError = detail
		}
	}
	if t.Audience != consent.Trial && t.ScheduledRun == nil { // a warning comes once, so it must reach the owner
		t.noticeAll(t.MCPTools.NewWarnings())
	}
}

// noticeAll sends the owner warnings that quote an MCP server.
func (t *turn) noticeAll(details []string) {
	for _, detail := range details {
		t.notice(t.version.Secrets.Mask(detail))
	}
}

// findTool returns the tool with the given name, even if it is withheld.
func (t *turn) findTool(name string) (tools.Tool, bool) {
	if name == tools.FindTools && len(t.MCPTools.List()) > 0 {
		return tools.Finder(t.usableMCPTools()), true
	}
	return t.allTools().Find(name)
}

// offeredBuiltIn returns the built-in tools that this turn may call.
func (t *turn) offeredBuiltIn() tools.List { return slices.DeleteFunc(tools.BuiltIn(), t.isWithheld) }

// usableMCPTools returns the MCP tools that this turn may call.
func (t *turn) usableMCPTools() tools.List {
	return slices.DeleteFunc(slices.Clone(t.MCPTools.List()), t.isWithheld)
}

// maxOffered is how many MCP tools a request offers. OpenAI refuses one with more than 128 tools in all.
const maxOffered = 100

// offeredMCPTools returns the usable MCP tools if they fit in an eighth of the context. Otherwise it returns the
// likeliest that fit, and a tool that finds the others. The likeliest of all may take twice that room.
func (t *turn) offeredMCPTools() tools.List {
	all, share := t.usableMCPTools(), t.contextTokens*configs.BytesPerToken/8
	if toolBytes(all.Specs()...) <= share && len(all) <= maxOffered {
		return all
	}
	finder := tools.Finder(all)
	room := share - toolBytes(finder.Spec())
	chosen := map[string]bool{}
	for _, tool := range t.likeliestTools(all) {
		size := toolBytes(tool.Spec())
		switch {
		case chosen[tool.Name], len(chosen) == maxOffered:
		case size <= room, len(chosen) == 0 && size <= 2*share:
			chosen[tool.Name], room = true, room-size
		case len(chosen) == 0 && share > 0:
			t.notice(fmt.Sprintf("the tool %s is left out, because its definition is too long for the model's "+
				"context of %d tokens", tool.Name, t.contextTokens))
		}
	}
	return append(slices.DeleteFunc(all, func(tool tools.Tool) bool { return !chosen[tool.Name] }), finder)
}

// likeliestTools returns the tools that the conversation has named, newest first, and then those that best match the
// latest message. A tool may appear more than once.
func (t *turn) likeliestTools(all tools.List) (first tools.List) {
	byName := map[string]tools.Tool{}
	for _, tool := range all {
		byName[tool.Name] = tool
	}
	for _, e := range slices.Backward(t.History) {
		names := strings.FieldsFunc(e.Content, func(c rune) bool { return c == ':' || c == ' ' || c == '\n' })
		for _, call := range e.Calls {
			names = append(names, call.Tool)
		}
		for _, name := range names {
			if tool, ok := byName[name]; ok {
				first = append(first, tool)
			}
		}
	}
	if start := t.History.TurnStart(); start >= 0 {
		first = append(first, all.Rank(t.History[start].Content)...)
	}
	return first
}
