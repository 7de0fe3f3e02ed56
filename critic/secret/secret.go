// Package secret finds and masks credentials in text.
//
// It knows the values of assent's own keys and tokens, and the formats of well-known API keys. It is
// not a security boundary: it misses a password, and a key that has been encoded or split.
package secret

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"assent/texts"
)

// Marker is the text that replaces a masked credential.
const Marker = "[REDACTED]"

// A shape is the format of one well-known kind of credential. For speed, text is searched
// for the prefixes, and the regexp is tried only where a prefix is found.
type shape struct {
	kind     string
	prefixes []string
	rest     func() *regexp.Regexp // what follows the prefix; compiled on first use
}

func rest(pattern string) func() *regexp.Regexp {
	return texts.Pattern(`\A(?:` + pattern + `)`)
}

var shapes = []shape{
	{"an assent token", []string{"assent_owner_", "assent_agent_"}, rest(`[A-Z2-7]{26}`)},
	{"an Anthropic key", []string{"sk-ant-"}, rest(`[\w-]{24,}`)},
	{"an OpenRouter key", []string{"sk-or-v1-"}, rest(`[0-9a-f]{32,}`)},
	{"an OpenAI key", []string{"sk-"}, rest(`(?:proj|svcacct|admin)-[\w-]{24,}|[A-Za-z0-9]{32,}`)},
	{"a Groq key", []string{"gsk_"}, rest(`[A-Za-z0-9]{48,}`)},
	{"an xAI key", []string{"xai-"}, rest(`[A-Za-z0-9]{64,}`)},
	{"a Hugging Face token", []string{"hf_"}, rest(`[A-Za-z0-9]{34}\b`)},
	{"a Google key", []string{"AIza"}, rest(`[\w-]{35}`)},
	{"a Google client secret", []string{"GOCSPX-"}, rest(`[\w-]{28}`)},
	{"an AWS access key", []string{"AKIA", "ASIA"}, rest(`[A-Z0-9]{16}\b`)},
	{"an AWS secret key", []string{"aws_secret_access_key", "AWS_SECRET_ACCESS_KEY"},
		rest(`["']? ?[=:] ?["']?[A-Za-z0-9/+]{40}`)},
	{"a Perplexity key", []string{"pplx-"}, rest(`[A-Za-z0-9]{48,}`)},
	{"a Tavily key", []string{"tvly-"}, rest(`(?:dev-|prod-)?[A-Za-z0-9]{32,}`)},
	{"a Notion token", []string{"ntn_"}, rest(`[A-Za-z0-9]{46}`)},
	{"a GitHub token", []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_"}, rest(`[A-Za-z0-9]{36,}`)},
	{"a GitHub token", []string{"github_pat_"}, rest(`\w{60,}`)},
	{"a GitLab token", []string{"glpat-"}, rest(`[\w-]{20,}`)},
	{"a Slack token", []string{"xoxb-", "xoxp-", "xoxa-", "xoxs-", "xapp-"}, rest(`\d+-[A-Za-z0-9-]{20,}`)},
	{"a Slack webhook", []string{"hooks.slack.com/services/"}, rest(`T\w+/B\w+/[A-Za-z0-9]{20,}`)},
	{"a Discord webhook", []string{"discord.com/api/webhooks/"}, rest(`\d{17,}/[\w-]{60,}`)},
	{"a Stripe key", []string{"sk_live_", "rk_live_"}, rest(`[A-Za-z0-9]{24,}`)},
	{"a SendGrid key", []string{"SG."}, rest(`[\w-]{22}\.[\w-]{43}`)},
	{"an npm token", []string{"npm_"}, rest(`[A-Za-z0-9]{36}\b`)},
	{"a PyPI token", []string{"pypi-AgEI"}, rest(`[\w-]{50,}`)},
	{"a DigitalOcean token", []string{"dop_v1_"}, rest(`[0-9a-f]{64}`)},
	{"a Tailscale key", []string{"tskey-"}, rest(`[a-z]+-[A-Za-z0-9]{8,}-[A-Za-z0-9]{20,}`)},
	{"an age identity", []string{"AGE-SECRET-KEY-1"}, rest(`[A-Z0-9]{58}`)},
	// The key's lines may be indented, marked as a diff's, or escaped as in JSON.
	{privateKey, []string{"-----BEGIN "}, rest(`[A-Z ]*PRIVATE KEY[A-Z ]*-----` +
		`(?:\s|\\+[nr]|[+-]?[\w-]+: .*|[+-]\s)*[+-]?` +
		`[A-Za-z0-9+/]{40,}(?:[A-Za-z0-9+/=\s]|\\+[nr]|-[^-])*(?:-+END [A-Z ]+-----)?`)},
}

const privateKey = "a private key"

// A Scanner finds credentials by their format, and by exact value. A nil Scanner finds them by format only.
type Scanner struct{ values []string }

// NewScanner returns a Scanner that also finds these exact values. It ignores short values, and
// the dummy keys that local model servers accept, such as "lm-studio".
func NewScanner(values ...string) *Scanner {
	return &Scanner{slices.DeleteFunc(slices.Clone(values), func(v string) bool {
		return len(v) < 8 || slices.Contains(dummyKeys, strings.ToLower(v))
	})}
}

var dummyKeys = []string{
	"lm-studio", "lmstudio", "llama.cpp", "not-needed", "not-required", "sk-no-key-required", "anything", "placeholder",
}

// A Finding is a credential at text[Start:End].
type Finding struct {
	Kind       string // such as "an AWS access key"
	Start, End int
}

// Find returns the credentials in text, in order and without overlaps.
func (s *Scanner) Find(text string) []Finding {
	var found []Finding
	if s != nil {
		for _, value := range s.values {
			found = scan(found, text, value, "one of assent's own keys or tokens", func(int) int { return len(value) })
		}
	}
	for _, sh := range shapes {
		for _, prefix := range sh.prefixes {
			found = scan(found, text, prefix, sh.kind, func(at int) int { return sh.length(text, at, prefix) })
		}
	}
	slices.SortStableFunc(found, func(a, b Finding) int { return cmp.Compare(a.Start, b.Start) })
	merged := found[:0]
	for _, f := range found {
		if last := len(merged) - 1; last >= 0 && f.Start < merged[last].End {
			merged[last].End = max(merged[last].End, f.End)
		} else {
			merged = append(merged, f)
		}
	}
	return merged
}

// scan appends to found the credentials in text that start with prefix. length returns
// the length of the credential at an offset, or 0 if there is none.
func scan(found []Finding, text, prefix, kind string, length func(at int) int) []Finding {
	for at := 0; ; {
		i := strings.Index(text[at:], prefix)
		if i < 0 {
			return found
		}
		at += i
		n := length(at)
		if n > 0 {
			found = append(found, Finding{kind, at, at + n})
		}
		at += max(n, len(prefix))
	}
}

func (sh shape) length(text string, at int, prefix string) int {
	if inWord(text, at) {
		return 0
	}
	body, longest := text[at+len(prefix):], 512 // a bound keeps the search linear in the text
	if sh.kind == privateKey {
		longest = 16 << 10
	}
	body = sh.rest().FindString(body[:min(len(body), longest)])
	if body == "" || sh.kind != privateKey && isPlaceholder(body) {
		return 0
	}
	return len(prefix) + len(body)
}

// inWord reports whether the offset at is inside a word, as "sk-" is in "task-". An escape such as \n is not a word.
func inWord(text string, at int) bool {
	if at == 0 || at > 1 && text[at-2] == '\\' {
		return false
	}
	c := text[at-1]
	return c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// isPlaceholder reports whether the part of a key after its prefix looks like an example, and not like random data.
func isPlaceholder(body string) bool {
	lower := strings.ToLower(body)
	words := []string{"example", "your-", "your_", "yourkey", "yourapi", "xxxxxx", "placeholder", "redacted"}
	if texts.ContainsAny(lower, words...) {
		return true
	}
	distinct := []byte(lower)
	slices.Sort(distinct)
	return len(slices.Compact(distinct)) < 6
}

// Mask returns text with [Marker] in place of each credential.
func (s *Scanner) Mask(text string) string {
	var out strings.Builder
	done := 0
	for _, f := range s.Find(text) {
		out.WriteString(text[done:f.Start] + Marker)
		done = f.End
	}
	return out.String() + text[done:]
}
