package prose

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"assent/daemon/llm"
	"assent/texts"

	"go.yaml.in/yaml/v3"
)

// markers are the tokens with which various model families start a tool call.
var markers = []string{
	"<tool_call>", "<tool_calls>", "<|tool_call", "<toolcall>", "<TOOLCALL>", "<function",
	"<|python_tag|>", "[TOOL_CALLS]", "[TOOL_REQUEST]",
	"<｜tool▁call", "functools[",
}

// HasMarker reports whether text has the start of a tool call, outside Markdown code.
func HasMarker(text string) bool { return firstMarker(text) >= 0 }

func firstMarker(text string) int {
	first := -1
	for _, marker := range markers {
		if at := strings.Index(text, marker); at >= 0 && (first < 0 || at < first) && !isInCode(text[:at]) {
			first = at
		}
	}
	return first
}

// findCalls returns the tool calls that a reply's text ends with, and the offset at which they begin. It returns
// none if the reply only explains a call, or quotes one from the request.
func (f *Filter) findCalls(text string) (at int, calls []llm.Call) {
	at = firstMarker(text)
	isBare := at < 0
	at = max(at, 0)
	preface := strings.TrimSpace(text[:at])
	calls = readCalls(text[at:])
	isText := func(call llm.Call) bool {
		mayBeExample := preface != "" || strings.HasPrefix(strings.TrimSpace(text), "```")
		return (isBare || f.OnlyOwnTools) && !slices.Contains(f.Tools, call.Tool) ||
			mayBeExample && f.wasAskedAbout(call.Tool)
	}
	// A short paragraph may announce a real call. A longer preface means that the call is an example.
	explains := examplePattern().MatchString(preface) || strings.Contains(preface, "\n\n") || len(preface) > 300
	isQuote := func(sent, call string) bool { return strings.Contains(alphanumeric(sent), call) }
	if len(calls) == 0 || explains || slices.ContainsFunc(calls, isText) ||
		f.wasSent(alphanumeric(text[at:]), isQuote) {
		return 0, nil
	}
	return at, calls
}

func (f *Filter) wasAskedAbout(tool string) bool {
	for _, m := range slices.Backward(f.Request.Messages) {
		if m.Role == llm.User {
			return strings.Contains(m.Content, tool) || strings.Contains(m.Content, "tool_call")
		}
	}
	return false
}

// alphanumeric keeps only the letters and digits of a call, so that a quotation with other spacing still matches.
func alphanumeric(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, wrapperPattern().ReplaceAllString(text, ""))
}

const wrapperExpr = `(?i)</?\|?(?:tool_?calls?|function_calls?|python_tag|eo[mt]_id)[\w|]*>|</function>|` +
	`<｜tool▁call[^>]*>|` +
	`\[(?:TOOL_CALLS|(?:END_)?TOOL_REQUEST)\]|functools|` + "```\\w*"

var (
	wrapperPattern = texts.Pattern(wrapperExpr)
	leadingPattern = texts.Pattern(`\A(?:` + wrapperExpr + `|[\s,;\]])+`)
	namePattern    = texts.Pattern(`\A(?:<function=|function<｜tool▁sep｜>|\[)?(\w+)(?:>|\[ARGS\]|<｜tool▁sep｜>)?\s*(?:` +
		"```json\\s*)?")
	taggedPattern = texts.Pattern(`(?s)\A\s*(?:<parameter=(\w+)>\n?(.*?)\n?</parameter>|` +
		`<arg_key>(\w+)</arg_key>\s*<arg_value>(.*?)</arg_value>)`)
	keywordPattern = texts.Pattern(`(?s)\A[\s,]*(\w+)\s*=\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` +
		`[\w.-]+|\[.*?\}\s*\]|\[.*?\]|\{.*?\})`)
	examplePattern = texts.Pattern(`(?i)>\z|\b(example|e\.g\.|looks? like|like (this|so)|syntax|` +
		`would (be|call|write|look)|ejemplo|exempl[eo]|esempio|beispiel)\b`)
)

// readCalls parses text that consists only of tool calls. It returns nil if there is anything else, or a call is
// truncated.
func readCalls(text string) (calls []llm.Call) {
	for {
		text = text[len(leadingPattern().FindString(text)):]
		if text == "" {
			return calls
		}
		more, rest := readJSON(text)
		if more == nil {
			more, rest = readNamed(text)
		}
		if more == nil {
			return nil
		}
		calls, text = append(calls, more...), rest
	}
}

func firstJSON(text string) (value json.RawMessage, rest string) {
	decoder := json.NewDecoder(strings.NewReader(text))
	if decoder.Decode(&value) != nil {
		return nil, text
	}
	return value, text[decoder.InputOffset():]
}

// readJSON reads {"name": ..., "arguments": {...}}, or a list of those.
func readJSON(text string) (calls []llm.Call, rest string) {
	value, rest := firstJSON(text)
	if strings.HasPrefix(text, "{") {
		value = slices.Concat([]byte("["), value, []byte("]"))
	}
	type written struct {
		Name                  string
		Arguments, Parameters json.RawMessage
	}
	var list []struct {
		written
		Function *written
	}
	if json.Unmarshal(value, &list) != nil {
		return nil, text
	}
	for _, w := range list {
		if w.Function != nil {
			w.written = *w.Function
		}
		if w.Arguments == nil {
			w.Arguments = w.Parameters
		}
		if w.Name == "" || w.Arguments == nil {
			return nil, text
		}
		calls = append(calls, llm.NewCall(w.Name, string(w.Arguments)))
	}
	return calls, rest
}

// readNamed reads a tool's name and then its arguments: as JSON, as tags, or as Python's keywords.
func readNamed(text string) (calls []llm.Call, rest string) {
	name := namePattern().FindStringSubmatch(text)
	if name == nil {
		return nil, text
	}
	rest = text[len(name[0]):]
	if value, rest := firstJSON(rest); value != nil && value[0] == '{' {
		return []llm.Call{llm.NewCall(name[1], string(value))}, rest
	}
	arguments := map[string]any{}
	var isClosed bool
	if strings.HasPrefix(rest, "(") {
		rest = rest[1:]
		for m := keywordPattern().FindStringSubmatch(rest); m != nil; m = keywordPattern().FindStringSubmatch(rest) {
			arguments[m[1]], rest = pythonValue(m[2]), rest[len(m[0]):]
		}
		rest, isClosed = strings.CutPrefix(strings.TrimLeft(rest, ", \n"), ")")
	} else {
		for m := taggedPattern().FindStringSubmatch(rest); m != nil; m = taggedPattern().FindStringSubmatch(rest) {
			arguments[m[1]+m[3]], rest = m[2]+m[4], rest[len(m[0]):] // strings, which the tool converts
		}
		isClosed = startsWith(rest, "</")
	}
	value, err := json.Marshal(arguments)
	if err != nil || !isClosed {
		return nil, text
	}
	return []llm.Call{llm.NewCall(name[1], string(value))}, rest
}

// pythonValue parses a Python literal as YAML, which has the same syntax for nearly all of them.
func pythonValue(literal string) (value any) {
	if inner, ok := strings.CutPrefix(literal, "'"); ok { // YAML has no escapes inside single quotes
		escapes := strings.NewReplacer(`\\`, `\\`, `\'`, `'`, `\"`, `\"`, `"`, `\"`)
		literal = `"` + escapes.Replace(inner[:len(inner)-1]) + `"`
	}
	if literal != "None" && yaml.Unmarshal([]byte(strings.ReplaceAll(literal, "\n", " ")), &value) != nil {
		return literal
	}
	return value
}
