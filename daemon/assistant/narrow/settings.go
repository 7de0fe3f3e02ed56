package narrow

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// settable are the settings that a sentence can change. The gate still decides which may be.
var settable = []string{
	"model.temperature", "model.max_tokens", "model.context_tokens", "model.name", "agent.max_steps", "playbook",
}

// settingCue keeps the label "configure" from a message that has neither a number
// nor a setting's name. A small model would give it to any preference.
var settingCue = regexp.MustCompile(`(?i)\pN|temp[eé]rat|температур|温度|온도|token|step|mod[eè]l|модел|模型|モデル|playbook`)

// setsNumber finds the English of a setting that was labelled as a rule.
var setsNumber = regexp.MustCompile(`(?i)\b(temperature|tokens?|steps|context)\b.{0,20}\b(to|at|of) \d|\d tokens\b`)

func (r Reader) changeSetting(ctx context.Context, message string) (Plan, error) {
	var about strings.Builder
	for _, key := range settable {
		fmt.Fprintf(&about, "%s: %s\n", key, r.Mask(r.Config.Settings.Value(key)))
	}
	var a struct{ Setting, Value string }
	schema := object("setting", oneOf(append(slices.Clone(settable), "none")...), "value", anyText)
	if err := r.ask(ctx, configuring.request(about.String()+"\nMessage: "+message, schema), &a); err != nil {
		return Plan{}, err
	}
	// A number may be the model's reading of "lower". A name must be the owner's own.
	number, err := strconv.ParseFloat(a.Value, 64)
	value, isSound := any(number), err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
	if a.Setting == "model.name" || a.Setting == "playbook" {
		value, isSound = a.Value, a.Value != "" && strings.Contains(strings.ToLower(message), strings.ToLower(a.Value))
	}
	if !slices.Contains(settable, a.Setting) || !isSound {
		return Plan{}, nil
	}
	why := because("Set "+a.Setting+" to "+a.Value, message)
	switch isSame := a.Value == r.Config.Settings.Value(a.Setting); {
	case isSame && !strings.Contains(message, a.Value): // it only repeats the list
		return Plan{}, nil
	case isSame:
		return Plan{Notice: a.Setting + " is " + a.Value + " already, so nothing was proposed", IsLasting: true}, nil
	case a.Setting == "playbook":
		arguments := map[string]any{"name": a.Value, "make_active": true, "justification": why}
		return lasting(call("edit_playbook", arguments)), nil
	}
	changes := map[string]any{a.Setting: value}
	return lasting(call("edit_settings", map[string]any{"changes": changes, "justification": why})), nil
}
