package chatapi

import (
	_ "embed"
	"net/http"

	"go.yaml.in/yaml/v3"
)

// description is checked against every request and response in the tests.
//
//go:embed openapi.yaml
var description []byte

func (s *server) openAPI(*http.Request) (document any, err error) {
	err = yaml.Unmarshal(description, &document)
	return document, err
}
