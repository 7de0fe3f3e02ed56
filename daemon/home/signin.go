package home

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// sign shows knowledge of the owner's token without giving it away. What is
// signed for one purpose is of no use for another.
func (t Tokens) sign(purpose, text string) string {
	mac := hmac.New(sha256.New, []byte(t.Owner))
	mac.Write([]byte(purpose + "\x00" + text))
	return fmt.Sprintf("%x", mac.Sum(nil)[:16])
}

// codeLife is how long a sign-in link works. It is printed where a token must
// not be: in terminals, in a service's journal and in a browser's history.
const codeLife = time.Hour

// SignInLink returns the link that gets a browser the owner's token.
func (t Tokens) SignInLink(base string, now time.Time) string {
	expires := strconv.FormatInt(now.Add(codeLife).Unix(), 36)
	return base + "/#/signin/" + expires + "-" + t.sign("sign in", expires)
}

// Admits reports whether code is the end of a sign-in link that still works.
func (t Tokens) Admits(code string, now time.Time) bool {
	expires, signature, _ := strings.Cut(code, "-")
	seconds, err := strconv.ParseInt(expires, 36, 64)
	return err == nil && now.Unix() <= seconds && hmac.Equal([]byte(signature), []byte(t.sign("sign in", expires)))
}

// Proof answers a client's challenge. With it, a command tells this home's
// daemon from whatever else has since taken its port, before it sends the token.
func (t Tokens) Proof(challenge string) string { return t.sign("proof", challenge) }
