package mcpclient

import (
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestToolsAreReadFromEveryPageWithinLimits(t *testing.T) {
	t.Parallel()
	s := listen(t, handlerOf(folder(t.TempDir()).server(&mcp.ServerOptions{PageSize: 2})))
	if got := list(t, newPool(t), s); len(got.Tools) != 5 {
		t.Errorf("got %v", got)
	}
	for want, limit := range map[string]func(*limits){
		"more than 4 tools":       func(l *limits) { l.tools = 4 },
		"more than 2 pages":       func(l *limits) { l.pages = 2 },
		"KiB to define its tools": func(l *limits) { l.definitions = 100 },
	} {
		wantError(t, list(t, newPool(t, limit), s).Err, want)
	}
}

func TestAServerWithoutToolsIsExplained(t *testing.T) {
	t.Parallel()
	s := listen(t, handlerOf(mcp.NewServer(&mcp.Implementation{Name: "empty"}, nil)))
	wantError(t, list(t, newPool(t), s).Err, "offers no tools")
}
