package llm

import (
	"net/http"
	"regexp"
	"strings"
)

// A quirk is a way in which a request must differ from the usual for some server to accept it.
type quirk int

const (
	noEffort        quirk = iota // tools work only with reasoning_effort: none
	alwaysReasoning              // every message with calls must have reasoning_content
	replyAfterTool               // an assistant message must come between a tool's and the user's
	noSchema
	noUsage
	newMaxTokens // max_completion_tokens in place of max_tokens
	noTemperature
	noTools
	noSystemRole
	noThoughts
	noCaching
	noOdds
	plainReasoningKey // send reasoning back as "reasoning"; learned from a reply, not from an error
)

// quirkErrors are the error messages that reveal each quirk. The first match counts.
var quirkErrors = []struct {
	quirk quirk
	words string // a regular expression, in lower case
	// certain is set if the words always mean a permanent quirk. Other words only name a feature, which the
	// server may have refused for just this request.
	certain bool
}{
	{noEffort, `reasoning_effort to 'none'`, true},
	{alwaysReasoning, "reasoning_content.* must be passed back|missing `?reasoning_content|" +
		"reasoning_content is missing", true},
	{replyAfterTool, `role 'user' after role 'tool'`, true},
	{noSchema, `response_format|json_schema|structured output|grammar|output_config`, false},
	{noUsage, `stream_options`, false},
	{newMaxTokens, `max_completion_tokens|'max_tokens' is not supported|unsupported parameter: 'max_tokens'`, true},
	{noTemperature, `temperature`, false},
	{noTools, `does not support tools|--jinja|--enable-auto-tool-choice|support tool use`, true},
	{noSystemRole, `system role|system message|developer instruction|roles must alternate`, false},
	{noThoughts, "reasoning_content|reasoning_details|['\"`.]reasoning\\b|invalid `signature`", false},
	{noCaching, `cache_control`, false},
	{noOdds, `logprobs`, false},
}

// unsupported matches the words that, near a feature's name, mean that the server never accepts the feature.
const unsupported = `(unsupported|n[o']t support|deprecated|unknown|unrecognized|\bno\b|` +
	`not (allowed|permitted|available|enabled)|unavailable|extra_forbidden)`

// quirk returns the quirk that a failure reveals, if the request does not already allow for it. IsPermanent
// reports whether later requests should allow for it too.
func (f *failure) quirk(req Request) (q quirk, isPermanent, found bool) {
	isRefusal := f.status == http.StatusUnauthorized || f.status == http.StatusTooManyRequests
	if f.status == 0 || isRefusal || f.isOverflow() {
		return 0, false, false
	}
	text := strings.ToLower(f.Error())
	says := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(text) }
	for _, c := range quirkErrors {
		isUnsent := c.quirk == noSchema && req.Schema == "" || c.quirk == noTools && len(req.Tools) == 0
		if name := "(" + c.words + ")"; !req.quirks[c.quirk] && !isUnsent && says(name) {
			return c.quirk, c.certain || says(name+`.{0,40}`+unsupported+`|`+unsupported+`.{0,40}`+name), true
		}
	}
	return 0, false, false
}

// knownQuirks returns the quirks that the server has shown. Those of the default OpenAI
// model are built in, which saves two refused requests at every start.
func (c *Client) knownQuirks() map[quirk]bool {
	isDefault := c.Name == openAIModel
	known := map[quirk]bool{noEffort: isDefault, newMaxTokens: isDefault}
	for q := range c.quirks.Range {
		known[q.(quirk)] = true
	}
	return known
}
