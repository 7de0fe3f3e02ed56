package tools

import (
	"context"
	"strings"

	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/tools/preview"
)

var renderPreview = Tool{
	Name: "render_preview",
	Description: "Show the owner a self-contained page, picture or React function component. " +
		"It can load nothing from the network.",
	schema: fixed(`{"type":"object","properties":{
		"lang":{"type":"string","enum":["html","svg","jsx"]},
		"markup":{"type":"string"}
	},"required":["lang","markup"]}`),
	Kind:     consent.Reads,
	ChatOnly: true,
	run: func(_ context.Context, c *Call) (Result, error) {
		var p Preview
		if err := c.decode(&p); err != nil {
			return Result{}, err
		}
		p.Lang = strings.ToLower(p.Lang)
		if err := preview.Check(p.Lang, p.Markup); err != nil {
			return Result{}, err
		}
		content := "The markup is valid, and the owner's browser can show it.\n\n" + fence(PreviewFence, p)
		return Result{Status: OK, Content: content}, nil
	},
}
