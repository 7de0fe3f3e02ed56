package chatapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"assent/daemon/assistant/agent"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/turns"
	"assent/daemon/gate/proposals"
	"assent/daemon/setup"
)

// A problem is an error response in the format of RFC 9457.
type problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
	// ForOpenAI repeats the detail in the field that OpenAI's clients read.
	ForOpenAI map[string]string `json:"error,omitempty"`
}

func (p problem) Error() string { return p.Detail }

func problemf(status int, format string, args ...any) problem {
	return problem{"about:blank", http.StatusText(status), status, fmt.Sprintf(format, args...), nil}
}

func badRequestf(format string, args ...any) problem {
	return problemf(http.StatusBadRequest, format, args...)
}

func unprocessablef(format string, args ...any) problem {
	return problemf(http.StatusUnprocessableEntity, format, args...)
}

// statuses gives the HTTP status for each kind of error. Any other error is a 500.
var statuses = []struct {
	err    error
	status int
}{
	{proposals.ErrNotFound, http.StatusNotFound},
	{proposals.ErrInvalid, http.StatusUnprocessableEntity},
	{proposals.ErrConflict, http.StatusConflict},
	{proposals.ErrFull, http.StatusTooManyRequests},
	{turns.ErrNotFound, http.StatusNotFound},
	{agent.ErrEmpty, http.StatusUnprocessableEntity},
	{turns.ErrRetry, http.StatusUnprocessableEntity},
	{turns.ErrTitle, http.StatusUnprocessableEntity},
	{turns.ErrBusy, http.StatusConflict},
	{consent.ErrToken, http.StatusForbidden},
	{context.Canceled, http.StatusServiceUnavailable},
	{agent.ErrModel, http.StatusBadGateway},
	{setup.ErrServer, http.StatusBadGateway},
}

func asProblem(err error) problem {
	if p, ok := errors.AsType[problem](err); ok {
		return p
	}
	for _, known := range statuses {
		if errors.Is(err, known.err) {
			return problemf(known.status, "%v", err)
		}
	}
	return problemf(http.StatusInternalServerError, "%v", err)
}

func (s *server) fail(w http.ResponseWriter, r *http.Request, err error) {
	p := asProblem(err)
	p.Detail = s.Home.Mask(p.Detail)
	if isOpenAIRoute(r) {
		kind := "invalid_request_error"
		if p.Status >= 500 {
			kind = "server_error"
		}
		p.ForOpenAI = map[string]string{"message": p.Detail, "type": kind}
	}
	switch p.Status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests:
		w.Header().Set("Retry-After", "1")
	case http.StatusInternalServerError:
		s.Log.Error().Err(err).Str("route", r.Pattern).Msg("a request failed")
	}
	write(w, p.Status, "application/problem+json", p)
}
