package agents

import (
	"errors"
	"strings"

	"assent/texts"
)

var ruleToken = texts.Pattern(`(?s)""".*?"""|'''.*?'''|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|#[^\n]*|\w+|[\[\]),=]`)

// parsePrefixRules reads a Codex .rules file, and returns the commands that it allows, prompts for and forbids.
// The file is a Starlark program, of which only prefix_rule calls with literal arguments are understood.
func parsePrefixRules(text string) (map[string]any, error) {
	rules, tokens := grantLists{}, ruleToken().FindAllString(text, -1)
	for i, token := range tokens {
		if token != "prefix_rule" {
			continue
		}
		words, decision := readCall(tokens[i+1:])
		commands := []string{""}
		for _, choices := range words {
			if len(commands)*len(choices) > 1000 {
				return nil, errors.New("a rule has too many alternatives")
			}
			var longer []string
			for _, command := range commands {
				for _, word := range choices {
					longer = append(longer, command+" "+word)
				}
			}
			commands = longer
		}
		for _, command := range commands {
			addGrant(rules, decision, "shell("+strings.TrimSpace(command)+")")
		}
	}
	return map[string]any{"prefix_rule": rules}, nil
}

// readCall reads the arguments of one prefix_rule call. It returns the alternatives for each word of the
// command's prefix, and the decision.
func readCall(tokens []string) (words [][]string, decision string) {
	argument, depth, decision := "pattern", 0, "allow"
	var choices []string
	for i, token := range tokens {
		switch text := strings.Trim(token, `"'`); {
		case token == ")", token == "prefix_rule":
			return words, decision
		case token == "[":
			depth++
		case token == "]":
			depth--
		case token == "=" && i > 0:
			argument = tokens[i-1]
		case token == "," && depth == 0 && argument == "pattern":
			argument = "decision"
		case token == "," && depth == 0:
			argument = ""
		case text == token, token[0] == '#': // not a string literal
		case argument == "decision":
			decision = text
		case argument == "pattern":
			choices = append(choices, text)
		}
		if depth == 1 && choices != nil {
			words, choices = append(words, choices), nil
		}
	}
	return words, decision
}
