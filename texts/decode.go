package texts

import (
	"encoding/json"
	"strings"
)

// DecodeJSON returns the value of a JSON text, with each number as an exact [json.Number]. It returns any other text
// as it is.
func DecodeJSON(text string) (value any) {
	if !json.Valid([]byte(text)) {
		return text
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // it is valid
	return value
}
