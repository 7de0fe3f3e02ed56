package tools

import (
	"strings"

	"assent/gitops"
	"assent/runner"
	"assent/texts"
)

// The tags of the fenced JSON blocks that a result can end with.
const (
	EditFence    = "assent-edit"
	RunFence     = "assent-run"
	PreviewFence = "assent-preview"
)

// An Edit is the content of an [EditFence]: a proposal that was applied.
type Edit struct {
	ID     int         `json:"id"`
	Commit gitops.Hash `json:"commit"`
	Diff   string      `json:"diff"`
}

// A Run is the content of a [RunFence]: the code that ran, and how it ended.
type Run struct {
	Lang string `json:"lang"`
	Code string `json:"code"` // for a skill's script, a JSON list of its path and its arguments
	runner.Result
}

// fence returns value as JSON in a fenced block. Backticks are escaped, so the value cannot close the block.
func fence(tag string, value any) string {
	return "```" + tag + "\n" + strings.ReplaceAll(texts.JSON(value), "`", `\u0060`) + "\n```"
}

// Unfence splits the result of the named tool into its text, and the tag and the JSON of its fenced block. Only the
// block that the tool declares is recognised, because a file or a page can hold text that looks like one.
func Unfence(name, content string) (text, tag, data string) {
	tool, _ := BuiltIn().Find(name)
	text, block, found := strings.Cut(content, "\n\n```"+tool.Fence+"\n")
	if tool.Fence == "" || !found {
		return content, "", ""
	}
	return text, tool.Fence, strings.TrimSuffix(block, "```")
}
