package chatapi

import (
	"net/http"

	"assent/texts"
)

// maskFor masks secrets in texts, unless the request is the owner's. The owner gets the real text, since they may edit
// it and send it back.
func (s *server) maskFor(r *http.Request, texts ...*string) {
	if s.roleOf(r) == owner {
		return
	}
	for _, text := range texts {
		*text = s.Home.Mask(*text)
	}
}

// visibleTo returns a value for a JSON answer, with its secrets masked unless the request is the owner's.
func (s *server) visibleTo(r *http.Request, value any) any {
	if s.roleOf(r) == owner {
		return value
	}
	return maskedJSON(value, s.Home.Mask)
}

// maskedJSON returns a value as decoded JSON, with each of its strings masked.
func maskedJSON(value any, mask func(string) string) any {
	return maskStrings(texts.DecodeJSON(texts.JSON(value)), mask)
}

// maskStrings masks each string in a decoded JSON value. A diff quotes the lines around a change, which may hold a key.
func maskStrings(value any, mask func(string) string) any {
	switch value := value.(type) {
	case string:
		return mask(value)
	case []any:
		for i := range value {
			value[i] = maskStrings(value[i], mask)
		}
	case map[string]any:
		for key := range value {
			value[key] = maskStrings(value[key], mask)
		}
	}
	return value
}
