package hooks

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"assent/texts"
)

// A Moment is when the hook is called.
type Moment int

const (
	Start  Moment = iota // a conversation begins
	Prompt               // a turn begins
	Before               // a tool is about to run
	Asking               // the agent asks the person whether it may run the tool
	After                // a tool has run
	Stop                 // a turn ends
)

// A Call is what an agent tells its hook, in the same form for every agent.
type Call struct {
	Moment Moment
	Event  string // the agent's name for the moment
	ID     string // identifies one use of a tool: the calls before and after it have the same ID
	Dir    string // where relative paths start
	Tool   string

	Conversation string
	Subagent     string  // set if the call is from a helper, which may go on after the conversation's turn has ended
	Transcript   string  // the path of the conversation's file, if the agent says
	Prompt       Message // what begins the turn, if the agent says

	Edits        []Edit        // what an editing tool is about to do
	MayWrite     bool          // the tool may write files, and its effect cannot be known beforehand
	Command      string        // the command line, if that tool is a shell
	IsBackground bool          // the agent leaves that command running, and calls the hook at once
	Duration     time.Duration // how long the tool ran, without any wait for a permission; 0 if the agent does not say
	Names        []string      // the arguments that may be paths, if the tool is not a known one
	IsAltered    bool          // the person has changed the edit before it ran
	Overwritten  string        // what the file had just before an editing tool wrote it, if the agent says

	pages []string // the web pages that the tool reads
	useID string   // the agent's own name for this use of a tool, if it has one
	mode  string   // Claude Code's permission mode
}

// fields is a JSON object in a hook call. Agents use different keys for the same value, and some run each
// other's hooks, so a value is looked up under all its known keys, whichever agent sent the call.
type fields map[string]any

func (f fields) first(names ...string) any {
	for _, name := range names {
		if f[name] != nil {
			return f[name]
		}
	}
	return nil
}

func (f fields) text(names ...string) string {
	text, _ := f.first(names...).(string)
	return text
}

func (f fields) object(names ...string) fields {
	inner, _ := f.first(names...).(map[string]any)
	return inner
}

func (f fields) list(name string) (all []fields) {
	items, _ := f[name].([]any)
	for _, item := range items {
		inner, _ := item.(map[string]any)
		all = append(all, inner)
	}
	return all
}

// Decode parses the JSON of a hook call. dir is the working directory to assume if the call names none.
func (u User) Decode(data []byte, dir string) (Call, error) {
	var f fields
	if err := json.Unmarshal([]byte(texts.Plain(data)), &f); err != nil { // Cursor sends a byte-order mark
		return Call{}, fmt.Errorf("the call is not a JSON object: %w", err)
	}
	extra := f.object("extra")
	c := Call{
		Event: f.text("hook_event_name", "hookEventName"), Tool: f.text("tool_name", "toolName"),
		Dir: cmp.Or(f.text("cwd"), dir), Conversation: f.text("session_id", "sessionId", "conversation_id"),
		Subagent: f.text("agent_id"), Transcript: f.text("transcript_path"), mode: f.text("permission_mode"),
	}
	c.Moment = momentOf(strings.ToLower(c.Event), f, c.Tool != "")
	switch {
	case c.Moment == Prompt && extra.text("platform") != "cron":
		c.Prompt = Message{
			Text: cmp.Or(f.text("prompt"), extra.text("user_message")),
			ID:   f.text("prompt_id"),
			From: markOf(c.Transcript),
		}
	case c.Moment == Asking && c.Tool == "": // Gemini CLI names only what the question is about
		c.Command = f.object("details").text("command")
	case c.Tool != "":
		c.readTool(u, f.first("tool_input", "toolArgs"))
		milliseconds, _ := f["duration_ms"].(float64)
		c.Duration = time.Duration(milliseconds) * time.Millisecond
		response := f.object("tool_response")
		c.IsAltered = response["userModified"] == true
		c.Overwritten = cmp.Or(response.text("originalFile"), response.object("returnDisplay").text("originalContent"))
		c.useID = cmp.Or(f.text("tool_use_id"), extra.text("tool_call_id"))
		c.ID = c.Conversation + " " + cmp.Or(c.useID, c.Tool+" "+c.Command)
		if c.useID == "" && len(c.Edits) > 0 {
			c.ID += texts.JSON(f.first("tool_input", "toolArgs"))
		}
	}
	return c, nil
}

// momentOf tells the moment by the event's name or, since Copilot gives none, by the fields of the call.
func momentOf(event string, f fields, hasTool bool) Moment {
	isAfter := strings.HasPrefix(event, "post") || strings.HasPrefix(event, "after")
	switch {
	case event == "permissionrequest", f.text("notification_type") == "ToolPermission":
		return Asking
	case hasTool && (isAfter || f.first("toolResult", "error") != nil):
		return After
	case hasTool:
		return Before
	case isAfter, event == "stop", f.first("stopReason") != nil:
		return Stop
	case event == "" && f.first("prompt") == nil, event == "sessionstart":
		return Start
	}
	return Prompt
}
