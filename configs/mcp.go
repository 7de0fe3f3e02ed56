package configs

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"assent/texts"

	"go.yaml.in/yaml/v3"
)

// An MCPServer is one entry under the setting mcp. It has either a Command or a URL.
type MCPServer struct {
	Name     string
	Command  []string
	Env      []string // the names of the variables that the command is given
	URL      string
	TokenEnv string
	Tools    map[string]Policy // by a glob of the names that the server gives its tools
}

// ToolSeparator joins a server's name and a tool's name into the name that a model sees, as in notes__read.
const ToolSeparator = "__"

// PolicyOf returns the policy of one of the server's tools. An entry with the tool's exact name wins, then the
// strictest glob that matches, then "*". The default is [Ask].
func (s MCPServer) PolicyOf(tool string) Policy {
	if policy, ok := s.Tools[tool]; ok {
		return policy
	}
	for _, wanted := range []Policy{Off, Ask, Allow} {
		for glob, policy := range s.Tools {
			if matches, _ := path.Match(glob, tool); matches && policy == wanted && glob != "*" {
				return policy
			}
		}
	}
	return cmp.Or(s.Tools["*"], Ask)
}

// PolicyOfServed returns the policy of an MCP server's tool. Only the server's own entry can allow the tool.
// The setting action_tool_policy can only turn it off.
func (s Settings) PolicyOfServed(server, tool string) Policy {
	i := slices.IndexFunc(s.MCP, func(one MCPServer) bool { return one.Name == server })
	if i < 0 || s.ActionToolPolicy == Off {
		return Off
	}
	return s.MCP[i].PolicyOf(tool)
}

// AllowsAny reports whether some tool of the server may run without asking.
func (s MCPServer) AllowsAny() bool {
	return slices.Contains(slices.Collect(maps.Values(s.Tools)), Allow)
}

// mcpKey is the only setting whose nested keys the owner chooses. Its parser gets the whole value as YAML text.
const mcpKey = "mcp"

var serverName = texts.Pattern(`^[a-z][a-z0-9]*(?:[_-][a-z0-9]+)*$`)

func mcpServers(raw any) (any, error) {
	var given map[string]map[string]yaml.Node
	if text, ok := raw.(string); !ok || yaml.Unmarshal([]byte(text), &given) != nil {
		return nil, errors.New("must have each server once, under its name, as in mcp: {files: {command: [npx, ...]}}")
	}
	servers := []MCPServer{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		s := MCPServer{Name: strings.ToLower(name)}
		if !serverName().MatchString(s.Name) || len(s.Name) > 20 {
			return nil, fmt.Errorf("has the server %.40q; a name is up to 20 letters, digits and single dashes", name)
		} else if slices.ContainsFunc(servers, func(other MCPServer) bool { return other.Name == s.Name }) {
			return nil, fmt.Errorf("has the server %s twice", s.Name)
		}
		for _, key := range slices.Sorted(maps.Keys(given[name])) {
			if err := s.set(strings.ToLower(key), new(given[name][key])); err != nil {
				return nil, fmt.Errorf("has the server %s, whose %.40s %w", name, key, err)
			}
		}
		if (len(s.Command) == 0) == (s.URL == "") {
			return nil, fmt.Errorf("has the server %s, which needs either a command or a url", name)
		}
		servers = append(servers, s)
	}
	return servers, nil
}

func (s *MCPServer) set(key string, node *yaml.Node) (err error) {
	switch key {
	case "command":
		if node.Decode(&s.Command) != nil {
			return errors.New("must be a list of the program and each of its arguments, such as [npx, -y, some-server]")
		}
	case "env":
		if node.Decode(&s.Env) != nil {
			return errors.New("must be a list of variables' names, such as [BRAVE_API_KEY], and never their values")
		}
		for _, name := range s.Env {
			if _, err := parseText(variable, name); err != nil {
				return err
			}
		}
	case "url":
		s.URL = node.Value // as written, since some servers need a trailing slash
		_, err = parseURL(s.URL)
	case "token_env":
		s.TokenEnv, err = parseText(variable, node.Value)
	case "tools":
		if node.Decode(&s.Tools) != nil {
			return errors.New(`must give each tool its policy, such as {"read_*": allow}`)
		}
		for glob, given := range s.Tools {
			if _, bad := path.Match(glob, ""); bad != nil {
				return fmt.Errorf("has %q, which is not a glob such as read_*", glob)
			}
			parsed, err := parseText(policy, string(given))
			if err != nil {
				return err
			}
			s.Tools[glob] = Policy(parsed)
		}
	default:
		return errors.New("is no key; they are command, env, url, token_env and tools")
	}
	return err
}
