package llm

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"sort"
	"strconv"

	"assent/texts"
)

// A server that cannot use one tool refuses the whole request, and often does not say which tool it was. The functions
// here find it with probes: tiny requests that offer some of the tools and hold nothing of the conversation.

// toolKey identifies a tool with its definition, so that a tool which has changed is tried again.
func toolKey(tool ToolSpec) [sha256.Size]byte {
	return sha256.Sum256(fmt.Appendf(nil, "%q %q %s", tool.Name, tool.Description, tool.Schema))
}

// withoutRefusedTools returns tools without those that the server has refused, and tells the owner of each.
func (c *Client) withoutRefusedTools(ctx context.Context, tools []ToolSpec) []ToolSpec {
	return slices.DeleteFunc(slices.Clone(tools), func(tool ToolSpec) bool {
		if !tool.IsOptional {
			return false
		}
		reason, isRefused := c.refusedTools.Load(toolKey(tool))
		if isRefused {
			notify(ctx, fmt.Sprintf("the tool %s is left out, because the server of %s refuses it: %s",
				tool.Name, c.Name, reason))
		}
		return isRefused
	})
}

func (c *Client) noteRefusal(tool ToolSpec, f *failure) {
	c.refusedTools.Store(toolKey(tool), texts.Cut(texts.OneLine(c.withoutKey(f.Error())), 200))
}

// mayBeAboutATool reports whether a tool's definition could have caused the failure. A local server answers 500 if its
// chat template fails on one.
func (f *failure) mayBeAboutATool() bool {
	statuses := []int{
		http.StatusBadRequest, http.StatusUnprocessableEntity, http.StatusInternalServerError,
		http.StatusOK, // an error inside the stream
	}
	return slices.Contains(statuses, f.status) && !f.isOverflow()
}

// probe asks for a few tokens with the given tools, and returns the failure or nil.
func (c *Client) probe(ctx context.Context, req Request, tools []ToolSpec) *failure {
	_, f := c.attempt(ctx, Request{
		System: "Reply with one word.", Messages: []Message{{Role: User, Content: "Hello."}}, Tools: tools,
		MaxTokens: 16, Temperature: req.Temperature, IdleTimeout: req.IdleTimeout,
		quirks: req.quirks, server: req.server,
	})
	return f
}

// failsAlike reports whether a probe with the given tools fails with the status that f has.
func (c *Client) failsAlike(ctx context.Context, req Request, tools []ToolSpec, f *failure) bool {
	again := c.probe(ctx, req, tools)
	return again != nil && again.status == f.status
}

var (
	// toolIndex matches a tool's place in the request, as OpenAI, Anthropic and Gemini write it in an error.
	toolIndex = texts.Pattern(`(?:tools\[0\]\.function_?[dD]eclarations|tools)[\[.](\d+)`)
	toolName  = texts.Pattern(`[\w-]+`)
)

// blameNamedTool notes an optional tool as refused if the failure names it, and a probe with that tool alone fails too.
// It reports whether it found one.
func (c *Client) blameNamedTool(ctx context.Context, req Request, f *failure) bool {
	if !f.mayBeAboutATool() {
		return false
	}
	words, index := toolName().FindAllString(f.Error(), -1), toolIndex().FindStringSubmatch(f.Error())
	for i, tool := range req.Tools {
		isNamed := slices.Contains(words, tool.Name) || index != nil && index[1] == strconv.Itoa(i)
		if tool.IsOptional && isNamed && c.failsAlike(ctx, req, []ToolSpec{tool}, f) {
			c.noteRefusal(tool, f)
			return true
		}
	}
	return false
}

// searchForRefusedTool finds the first optional tool with which probes begin to fail, and notes it as refused. It
// reports false if the tools are not the cause.
func (c *Client) searchForRefusedTool(ctx context.Context, req Request, f *failure) bool {
	needed := slices.DeleteFunc(slices.Clone(req.Tools), func(tool ToolSpec) bool { return tool.IsOptional })
	optional := slices.DeleteFunc(slices.Clone(req.Tools), func(tool ToolSpec) bool { return !tool.IsOptional })
	failsWithFirst := func(n int) bool { return c.failsAlike(ctx, req, slices.Concat(needed, optional[:n]), f) }
	if len(optional) == 0 || !f.mayBeAboutATool() || !failsWithFirst(len(optional)) {
		return false
	}
	if c.probe(ctx, req, needed) != nil {
		return false
	}
	culprit := sort.Search(len(optional)-1, func(i int) bool { return failsWithFirst(i + 1) })
	if !failsWithFirst(culprit + 1) { // the server was only down for a moment
		return false
	}
	c.noteRefusal(optional[culprit], f)
	return true
}
