package chatapi

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"assent/daemon/assistant/agent"
	"assent/daemon/home"
	"assent/texts"
)

// URL returns the URL at which this machine reaches a daemon that listens on address.
func URL(address net.Addr) string {
	if tcp, ok := address.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		return fmt.Sprintf("http://127.0.0.1:%d", tcp.Port)
	}
	return "http://" + address.String()
}

// A Remote is an HTTP client of a daemon, with the owner's token.
type Remote struct{ URL, Token string }

// directClient ignores the proxy settings in the environment.
var directClient = &http.Client{Transport: &http.Transport{}}

// Running returns a client of the home's daemon, if one is running.
func Running(ctx context.Context, h *home.Home) (Remote, bool) {
	url := h.Address()
	if url == "" {
		return Remote{}, false
	}
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	var health struct{ Proof string }
	challenge := rand.Text()
	err := Remote{URL: url}.Call(ctx, "GET /healthz?challenge="+challenge, nil, &health)
	tokens := h.Tokens()
	return Remote{url, tokens.Owner}, err == nil && health.Proof == tokens.Proof(challenge)
}

func (c Remote) send(ctx context.Context, route string, body any) (*http.Response, error) {
	var data bytes.Buffer
	if body != nil {
		data.WriteString(texts.JSON(body))
	}
	method, path, _ := strings.Cut(route, " ")
	req, err := http.NewRequestWithContext(ctx, method, c.URL+path, &data)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Authorization", "Bearer "+c.Token)
	resp, err := directClient.Do(req)
	if err != nil {
		return nil, fmt.Errorf(
			"the daemon does not answer; if it has stopped or moved, start this command again: %w", err)
	} else if resp.StatusCode < 300 {
		return resp, nil
	}
	defer resp.Body.Close()
	p := problemf(resp.StatusCode, "the daemon answered %s", resp.Status)
	_ = json.NewDecoder(resp.Body).Decode(&p) // if the body is a problem, it replaces this message
	return nil, p
}

// Call makes a request such as "GET /ledger", and decodes its result.
func (c Remote) Call(ctx context.Context, route string, body, result any) error {
	resp, err := c.send(ctx, route, body)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	return json.NewDecoder(resp.Body).Decode(result)
}

// Chat sends a message, and calls emit with each event of its turn.
func (c Remote) Chat(ctx context.Context, m Message, emit func(agent.Event)) error {
	resp, err := c.send(ctx, "POST /chat", m)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	for lines, name := bufio.NewReader(resp.Body), ""; ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return errors.Join(errors.New("the connection to the daemon broke before the turn had ended"), ctx.Err())
		}
		switch field, value, _ := strings.Cut(strings.TrimSpace(line), ": "); field {
		case "event":
			name = value
		case "data":
			if event, err := agent.ParseEvent(name, []byte(value)); err != nil {
				return err
			} else if event != nil {
				emit(event)
			}
			if name == "done" {
				return nil
			}
		}
	}
}
