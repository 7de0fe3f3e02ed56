package agents

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"assent/texts"

	"github.com/tailscale/hujson"
)

// claudeState is a large file that Claude Code rewrites all the time. It holds the user's account and counters, and
// among them a few settings that give power. Only those are compared, stored and restored.
const claudeState = ".claude.json"

// IsStateWithPowers reports whether the file at name is mostly an agent's state. See [PowersIn] and [WithPowers].
func IsStateWithPowers(name string) bool { return path.Base(name) == claudeState }

type statePowers struct {
	Servers  map[string]any `json:"mcpServers,omitempty"`
	Projects map[string]struct {
		Servers   map[string]any `json:"mcpServers,omitempty"`
		Tools     []any          `json:"allowedTools,omitempty"`
		Enabled   []any          `json:"enabledMcpjsonServers,omitempty"`
		IsTrusted bool           `json:"hasTrustDialogAccepted,omitempty"`
	} `json:"projects,omitempty"`
}

// PowersIn returns, as JSON, the settings that give power in a file of which [IsStateWithPowers] is true.
func PowersIn(state []byte) ([]byte, error) {
	var powers statePowers
	if len(state) > 0 {
		if err := json.Unmarshal([]byte(texts.Plain(state)), &powers); err != nil {
			return nil, err
		}
	}
	for dir, p := range powers.Projects {
		if len(p.Servers)+len(p.Tools)+len(p.Enabled) == 0 && !p.IsTrusted {
			delete(powers.Projects, dir)
		}
	}
	return []byte(texts.Terminated(texts.IndentedJSON(powers))), nil
}

// WithPowers returns a file of state with the powers in place of those that it has. The rest of it stays as it is.
func WithPowers(state, powers []byte) ([]byte, error) {
	if len(state) == 0 {
		return powers, nil
	}
	old, err := PowersIn(state)
	if err != nil {
		return nil, err
	}
	var whole, before, after map[string]any
	for text, into := range map[*[]byte]*map[string]any{&state: &whole, &old: &before, &powers: &after} {
		if err := json.Unmarshal([]byte(texts.Plain(*text)), into); err != nil {
			return nil, err
		}
	}
	root, err := hujson.Parse([]byte(texts.Plain(state)))
	if err != nil {
		return nil, err
	}
	if err := root.Patch([]byte(texts.JSON(patchOf("", whole, before, after)))); err != nil {
		return nil, fmt.Errorf("the settings do not fit the file: %w", err)
	}
	return texts.Restyle(state, root.String()), nil
}

// patchOf returns the JSON Patch that turns the powers before into those after, in the object whole at pointer.
func patchOf(pointer string, whole, before, after map[string]any) []map[string]any {
	steps := []map[string]any{}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		here := pointer + "/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(key)
		inner, isObject := whole[key].(map[string]any)
		switch {
		case reflect.DeepEqual(before[key], after[key]):
		case isObject && (pointer == "" || pointer == "/projects"): // it may hold state too
			was, _ := before[key].(map[string]any)
			is, _ := after[key].(map[string]any)
			steps = append(steps, patchOf(here, inner, was, is)...)
		case after[key] == nil:
			steps = append(steps, map[string]any{"op": "remove", "path": here})
		default:
			steps = append(steps, map[string]any{"op": "add", "path": here, "value": after[key]})
		}
	}
	return steps
}
