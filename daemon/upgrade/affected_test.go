package upgrade

import (
	"strings"
	"testing"
)

func TestTheTestsThatRunAreThoseThatCouldNotice(t *testing.T) {
	const listing = `assent/low|fmt
assent/high|assent/low|fmt
assent/apart|fmt
assent/rig|assent/apart
assent/low.test|assent/low [assent/low.test]|testing
assent/high.test|assent/high [assent/high.test]|assent/low|assent/rig|assent/apart|testing
assent/apart.test|assent/apart [assent/apart.test]|testing
`
	for file, want := range map[string]string{
		"low/a.go": "high low", "low/web/page.js": "high low", "low/a_test.go": "low", "low/testdata/x": "low",
		"high/a.go": "high", "rig/a.go": "high", "go.mod": "apart high low", "Makefile": "",
	} {
		if got := strings.ReplaceAll(strings.Join(testsFor(listing, []string{file}), " "), "assent/", ""); got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}
