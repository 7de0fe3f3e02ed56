package mcpclient

import (
	"bufio"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"assent/configs"
	"assent/daemon/llm/toolschema"
)

var installed = flag.String("servers", "", "the folder where .ci/servers has installed the MCP reference servers")

func TestReferenceServers(t *testing.T) {
	if *installed == "" {
		t.Skip("run .ci/servers")
	}
	notes := t.TempDir()
	folder(notes).note("todo.md", "Buy milk")
	if output, err := exec.Command("git", "init", notes).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	bin := filepath.Join(*installed, "node_modules", ".bin")
	command := func(args ...string) configs.MCPServer { return configs.MCPServer{Command: args} }
	readTodo := fmt.Sprintf(`{"path":%q}`, filepath.Join(notes, "todo.md"))
	filesystem, everything := command(bin+"/mcp-server-filesystem", notes), command(bin+"/mcp-server-everything")
	const npx = `cd "$0" && exec npx --offline @modelcontextprotocol/server-filesystem "$1"`

	for _, c := range []struct {
		name                  string
		server                configs.MCPServer
		tool, arguments, want string
	}{
		{"filesystem", filesystem, "read_text_file", readTodo, "Buy milk"},
		{"npx", command("sh", "-c", npx, *installed, notes), "read_text_file", readTodo, "Buy milk"},
		{"everything", everything, "get-tiny-image", "", "[left out: an image, image/png"},
		{"links", everything, "get-resource-links", `{"count":1}`, "[link: "},
		{"structured", everything, "get-structured-content", `{"location":"Chicago"}`, "[the schema of this result]"},
		{"http", overHTTP(t, everything.Command[0]), "get-sum", `{"a":2,"b":40}`, "42"},
		{"git", command(filepath.Join(*installed, "venv", "bin", "mcp-server-git")),
			"git_status", fmt.Sprintf(`{"repo_path":%q}`, notes), "todo.md"},
	} {
		t.Run(c.name, func(t *testing.T) {
			before := descendants("self")
			s, p := c.server, newPool(t)
			s.Name = c.name
			got, err := call(t, p, s, c.tool, c.arguments)
			if err != nil || got.IsError || !strings.Contains(got.Text, c.want) {
				t.Errorf("got %v, %v", got, err)
			}
			pids := slices.DeleteFunc(descendants("self"), func(pid string) bool {
				return slices.Contains(before, pid)
			})
			listing := list(t, p, s)
			t.Logf("%d tools, %d processes, warnings: %q", len(listing.Tools), len(pids), listing.Warnings)
			for _, tool := range listing.Tools {
				if toolschema.Rewrite(tool.Schema, strings.Clone).IsPartial {
					t.Errorf("a part of the schema of %s is lost", tool.Name)
				}
			}
			if p.Close(); s.URL == "" {
				awaitEnd(t, pids)
			}
		})
	}
}

func descendants(pid string) (pids []string) {
	threads, _ := filepath.Glob("/proc/" + pid + "/task/*")
	for _, thread := range threads {
		for _, child := range folder(thread).notes("children") {
			pids = append(append(pids, child), descendants(child)...)
		}
	}
	return pids
}

// onLoopback makes a Node server listen on a free port of loopback, and print that on descriptor 3.
// By itself, everything would listen on every interface.
const onLoopback = `data:text/javascript,import net from "node:net"; import fs from "node:fs";
const listen = net.Server.prototype.listen;
net.Server.prototype.listen = function () {
	return listen.call(this, 0, "127.0.0.1", () => fs.writeSync(3, this.address().port + "\n"));
};`

func overHTTP(t *testing.T, everything string) configs.MCPServer {
	heard, said, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer heard.Close()
	cmd := exec.CommandContext(t.Context(), "node", "--import", onLoopback, everything, "streamableHttp")
	cmd.ExtraFiles = []*os.File{said}
	err = cmd.Start()
	if said.Close(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	port, err := bufio.NewReader(heard).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return configs.MCPServer{URL: "http://127.0.0.1:" + strings.TrimSpace(port) + "/mcp"}
}
