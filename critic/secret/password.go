package secret

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"assent/texts"

	"github.com/bmatcuk/doublestar/v4"
)

// passwordPlaces match the text around a password, with the password as the last group. A pattern with two
// groups needs an unambiguous name and a quoted value, so its value counts even if it does not look random.
var passwordPlaces = sync.OnceValue(func() []*regexp.Regexp {
	const (
		sure  = `token|secret|passw(?:or)?d|api[_-]?key|authorization`
		maybe = `[\w-](?:[_-]key|(?-i:Key))|[_-]pass|pwd|credentials?|[_-]auth`
		value = `([^\s"'\x60\\&,;)}\]]{8,})`
	)
	return []*regexp.Regexp{
		regexp.MustCompile(`://[^\s/:@"']*:([^\s/@"']{6,})@`),
		regexp.MustCompile(`(?i)((?:` + sure + `)["']?[ \t]*[:=][ \t]*["'])(?:bearer |basic )?` + value),
		regexp.MustCompile(`(?i)(?:` + sure + `|` + maybe + `)["']?[ \t]*[:=][ \t]*["']?(?:bearer |basic )?` + value),
		regexp.MustCompile(`(?i)--[\w-]*(?:` + sure + `|key)(?: +["']?|["'],\s*["'])` + value),
		regexp.MustCompile(`(?i)(?:\bbearer|\bpassword|[?&](?:key|sig)=) ?` + value),
	}
})

// Passwords returns the values in text that look like passwords or tokens, by the name before them or their place
// in a URL. That is too unreliable for a veto, but good enough to keep a value out of a message or out of git.
func Passwords(text string) (found []string) {
	for _, place := range passwordPlaces() {
		for _, m := range place.FindAllStringSubmatch(text, -1) {
			value := m[len(m)-1]
			if (len(m) > 2 || looksRandom(value)) && !isStandIn(value) && !slices.Contains(found, value) {
				found = append(found, value)
			}
		}
	}
	return found
}

// tokenPlaces match where settings keep a token under no telling name: as the whole value of a variable, and as the
// user or a part of the path in a URL. In prose, the same shapes are more often the IDs of documents.
var tokenPlaces = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		regexp.MustCompile(`\b[A-Z][A-Z\d_]+["']?[ \t]*[:=][ \t]*["']?([\w+/=-]{24,})(?:["'\s,]|$)`),
		regexp.MustCompile(`://([\w-]{24,})@`),
		regexp.MustCompile(`://[^\s"']*?/([\w=-]{32,})(?:[/?"'\s]|$)`),
	}
})

// PasswordsIn is [Passwords] for the text of the file at path. Outside Markdown it also finds long random tokens.
func PasswordsIn(path, text string) []string {
	found := Passwords(text)
	if strings.HasPrefix(filepath.Ext(path), ".md") {
		return found
	}
	for i, place := range tokenPlaces() {
		for _, m := range place.FindAllStringSubmatch(text, -1) {
			isCommit := i > 0 && commitHash().MatchString(m[1])
			if isUnbroken(m[1]) && !isCommit && !isStandIn(m[1]) && !slices.Contains(found, m[1]) {
				found = append(found, m[1])
			}
		}
	}
	return found
}

var commitHash = texts.Pattern(`^[\da-f]{40}$`)

// isUnbroken reports whether value has a long run of letters and digits, which a name such as my-model-4-5 lacks.
func isUnbroken(value string) bool {
	isSeparator := func(r rune) bool { return r == '-' || r == '_' || r == '/' }
	isLong := func(run string) bool { return len(run) >= 12 && looksRandom(run) }
	return slices.ContainsFunc(strings.FieldsFunc(value, isSeparator), isLong)
}

func looksRandom(value string) bool {
	return strings.ContainsFunc(value, unicode.IsDigit) && strings.ContainsFunc(value, unicode.IsLetter)
}

// isStandIn reports whether value is an example, a variable, a path or code, and so not a real password.
func isStandIn(value string) bool {
	isVariable := strings.Contains(value, "_") && value == strings.ToUpper(value)
	return isVariable || isPlaceholder(value) || strings.ContainsAny(value, "${<([") ||
		strings.IndexAny(value, "/~.%") == 0 || strings.Contains(value, "://") || strings.Contains(value, "env.") ||
		strings.HasPrefix(strings.ToLower(value), "password")
}

// Hide returns text with [Marker] in place of each of the passwords.
func Hide(text string, passwords []string) string {
	longestFirst := func(a, b string) int { return cmp.Compare(len(b), len(a)) }
	for _, password := range slices.SortedFunc(slices.Values(passwords), longestFirst) {
		text = strings.ReplaceAll(text, password, Marker)
	}
	return text
}

// credentialFiles matches, in lower case, the files in which common programs keep a login.
var credentialFiles = []string{
	"**/{.env,.env.local,.envrc,.netrc,_netrc,.git-credentials,.npmrc,.pypirc,.pgpass,.htpasswd,auth.json}",
	"**/{.,}{credential,secret,token,cookie}{,s}{,.json,.txt,.yaml,.yml,.toml}", "**/client_secret*.json",
	"**/id_{rsa,dsa,ecdsa,ed25519}", "**/*.{pem,key,p12,pfx}", "**/{.ssh,.aws,.gnupg,.kube,.docker}/**",
}

// IsCredentialFile reports whether a path is named like a file of credentials. Markdown never is.
func IsCredentialFile(path string) bool {
	path = strings.ToLower(path)
	matches := func(glob string) bool { return doublestar.MatchUnvalidated(glob, path) }
	return !strings.HasSuffix(path, ".md") && slices.ContainsFunc(credentialFiles, matches)
}

// Marks matches what the guard puts in place of a secret in a file, such as <secret-ab3dk2qz>.
var Marks = texts.Pattern(`<secret-[a-z2-7]{8}>`)
