package agent

import (
	"context"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/narrow"
	"assent/daemon/assistant/tools"
	"assent/daemon/llm"
)

// refreshServed brings the MCP servers' tools up to date. This is what first starts a server. It waits
// for that of a tool which is being called, and for any in a turn that nobody is there to repeat.
func (t *turn) refreshServed(ctx context.Context, called string) {
	isNeeded := func(server string) bool {
		return strings.HasPrefix(called, server+configs.ToolSeparator) ||
			called == "" && (t.audience == consent.Away || t.scheduled != nil && t.scheduled.Schedule.MayUseServer(server))
	}
	for _, fault := range t.MCPTools.Refresh(ctx, t.version.Config.Settings, isNeeded) {
		detail := t.version.Secrets.Mask(fault.Detail)
		t.notice(detail)
		if t.scheduled != nil && t.scheduled.Schedule.MayUseServer(fault.Server.Name) && fault.Server.AllowsAny() {
			t.scheduled.ServerError = detail
		}
	}
}

// usableServed returns the servers' tools that this turn may call.
func (t *turn) usableServed() []tools.Tool {
	isWithheld := func(tool tools.Tool) bool { return t.withheld(tool) != "" }
	return slices.DeleteFunc(slices.Clone(t.MCPTools.Tools()), isWithheld)
}

// find returns the tool that has a name.
func (t *turn) find(name string) (tools.Tool, bool) {
	if name == tools.FindTools && len(t.MCPTools.Tools()) > 0 {
		return tools.Finder(t.usableServed()), true
	}
	return t.Tools.Find(name)
}

// offeredServed returns as many of the servers' tools as an eighth of the context holds. If that is not all,
// they are those that the conversation has named, then those most like the message, and one that finds more.
func (t *turn) offeredServed() (specs []llm.ToolSpec) {
	all, room := t.usableServed(), t.tokens*configs.BytesPerToken/8
	if sizeOfTools(specsOf(all)...) > room {
		finder := tools.Finder(all)
		room -= sizeOfTools(finder.Spec())
		chosen := map[string]bool{}
		for _, tool := range t.likeliest(all) {
			if size := sizeOfTools(tool.Spec()); !chosen[tool.Name] && size <= room {
				chosen[tool.Name], room = true, room-size
			}
		}
		all = append(slices.DeleteFunc(all, func(tool tools.Tool) bool { return !chosen[tool.Name] }), finder)
	}
	return specsOf(all)
}

func (t *turn) likeliest(all []tools.Tool) (first []tools.Tool) {
	byName := map[string]tools.Tool{}
	for _, tool := range all {
		byName[tool.Name] = tool
	}
	for _, e := range slices.Backward(t.history) {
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
	if start := t.history.TurnStart(); start >= 0 {
		first = append(first, tools.Rank(all, t.history[start].Content)...)
	}
	return first
}

func specsOf(all []tools.Tool) (specs []llm.ToolSpec) {
	for _, tool := range all {
		if spec := tool.Spec(); spec.Schema != nil {
			specs = append(specs, spec)
		}
	}
	return specs
}

// useServed has a constrained model choose a skill's script or else calls of the servers' tools,
// one narrow question at a time.
func (t *turn) useServed(ctx context.Context) error {
	const mostCalls = 4
	reader, message := t.reader(), t.history[t.history.TurnStart()].Content
	if called, err := t.useScript(ctx, message); called || err != nil {
		return err
	}
	var steps []narrow.Step
	for range mostCalls {
		plan, err := reader.NextServed(ctx, message, steps)
		if err == nil {
			err = t.carryOut(ctx, plan)
		}
		if err != nil || plan.Call.Tool == "" {
			return err
		}
		result := t.history[len(t.history)-1]
		if result.Status != tools.OK && result.Status != tools.Failed {
			break // the owner has said no
		}
		_, text, _ := strings.Cut(result.Content, "\n\n")
		steps = append(steps, narrow.Step{Call: plan.Call, Result: text})
	}
	return nil
}
