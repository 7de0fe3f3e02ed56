package tools

import (
	"cmp"
	"fmt"
	"strings"

	"assent/daemon/assistant/tools/mcpclient"
	"assent/texts"
)

// maxMCPResult is the most bytes of one result that a model gets, however large its context.
const maxMCPResult = 128 << 10

// mcpResult returns what the model is told of a server's answer, with a notice for each part that it does not get.
func (c *Call) mcpResult(tool mcpclient.Tool, answer mcpclient.Result) Result {
	result := Result{Status: OK}
	name := mcpToolName(tool.Server, tool.Name)
	if len(answer.LeftOut) > 0 {
		leftOut := make([]string, len(answer.LeftOut))
		for i, what := range answer.LeftOut {
			leftOut[i] = "(" + what + ")"
		}
		result.Notices = append(result.Notices,
			fmt.Sprintf("the model reads only text, so it did not get this from %s: %s", name, texts.SomeOf(leftOut)))
	}
	text := c.Version.Secrets.Mask(texts.Clean(answer.Text)) // before it is cut, which could split a secret
	if kept := firstBytes(text, min(c.MaxBytes, maxMCPResult)); kept != text {
		result.Notices = append(result.Notices, fmt.Sprintf(
			"the result of %s has %d bytes, and the model got only the first %d", name, len(text), len(kept)))
		text = fmt.Sprintf("%s\n[truncated: %d more bytes; ask for less]", kept, len(text)-len(kept))
	}
	text = cmp.Or(text, "(The result is empty.)")
	if answer.IsError {
		result.Status, text = Failed, "The call failed: "+text
	}
	result.Content, result.ServerText = "This is from the server "+tool.Server+untrustedNote+text, text
	return result
}

// firstBytes returns text, cut to at most limit bytes. It cuts at the end of a line, unless that would lose much.
func firstBytes(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	text = strings.ToValidUTF8(text[:limit], "")
	if end := strings.LastIndexByte(text, '\n'); end > limit*3/4 {
		return text[:end]
	}
	return text
}
