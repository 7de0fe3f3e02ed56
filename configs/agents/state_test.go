package agents

import (
	"strings"
	"testing"
)

func TestPowersAreReplacedAndTheRestOfTheStateKeepsItsBytes(t *testing.T) {
	const (
		start = `{"counter":   12345678901234567890, "projects": {"/a~b": {"cost": 1.50`
		plain = start + `}},"mcpServers":{}}`
	)
	state := []byte(start + `,"allowedTools":["Bash"]}},"mcpServers":{"x":{"command":"npx"}}}`)
	powers, err := PowersIn(state)
	if text := string(powers); err != nil || strings.Contains(text, "cost") || !strings.Contains(text, "npx") {
		t.Fatalf("the powers are %s, %v", powers, err)
	}
	none, _ := PowersIn([]byte(plain))
	if got, err := WithPowers(state, none); err != nil || string(got) != plain {
		t.Errorf("without its powers it is %s, %v", got, err)
	}
	restored, err := WithPowers([]byte(plain), powers)
	if again, _ := PowersIn(restored); err != nil || string(again) != string(powers) ||
		!strings.HasPrefix(string(restored), start) {
		t.Errorf("with its powers again it is %s, %v", restored, err)
	}
}
