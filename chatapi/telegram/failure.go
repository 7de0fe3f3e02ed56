package telegram

import (
	"errors"
	"net/http"
)

// A failure is a call that Telegram refused, or did not answer.
type failure struct {
	text       string
	code       int   // as in HTTP; 0 if there was no answer
	retryAfter int64 // in seconds
}

func (f failure) Error() string {
	switch f.code {
	case http.StatusUnauthorized:
		return f.text + "; the token is wrong or revoked, so get a new one from BotFather and restart assent"
	case http.StatusConflict:
		return f.text + "; another program takes this bot's updates, so stop it or give assent a bot of its own"
	}
	return f.text
}

// failureOf returns the failure in err, or the zero failure if there is none.
func failureOf(err error) failure {
	f, _ := errors.AsType[failure](err)
	return f
}

// isTemporary reports whether a call that failed may work if it is made again.
func isTemporary(err error) bool {
	f, ok := errors.AsType[failure](err)
	return ok && (f.code == 0 || f.code == http.StatusTooManyRequests || f.code >= http.StatusInternalServerError)
}
