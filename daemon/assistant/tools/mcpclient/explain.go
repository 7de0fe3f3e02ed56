package mcpclient

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"time"

	"assent/configs"
	"assent/texts"
)

// A fault is something that a server did, in words that follow its name. Any other error that a
// link is asked to explain is the SDK's.
type fault struct{ error }

func faultf(format string, args ...any) error { return fault{fmt.Errorf(format, args...)} }

func isFault(err error) bool {
	_, ok := errors.AsType[fault](err)
	return ok
}

func noAnswer(limit time.Duration) error { return faultf("gave no answer within %s", limit) }

func named(server string, err error) error { return fmt.Errorf("the MCP server %s %w", server, err) }

// hideSecrets puts the name of each of the server's variables in place of its value, and drops the
// query of its URL, where some services want a key.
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

// printable makes an error that quotes a server fit for a terminal.
func printable(text string) string { return cut(texts.Clean(text), 3000) }

// cut shortens text to about most bytes, and says so.
func cut(text string, most int) string {
	if len(text) <= most {
		return text
	}
	kept := strings.ToValidUTF8(text[:most], "")
	return fmt.Sprintf("%s\n[truncated: %d bytes]", kept, len(text)-len(kept))
}
