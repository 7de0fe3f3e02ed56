package agent

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/narrow"
	"assent/daemon/assistant/tools"
	"assent/daemon/llm"
	"assent/texts"
)

var commandForm = texts.Pattern(`(?s)^\s*/([a-z][\w-]*__[\w-]+|[a-z_]+)(?:\s*(\{.*)|\s+(.*)|)$`)

// A command is a message that starts with a slash and runs without the chat model: /TOOL {JSON}, /reflect, or /rule,
// /remember or /recall followed by plain words.
type command struct{ name, json, words string }

// parseCommand reports whether message is a command. Other text that starts with a slash, such as a path, is not.
func parseCommand(message string) (command, bool) {
	m := commandForm().FindStringSubmatch(message)
	if m == nil {
		return command{}, false
	}
	c := command{m[1], strings.TrimSpace(m[2]), strings.TrimSpace(m[3])}
	_, isTool := tools.BuiltIn().Find(c.name)
	isOwn := c.name == "rule" || c.name == "reflect"
	return c, isTool || strings.Contains(c.name, configs.ToolSeparator) || isOwn || c.json != ""
}

// IsCommand reports whether a message is a command, such as /rule, and not chat for the model.
func IsCommand(message string) bool {
	_, ok := parseCommand(message)
	return ok
}

// runCommand carries out a command. With no words, /rule and /remember take the owner's last message.
func (t *turn) runCommand(ctx context.Context, c command) error {
	switch {
	case c.name == "reflect":
		return t.reflect(ctx)
	case c.name == tools.Recall && c.words != "":
		return t.runPlan(ctx, narrow.Plan{Call: tools.NewCall(tools.RecallArgs{Query: c.words})})
	case c.name != "rule" && (c.name != tools.Remember || c.json != ""):
		return t.runPlan(ctx, narrow.Plan{Call: llm.Call{Tool: c.name, Arguments: cmp.Or(c.json+c.words, "{}")}})
	}
	words, isPiped := c.json+c.words, t.Piped
	if words == "" {
		earlier := t.earlierMessage()
		words, isPiped = earlier.Content, earlier.Piped || earlier.Scheduled
	}
	t.isTyped = !isPiped && t.ScheduledRun == nil && t.Audience != consent.Program
	switch {
	case words == "":
		return errors.New("/" + c.name + " needs the words to keep, " +
			"as in `/rule Answer in bullet points` or `/remember I live in Porto`")
	case c.name == tools.Remember:
		return t.runPlan(ctx, narrow.Plan{Call: tools.NewCall(tools.RememberArgs{Text: words})})
	}
	return t.runPlan(ctx, t.placeRule(ctx, words))
}

// placeRule returns the plan that adds a rule, replacing any rule that it contradicts or repeats. Without a working
// model, the rule is only added.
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
	if t.Audience == consent.Program {
		return errors.New("/reflect reads the owner's conversations, so only the owner can send it")
	}
	reply, isNews, err := t.Reflect(ctx)
	if reply == "" {
		return err
	} else if !isNews && t.ScheduledRun != nil {
		reply = SilentReply
	}
	t.Emit(TextEvent{reply})
	return errors.Join(err, t.add(Entry{Message: llm.Message{Role: llm.Assistant, Content: reply}}))
}

// earlierMessage returns the owner's previous message that was not a command, or the zero Entry.
func (t *turn) earlierMessage() Entry {
	for _, e := range slices.Backward(t.History[:t.History.TurnStart()]) {
		if e.Role == llm.User && !IsCommand(e.Content) {
			return e
		}
	}
	return Entry{}
}
