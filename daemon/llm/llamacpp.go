package llm

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"assent/configs"
	"assent/runner"
)

// llamaModel is fetched by llama-server, from Hugging Face, where no model is named.
const llamaModel = "Qwen/Qwen3-4B-GGUF:Q4_K_M"

// A llamaServer is a llama-server that assent started.
type llamaServer struct {
	client  *Client
	process *runner.Process
}

// llamaServer returns the running server for a model, and starts one if need be.
func (p *Pool) llamaServer(e configs.Endpoint) (*llamaServer, error) {
	name := cmp.Or(e.Name, llamaModel)
	var server *llamaServer
	p.servers = slices.DeleteFunc(p.servers, func(s *llamaServer) bool {
		if s.process.Err() == nil && s.client.Name == name && s.client.contextTokens == e.ContextTokens {
			server = s
		}
		return s == server || s.process.Err() != nil
	})
	if server == nil {
		// One is for the chat and one for the critic. A third means that a setting changed.
		if len(p.servers) == 2 {
			p.servers[0].process.Stop()
			p.servers = p.servers[1:]
		}
		var err error
		if server, err = startLlamaServer(name, e.ContextTokens); err != nil {
			return nil, err
		}
		p.log.Info().Str("model", name).
			Msg("started llama-server, which first downloads the model if it does not have it")
	}
	p.servers = append(p.servers, server)
	return server, nil
}

func startLlamaServer(name string, tokens int) (*llamaServer, error) {
	if !onPath("llama-server") {
		return nil, fmt.Errorf("%w: %s needs llama-server, which is not on PATH; install llama.cpp", ErrNoModel, name)
	}
	source := "--hf-repo"
	if strings.HasSuffix(name, ".gguf") {
		if _, err := os.Stat(name); err != nil {
			return nil, fmt.Errorf("%w: %w; give the model's whole path as %s", ErrNoModel, err, setBy("name", name))
		}
		source = "--model"
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := listener.Addr().(*net.TCPAddr)
	_ = listener.Close() // it was opened only to be given a free port

	key := rand.Text()
	cmd := exec.Command("llama-server", source, name, "--jinja",
		"--host", "127.0.0.1", "--port", strconv.Itoa(address.Port), "--ctx-size", strconv.Itoa(tokens))
	cmd.Env = append(os.Environ(), "LLAMA_API_KEY="+key)
	process, err := runner.Start(cmd)
	if err != nil {
		return nil, err
	}
	client := &Client{
		Name: name, BaseURL: "http://" + address.String() + "/v1", Origin: "a llama-server that assent started",
		key: key, contextTokens: tokens,
	}
	return &llamaServer{client, process}, nil
}

// errPortTaken means that starting again may work: the port was free when it was chosen, but
// anything may take it before llama-server does.
var errPortTaken = errors.New("llama-server could not listen on a free port of 127.0.0.1")

// waitUntilReady waits for the server's health check. It has no deadline, since a first start downloads gigabytes.
func (s *llamaServer) waitUntilReady(ctx context.Context) error {
	for !s.isHealthy(ctx) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.process.Done():
			if strings.Contains(s.process.Err().Error(), "couldn't bind") {
				return fmt.Errorf("%w: %w", errPortTaken, s.process.Err())
			}
			return fmt.Errorf("llama-server could not run %s; name a GGUF file or a Hugging Face repository in %s: %w",
				s.client.Name, configs.SettingName("model.name"), s.process.Err())
		case <-time.After(200 * time.Millisecond):
		}
	}
	return nil
}

func (s *llamaServer) isHealthy(ctx context.Context) bool {
	status, _ := s.client.query(ctx, 5*time.Second, strings.TrimSuffix(s.client.BaseURL, "/v1")+"/health", "", nil)
	return status == http.StatusOK
}
