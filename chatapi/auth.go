package chatapi

import (
	"crypto/subtle"
	"errors"
	"net/http"
	"strings"
	"time"

	"assent/daemon/home"
)

// A role is what a request's token allows. Each role has the rights of the ones before it.
type role int

const (
	anyone role = iota
	agentRole
	owner
)

func (s *server) roleOf(r *http.Request) role {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	is := func(known string) bool {
		return strings.EqualFold(scheme, "Bearer") &&
			subtle.ConstantTimeCompare([]byte(strings.TrimSpace(token)), []byte(known)) == 1
	}
	switch tokens := s.Home.Tokens(); {
	case is(tokens.Agent): // checked first, so that a token that is in both files gets the lesser rights
		return agentRole
	case is(tokens.Owner):
		return owner
	}
	return anyone
}

func authorise(r *http.Request, has, needs role) error {
	switch {
	case has >= needs:
		return nil
	case has == agentRole:
		return problemf(http.StatusForbidden, "the agent's token can propose and read; this route needs the owner's")
	case r.Header.Get("Authorization") == "":
		return problemf(http.StatusUnauthorized,
			"no token; send the header \"Authorization: Bearer TOKEN\" with what `assent token` prints")
	}
	return problemf(http.StatusUnauthorized, "that is not a token of this home; `assent token` prints one")
}

// signIn exchanges the code from a sign-in link for the owner's token.
func (s *server) signIn(w http.ResponseWriter, r *http.Request) error {
	var body struct {
		Code string `json:"code"`
	}
	r.Body = http.MaxBytesReader(w, r.Body, 1<<10)
	if decode(w, r, &body) != nil {
		body.Code = "" // which is refused like any other wrong code
	}
	token, err := s.Home.SignIn(body.Code, time.Now())
	if errors.Is(err, home.ErrBadLink) {
		return problemf(http.StatusUnauthorized, "%v", err)
	} else if err != nil {
		return err
	}
	w.Header().Set("Cache-Control", "no-store")
	return reply(w, http.StatusOK, map[string]string{"token": token})
}
