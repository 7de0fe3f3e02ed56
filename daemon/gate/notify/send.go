package notify

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"assent/critic/secret"
	"assent/daemon/gate/outbox"

	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/discord"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/slack"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/telegram"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/push/ntfy"
	"github.com/nicholas-fedor/shoutrrr/pkg/types"
)

type sender interface {
	Send(message string, _ *types.Params) error
}

// newSender returns the sender for an address, which is a Shoutrrr URL or a webhook's own URL. The sender
// makes its requests with client, if it can be given one.
func newSender(address string, client *http.Client) (sender, error) {
	address = regexp.MustCompile(`^https://hooks\.slack\.com/services/(\w+)/(\w+)/(\w+)$`).
		ReplaceAllString(address, "slack://hook:$1-$2-$3@webhook")
	address = regexp.MustCompile(`^https://discord(?:app)?\.com/api/webhooks/(\d+)/([\w-]+)$`).
		ReplaceAllString(address, "discord://$2@$1?splitLines=no")
	u, err := url.Parse(strings.TrimPrefix(address, "generic+"))
	if err != nil {
		return nil, errors.New("its address is not a URL")
	}
	if u.Scheme == "http" || u.Scheme == "https" {
		return webhook{u, client}, nil
	}
	s, ok := map[string]types.Service{
		"ntfy": &ntfy.Service{}, "slack": &slack.Service{},
		"discord": &discord.Service{}, "telegram": &telegram.Service{},
	}[u.Scheme]
	if !ok {
		return nil, errors.New("its address must start with https://, http://, " +
			"ntfy://, slack://, discord:// or telegram://")
	}
	err = s.Initialize(u, log.New(io.Discard, "", 0))
	if s, ok := s.(*ntfy.Service); ok && err == nil && !s.Config.DisableTLSVerification {
		s.SetHTTPClient(client)
	}
	if s, ok := s.(*discord.Service); ok {
		s.HTTPClient = client
	}
	return s, err
}

// gapFor returns the time between two messages that keeps to a service's documented rate.
func gapFor(address string) time.Duration {
	if strings.Contains(address, "discord") {
		return 2 * time.Second // 30 a minute
	}
	return time.Second
}

// A webhook posts a message to a URL. It replaces Shoutrrr's generic service, whose use of text/template would stop the
// linker from dropping unused methods anywhere in the binary.
type webhook struct {
	*url.URL
	client *http.Client
}

func (w webhook) Send(message string, _ *types.Params) error {
	kind, body := "text/plain; charset=utf-8", []byte(message)
	if w.Query().Get("template") == "json" {
		kind = "application/json"
		body, _ = json.Marshal(map[string]string{"message": message})
	}
	resp, err := w.client.Post(w.String(), kind, bytes.NewReader(body))
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("its server answered %s", resp.Status)
	}
	return nil
}

const (
	sendTimeout = 30 * time.Second
	// libraryTimeout is for the senders that take no client, and for Discord's, which retries for five minutes.
	libraryTimeout = 6 * time.Minute
)

// send makes one attempt. Its error is an [outbox.Failure], unless ctx has ended.
func send(ctx context.Context, address, message string) error {
	ctx, cancel := outbox.WithGracePeriod(ctx)
	defer cancel()
	sent := make(chan error, 1)
	go func() { // the library takes no context
		var answer lastAnswer
		s, err := newSender(address, &http.Client{Transport: &answer, Timeout: sendTimeout, CheckRedirect: keepBody})
		if err == nil {
			err = s.Send(message, &types.Params{})
		}
		if err != nil {
			err = answer.failure(maskAddress(err, address))
		}
		sent <- err
	}()
	select {
	case err := <-sent:
		return err
	case <-time.After(libraryTimeout):
		return outbox.Failure{Err: errors.New("its server did not answer")}
	case <-ctx.Done():
		return ctx.Err()
	}
}

// keepBody refuses a redirect that would turn the message into an empty GET, whose success would mean nothing.
func keepBody(next *http.Request, earlier []*http.Request) error {
	const maxRedirects = 10
	if next.Method != http.MethodPost || len(earlier) >= maxRedirects {
		return errors.New("its server redirects, which loses the message; set the address that it leads to")
	}
	return nil
}

// A lastAnswer is a transport that keeps what the server last said about trying again.
type lastAnswer struct {
	status     int
	retryAfter string
}

func (a *lastAnswer) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := http.DefaultTransport.RoundTrip(req)
	if err == nil {
		a.status, a.retryAfter = resp.StatusCode, resp.Header.Get("Retry-After")
	}
	return resp, err
}

// failure classifies an error. A wrong address or key is not final, since the owner can mend that.
func (a *lastAnswer) failure(err error) outbox.Failure {
	f := outbox.Failure{Err: err}
	switch a.status {
	case http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity:
		f.IsFinal = true
	}
	if seconds, err := strconv.ParseFloat(a.retryAfter, 64); err == nil {
		f.RetryAfter = time.Duration(seconds * float64(time.Second))
	} else if at, err := http.ParseTime(a.retryAfter); err == nil {
		f.RetryAfter = time.Until(at)
	}
	return f
}

// maskAddress hides each long word of address in an error's text, since any of them may be the secret token.
func maskAddress(err error, address string) error {
	if err == nil {
		return nil
	}
	text := err.Error()
	for _, part := range regexp.MustCompile(`\w{8,}`).FindAllString(strings.TrimPrefix(address, "telegram"), -1) {
		text = strings.ReplaceAll(text, part, secret.Marker)
	}
	return errors.New(text)
}
