package secret

import (
	"strings"
	"testing"
)

func TestAPasswordIsKnownByItsPlace(t *testing.T) {
	t.Parallel()
	const password = "Hunter2Pw9x"
	for _, form := range []string{
		`postgres://app:%@db.test/x`, `"SECRET_KEY": "%"`, `"STRIPE_KEY":"%"`, `DB_PASS=%`, `export DB_PASSWORD="%"`,
		`"Authorization": "Basic %"`, `HEADERS = "Bearer %"`, `["--api-key", "%"]`, `run --token %`, `apiKey: %`,
		`https://a.test/mcp?token=%&b=1`, `https://a.test/?key=%`, `machine a.test login me password %`,
		`accessKey: '%'`,
	} {
		text := strings.Replace(form, "%", password, 1)
		if got := Hide(text, Passwords(text)); got != strings.Replace(form, "%", Marker, 1) {
			t.Errorf("%s became %s", text, got)
		}
	}
	if found := Passwords(`"password": "correcthorse"`); len(found) != 1 {
		t.Errorf("in a quoted value under a sure name: %q", found)
	}
}

func TestWhatStandsForAPasswordIsNone(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		`"GITHUB_TOKEN": "YOUR_TOKEN_HERE"`, `"API_KEY": "${API_KEY2}"`, `env_key = "OPENAI_API_KEY"`,
		`token = read_token(2)`,
		`"apiKey": "{env:KEY1}"`, `"credentials": "~/keys/prod2.json"`, `postgres://user:password@localhost/db`,
		`const token = process.env.TOKEN2`, `max_tokens: 100000000`, `Keep the token: somewhere safe`,
		`"apiKeyHelper": "bin/key2.sh"`,
		`git@github.com:acme/site2.git`, `http://localhost:8080/@me`, `"password": "<password123>"`,
		`monkey: business2026`,
	} {
		if found := Passwords(text); len(found) > 0 {
			t.Errorf("%q was found in %s", found, text)
		}
	}
}

func TestFilesOfCredentialsAreKnownByName(t *testing.T) {
	for path, want := range map[string]bool{
		".git-credentials": true, "skills/a/_netrc": true, "a/Client_Secret_1.json": true, "a/me.p12": true,
		"auth.json": true, "a/.ssh/config": true, "cookies.txt": true, ".envrc": true,
		".docker/CLAUDE.md": false, "tokens/count.py": false, "secrets.md": false, "keys.json": false,
	} {
		if IsCredentialFile(path) != want {
			t.Errorf("%s is not %v", path, want)
		}
	}
}

func TestInSettingsALongRandomTokenNeedsNoTellingName(t *testing.T) {
	t.Parallel()
	const token = "0a1B2c3D4e5F6a7B8c9D0e1F2a3B4c5D"
	for _, form := range []string{
		`"GH_PAT": "%"`, `export ACME=%`, `"https://a.test/mcp/s/%/mcp"`, `https://%@a.test/1`,
	} {
		text := strings.Replace(form, "%", token, 1)
		if got := Hide(text, PasswordsIn(".mcp.json", text)); got != strings.Replace(form, "%", Marker, 1) {
			t.Errorf("%s became %s", text, got)
		} else if found := PasswordsIn("CLAUDE.md", text); len(found) > 0 {
			t.Errorf("in prose, %s has %q", text, found)
		}
	}
	for _, text := range []string{
		`"MODEL": "vendor/large-model-4-5-20250929"`, `"DIR": "/usr/lib/x86_64-linux-gnu/python3"`,
		`https://a.test/raw/` + strings.Repeat("0a1b2", 8) + `/run.sh`,
		`https://a.test/blog/ten-ways-to-ship-in-2026-and-after`,
	} {
		if found := PasswordsIn(".mcp.json", text); len(found) > 0 {
			t.Errorf("%q was found in %s", found, text)
		}
	}
}
