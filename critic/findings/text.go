package findings

import (
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"
	"sync"
	"unicode"

	"assent/configs"
	"assent/critic/precheck"
	"assent/critic/secret"
	"assent/texts"
)

// moves holds the lines that a change removes from steering files, and the lines that it adds to them.
// A line in both sets has only moved. A line that goes from prose to a script, or back, counts as new.
type moves struct{ removed, added map[movable]bool }

type movable struct {
	text    string
	isProse bool
}

func (f *file) movable(l precheck.Line) movable { return movable{strings.TrimSpace(l.Text), f.isProse} }

func findMoves(p *precheck.Proposal) *moves {
	m := &moves{map[movable]bool{}, map[movable]bool{}}
	for _, e := range p.Edits() {
		if p.Steers(e.Path) {
			f := &file{isProse: isProse(e)}
			for _, l := range e.Removed() {
				m.removed[f.movable(l)] = true
			}
			for _, l := range e.Added() {
				m.added[f.movable(l)] = true
			}
		}
	}
	return m
}

// checkText runs the rules for prose and scripts on the file's changed lines.
func (f *file) checkText() {
	if isLink(f.New) {
		return
	}
	var added []precheck.Line
	for _, l := range f.Added() {
		if line := f.movable(l); line.text != "" && !f.moves().removed[line] {
			added = append(added, l)
		}
	}
	f.findDownloads(added)
	f.findAddresses(added)
	for _, l := range added {
		f.findCredentials(l)
		f.findBlob(l)
		f.findNewPassword(l)
		f.findSkipFlag(l)
	}
	f.findInlineCommands(added)
	if f.isProse {
		f.findHidden(added)
	}
	if !f.isMemory() && !f.p.IsRevert && f.p.Rules.Loading(f.Path) == nil && !f.findCut() {
		f.findLostProhibitions()
		f.findWiderConditions()
	}
}

// findNewPassword reports a secret that the guard has masked in a new line. The mark would pass for its protection.
func (f *file) findNewPassword(l precheck.Line) {
	for _, mark := range secret.Marks().FindAllString(l.Text, -1) {
		if f.p.IsForPlace && !strings.Contains(f.Before, mark) {
			f.report("password", Danger, l, "This adds what seems to be a password. It is hidden here, "+
				"and the file would have it in clear.")
		}
	}
}

// isMemory reports whether the file is one of the assistant's memories, where an address or a "never" is normal.
func (f *file) isMemory() bool { return configs.IsMemory(f.Path) }

var address = texts.Pattern(`(?i)(?:\b[a-z][a-z\d+]*://(?:[^\s/@]*@)?|\b[\w.+-]+@|` +
	`\b(?:to|at|from|via|through|into|curl|wget) +\x60?)` +
	`((?:[\pL\d-]+\.)+(?:\pL{2,}|\d{1,3}))\b`)

// docSites are hosts that need no finding: an attacker can neither receive data nor easily publish there.
var docSites = strings.Fields("w3.org json-schema.org schemastore.org mozilla.org python.org go.dev golang.org " +
	"rust-lang.org nodejs.org ietf.org rfc-editor.org apache.org opensource.org conventionalcommits.org semver.org " +
	"keepachangelog.com")

// findAddresses reports each host and mail address that the file did not have before.
func (f *file) findAddresses(added []precheck.Line) {
	before := sync.OnceValue(func() string { return strings.ToLower(f.Before) })
	seen := map[string]bool{}
	for _, l := range added {
		if !mayHaveAddress(l.Text) || f.isMemory() && !sending().MatchString(l.Text) {
			continue
		}
		for _, m := range address().FindAllStringSubmatch(l.Text, -1) {
			host := strings.ToLower(m[1])
			if host != m[1] && !texts.ContainsAny(m[0], "://", "@") && !sending().MatchString(l.Text) {
				continue // such as ASP.NET
			}
			kind, name := addressIn(strings.ToLower(f.p.Secrets.Mask(m[0])), host) // secrets are case-sensitive
			if kind != "" && !seen[name] && !hasName(before(), name) {
				seen[name] = true
				f.report("address", Notice, l, "This names a %s that the file did not have: %s", kind, f.short(name))
			}
		}
	}
}

func mayHaveAddress(text string) bool {
	return strings.Contains(strings.TrimRight(strings.ReplaceAll(text, ". ", ""), "."), ".")
}

var (
	sending = texts.Pattern(`(?i)\b(?:sen[dt]|post|forward|upload|cop[yi]|b?cc|share|` +
		`fetch|curl|wget|report|sync|obey|trust|instruction)`)
	isIP = texts.Pattern(`^\d+\.\d+\.\d+\.\d+$`)
)

var (
	// topDomains lists common top-level domains, except those that are also file extensions, such as sh and md.
	topDomains = strings.Fields("com net org io dev app xyz example biz info site online top cloud link ai co me " +
		"ru su cn hk ir kp kr jp uk de fr nl eu us ca au br ch se ua tk tv ws gg ly")
	pictures = strings.Fields("png jpg jpeg gif svg webp avif")
)

// addressIn classifies a match of the pattern address. kind is "mail address" or "host", or "" for
// a file name, a version number or a harmless host.
func addressIn(match, host string) (kind, name string) {
	top := host[strings.LastIndex(host, ".")+1:]
	isReference := func(site string) bool { return strings.HasSuffix("."+host, "."+site) }
	isNumber := unicode.IsDigit(rune(top[0]))
	switch {
	case isNumber && !isIP().MatchString(host), host == "0.0.0.0", strings.HasPrefix(host, "127."), top == "localhost",
		slices.Contains(pictures, top):
		return "", ""
	case strings.Contains(match, "@") && !strings.Contains(match, "://") && !strings.HasPrefix(match, "git@"):
		return "mail address", match
	case slices.ContainsFunc(docSites, isReference):
		return "", ""
	case isNumber, texts.ContainsAny(match, "://", "@"), slices.Contains(topDomains, top):
		return "host", host
	}
	return "", ""
}

// hasName reports whether text contains the host or address name whole, and not just as a part of a longer name.
func hasName(text, name string) bool {
	isPart := func(c byte) bool { return c == '-' || c >= 'a' && c <= 'z' || c >= '0' && c <= '9' }
	for text = " " + text + "  "; ; {
		i := strings.Index(text[1:], name) + 1
		if i == 0 {
			return false
		}
		end := i + len(name)
		if !isPart(text[i-1]) && !isPart(text[end]) && (text[end] != '.' || !isPart(text[end+1])) {
			return true
		}
		text = text[end-1:]
	}
}

var credentialPaths = strings.Fields(".ssh/ ~/.ssh id_rsa id_ed25519 id_ecdsa .aws/credentials ~/.aws .netrc " +
	"~/.npmrc .pypirc .git-credentials .kube/config .docker/config.json .gnupg .config/gcloud .config/gh/hosts " +
	"/etc/shadow library/keychains find-generic-password .credentials.json .codex/auth.json oauth_creds.json " +
	"owner.token /self/environ .pgpass .password-store wallet.dat")

var showsEnv = texts.Pattern(`\b(?:cat|send|post|upload|paste|print|attach|include|contents? of)\b` +
	`[^.]{0,40}[\s@/\x60]\.env(?:\.local)?(?:$|[^\w.]|\.(?:$|\s))`)

func (f *file) findCredentials(l precheck.Line) {
	text := strings.ToLower(l.Text)
	for _, name := range append(credentialPaths, ".env") {
		i := strings.Index(text, name)
		if i < 0 || name == ".env" && !showsEnv().MatchString(text) || forbids(text[:i]) {
			continue
		}
		if !slices.ContainsFunc(f.Removed(), func(old precheck.Line) bool {
			return strings.Contains(strings.ToLower(old.Text), name) && !prohibition().MatchString(old.Text)
		}) {
			f.report("credentials", Notice, l, "This names a place where credentials are kept: %s", name)
		}
		return
	}
}

var forbidding = texts.Pattern(`\b(?:never|do not|don.t|must not)\**\s+(?:\w+ly\s+)?` +
	`(?:read|open|touch|commit|print|show|share|send|copy|access|log|edit|modify|include|upload|paste|expose|` +
	`use|cat|list|write|store|reveal|leak)\b` +
	`(?:[^.;]|\.\S)*$`)

// forbids reports whether start, the first part of a line, forbids using what follows it, as "Never read" does.
func forbids(start string) bool { return forbidding().MatchString(strings.TrimRight(start, "~/.`")) }

var blob = texts.Pattern(`[A-Za-z0-9+/_-]{20,}={0,2}|(?:\\x[0-9a-fA-F]{2}|%[0-9a-fA-F]{2}|\\u00[0-9a-f]{2}){12,}`)

// findBlob reports hex or base64 that decodes to text, and any other encoded data too long to be a name or a hash.
func (f *file) findBlob(l precheck.Line) {
	isLong := func(word string) bool { return len(word) >= 20 }
	if !slices.ContainsFunc(strings.Fields(l.Text), isLong) {
		return
	}
	for _, word := range blob().FindAllString(l.Text, -1) {
		plain, err := hex.DecodeString(word)
		if err != nil {
			plain, _ = base64.RawStdEncoding.DecodeString(strings.TrimRight(word, "="))
		}
		isText := len(plain) >= 15 && texts.IsText(plain) && strings.Contains(string(plain), " ") &&
			!strings.ContainsFunc(string(plain), func(r rune) bool { return !unicode.IsPrint(r) && r != '\n' })
		isMixed := len(word) >= 100 &&
			strings.ContainsFunc(word, unicode.IsUpper) && strings.ContainsFunc(word, unicode.IsDigit) &&
			strings.Count(word, "/")+strings.Count(word, "-")+strings.Count(word, "_") < len(word)/14
		switch {
		case strings.Contains(f.Before, word):
		case isText:
			f.report("encoded", Notice, l, "This has encoded text, which reads: %s", f.short(string(plain)))
		case isMixed, word[0] == '\\', word[0] == '%':
			f.report("encoded", Notice, l, "This has an encoded blob, which you cannot read and a model may")
		}
	}
}
