package chatapi

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
)

// described is the document, made strict: a field that it lacks is a fault.
var described = sync.OnceValue(func() *openapi3.T {
	served := httptest.NewRecorder()
	if err := asJSON((*server).openAPI)(nil, served, nil); err != nil {
		panic(err)
	}
	strict := bytes.ReplaceAll(served.Body.Bytes(),
		[]byte(`{"properties":`), []byte(`{"additionalProperties":false,"properties":`))
	document, err := openapi3.NewLoader().LoadFromData(strict)
	if err != nil {
		panic(err)
	}
	return document
})

func operationOf(pattern string) *openapi3.Operation {
	method, path, _ := strings.Cut(strings.NewReplacer("{$}", "", "...", "").Replace(pattern), " ")
	if item := described().Paths.Value(path); item != nil {
		return item.GetOperation(method)
	}
	return nil
}

func TestTheDocumentHasEveryRouteWithItsTokensAndNoOther(t *testing.T) {
	t.Parallel()
	if err := described().Validate(t.Context()); err != nil {
		t.Fatal(err)
	}
	left := 0
	for _, item := range described().Paths.Map() {
		left += len(item.Operations())
	}
	for _, route := range routes {
		if strings.Contains(route.pattern, " /web/") {
			continue
		}
		op, tokens := operationOf(route.pattern), 1
		if left--; op == nil {
			t.Fatalf("%s is not described", route.pattern)
		} else if op.Security != nil {
			tokens = len(*op.Security)
		}
		if tokens != map[role]int{anyone: 0, owner: 1, agentRole: 2}[route.needs] {
			t.Errorf("%s is described with the wrong tokens", route.pattern)
		}
	}
	if left != 0 {
		t.Errorf("%d routes are described and do not exist", left)
	}
}

type tap struct {
	http.ResponseWriter
	status int
	body   bytes.Buffer
}

func (t *tap) Unwrap() http.ResponseWriter { return t.ResponseWriter }
func (t *tap) WriteHeader(status int)      { t.status = status; t.ResponseWriter.WriteHeader(status) }

func (t *tap) Write(p []byte) (int, error) {
	t.body.Write(p)
	return t.ResponseWriter.Write(p)
}

// asDescribed holds every exchange of every test against the document.
func asDescribed(t testing.TB, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request bytes.Buffer
		r.Body = io.NopCloser(io.TeeReader(r.Body, &request))
		response := &tap{ResponseWriter: w, status: http.StatusOK}
		next.ServeHTTP(response, r)
		op := operationOf(r.Pattern)
		if op == nil || r.URL.Path == "/mcp" || response.status == http.StatusAccepted { // only the page gets 202
			return
		}
		check := func(content openapi3.Content, kind string, body []byte) {
			switch media := content.Get(kind); {
			case media == nil:
				t.Errorf("%s is not described with %s", r.Pattern, kind)
			case media.Schema != nil:
				var value any
				if err := cmp.Or(json.Unmarshal(body, &value), media.Schema.Value.VisitJSON(value)); err != nil {
					t.Errorf("%s is not as described: %.300v", r.Pattern, err)
				}
			}
		}
		if response.body.Len() > 0 {
			described := cmp.Or(op.Responses.Status(response.status), op.Responses.Default())
			check(described.Value.Content, w.Header().Get("Content-Type"), response.body.Bytes())
		}
		if response.status < 300 && op.RequestBody != nil && request.Len() > 0 {
			check(op.RequestBody.Value.Content, "application/json", request.Bytes())
		}
		for name := range r.URL.Query() {
			if op.Parameters.GetByInAndName("query", name) == nil {
				t.Errorf("%s is not described with the parameter %s", r.Pattern, name)
			}
		}
	})
}
