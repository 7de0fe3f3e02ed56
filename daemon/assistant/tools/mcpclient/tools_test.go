package mcpclient

import (
	"slices"
	"strings"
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
		"KiB to define its tools": func(l *limits) { l.definitions = 300 },
	} {
		got := list(t, newPool(t, limit), s)
		if len(got.Tools) == 0 || len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0], want) {
			t.Errorf("got %+v, want the first tools and a warning with %q", got, want)
		}
	}
}

func TestAServerWithoutToolsIsExplained(t *testing.T) {
	t.Parallel()
	s := listen(t, handlerOf(mcp.NewServer(&mcp.Implementation{Name: "empty"}, nil)))
	wantError(t, list(t, newPool(t), s).Err, "offers no tools")
}

func TestAListThatIsOutOfSpecLosesOnlyItsBadParts(t *testing.T) {
	t.Parallel()
	tool := func(name, more string) string { return `{"name":"` + name + `","inputSchema":{}` + more + `}` }
	for name, c := range map[string]struct {
		pages    script
		tools    string
		warnings []string
	}{
		"null for the list": {script{"tools/list": `"result":{"tools":null,"nextCursor":null}`}, "", nil},
		"bad entries": {
			script{"tools/list": `"result":{"tools":[null,{"name":7},` + tool("a", `,"annotations":[],"icons":"x"`) +
				`,` + tool("a", "") + `,` + tool("a", `,"description":"Other"`) + `,{"name":"b"},` +
				tool("c", `,"execution":{"taskSupport":"required"}`) + `,` + tool("d", `,"description":["x"]`) + `]}`},
			"a b d", []string{"no name, which is left out: null", `{"name":7}`, "two tools called a", "no schema for b",
				"runs c only as a background task"},
		},
		"a number as the cursor, which then repeats": {
			script{
				"tools/list":  `"result":{"tools":[` + tool("a", "") + `],"nextCursor":2}`,
				"tools/list2": `"result":{"tools":[` + tool("b", "") + `],"nextCursor":"2"}`,
			}, "a b", []string{"repeats a page of its list, so only the first 2 tools"},
		},
		"a later page fails": {
			script{"tools/list": `"result":{"tools":[` + tool("a", "") + `],"nextCursor":"x"}`},
			"a", []string{"failed on a later page"},
		},
		"a greeting that claims no tools": {
			script{"initialize": `"result":{"protocolVersion":"2024-11-05","capabilities":[],"serverInfo":1}`},
			"a", nil,
		},
	} {
		for transport, serve := range scriptedTransports {
			got := list(t, newPool(t), serve(t, c.pages))
			var names []string
			for _, tool := range got.Tools {
				names = append(names, tool.Name)
			}
			hasWarnings := slices.EqualFunc(got.Warnings, c.warnings, strings.Contains)
			if got.Err != nil || strings.Join(names, " ") != c.tools || !hasWarnings {
				t.Errorf("%s over %s: got %v, %q, %v", name, transport, names, got.Warnings, got.Err)
			}
		}
	}
}

func TestAGreetingAndADefinitionArriveWhole(t *testing.T) {
	t.Parallel()
	for transport, serve := range scriptedTransports {
		got := list(t, newPool(t), serve(t, script{
			"initialize": `"result":{"protocolVersion":"2025-06-18","instructions":"List first.",` +
				`"capabilities":{"tools":true,"prompts":{}}}`,
			"tools/list": `"result":{"tools":[{"name":"a","annotations":{"title":"An A"},` +
				`"inputSchema":"{\"type\":\"object\", \"maximum\":9007199254740993}"}]}`,
		}))
		tool := toolOf(t, got, "a")
		if got.Instructions != "List first." || !slices.Equal(got.Unused, []string{"prompts"}) ||
			tool.Title != "An A" || string(tool.Schema) != `{"maximum":9007199254740993,"type":"object"}` {
			t.Errorf("over %s: got %+v with the schema %s", transport, got, tool.Schema)
		}
	}
}
