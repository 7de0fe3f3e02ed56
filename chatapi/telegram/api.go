package telegram

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"time"

	"assent/configs"
	"assent/daemon/gate/outbox"
	"assent/daemon/home"
	"assent/texts"
)

// An api is a client of Telegram's Bot API, for one bot.
type api struct {
	url    string // the URL of a call, without the method's name; it contains the token
	id     string // the bot's ID, which is the public part of the token
	secret string // the secret part of the token
	client http.Client
	clock  home.Clock

	writeLock chan struct{} // held by the caller that is writing to the chat
	wrote     time.Time     // when the last write ended
	gap       time.Duration // between that and the next
}

// apiFromSettings returns the client for the token in the environment, or nil if there is no token.
func apiFromSettings(settings configs.Settings, clock home.Clock) (*api, error) {
	variable := settings.Telegram.TokenEnv
	token := strings.TrimSpace(os.Getenv(variable))
	if token == "" {
		return nil, nil
	} else if !regexp.MustCompile(`^\d+:[\w-]+$`).MatchString(token) {
		return nil, fmt.Errorf("%s does not hold a bot's token; BotFather gives one, as NUMBER:LETTERS", variable)
	}
	return newAPI(token, settings.Telegram.BaseURL, clock), nil
}

func newAPI(token, baseURL string, clock home.Clock) *api {
	base := strings.TrimSuffix(cmp.Or(baseURL, "https://api.telegram.org"), "/")
	a := &api{url: base + "/bot" + token + "/", clock: clock, writeLock: make(chan struct{}, 1)}
	a.id, a.secret, _ = strings.Cut(token, ":")
	// Follow no redirect, which would give another host the token in the Referer header.
	a.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return a
}

type params map[string]any

const (
	callTimeout = 15 * time.Second // for Telegram to answer a call
	messageGap  = time.Second      // Telegram takes one message or edit a second in a chat
	pollSeconds = 50               // how long Telegram keeps a poll open while there are no updates
	maxAnswer   = 16 << 20         // in bytes; several times what the largest batch of updates takes
)

// call calls a Bot API method, and decodes its result unless result is nil. Every error is an [outbox.Failure] around
// a [failure], with the token masked.
func (a *api) call(ctx context.Context, method string, p params, result any) error {
	answer := struct {
		OK          bool   `json:"ok"`
		Result      any    `json:"result"`
		Code        int    `json:"error_code"`
		Description string `json:"description"`
		Parameters  struct {
			RetryAfter int64 `json:"retry_after"`
		} `json:"parameters"`
	}{Result: result}
	err := a.post(ctx, method, p, &answer)
	if err == nil && answer.OK {
		return nil
	} else if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	} else if err == nil {
		err = errors.New(answer.Description)
	}
	text := strings.ReplaceAll(fmt.Sprintf("calling Telegram's %s: %v", method, err), a.secret, "TOKEN")
	return outbox.Failure{
		Err:        failure{text: text, code: answer.Code},
		RetryAfter: time.Duration(answer.Parameters.RetryAfter) * time.Second,
		// A blocked bot or a wrong token is not final, since the owner can mend that.
		IsFinal: answer.Code == http.StatusBadRequest,
	}
}

func (a *api) post(ctx context.Context, method string, p params, answer any) error {
	held, _ := p["timeout"].(int)
	ctx, cancel := context.WithTimeout(ctx, time.Duration(held)*time.Second+callTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, a.url+method, strings.NewReader(texts.JSON(p)))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := a.client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if err := json.NewDecoder(io.LimitReader(resp.Body, maxAnswer)).Decode(answer); err != nil {
		return fmt.Errorf("its answer, %s, could not be read: %w", resp.Status, err)
	}
	return nil
}

// paced runs a call that writes to the chat. Such calls run one at a time, within Telegram's rate limit, so a
// retry_after delays all of them.
func (a *api) paced(ctx context.Context, call func() error) error {
	select {
	case a.writeLock <- struct{}{}:
		defer func() { <-a.writeLock }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if !home.Sleep(ctx, a.clock, min(a.gap-a.clock.Now().Sub(a.wrote), a.gap)) {
		return ctx.Err()
	}
	err := call()
	refusal, _ := errors.AsType[outbox.Failure](err)
	a.wrote, a.gap = a.clock.Now(), messageGap
	if refusal.RetryAfter > 0 {
		a.gap = outbox.Backoff(err, 1)
	}
	return err
}

// checkNoWebhook returns an error if Telegram sends the bot's updates to a webhook, since it then answers no poll.
func (a *api) checkNoWebhook(ctx context.Context) error {
	var webhook struct{ URL string }
	if a.call(ctx, "getWebhookInfo", params{}, &webhook) != nil || webhook.URL == "" {
		return nil // a poll will tell
	}
	host := "another host"
	if u, err := url.Parse(webhook.URL); err == nil {
		host = u.Host // the rest of the address is often a secret
	}
	return fmt.Errorf("the bot has a webhook, so Telegram sends your messages to %s; %s", host, webhookRemedy)
}

// name returns the bot's user name.
func (a *api) name(ctx context.Context) (string, error) {
	var me user
	err := a.call(ctx, "getMe", params{}, &me)
	return me.Name, err
}
