package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"assent/configs"
	"assent/daemon/assistant/schedule"
	"assent/texts"
)

// servers starts each MCP server, all at once, and counts its tools.
func (c *checker) servers(ctx context.Context) (Status, string) {
	settings := c.config.Settings
	if c.assistant == nil || len(settings.MCP) == 0 {
		return "", ""
	} else if settings.ActionToolPolicy == configs.Off {
		return Warning, "action_tool_policy is off, which withholds every server's tools"
	}
	lines, hasProblem := make([]string, len(settings.MCP)), make([]bool, len(settings.MCP))
	var checking sync.WaitGroup
	for i, server := range settings.MCP {
		checking.Go(func() {
			listing, policies := c.assistant.Agent.MCPTools.Pool.Check(ctx, server), map[configs.Policy]int{}
			for _, tool := range listing.Tools {
				policies[server.PolicyOf(tool.Name)]++
			}
			lines[i] = fmt.Sprintf("%s: %d tools; %d ask, %d run unasked and %d are off", server.Name,
				len(listing.Tools), policies[configs.Ask], policies[configs.Allow], policies[configs.Off])
			if len(listing.Unused) > 0 {
				lines[i] += "; assent does not use its " + strings.Join(listing.Unused, " or ")
			}
			lines[i] = strings.Join(append([]string{lines[i]}, listing.Warnings...), "\n")
			if listing.Err != nil {
				lines[i] = listing.Err.Error()
			}
			hasProblem[i] = listing.Err != nil || len(listing.Warnings) > 0
		})
	}
	checking.Wait()
	if slices.Contains(hasProblem, true) {
		return Warning, strings.Join(lines, "\n")
	}
	return OK, strings.Join(lines, "\n")
}

func (c *checker) schedules(ctx context.Context) (Status, string) {
	if c.assistant == nil {
		return "", ""
	}
	list, err := c.assistant.Schedules.List(ctx)
	switch paused := slices.IndexFunc(list, func(one schedule.Entry) bool { return one.Paused }); {
	case err != nil:
		return Warning, err.Error()
	case len(list) == 0:
		return "", ""
	case paused >= 0:
		return Warning, schedule.PausedNotice(list[paused].Name)
	case c.config.Settings.Role() == configs.Follower:
		return OK, "the leading home runs them"
	}
	return OK, texts.Count(len(list), "schedule") + "; they run only while `assent serve` does"
}
