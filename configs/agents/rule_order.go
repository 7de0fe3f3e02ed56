package agents

import (
	"iter"
	"slices"

	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"
)

// opencode obeys the last of its permissions that matches, and [Values] have no order. So as a file is parsed, each
// rule that a later one covers gets that one's action.

// applyRuleOrder does that to each "permission" object in tree. node is the same object, with its keys in order.
func applyRuleOrder(tree map[string]any, node *yaml.Node) {
	for key, child := range membersOf(node) {
		if object := asObject(tree[key]); key == "permission" {
			overrideCovered(rulesIn(object, child))
		} else if object != nil {
			applyRuleOrder(object, child)
		}
	}
}

// A permissionRule is one of opencode's permissions. Its action, such as "allow", is object[key].
type permissionRule struct {
	tool, pattern string
	object        map[string]any
	key           string
}

func rulesIn(permission map[string]any, node *yaml.Node) (rules []permissionRule) {
	for tool, child := range membersOf(node) {
		if _, isAction := permission[tool].(string); isAction {
			rules = append(rules, permissionRule{tool, "*", permission, tool})
		}
		patterns := asObject(permission[tool])
		for pattern := range membersOf(child) {
			if _, isAction := patterns[pattern].(string); isAction {
				rules = append(rules, permissionRule{tool, pattern, patterns, pattern})
			}
		}
	}
	return rules
}

func overrideCovered(rules []permissionRule) {
	for i, rule := range rules {
		for _, later := range slices.Backward(rules[i+1:]) {
			if matchesWildcard(later.tool, rule.tool) && matchesWildcard(later.pattern, rule.pattern) {
				rule.object[rule.key] = later.object[later.key]
				break
			}
		}
	}
}

// membersOf yields the keys of a mapping in order, each with its value.
func membersOf(node *yaml.Node) iter.Seq2[string, *yaml.Node] {
	return func(yield func(string, *yaml.Node) bool) {
		for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
			if !yield(node.Content[i].Value, node.Content[i+1]) {
				return
			}
		}
	}
}

// keysAsYAML returns the keys of a JSON object, at every depth, as YAML has them.
func keysAsYAML(v hujson.Value) *yaml.Node {
	node := &yaml.Node{Kind: yaml.MappingNode}
	if object, ok := v.Value.(*hujson.Object); ok {
		for _, m := range object.Members {
			key := &yaml.Node{Value: m.Name.Value.(hujson.Literal).String()}
			node.Content = append(node.Content, key, keysAsYAML(m.Value))
		}
	}
	return node
}
