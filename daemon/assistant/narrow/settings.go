package narrow

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"assent/daemon/assistant/tools"
	"assent/texts"
)

// settable lists the settings that a message can change. The gate still checks each change against its allowlist.
var settable = []string{
	"model.temperature", "model.max_tokens", "model.context_tokens", "model.name", "agent.max_steps", "playbook",
}

// settingCue matches a number or the name of a setting. Only such a message can be labelled "configure", which a
// small model would otherwise give to any preference.
var settingCue = texts.Pattern(`(?i)\pN|temp[eé]rat|температур|温度|온도|token|step|mod[eè]l|модел|模型|モデル|playbook`)

// setsNumber matches the English text of a "rule" that really sets a setting, such as "Set max steps to 9".
var setsNumber = texts.Pattern(`(?i)\b(temperature|tokens?|steps|context)\b.{0,20}\b(to|at|of) \d|\d tokens\b`)

func (r Reader) changeSetting(ctx context.Context, message string) (Plan, error) {
	var input strings.Builder
	for _, key := range settable {
		fmt.Fprintf(&input, "%s: %s\n", key, r.Mask(r.Config.Settings.Value(key)))
	}
	var a struct{ Setting, Value string }
	schema := object("setting", oneOf(append(slices.Clone(settable), "none")...), "value", anyText)
	if err := r.ask(ctx, settingQuestion.request(input.String()+"\nMessage: "+message, schema), &a); err != nil {
		return Plan{}, err
	}
	// The model may choose a number for a word such as "lower", but a name must appear in the message.
	number, err := strconv.ParseFloat(a.Value, 64)
	value, isValid := any(number), err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
	if a.Setting == "model.name" || a.Setting == "playbook" {
		value, isValid = a.Value, a.Value != "" && strings.Contains(strings.ToLower(message), strings.ToLower(a.Value))
	}
	if !slices.Contains(settable, a.Setting) || !isValid {
		return Plan{}, nil
	}
	why := justification("Set "+a.Setting+" to "+a.Value, message)
	isSame := a.Value == r.Config.Settings.Value(a.Setting)
	switch {
	case isSame && !strings.Contains(message, a.Value): // the model only copied the current value
		return Plan{}, nil
	case isSame:
		return Plan{Notice: a.Setting + " is " + a.Value + " already, so nothing was proposed", IsLasting: true}, nil
	case a.Setting == "playbook":
		return lastingPlan(tools.EditPlaybookArgs{Name: a.Value, MakeActive: true, Justification: why}), nil
	}
	return lastingPlan(tools.EditSettingsArgs{Changes: map[string]any{a.Setting: value}, Justification: why}), nil
}

var settingQuestion = question{
	system: "An assistant has the settings below. " +
		"Say which of them its owner's message changes, or none, and the new value. Reply in JSON.",
}
