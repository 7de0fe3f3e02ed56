package hooks

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"assent/daemon/guard/shell"
	"assent/texts"
)

// The tools of all agents, by what they can do to files. A tool that is in none of these lists may write anything.
var (
	shells = strings.Fields("bash shell run_shell_command terminal exec exec_command powershell " +
		"monitor run_in_terminal")
	editors = strings.Fields("edit write multiedit notebookedit delete strreplace replace write_file create patch " +
		"apply_patch str_replace_editor create_file replace_string_in_file multi_replace_string_in_file " +
		"insert_edit_into_file")
	// These read the web, and write nothing.
	webTools = strings.Fields("webfetch web_fetch fetch_webpage web_extract websearch web_search google_web_search")
	// These read, plan, or talk to the person. Those that start a sub-agent are here too, since its own tools call the
	// hook.
	harmless = strings.Fields("read view read_file read_many_files glob grep grep_search search_file_content " +
		"file_search search_files semantic_search rg ls list list_dir list_directory lsp get_errors view_image " +
		"toolsearch skill activate_skill skill_view skills_list memory_search memory_get session_search " +
		"todo todowrite todoread write_todos manage_todo_list update_plan update_topic report_intent " +
		"taskcreate taskget tasklist taskupdate taskoutput read_bash read_background_output " +
		"enterplanmode exitplanmode enter_plan_mode exit_plan_mode plan_enter plan_exit " +
		"askuserquestion ask_user question clarify " +
		"agent task invoke_agent runsubagent delegate_task spawn_agent wait_agent listagents sendmessage")
)

// readTool works out from a tool's name and arguments what it may do.
func (c *Call) readTool(u User, arguments any) {
	args, _ := arguments.(map[string]any)
	if text, ok := arguments.(string); ok && json.Unmarshal([]byte(text), &args) != nil {
		args = fields{"input": text}
	}
	f, tool := fields(args), strings.ToLower(c.Tool)
	switch {
	case slices.Contains(shells, tool):
		c.readCommand(u, f)
		c.IsBackground = c.IsBackground || tool == "monitor"
	case slices.Contains(editors, tool) && f.text("command") != "view":
		c.Edits = editsOf(tool, f)
	case slices.Contains(webTools, tool):
		c.pages = pagesIn(texts.JSON(f.first("url", "urls", "prompt")))
		if len(c.pages) == 0 {
			c.pages = []string{webSearch}
		}
	case slices.Contains(editors, tool), slices.Contains(harmless, tool):
	default:
		c.readCommand(u, f)
		c.Names = []string{f.text(pathNames...), f.text("source"), f.text("destination")}
		if strings.HasPrefix(tool, "browser") {
			c.pages = pagesIn(f.text("url"))
		}
	}
}

// Sources returns the web pages or the MCP server that a tool reads, as URLs. For a shell, see [PagesFetchedBy].
func (a *Adapter) Sources(c Call) []string {
	if c.Names == nil { // the tool is a known one
		return c.pages
	}
	if server := mcpServer().FindStringSubmatch(c.Tool); server != nil {
		return []string{"mcp://" + cmp.Or(server[1], server[2])}
	}
	if server, _, ok := strings.Cut(c.Tool, a.mcpJoint); ok && a.mcpJoint != "" {
		return []string{"mcp://" + server}
	}
	return c.pages
}

func (c *Call) readCommand(u User, f fields) {
	c.MayWrite, c.Command = true, f.text("command", "cmd")
	c.IsBackground = f.first("run_in_background", "is_background", "isBackground", "background") == true
	if dir := f.text("workdir", "dir_path", "working_directory"); dir != "" && c.Command != "" {
		c.Dir = u.Absolute(c.Dir, dir)
	}
}

// PagesFetchedBy returns the web pages that a simple command plainly reads.
func PagesFetchedBy(call string) []string {
	program, _, _ := strings.Cut(call, " ")
	switch shell.ProgramOf(program) {
	case "curl", "wget", "invoke-webrequest", "invoke-restmethod", "iwr", "irm":
		return pagesIn(call)
	case "gh":
		if readsGitHub().MatchString(call) {
			return []string{"https://github.com"}
		}
	}
	return nil
}

// webSearch stands among a call's sources for the results of a search.
const webSearch = "a web search"

var (
	mcpServer   = texts.Pattern(`^mcp(?:__(.+?)__|[_:]([^_]+))`)
	readsGitHub = texts.Pattern(`^\S+ (?:api|search|(?:issue|pr|gist|repo) (?:view|list|diff))\b`)
	webAddress  = texts.Pattern("https?://[^\\s\"'`<>\\\\|;)]+")
)

// pagesIn returns the web pages that a text names, other than this machine's. It leaves out the parts of a URL that
// often hold a secret.
func pagesIn(text string) (pages []string) {
	for _, address := range webAddress().FindAllString(text, -1) {
		u, err := url.Parse(address)
		if err == nil && !slices.Contains([]string{"", "localhost", "127.0.0.1", "::1"}, u.Hostname()) {
			pages = append(pages, (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String())
		}
	}
	return pages
}
