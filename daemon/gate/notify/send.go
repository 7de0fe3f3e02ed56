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

// service returns the sender for an address: one in Shoutrrr's notation, or a
// webhook's as its service shows it.
func service(address string) (sender, error) {
	address = regexp.MustCompile(`^https://hooks\.slack\.com/services/(\w+)/(\w+)/(\w+)$`).
		ReplaceAllString(address, "slack://hook:$1-$2-$3@webhook")
	address = regexp.MustCompile(`^https://discord(?:app)?\.com/api/webhooks/(\d+)/([\w-]+)$`).
		ReplaceAllString(address, "discord://$2@$1?splitLines=no")
	u, err := url.Parse(strings.TrimPrefix(address, "generic+"))
	if err != nil {
		return nil, errors.New("its address is not a URL")
	}
	quiet := log.New(io.Discard, "", 0)
	switch u.Scheme {
	case "http", "https":
		return webhook{u}, nil
	case "ntfy":
		s := &ntfy.Service{}
		return s, s.Initialize(u, quiet)
	case "slack":
		s := &slack.Service{}
		return s, s.Initialize(u, quiet)
	case "discord":
		s := &discord.Service{}
		return s, s.Initialize(u, quiet)
	case "telegram":
		s := &telegram.Service{}
		return s, s.Initialize(u, quiet)
	}
	return nil, errors.New("its address must start with https://, http://, " +
		"ntfy://, slack://, discord:// or telegram://")
}

// A webhook stands in for the library's own, which runs text/template. That keeps
// the linker from dropping any unused method, of any package.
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
	if resp.Body.Close(); resp.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("its server answered %s", resp.Status)
	}
	return nil
}

const sendTimeout = 30 * time.Second

func send(ctx context.Context, address, message string) error {
	sent := make(chan error, 1)
	go func() { // the library takes no context
		s, err := service(address)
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

// maskAddress masks every long part of an address, since any may be its secret.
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
