package chatapi

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"unicode/utf8"

	"assent/daemon/gate/audit"
	"assent/texts"
)

// maxBody limits a request's body. It has room for several files of the largest size that the gate accepts.
const maxBody = 16 << 20

var errTooLarge = problemf(http.StatusRequestEntityTooLarge, "the request is over %d MiB", maxBody>>20)

// maxNesting limits how deeply a body's JSON may nest. No route needs nearly this much.
const maxNesting = 64

func readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	switch _, tooLarge := errors.AsType[*http.MaxBytesError](err); {
	case tooLarge:
		return nil, errTooLarge
	case err != nil:
		return nil, badRequestf("the body could not be read: %v", err)
	case !utf8.Valid(body): // the decoder would silently replace such bytes
		return nil, badRequestf("the body is not UTF-8")
	case nestsTooDeep(body):
		return nil, badRequestf("the body nests more than %d deep", maxNesting)
	}
	return body, nil
}

func nestsTooDeep(body []byte) bool {
	depth, inString := 0, false
	for i := 0; i < len(body) && depth <= maxNesting; i++ {
		switch c := body[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case !inString && (c == '[' || c == '{'):
			depth++
		case !inString && (c == ']' || c == '}'):
			depth--
		}
	}
	return depth > maxNesting
}

// decode reads a request's JSON body, and refuses unknown fields. An empty body counts as an empty object.
func decode(w http.ResponseWriter, r *http.Request, into any) error {
	body, err := readBody(w, r)
	if err != nil || len(bytes.TrimSpace(body)) == 0 {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	if !isOpenAIRoute(r) { // OpenAI's clients send many fields that assent ignores
		decoder.DisallowUnknownFields()
	}
	err = decoder.Decode(into)
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return badRequestf("%s cannot be a JSON %s", cmp.Or(e.Field, "the body"), e.Value)
	} else if err != nil {
		return badRequestf("the body is not this route's JSON: %.200s", strings.TrimPrefix(err.Error(), "json: "))
	}
	if len(bytes.TrimSpace(body[decoder.InputOffset():])) > 0 {
		return badRequestf("the body goes on after its JSON object has ended")
	}
	return nil
}

// reply sends a value as JSON. It returns nil, so that a handler can end with it.
func reply(w http.ResponseWriter, status int, value any) error {
	write(w, status, "application/json", value)
	return nil
}

// asJSON makes a handler of a function that returns the response's JSON.
func asJSON[S any](handle func(S, *http.Request) (any, error)) handler[S] {
	return func(s S, w http.ResponseWriter, r *http.Request) error {
		result, err := handle(s, r)
		if err != nil {
			return err
		}
		return reply(w, http.StatusOK, result)
	}
}

// withBody is [asJSON] for a function that also takes the request's JSON body.
func withBody[S, Body any](handle func(S, *http.Request, Body) (any, error)) handler[S] {
	return func(s S, w http.ResponseWriter, r *http.Request) error {
		var body Body
		if err := decode(w, r, &body); err != nil {
			return err
		}
		return asJSON(func(s S, r *http.Request) (any, error) { return handle(s, r, body) })(s, w, r)
	}
}

func write(w http.ResponseWriter, status int, contentType string, value any) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_ = texts.WriteJSON(w, value, "") // it fails only if the client has left
}

const (
	defaultLimit = 100
	maxLimit     = 1000
)

// queryInt reads a query parameter that is a positive number, or 0 if it is absent.
func queryInt(r *http.Request, name string) (int, error) {
	text := r.URL.Query().Get(name)
	n, err := strconv.Atoi(text)
	if text != "" && (err != nil || n < 1) {
		return 0, badRequestf("%s is %.40q; it must be a whole number above 0", name, text)
	}
	return n, nil
}

// queryList returns the values of a query parameter, which may be repeated or separated by commas.
func queryList(r *http.Request, name string) []string {
	return strings.FieldsFunc(strings.Join(r.URL.Query()[name], ","), func(r rune) bool { return r == ',' })
}

func queryLimit(r *http.Request) (int, error) {
	n, err := queryInt(r, "limit")
	return min(cmp.Or(n, defaultLimit), maxLimit), err
}

func queryPage(r *http.Request) (audit.Page, error) {
	n, limitErr := queryLimit(r)
	before, err := queryInt(r, "before")
	return audit.Page{Limit: n, Before: before}, cmp.Or(limitErr, err)
}
