package hooks

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"assent/configs"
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
	IsSubagent   bool   // the call is from a helper, which may go on after the conversation's turn has ended
	Transcript   string // the path of the conversation's file, if the agent says

	Edits        []Edit        // what an editing tool is about to do
	MayWrite     bool          // the tool may write files, and its effect cannot be known beforehand
	Command      string        // the command line, if that tool is a shell
	IsBackground bool          // the agent leaves that command running, and calls the hook at once
	Duration     time.Duration // how long the tool ran, without any wait for a permission; 0 if the agent does not say
	Names        []string      // the arguments that may be paths, if the tool is not a shell
}

// An Edit is what a tool would do to one file.
type Edit struct {
	Path    string
	From    string // for a move, the old path
	Delete  bool
	IsWhole bool                              // the tool gives the file's whole content
	Apply   func(text string) (string, error) // returns the new content. text is "" for a missing file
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

// Decode parses the JSON of a hook call. dir is the working directory to assume if the call names none.
func (u User) Decode(data []byte, dir string) (Call, error) {
	var f fields
	if err := json.Unmarshal(data, &f); err != nil {
		return Call{}, fmt.Errorf("the call is not a JSON object: %w", err)
	}
	c := Call{
		Event: f.text("hook_event_name"), Tool: f.text("tool_name", "toolName"), Dir: cmp.Or(f.text("cwd"), dir),
		Conversation: f.text("session_id", "sessionId", "conversation_id"), Transcript: f.text("transcript_path"),
		IsSubagent: f.text("agent_id") != "",
	}
	if c.Moment = momentOf(strings.ToLower(c.Event), f, c.Tool != ""); c.Tool == "" {
		return c, nil
	}
	c.readArguments(u, f.first("tool_input", "toolArgs"))
	milliseconds, _ := f["duration_ms"].(float64)
	c.Duration = time.Duration(milliseconds) * time.Millisecond
	extra, _ := f["extra"].(map[string]any)
	c.ID = c.Conversation + " " +
		cmp.Or(f.text("tool_use_id"), fields(extra).text("tool_call_id"), c.Tool+" "+c.Command)
	return c, nil
}

// momentOf tells the moment by the event's name or, since Copilot gives none, by the fields of the call.
func momentOf(event string, f fields, hasTool bool) Moment {
	isAfter := strings.HasPrefix(event, "post") || strings.HasPrefix(event, "after")
	switch {
	case event == "permissionrequest":
		return Asking
	case hasTool && (isAfter || f.first("toolResult", "error") != nil):
		return After
	case hasTool:
		return Before
	case isAfter, event == "stop", f.first("stopReason") != nil:
		return Stop
	case event == "", event == "sessionstart":
		return Start
	}
	return Prompt
}

var (
	shells  = []string{"bash", "shell", "run_shell_command", "terminal", "exec", "exec_command", "powershell"}
	editors = []string{
		"edit", "write", "multiedit", "notebookedit", "delete", "strreplace", "replace", "write_file", "create",
		"patch", "apply_patch", "str_replace_editor",
	}
	// Tools that write files in ways that cannot be predicted. Any MCP tool is treated like these.
	writers = []string{"skill_manage", "memory", "save_memory", "execute_code", "cronjob", "gateway", "write_bash"}
)

func (c *Call) readArguments(u User, value any) {
	args, _ := value.(map[string]any)
	if text, ok := value.(string); ok && json.Unmarshal([]byte(text), &args) != nil {
		args = fields{"input": text}
	}
	f, tool := fields(args), strings.ToLower(c.Tool)
	switch {
	case slices.Contains(shells, tool):
		c.MayWrite, c.Command = true, f.text("command", "cmd")
		c.IsBackground = f.first("run_in_background", "is_background", "background") == true
		if dir := f.text("workdir", "dir_path", "working_directory"); dir != "" {
			c.Dir = u.Absolute(c.Dir, dir)
		}
	case slices.Contains(editors, tool) && f.text("command") != "view":
		c.Edits = editsOf(tool, f)
	case slices.Contains(writers, tool), strings.HasPrefix(tool, "mcp"):
		c.MayWrite, c.Names = true, []string{f.text(pathNames...), f.text("source"), f.text("destination")}
	}
}

var pathNames = []string{"file_path", "filePath", "path", "notebook_path"}

var errUnknownEdit = errors.New("assent cannot tell from this tool's arguments what it would do")

func editsOf(tool string, f fields) []Edit {
	if patch := f.text("patchText", "patch", "input", "command"); strings.Contains(patch, "*** ") {
		return parsePatch(patch)
	}
	e := Edit{Path: f.text(pathNames...), Delete: tool == "delete"}
	steps, _ := f["edits"].([]any)
	if content, isWhole := f.first("content", "contents", "file_text").(string); isWhole {
		e.IsWhole = true
		e.Apply = func(string) (string, error) { return texts.Plain([]byte(content)), nil }
		return []Edit{e}
	} else if len(steps) == 0 {
		steps = []any{map[string]any(f)}
	}
	e.Apply = func(text string) (_ string, err error) {
		for i := 0; i < len(steps) && err == nil; i++ {
			step, _ := steps[i].(map[string]any)
			text, err = replace(text, step)
		}
		return text, err
	}
	return []Edit{e}
}

// replace applies one search-and-replace step to text. The old text must match exactly: some agents
// accept a near match, but each by rules of its own.
func replace(text string, f fields) (string, error) {
	old, hasOld := f.first("old_string", "oldString", "old_str", "oldText").(string)
	with, hasNew := f.first("new_string", "newString", "new_str", "newText").(string)
	old, with = texts.Plain([]byte(old)), texts.Plain([]byte(with))
	switch isAll := f.first("replace_all", "replaceAll", "allow_multiple") == true; {
	case !hasOld || !hasNew:
		return "", errUnknownEdit
	case old == "" && text == "":
		return with, nil
	case isAll && old != "" && strings.Contains(text, old):
		return strings.ReplaceAll(text, old, with), nil
	}
	text, err := configs.Replace(text, []configs.Replacement{{Find: old, With: with}})
	if err != nil {
		return "", errors.New(strings.TrimPrefix(err.Error(), "replace[0]: "))
	}
	return text, nil
}
