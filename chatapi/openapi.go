package chatapi

import (
	_ "embed"
	"net/http"

	"go.yaml.in/yaml/v3"
)

// description is kept true by the tests, which hold every exchange against it.
//
//go:embed openapi.yaml
var description []byte

func (s *server) openAPI(w http.ResponseWriter, _ *http.Request) error {
	var document map[string]any
	if err := yaml.Unmarshal(description, &document); err != nil {
		return err
	}
	return reply(w, http.StatusOK, document)
}
