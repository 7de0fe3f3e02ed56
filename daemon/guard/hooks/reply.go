package hooks

import "maps"

// An Answer is the hook's reply, in the same form for every agent. The zero value lets the tool run.
type Answer struct {
	Refusal  string // why the tool must not run
	Question string // what to tell the person, who is to be asked whether it may run. It needs a [Dialog]
	ForAgent string
	ForOwner string
}

// Reply converts an answer to the JSON object that the agent expects.
func (a *Adapter) Reply(c Call, answer Answer) any {
	reply := a.answer(c, answer)
	if answer.Question != "" && answer.Refusal == "" {
		maps.Copy(reply, a.Dialog.ask(c, answer))
	}
	maps.DeleteFunc(reply, func(_ string, value any) bool { return value == "" })
	return reply
}

// blockReply builds a reply in Claude Code's format, which most agents accept.
func blockReply(c Call, a Answer) object {
	reply := object{"systemMessage": a.ForOwner}
	if a.Refusal != "" {
		reply["decision"], reply["reason"] = "block", a.Refusal
		maps.Copy(reply, editorsRefusal(c, a))
	} else if a.ForAgent != "" {
		reply["hookSpecificOutput"] = object{"hookEventName": c.Event, "additionalContext": a.ForAgent}
	}
	return reply
}

func cursorReply(_ Call, a Answer) object {
	return object{"permission": deny(a), "agent_message": a.Refusal, "additional_context": a.ForAgent}
}

func copilotReply(c Call, a Answer) object {
	if c.Event == preToolUse && a.Refusal != "" {
		return editorsRefusal(c, a)
	}
	return object{"permissionDecision": deny(a), "permissionDecisionReason": a.Refusal, "additionalContext": a.ForAgent}
}

const preToolUse = "PreToolUse"

// editorsRefusal returns a refusal in the only form that Copilot in VS Code reads. That runs the hooks of Claude Code
// and of Copilot CLI.
func editorsRefusal(c Call, a Answer) object {
	if c.Event != preToolUse {
		return nil
	}
	return permission("deny", a.Refusal)
}

func permission(decision, reason string) object {
	return object{"hookSpecificOutput": object{
		"hookEventName": preToolUse, "permissionDecision": decision, "permissionDecisionReason": reason,
	}}
}

func hermesReply(c Call, a Answer) object {
	return merge(blockReply(c, Answer{Refusal: a.Refusal}), object{"context": a.ForAgent})
}

// deny returns "deny" for a refusal, and otherwise "". An "allow" would skip the agent's own permission prompt.
func deny(a Answer) string {
	if a.Refusal == "" {
		return ""
	}
	return "deny"
}
