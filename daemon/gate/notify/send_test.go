package notify

import (
	"fmt"
	"strings"
	"testing"
)

// Nothing is sent here: an address is only read.
func TestEachServicesAddressIsUnderstood(t *testing.T) {
	t.Parallel()
	for address, want := range map[string]string{
		"https://hooks.slack.com/services/T00000000/B00000000/" + strings.Repeat("x", 24): "*slack.Service <nil>",
		"https://discord.com/api/webhooks/123/abc-def":                                    "*discord.Service <nil>",
		"telegram://123:abc@telegram?chats=456":                                           "*telegram.Service <nil>",
		"ntfy://ntfy.example/topic":                                                       "*ntfy.Service <nil>",
		"https://hooks.example/a?b=c":                                                     "notify.webhook <nil>",
		"mailto:me":                                                                       "must start with https://",
	} {
		if s, err := newSender(address, nil); !strings.Contains(fmt.Sprintf("%T %v", s, err), want) {
			t.Errorf("%s is %T: %v", address, s, err)
		}
	}
}
