package llm_test

import (
	"testing"

	"assent/configs"
	"assent/daemon/llm"

	"github.com/rs/zerolog"

	. "assent/daemon/daemontest"
)

func TestEachKindOfServerIsAskedForItsRealContext(t *testing.T) {
	for want, routes := range map[int][]string{
		0:    {"/v1/models", `{"data": [{"id": "m"}]}`, "/props", "<html>"},
		1111: {"/v1/models", `{"data": [{"id": "other", "max_model_len": 1}, {"id": "m", "max_model_len": 1111}]}`},
		2222: {"/props", `{"default_generation_settings": {"n_ctx": 2222}}`},
		3333: {"/api/ps", `{"models": [{"name": "m:latest", "context_length": 3333}]}`},
		4444: {"/api/ps", `{"models": []}`, "/api/generate", `{}`, "/api/ps", `{"models": [{"name": "m", "context_length": 4444}]}`},
	} {
		m := NewModel(t)
		m.Routes(routes...)
		client, err := llm.NewPool(zerolog.Nop()).Get(t.Context(), configs.Endpoint{BaseURL: m.URL, Name: "m"})
		for range 2 { // the second time, it is not asked
			if err != nil || client.ContextTokens(t.Context()) != want {
				t.Errorf("it is not %d: %v", want, err)
			}
		}
	}
}
