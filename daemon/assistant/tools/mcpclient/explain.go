package mcpclient

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"time"

	"assent/configs"
)

// A serverError describes a server's misbehaviour. Its text completes the sentence "the MCP server NAME ...".
// Errors of other types come from the SDK.
type serverError struct{ error }

func serverErrorf(format string, args ...any) error { return serverError{fmt.Errorf(format, args...)} }

func isServerError(err error) bool { return errors.As(err, new(serverError)) }

func timeoutError(limit time.Duration) error { return serverErrorf("gave no answer within %s", limit) }

func withServerName(server string, err error) error {
	return fmt.Errorf("the MCP server %s %w", server, err)
}

// hideSecrets replaces the values of a server's environment variables in text with their names. It also removes the
// query of the server's URL, where some services take a key.
func hideSecrets(settings configs.MCPServer, text string) string {
	if token := tokenOf(settings); token != "" {
		text = strings.ReplaceAll(text, token, "$"+settings.TokenEnv)
	}
	for _, name := range settings.Env {
		if value := os.Getenv(name); len(value) >= 8 { // a shorter one, such as 1 or true, is no key
			text = strings.ReplaceAll(text, value, "$"+name)
		}
	}
	if address, err := url.Parse(settings.URL); err == nil && address.RawQuery != "" {
		text = strings.ReplaceAll(text, "?"+address.RawQuery, "")
	}
	return text
}

// truncate shortens text to about limit bytes, and says how many bytes it dropped.
func truncate(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	kept := strings.ToValidUTF8(text[:limit], "")
	return fmt.Sprintf("%s\n[truncated: %d bytes]", kept, len(text)-len(kept))
}
