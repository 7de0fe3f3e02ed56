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
	"assent/texts"
)

// An api is one bot's connection to the Bot API.
type api struct {
	url    string // up to the method's name; it has the token
	id     string // the bot's, which is the public part of the token
	secret string // the rest of it
	client http.Client
	pace   pace

	turn chan struct{} // held by the one caller that may write to the chat
	next time.Time     // when the next one may
}

// apiOf returns nil if the variable that the settings name is empty.
func apiOf(settings configs.Settings) (*api, error) {
	variable := settings.Telegram.TokenEnv
	token := strings.TrimSpace(os.Getenv(variable))
	if token == "" {
		return nil, nil
	} else if !regexp.MustCompile(`^\d+:[\w-]+$`).MatchString(token) {
		return nil, fmt.Errorf("%s does not hold a bot's token; BotFather gives one, as NUMBER:LETTERS", variable)
	}
	return newAPI(token, settings.Telegram.BaseURL, documented), nil
}

func newAPI(token, baseURL string, p pace) *api {
	base := strings.TrimSuffix(cmp.Or(baseURL, "https://api.telegram.org"), "/")
	a := &api{url: base + "/bot" + token + "/", pace: p, turn: make(chan struct{}, 1)}
	a.id, a.secret, _ = strings.Cut(token, ":")
	// A redirect would hand the token to another host, as the referrer.
	a.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return a
}

type params map[string]any

const (
	patience    = 15 * time.Second // for an answer
	pollSeconds = 50               // for which Telegram holds a poll open when it has nothing to say
	maxAnswer   = 16 << 20         // in bytes; several times what the largest batch of updates takes
)

// call calls a method, and decodes its result unless that is nil. Every error
// is a [failure], and none has the token.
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
	return failure{text: text, code: answer.Code, retryAfter: answer.Parameters.RetryAfter}
}

func (a *api) post(ctx context.Context, method string, p params, answer any) error {
	held, _ := p["timeout"].(int)
	ctx, cancel := context.WithTimeout(ctx, time.Duration(held)*time.Second+patience)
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

// pause returns how long to wait after some failures in a row: what Telegram asks for,
// or else a time that doubles up to about a minute.
func (a *api) pause(err error, failures int) time.Duration {
	if seconds := failureOf(err).retryAfter; seconds > 0 {
		return time.Duration(seconds) * a.pace.second
	}
	return a.pace.second << min(failures-1, 6)
}

// attempts bounds how often one message is tried.
const attempts = 5

// paced makes a call that writes to the chat. Such calls go one at a time, at the documented
// rate, and all of them wait when Telegram tells one to.
func (a *api) paced(ctx context.Context, call func() error) error {
	select {
	case a.turn <- struct{}{}:
		defer func() { <-a.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for tried := 1; sleep(ctx, time.Until(a.next)); tried++ {
		err := call()
		if !isPassing(err) {
			a.next = time.Now().Add(a.pace.message)
			return err
		}
		if a.next = time.Now().Add(max(a.pause(err, tried), a.pace.message)); tried == attempts {
			return err
		}
	}
	return ctx.Err()
}

// name returns the bot's user name.
func (a *api) name(ctx context.Context) (string, error) {
	var me user
	err := a.call(ctx, "getMe", params{}, &me)
	return me.Name, err
}
