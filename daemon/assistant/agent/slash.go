package agent

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/narrow"
	"assent/daemon/assistant/tools"
	"assent/daemon/llm"
)

var slash = regexp.MustCompile(`(?s)^\s*/([a-z][\w-]*__[\w-]+|[a-z_]+)(?:\s*(\{.*)|\s+(.*)|)$`)

// A command is a message that calls a tool with no model: /TOOL {JSON}, or one of
// /rule, /remember and /recall with plain words. /reflect is one too.
type command struct{ name, json, words string }

// parseCommand leaves other text that starts with a slash, such as a path, for the model.
func (a *Agent) parseCommand(message string) (command, bool) {
	m := slash.FindStringSubmatch(message)
	if m == nil {
		return command{}, false
	}
	c := command{m[1], strings.TrimSpace(m[2]), strings.TrimSpace(m[3])}
	_, isTool := a.Tools.Find(c.name)
	isOwn := c.name == "rule" || c.name == "reflect"
	return c, isTool || strings.Contains(c.name, configs.ToolSeparator) || isOwn || c.json != ""
}

// IsSlashCall reports whether a message calls a tool directly.
func (a *Agent) IsSlashCall(message string) bool {
	_, ok := a.parseCommand(message)
	return ok
}

// runCommand carries out a command. With no words, /rule and /remember take the owner's last message.
func (t *turn) runCommand(ctx context.Context, c command) error {
	switch {
	case c.name == "reflect":
		return t.reflect(ctx)
	case c.name == tools.Recall && c.words != "":
		return t.callForModel(ctx, narrow.Recall(c.words))
	case c.name != "rule" && (c.name != "remember" || c.json != ""):
		return t.callForModel(ctx, llm.Call{Tool: c.name, Arguments: cmp.Or(c.json+c.words, "{}")})
	}
	words, isPiped := c.json+c.words, t.isPiped
	if words == "" {
		earlier := t.earlierMessage()
		words, isPiped = earlier.Content, earlier.Piped || earlier.Scheduled
	}
	t.isTyped = !isPiped && t.scheduled == nil && t.audience != consent.Program
	switch {
	case words == "":
		return errors.New("/" + c.name + " needs the words to keep, " +
			"as in `/rule Answer in bullet points` or `/remember I live in Porto`")
	case c.name == "remember":
		return t.callForModel(ctx, narrow.Remember(words))
	}
	return t.carryOut(ctx, t.placeRule(ctx, words))
}

// placeRule plans a rule in the place of one that it contradicts or repeats. If no model can say, it is only added.
func (t *turn) placeRule(ctx context.Context, words string) narrow.Plan {
	if err := t.findModel(ctx); err != nil {
		return narrow.AddRule(t.version.Config, words)
	}
	plan, err := t.reader().PlaceRule(ctx, words)
	if err != nil && ctx.Err() == nil {
		t.notice("the model could not compare this with your other rules, so see that none contradicts it: " +
			err.Error())
	}
	return plan
}

func (t *turn) reflect(ctx context.Context) error {
	if t.audience == consent.Program {
		return errors.New("/reflect reads the owner's conversations, so only the owner can send it")
	}
	reply, isNews, err := t.Reflect(ctx)
	if reply == "" {
		return err
	} else if !isNews && t.scheduled != nil {
		reply = SilentReply
	}
	t.emit(TextEvent{reply})
	return errors.Join(err, t.add(Entry{Message: llm.Message{Role: llm.Assistant, Content: reply}}))
}

// earlierMessage returns what the owner said before the latest message, commands aside.
func (t *turn) earlierMessage() Entry {
	for _, e := range slices.Backward(t.history[:t.history.TurnStart()]) {
		if e.Role == llm.User && !t.IsSlashCall(e.Content) {
			return e
		}
	}
	return Entry{}
}
