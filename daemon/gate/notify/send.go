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
	"strings"
	"time"

	"assent/critic/secret"

	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/discord"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/slack"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/telegram"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/push/ntfy"
	"github.com/nicholas-fedor/shoutrrr/pkg/types"
)

type sender interface {
	Send(message string, _ *types.Params) error
}

// newSender returns the sender for an address, which is a Shoutrrr URL or a webhook's own URL.
func newSender(address string) (sender, error) {
	address = regexp.MustCompile(`^https://hooks\.slack\.com/services/(\w+)/(\w+)/(\w+)$`).
		ReplaceAllString(address, "slack://hook:$1-$2-$3@webhook")
	address = regexp.MustCompile(`^https://discord(?:app)?\.com/api/webhooks/(\d+)/([\w-]+)$`).
		ReplaceAllString(address, "discord://$2@$1?splitLines=no")
	u, err := url.Parse(strings.TrimPrefix(address, "generic+"))
	if err != nil {
		return nil, errors.New("its address is not a URL")
	}
	if u.Scheme == "http" || u.Scheme == "https" {
		return webhook{u}, nil
	}
	s, ok := map[string]types.Service{
		"ntfy": &ntfy.Service{}, "slack": &slack.Service{},
		"discord": &discord.Service{}, "telegram": &telegram.Service{},
	}[u.Scheme]
	if !ok {
		return nil, errors.New("its address must start with https://, http://, " +
			"ntfy://, slack://, discord:// or telegram://")
	}
	return s, s.Initialize(u, log.New(io.Discard, "", 0))
}

// A webhook posts a message to a URL. It replaces Shoutrrr's generic service, whose use of text/template would stop the
// linker from dropping unused methods anywhere in the binary.
type webhook struct{ *url.URL }

func (w webhook) Send(message string, _ *types.Params) error {
	kind, body := "text/plain; charset=utf-8", []byte(message)
	if w.Query().Get("template") == "json" {
		kind = "application/json"
		body, _ = json.Marshal(map[string]string{"message": message})
	}
	resp, err := (&http.Client{Timeout: sendTimeout}).Post(w.String(), kind, bytes.NewReader(body))
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("its server answered %s", resp.Status)
	}
	return nil
}

const sendTimeout = 30 * time.Second

func send(ctx context.Context, address, message string) error {
	sent := make(chan error, 1)
	go func() { // the library takes no context
		s, err := newSender(address)
		if err == nil {
			err = s.Send(message, &types.Params{})
		}
		sent <- err
	}()
	select {
	case err := <-sent:
		return maskAddress(err, address)
	case <-time.After(sendTimeout):
		return errors.New("its server did not answer")
	case <-ctx.Done():
		return ctx.Err()
	}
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
