package hooks

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"assent/texts"
)

// A Dialog is the way in which an agent puts a hook's question to the person, and shows afterwards who answered. Most
// agents have none: told to ask, they run the tool or hang.
type Dialog struct {
	// IsAttended reports whether a person is at the conversation. started is when the agent's program began the
	// conversation, or the zero time if that is not known.
	IsAttended func(c Call, started time.Time) bool
	// Shows returns what the person would see of a question about these files, which have absolute paths.
	Shows func(c Call, files []string) Showing
	// Response returns what has become of a question so far, with any words that came with a no.
	Response func(Use) (_ Response, words string)

	ask func(Call, Answer) object
}

// A Showing is how much of a question the person sees.
type Showing int

const (
	NoDialog     Showing = iota // nobody would be asked
	ToolOnly                    // they are asked about the tool's diff or command line, without the hook's words
	ToolAndWords                // they see both
)

// A Response is what has become of a question.
type Response string

const (
	Unanswered Response = ""
	Yes        Response = "yes"     // a person said yes
	No         Response = "no"      // a person said no, and the tool did not run
	Bypassed   Response = "ran"     // the tool ran, and no person was asked: another hook may have answered
	Blocked    Response = "blocked" // a hook or a model said no in the person's place
	Failed     Response = "failed"  // the agent's own rules stopped the tool, as for an edit through a link
	Unknown    Response = "unknown" // it is over, and nothing shows who answered
)

// A Use is the use of a tool that a question is about.
type Use struct {
	ID   string `json:"id,omitempty"`
	Tool string `json:"tool"`
	From Mark   `json:"from"` // where the answer will be written
	// NeedsWords is set if a yes counts only from a person who has seen the hook's words in the dialog.
	NeedsWords bool `json:"needs_words,omitempty"`

	// The hook after the tool sets these.
	HasRun   bool `json:"ran,omitempty"`
	WasShown bool `json:"shown,omitempty"` // before that, the agent said that it had opened its dialog
}

// Use returns the use of a tool that the call is about to begin.
func (c Call) Use() Use {
	file := c.Transcript
	if c.Subagent != "" {
		file = filepath.Join(strings.TrimSuffix(file, ".jsonl"), "subagents", "agent-"+c.Subagent+".jsonl")
	}
	return Use{ID: c.useID, Tool: c.Tool, From: markOf(file)}
}

var claudeDialog = &Dialog{
	IsAttended: func(c Call, _ time.Time) bool {
		// Another agent that Claude Code has started inherits the variables, and may run the same hooks.
		isClaude := os.Getenv("CLAUDE_CODE_SESSION_ID") == c.Conversation
		return isClaude && os.Getenv("CLAUDE_CODE_SESSION_ATTENDED") == "1"
	},
	Shows:    claudeShows,
	Response: claudeResponse,
	ask:      func(_ Call, a Answer) object { return permission("ask", a.Question) },
}

// claudeShows knows that Claude Code protects some files itself, and that its own check of those takes the place of a
// hook's question. In bypass mode that check passes everything.
func claudeShows(c Call, files []string) Showing {
	isProtected := func(file string) bool {
		if dir := os.Getenv("CLAUDE_CONFIG_DIR"); dir != "" {
			file = strings.Replace(file, filepath.Clean(dir), "/.claude", 1)
		}
		return claudeProtects().MatchString(claudeExempts().ReplaceAllString(filepath.ToSlash(file), ""))
	}
	_, err := os.Stat(c.Transcript)
	switch {
	case err != nil, c.useID == "", c.mode == "dontAsk": // no answer could be found, or none would be asked for
		return NoDialog
	case !slices.ContainsFunc(files, isProtected):
		return ToolAndWords
	case c.mode == "bypassPermissions":
		return NoDialog
	}
	return ToolOnly
}

var (
	claudeProtects = texts.Pattern(`(?i)/\.(?:claude|git|vscode|idea|husky|devcontainer|mcp\.json|claude\.json)(?:/|$)`)
	claudeExempts  = texts.Pattern(`/\.claude/(?:worktrees|projects/[^/]+/memory)\b`)
)

// claudeResponse reads the row of the tool's result, which is written after the hook that follows the tool. Rows of
// other types have copies of that result, without the decision.
func claudeResponse(use Use) (Response, string) {
	isResult := func(block fields) bool { return block.text("tool_use_id") == use.ID }
	for row := range use.From.rowsWith(use.ID) {
		if row.text("type") != "user" || !slices.ContainsFunc(row.object("message").list("content"), isResult) {
			continue
		}
		decision := row.object("permissionDecision")
		isAccepted, isRejected := decision.text("decision") == "accept", decision.text("decision") == "reject"
		isPerson := strings.HasPrefix(decision.text("source"), "user_")
		isEscape := row["toolDenialByPerson"] == true && row["toolDenialBeforeRun"] == true
		switch {
		case isAccepted && isPerson && use.NeedsWords && decision.text("reasonCode") != "hook:"+preToolUse:
			return Unknown, ""
		case isAccepted && isPerson:
			return Yes, ""
		case isAccepted:
			return Bypassed, ""
		case isRejected && isPerson, isEscape:
			return No, row.text("userFeedback")
		case isRejected && slices.Contains([]string{"hook", "classifier"}, decision.text("reasonType")):
			return Blocked, ""
		case isRejected:
			return Failed, ""
		}
		return Unknown, ""
	}
	return Unanswered, ""
}

var geminiDialog = &Dialog{
	IsAttended: hasTypedToGemini,
	Shows:      func(Call, []string) Showing { return ToolAndWords },
	Response:   geminiResponse,
	ask: func(_ Call, a Answer) object {
		return object{"decision": "ask", "systemMessage": strings.TrimSpace(a.ForOwner + "\n" + a.Question)}
	},
}

// hasTypedToGemini looks in the list of typed messages, which only the interactive program keeps. A terminal proves
// nothing: `gemini -p` has one too, and would wait for an answer for ever.
func hasTypedToGemini(c Call, started time.Time) bool {
	type entry struct {
		SessionID string
		Timestamp time.Time
	}
	var typed []entry
	data, err := os.ReadFile(filepath.Join(filepath.Dir(filepath.Dir(c.Transcript)), "logs.json"))
	if err != nil || started.IsZero() || json.Unmarshal(data, &typed) != nil {
		return false
	}
	return slices.ContainsFunc(typed, func(e entry) bool {
		return e.SessionID == c.Conversation && e.Timestamp.After(started)
	})
}

// geminiResponse goes by the hooks for a yes, since no hook can answer Gemini CLI's dialog. No hook follows a no.
func geminiResponse(use Use) (Response, string) {
	const denial = "User denied execution"
	switch {
	case use.HasRun && use.WasShown:
		return Yes, ""
	case use.HasRun:
		return Bypassed, ""
	}
	isDenied := func(call fields) bool {
		return call.text("name") == use.Tool && call.text("status") == "cancelled" &&
			strings.Contains(texts.JSON(call["result"]), denial)
	}
	for row := range use.From.rowsWith(denial) {
		if slices.ContainsFunc(row.list("toolCalls"), isDenied) {
			return No, ""
		}
	}
	return Unanswered, ""
}
