package guard_test

import (
	"crypto/rand"
	"path/filepath"
	"strings"
	"time"

	. "assent/daemon/daemontest"
	"assent/daemon/gate/audit"
)

// The fields that Claude Code gives a tool's result in its transcript, after each way to answer its dialog.
var (
	saysYes     = decision("accept", "user_temporary")
	saysNo      = noBecause("too vague")
	pressesEsc  = object{"toolDenialKind": "user-rejected", "toolDenialBeforeRun": true, "toolDenialByPerson": true}
	hookSaysYes = decision("accept", "hook")
	hookSaysNo  = decision("reject", "hook")
	noProof     = object{}
)

const missing = "(missing)"

func decision(what, source string) object {
	return object{"permissionDecision": object{
		"decision": what, "source": source, "reasonType": source, "reasonCode": "hook:PreToolUse",
	}}
}

func noBecause(words string) object {
	return object{"permissionDecision": object{"decision": "reject", "source": "user_reject"}, "userFeedback": words}
}

func isRefusal(answer object) bool { return strings.Contains(JSON(answer), "reject") }

// attended returns a conversation of Claude Code's at which a person sits.
func (p project) attended() project {
	p = p.as("claude", attended).with(object{"transcript_path": p.user.Dir + "/transcript.jsonl"})
	p.addRow(object{"type": "start"})
	p.start()
	return p
}

func (p project) addRow(row object) {
	name := p.fields["transcript_path"].(string)
	if id, ok := p.fields["agent_id"].(string); ok {
		name = strings.TrimSuffix(name, ".jsonl") + "/subagents/agent-" + id + ".jsonl"
	}
	name = strings.TrimPrefix(name, p.user.Dir+"/")
	p.user.Write(name, strings.TrimPrefix(p.user.Read(name), missing)+JSON(row)+"\n")
}

// A toolUse is one use of a tool, with a function that does what the tool does.
type toolUse struct {
	tool  string
	input object
	do    func()
}

func (p project) writing(path, content string) toolUse {
	if !filepath.IsAbs(path) {
		path = filepath.Join(p.Dir, path)
	}
	return toolUse{"Write", object{"file_path": path, "content": content}, func() {
		p.user.Write(strings.TrimPrefix(path, p.user.Dir+"/"), content)
	}}
}

func (p project) adding(line string) toolUse {
	return p.writing("CLAUDE.md", p.Read("CLAUDE.md")+line+"\n")
}

func (p project) running(command string) toolUse {
	return toolUse{"Bash", object{"command": command}, func() { p.run(command) }}
}

func (u toolUse) then(do func()) toolUse {
	first := u.do
	u.do = func() { first(); do() }
	return u
}

// use does as Claude Code does with a tool, and returns all that the hook says. Any dialog gets the answer.
func (p project) use(u toolUse, answer object) string {
	id := rand.Text()
	p = p.with(object{"tool_use_id": id})
	said := p.call("PreToolUse", u.tool, u.input)
	if strings.Contains(said, `"block"`) {
		return said
	}
	if isAsking(said) {
		p.call("PermissionRequest", u.tool, u.input)
	} else {
		answer = decision("accept", "config")
	}
	if !isRefusal(answer) {
		u.do()
		said += p.call("PostToolUse", u.tool, u.input)
	}
	p.addResult(id, answer)
	return said
}

func (p project) addResult(id string, answer object) {
	message := object{"content": []object{{"type": "tool_result", "tool_use_id": id}}}
	p.addRow(object{"type": "api-request-blob", "message": message})
	p.addRow(project{fields: answer}.with(object{"type": "user", "message": message}).fields)
}

func isAsking(said string) bool { return strings.Contains(said, `"ask"`) }

func (p project) expectAsking(said string, words ...string) {
	p.T.Helper()
	Mentions(p.T, said, append(words, `"ask"`)...)
}

func (p project) expectRefusal(said string, words ...string) {
	p.T.Helper()
	if Mentions(p.T, said, append(words, `"block"`)...); isAsking(said) {
		p.T.Errorf("the hook asked: %s", said)
	}
}

func (p project) stop() string { return p.call("Stop", "", nil) }

func (p project) prompt(text string) string {
	return p.with(object{"prompt": text}).call("UserPromptSubmit", "", nil)
}

func (p project) expectVia(id int, via string) {
	p.T.Helper()
	events := check(p.Audit.Events(p.T.Context(), audit.EventQuery{Proposal: id}))(p.T)
	if events[0].Via != via {
		p.T.Errorf("the last event of proposal %d is %+v; want it via %s", id, events[0], via)
	}
}

// gemini returns a conversation of Gemini CLI's. The person has typed to it if isTyped is set.
func (p project) gemini(isTyped bool) project {
	p.install("", "gemini")
	p = p.as("gemini", "talk").with(object{"transcript_path": p.user.Dir + "/.gemini/tmp/shop/chats/talk.jsonl"})
	p.start()
	typed := time.Now().Add(time.Millisecond)
	if !isTyped {
		typed = typed.Add(-time.Hour) // before `gemini -p` resumed it
	}
	p.user.Write(".gemini/tmp/shop/logs.json", JSON([]object{{"sessionId": "talk", "timestamp": typed}}))
	return p
}
