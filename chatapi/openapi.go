package chatapi

import (
	_ "embed"
	"net/http"

	"go.yaml.in/yaml/v3"
)

// openAPIYAML describes the API. The tests check every request and response against it.
//
//go:embed openapi.yaml
var openAPIYAML []byte

func (s *server) openAPI(*http.Request) (document any, err error) {
	err = yaml.Unmarshal(openAPIYAML, &document)
	return document, err
}
