package telegram

import (
	"errors"
	"net/http"
	"strings"
)

// A failure is a call that Telegram refused, or did not answer.
type failure struct {
	text string
	code int // as in HTTP; 0 if there was no answer
}

const webhookRemedy = "if no other program needs the webhook, remove it by opening " +
	"https://api.telegram.org/botTOKEN/deleteWebhook, with the bot's token for TOKEN"

func (f failure) Error() string {
	switch f.code {
	case http.StatusUnauthorized:
		return f.text + "; the token is wrong or revoked, so get a new one from BotFather and restart assent"
	case http.StatusForbidden:
		return f.text + "; open the chat with the bot, and unblock or restart it"
	case http.StatusConflict:
		if strings.Contains(f.text, "webhook") {
			return f.text + "; " + webhookRemedy
		}
		return f.text + "; another program takes this bot's updates, so stop it or give assent a bot of its own"
	}
	return f.text
}

// failureOf returns the failure in err, or the zero failure if there is none.
func failureOf(err error) failure {
	f, _ := errors.AsType[failure](err)
	return f
}
