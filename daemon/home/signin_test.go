package home

import (
	"strings"
	"testing"
	"time"
)

func TestASignInLinkWorksForAnHourInItsOwnHome(t *testing.T) {
	tokens, now := Tokens{Owner: "the owner's token"}, time.Now()
	_, code, _ := strings.Cut(tokens.SignInLink("", now), "/#/signin/")
	expires, signature, _ := strings.Cut(code, "-")
	if !tokens.Admits(code, now.Add(59*time.Minute)) {
		t.Error("it does not work")
	}
	for what, admitted := range map[string]bool{
		"too late":         tokens.Admits(code, now.Add(61*time.Minute)),
		"another token":    Tokens{Owner: "another"}.Admits(code, now),
		"a later expiry":   tokens.Admits("z"+expires+"-"+signature, now),
		"a daemon's proof": tokens.Admits(expires+"-"+tokens.Proof(expires), now),
		"nothing":          tokens.Admits("", now),
	} {
		if admitted {
			t.Errorf("it admits %s", what)
		}
	}
}
