package tools

import (
	"context"
	"strings"

	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/tools/preview"
)

// RenderPreview is the name of the tool that checks markup for the owner's browser to show.
const RenderPreview = "render_preview"

type renderPreviewArgs struct {
	Lang   string `json:"lang"`
	Markup string `json:"markup"`
}

var renderPreview = define(RenderPreview, runRenderPreview, Tool{
	Description: "Show the owner a self-contained page, picture or React function component. " +
		"It can load nothing from the network.",
	schema: fixed(`{"type":"object","properties":{
		"lang":{"type":"string","enum":["html","svg","jsx"]},
		"markup":{"type":"string"}
	},"required":["lang","markup"]}`),
	Kind:     consent.Reads,
	ChatOnly: true,
	Fence:    PreviewFence,
})

func runRenderPreview(_ context.Context, c *Call, a renderPreviewArgs) (Result, error) {
	a.Lang = strings.ToLower(a.Lang)
	if err := preview.Check(a.Lang, a.Markup); err != nil {
		return Result{}, err
	}
	content := "The markup is valid, and the owner's browser can show it.\n\n" + fence(PreviewFence, a)
	return Result{Status: OK, Content: content}, nil
}
