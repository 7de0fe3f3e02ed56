package notify

import (
	"context"
	"errors"
	"io"
	"log"
	"net/url"
	"regexp"
	"strings"
	"time"

	"assent/critic/secret"

	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/discord"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/slack"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/telegram"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/push/ntfy"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/specialized/generic"
	"github.com/nicholas-fedor/shoutrrr/pkg/types"
)

// service returns the sender for an address: one in Shoutrrr's notation, or a
// webhook's as its service shows it. Only these five are linked in, for size.
func service(address string) (types.Service, error) {
	address = regexp.MustCompile(`^https://hooks\.slack\.com/services/(\w+)/(\w+)/(\w+)$`).ReplaceAllString(address, "slack://hook:$1-$2-$3@webhook")
	address = regexp.MustCompile(`^https://discord(?:app)?\.com/api/webhooks/(\d+)/([\w-]+)$`).ReplaceAllString(address, "discord://$2@$1?splitLines=no")
	u, err := url.Parse(strings.TrimPrefix(address, "generic+"))
	if err != nil {
		return nil, errors.New("its address is not a URL")
	}
	if u.Scheme == "http" || u.Scheme == "https" {
		if u, err = new(generic.Service).GetConfigURLFromCustom(u); err != nil {
			return nil, err
		}
	}
	s, known := map[string]types.Service{
		"ntfy": &ntfy.Service{}, "slack": &slack.Service{}, "discord": &discord.Service{}, "telegram": &telegram.Service{}, "generic": &generic.Service{},
	}[u.Scheme]
	if !known {
		return nil, errors.New("its address must start with https://, http://, ntfy://, slack://, discord:// or telegram://")
	}
	return s, s.Initialize(u, log.New(io.Discard, "", 0))
}

const patience = 30 * time.Second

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
		return withoutParts(err, address)
	case <-time.After(patience):
		return errors.New("its server did not answer")
	case <-ctx.Done():
		return ctx.Err()
	}
}

// withoutParts masks every long part of an address, since any may be its secret.
func withoutParts(err error, address string) error {
	if err == nil {
		return nil
	}
	text := err.Error()
	for _, part := range regexp.MustCompile(`\w{8,}`).FindAllString(strings.TrimPrefix(address, "telegram"), -1) {
		text = strings.ReplaceAll(text, part, secret.Marker)
	}
	return errors.New(text)
}
